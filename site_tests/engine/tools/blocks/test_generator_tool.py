"""Generators and calculators, played through the engine's door."""

import pytest

from hexmark.base.errors import Refusal
from hexmark.host.links.fragments import read_fragment, unpack
from hexmark.host.links.only_text import with_shown
from support.blocks import block, book_of, parts_of, ran, values
from support.player import Player

IT = "run/it"
CARD = block(
    values("Wealth|1 to 5|2", "Age|16 to 80|{{15 + d20}}")
    + """
- Name: [[names]]
- Trade: [[trades]]
- Pay: {{Trade.Day's pay}} a day, with a/an {{Trade.Tool}}
- Luck (hidden): d100
- Shared (hidden): d100
- Fate: {{Luck + Shared}}
- Echo: {{Shared}}
- Purse: {{d100 * Wealth}}
- Gems: [[2 different gems]]
- Worth: {{total(Gems.Worth)}}
- Errand (secret): [[omens]]
- If Errand = "Crow" or Errand != "Crow":
  - Tell: a feather

> **{{Name}}** is a/an {{Trade}}.
> They hide {{Tell}}.
"""
)
FACES = [5, 1, 1, 3, 10, 20, 30, 1, 2, 1, 1]


@pytest.fixture
def gm():
    player = Player(book_of(CARD))
    player.act(IT, "roll", dice=FACES)
    return player


def on_card(gm, action, **args):
    before = parts_of(gm)
    reply = gm.act(IT, action, card=gm.state(IT).cards[0].seed, **args)
    assert "ask" not in reply
    return {name: text for name, text in parts_of(gm).items() if before.get(name) != text}


def test_a_part_rolled_again_takes_its_own_working_and_its_dependents_with_it(gm):
    assert on_card(gm, "reroll", part="Fate", dice=[77]) == {"Luck": "77", "Fate": "97"}
    changed = on_card(gm, "reroll", part="Trade", dice=[2])
    assert changed == {"Trade": "usher", "Pay": "2 a day, with a bell"}
    assert on_card(gm, "reroll", part="Age", dice=[20]) == {"Age": "35"}
    assert "**Ada** is an usher" in gm.state(IT).cards[0].quote


def test_an_item_is_rolled_again_alone_and_still_differs(gm):
    changed = on_card(gm, "reroll", part="Gems", item=0, dice=[2, 3])
    assert changed == {"Gems": "ruby and opal", "Worth": "1100"}


def test_a_value_reworks_the_card_with_the_same_dice(gm):
    assert on_card(gm, "set_number", name="Wealth", value=9, dice=[]) == {
        "Wealth": "5",
        "Purse": "150",
    }
    with pytest.raises(Refusal, match="Wealth stops at 5"):
        gm.act(IT, "set_number", name="Wealth", value=6)


def test_a_lock_keeps_text_and_row_through_new_cards_and_a_reload(gm):
    on_card(gm, "lock", part="Trade", on=True)
    gm = gm.reloaded()
    gm.act(IT, "roll", count=10, card=gm.state(IT).cards[0].seed)
    cards = [parts_of(gm, card=at) for at in range(10)]
    assert {each["Pay"] for each in cards} == {"3 a day, with a basket"}
    assert len({each["Fate"] for each in cards}) > 5
    assert gm.html(IT).count("Keep this card") == 10


def test_a_part_written_over_is_locked_and_finds_its_row(gm):
    assert (
        on_card(gm, "rewrite", part="Trade", text="Cooper")["Pay"] == "3 a day, with an adze (d6)"
    )
    assert on_card(gm, "rewrite", part="Gems", text="ruby\njet\n")["Worth"] == "1010"
    assert gm.state(IT).cards[0].locked == ("gems", "trade")
    assert 'data-roll="d6"' in gm.html(IT)
    with pytest.raises(Refusal, match="not a number"):
        on_card(gm, "rewrite", part="Luck", text="plenty")


def test_players_get_text_with_no_secret_nor_what_depends_on_one(gm):
    link = gm.share(IT)
    sent = read_fragment(IT, link)
    data = unpack(sent["data"])
    assert {*sent} == {"kind", "v", "data"} and {*data} == {"title", "text", "shown"}
    assert data == with_shown({"title": data["title"], "text": data["text"]})
    player = Player(gm.book)
    player.open_link(IT, link)
    shown = [player.html(IT), gm.html(IT, players=True), gm.send("shown", IT)["shown"]]
    for text in shown:
        assert "eel catcher" in text and "Crow" not in text and "feather" not in text


def test_a_secret_of_a_called_generator_stays_secret():
    spy = block("- Name: Ada\n- Plan (secret): treason\n\n> {{Name}} plans {{Plan}}", title="Spy")
    steps = "- Guest: [[spy]]\n- Name: {{Guest.Name}}\n- Talk: of {{Guest.Plan}}\n- More: {{Talk}}!"
    gm = Player(book_of(spy + block(steps)))
    gm.act(IT, "roll")
    on_card(gm, "rewrite", part="Name", text="Bram")
    html = gm.html(IT, players=True)
    assert "Bram" in html and "treason" not in html


def test_a_link_shows_the_same_card_whether_or_not_it_was_worked_on(gm):
    for action, args, kind in (
        ("roll", {}, None),
        ("lock", {"part": "Name", "on": True}, "results"),
    ):
        gm.act(IT, "set_number", name="Wealth", value=len(action) - len(args))
        on_card(gm, action, **args)
        link, reader = gm.share(IT, "This card"), Player(gm.book)
        assert read_fragment(IT, link).get("kind") == kind
        reader.open_link(IT, link)
        assert parts_of(reader) == parts_of(gm)
        reader.keep(IT)
        assert parts_of(reader.reloaded()) == parts_of(gm)


def test_a_seed_in_a_link_gives_what_a_shell_does(gm):
    figures = gm.open_link(IT, "seed=ember&set=Wealth=4")
    for name, value in ran(CARD, seed="ember", Wealth=4).items():
        assert figures[name] == (" and ".join(value) if isinstance(value, list) else str(value))


def test_a_kept_card_goes_to_the_notebook(gm):
    on_card(gm, "keep_card")
    (note,) = gm.state("notebook").notes.values()
    assert (note.title, note.tool) == ("Ada", IT)
    assert note.for_players.count("eel catcher") == 1 and "- **Purse:** 60" in note.for_players
    assert "Crow" in note.text and "Crow" not in note.for_players


def test_a_card_outlives_an_edit(gm):
    edited = CARD.replace("- Echo: {{Shared}}\n", "- Hat: [[gems]]\n").replace(
        "1 to 5|2", "1 to 1|"
    )
    gm = gm.reloaded(book_of(edited))
    assert "before the generator was last edited" in gm.html(IT) and parts_of(gm)["Echo"] == "20"
    assert on_card(gm, "reroll", part="Name", dice=[4, 1]).keys() >= {"Name", "Hat"}


def test_how_this_works_marks_the_steps_taken_and_their_dice():
    gm = Player(book_of(block("- If d6 > 3:\n  - A: high\n- Otherwise:\n  - A: [[names]]")))
    gm.act(IT, "roll", dice=[2, 4])
    steps = gm.html(IT, how=True).partition('class="block-steps"')[2].split("<li")[1:]
    assert [" taken" in each[:30] for each in steps] == [False, False, True, True]
    assert "<b>2</b>" in steps[0] and "<b>4</b>" in steps[3]


def test_a_refusal_that_chance_brought_does_not_come_for_ever():
    gm = Player(book_of(block("- If d2 = 1:\n  - Refuse: Nobody home.\n- A: 1")))
    assert len({gm.act(IT, "roll")["announce"] for _ in range(12)}) == 2


CALCULATOR = block(
    values("Dice|0 to 30|2")
    + "- Twice: {{Dice * 2}}\n- Roll (hidden): (Dice)d6\n- Top: {{highest(Roll)}}",
    "calculator",
)


def test_a_calculator_shows_plain_results_and_odds_and_rolls():
    gm = Player(book_of(CALCULATOR))
    reply = gm.act(IT, "set_number", name="Dice", value=3)
    assert "91/216" in reply["html"] and "<p>6</p>" in reply["html"] and not reply["pending"]
    assert 'class="lit"><th scope="row">5<' in gm.act(IT, "roll", dice=[1, 5, 2])["html"]
    assert 'data-act="roll"' not in gm.act(IT, "set_number", name="Dice", value=0)["html"]


def test_slow_odds_wait_for_no_tap_and_an_estimate_says_what_it_is():
    gm = Player(book_of(CALCULATOR.replace("d6", "d6!")))
    reply = gm.send("view", IT)
    assert reply["pending"] and "Working out" in reply["html"]
    html = gm.html(IT)
    assert "Top, estimated" in html and "Exactly" not in html


@pytest.mark.parametrize("more", ["", "\n> {{Eyes}} {{Scar}}", "\n> {{count(Eyes)}} pair"])
def test_a_kept_or_copied_card_has_every_part_that_its_quote_does_not_name_and_its_values(more):
    steps = "- Hair: grey\n- Eyes: grey\n- Scar:\n\n> {{capital(Hair)}} hair." + more
    gm = Player(book_of(block(values("Folk|Hill, Fen|") + steps)))
    gm.act(IT, "set_text", name="Folk", value="Fen")
    gm.act(IT, "keep_card")
    (note,) = gm.state("notebook").notes.values()
    assert note.text.endswith("\n\n- **Eyes:** grey\n- **Folk:** Fen")
    assert note.for_players.endswith("\n\n- **Eyes:** grey")
    html = gm.html(IT, more=True)
    assert html.count("Copy text") == 1 and "- Eyes: grey\n- Folk: Fen" in html


def test_a_calculator_s_copy_has_its_values_with_or_without_dice():
    gm = Player(book_of(block(values("N|1 to 9|4") + "- Twice: {{N * 2}}", "calculator")))
    assert "- Twice: 8\n- N: 4" in gm.html(IT, more=True)


def test_the_journal_knows_what_players_may_be_told_of_a_card(gm):
    line = gm._campaign(IT).played(gm.tool(IT).slice).latest[0]
    assert line.secret and "Crow" in line.text
    assert "eel catcher" in line.for_players and "Crow" not in line.for_players
