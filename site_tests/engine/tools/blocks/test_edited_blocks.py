"""What was rolled, set or kept outlives an author's edit, and a new secret covers old cards."""

import pytest

from hexmark.base.errors import Refusal
from support.blocks import block, book_of, copies_of, parts_of, values
from support.player import Player

IT, W = "run/it", "workshop"
USE = {"tab": "use", "page": None, "text": None, "start": ""}
PURSE = block(
    values(
        "Gold|0 to 999|750",
        "Mood|Calm, Wild|Wild",
        "Rank|text|Captain",
        "Day (shared)|1 to 99|40",
        "HP|0 to 9|5",
    )
    + "#### Hurt\n- HP: {{HP - 1}}\n\n#### Spend\n- Gold: {{Gold - 1}}\n\n"
    + "#### Rest\n- For each copy:\n  - HP: 9",
    "tracker",
)
NARROWED = (
    PURSE.replace("999|750", "100|")
    .replace("Calm, Wild|Wild", "Calm, Sad|")
    .replace("text|Captain", "1 to 5|")
    .replace("99|40", "7|")
)


@pytest.fixture
def narrowed():
    gm = Player(book_of(PURSE))
    gm.act(IT, "press", button="Hurt", copy=1)
    return gm.reloaded(book_of(NARROWED))


def test_a_value_that_no_longer_fits_is_kept_through_all_that_does_not_change_it(narrowed):
    narrowed.act(IT, "press", button="Hurt", copy=1)
    narrowed.act(IT, "press", button="Rest")
    narrowed.act(IT, "rename", copy=1, name="Wren")
    narrowed.act(IT, "duplicate", copy=1)
    narrowed.act(IT, "add", name="Bat")
    closed = narrowed.act(IT, "set_number", name="HP", copy=1, value=2)["html"]
    assert closed.count("Needs a look") == 2
    html = narrowed.html(IT, opened=1)
    for said in ("Gold was “750”", "counts as “100”", "Mood was “Wild”", "Day was “40”"):
        assert said in html
    found = copies_of(narrowed.reloaded(book_of(PURSE)))
    assert found["Wren"] == {"Gold": "750", "Mood": "Wild", "Rank": "Captain", "HP": "2"}
    assert found[""] == {"Day": "40"}


def test_it_goes_when_the_reader_changes_it_and_the_journal_has_the_old_one(narrowed):
    assert "Gold 750 → 99" in narrowed.act(IT, "press", button="Spend", copy=1)["announce"]
    reply = narrowed.act(IT, "set_text", name="Mood", copy=1, value="Calm")
    assert reply["announce"] == "It: Mood Wild → Calm."
    assert reply["html"].count("does not fit") == 2
    assert copies_of(narrowed)["It"] == {"Gold": "99", "Mood": "Calm", "Rank": "Captain", "HP": "4"}


def test_a_generator_s_value_that_no_longer_fits_is_pointed_out():
    text = block(values("Wealth|1 to 9|") + "- A: d6")
    gm = Player(book_of(text))
    gm.act(IT, "set_number", name="Wealth", value=8)
    gm = gm.reloaded(book_of(text.replace("to 9", "to 5")))
    assert "Wealth was “8”" in gm.act(IT, "roll")["html"]


@pytest.mark.parametrize(
    ("action", "args"), [("set_number", {"name": "Cap", "value": 2}), ("press", {"button": "Cut"})]
)
def test_a_shared_limit_that_is_lowered_in_play_is_no_edit(action, args):
    rows = values("Cap (shared)|1 to 9|9", "HP|0 to Cap|5")
    gm = Player(book_of(block(rows + "#### Cut\n- Cap: 2", "tracker")))
    assert "does not fit" not in gm.act(IT, action, **args)["html"]
    assert copies_of(gm)["It"] == {"HP": "2"}


def tracker(title, name):
    return block(values("Day|1 to 9|", f"{name}|0 to 9|"), "tracker", title)


def named_copies(gm):
    return {key: [c.name for c in each.copies] for key, each in gm.state(W).plays.items()}


def with_two_trackers(one, other):
    gm = Player(book_of(""))
    gm.act(W, "save", text=tracker("Foes", one) + tracker("Ships", other))
    gm.act(W, "rename", block="foes", copy=1, name="Wolf")
    gm.act(W, "rename", block="ships", copy=1, name="Gull")
    gm.act(W, "save", page="1", text=tracker("Fleet", other) + tracker("Rivals", one))
    return gm


def test_retitled_and_reordered_trackers_keep_their_own_copies():
    assert named_copies(with_two_trackers("HP", "Hull")) == {"rivals": ["Wolf"], "fleet": ["Gull"]}


def test_trackers_that_cannot_be_told_apart_are_left_for_the_reader_to_place():
    gm = with_two_trackers("HP", "HP")
    assert gm.html(W, tab="use", block="fleet").count("Move it here") == 2
    gm.act(W, "move_here", block="fleet", old="ships")
    assert "Move it here" not in gm.act(W, "decline", block="fleet", old="foes")["html"]
    assert named_copies(gm) == {"foes": ["Wolf"], "fleet": ["Gull"]}


@pytest.fixture
def retitled():
    gm = Player(book_of(PURSE))
    gm.act(IT, "rename", copy=1, name="Wren")
    gm.act(IT, "set_number", name="Day", value=3)
    others = block("- Gold: d6", title="Loot") + tracker("Ships", "Hull").replace("Day", "Sail")
    return gm.reloaded(book_of(PURSE.replace("| It", "| Band") + others))


def test_a_retitled_block_offers_its_old_save_and_takes_it_in_one_tap(retitled):
    gm, band = retitled, "run/band"
    assert "“it”, with Wren" in gm.html(band)
    assert "Move it here" not in gm.html("run/loot") + gm.html("run/ships")
    assert "Move it here" not in gm.act(band, "move_here", old="it")["html"]
    found = copies_of(gm.reloaded(), band)
    assert [*found] == ["", "Wren"] and found[""] == {"Day": "3"}
    assert "no longer has" not in gm.html(W)
    with pytest.raises(Refusal, match="moved already"):
        gm.act(band, "move_here", old="it")
    assert "Move it here" in gm.send("undo", band)["html"]


def test_a_moved_save_joins_what_was_played_since_and_is_not_offered_again(retitled):
    retitled.act("run/band", "rename", copy=1, name="Ash")
    retitled.act("run/band", "move_here", old="it")
    assert [*copies_of(retitled, "run/band")] == ["", "Ash", "Wren"]
    assert "Move it here" not in retitled.act("run/band", "remove_all")["html"]


def sent_to_players(gm, tool=IT):
    reader = Player(gm.book)
    reader.open_link(tool, gm.share(tool))
    return gm.send("shown", tool)["shown"] + reader.html(tool) + gm.html(tool, players=True)


SPY = "- Name: Ada\n- Plan: treason\n- Tell: of {{Plan}}\n\n> Meet {{Name}}.\n> She plans {{Plan}}."


@pytest.mark.parametrize("marked", ["Plan (secret)", "Plot (secret)"])
def test_a_part_that_was_marked_secret_after_the_roll_does_not_go_to_players(marked):
    gm = Player(book_of(block(SPY)))
    gm.act(IT, "roll")
    edited = SPY.replace("Plan:", f"{marked}:").replace("{Plan}", "{" + marked[:4] + "}")
    gm = gm.reloaded(book_of(block(edited)))
    assert gm.html(IT).count(">Secret<") == 2
    sent = sent_to_players(gm)
    assert "Meet Ada" in sent and "treason" not in sent
    gm.act(IT, "keep_card")
    assert "treason" not in next(iter(gm.state("notebook").notes.values())).for_players


@pytest.mark.parametrize(
    ("caller", "kind"),
    [
        ("- Guest: [[spy]]\n- Hat: felt", "generator"),
        ("- Guest: [[spy: Name]]\n- Hat: felt\n\n> Of {{Guest.Plan}}", "generator"),
        ("- Hat: felt\n\n> Of [[spy: Plan]]", "generator"),
        (values("Aim|text|[[spy: Plan]]", "Hat|text|felt"), "tracker"),
    ],
)
def test_nor_does_one_of_a_generator_that_was_called(caller, kind):
    text = block(caller, kind) + block(SPY, title="Spy")
    gm = Player(book_of(text))
    gm.act(IT, "add" if kind == "tracker" else "roll")
    gm = gm.reloaded(book_of(text.replace("- Plan:", "- Plan (secret):")))
    sent = sent_to_players(gm)
    assert "felt" in sent and "treason" not in sent


def test_a_workshop_s_card_stays_on_show_through_an_edit_and_takes_its_secrets():
    gm = Player(book_of(""))
    gm.act(W, "save", text=block(SPY + "\n\n- Age: d100"), view=USE)
    gm.act(W, "roll", block="it", dice=[77])
    edited = SPY.replace("Plan:", "Plan (secret):") + "\n\n- Age: d100"
    assert "<p>77</p>" in gm.act(W, "save", page="1", text=block(edited), view=USE)["html"]
    sent = sent_to_players(gm, W)
    assert "77" in sent and "treason" not in sent


def test_a_locked_part_that_became_secret_is_secret_on_the_next_card():
    text = block("- Aim: [[spy: Plan]]\n- Hat: d6") + block(SPY, title="Spy")
    gm = Player(book_of(text))
    gm.act(IT, "roll")
    gm.act(IT, "lock", card=(seed := gm.state(IT).cards[0].seed), part="Aim", on=True)
    gm = gm.reloaded(book_of(text.replace("- Plan:", "- Plan (secret):")))
    gm.act(IT, "roll", card=seed)
    assert parts_of(gm)["Aim"] == "treason" and "treason" not in sent_to_players(gm)
