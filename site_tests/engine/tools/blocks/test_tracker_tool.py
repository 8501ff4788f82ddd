import json

import pytest

from hexmark.base.errors import Refusal
from support.blocks import block, book_of, copies_of, values
from support.player import Player

IT = "run/it"
BAND = block(
    values(
        "Day (shared)|1 to 9|",
        "Omens (shared)|deck of omens|",
        "Speed (order)|1 to 6|d6",
        "Body|1 to 9|3",
        "HP|0 to Max HP|{{Max HP}}",
        "Doom|clock of 4|",
    )
    + "- Max HP: {{Body * 2}}\n\n#### Dawn\n- Day: {{Day + 1}}\n- For each copy:\n"
    + "  - HP: {{HP + d4}}\n  - Order (add): {{Speed}}\n- Sign: [[Omens]]\n\n#### Wound\n\n"
    + values("Harm|1 to 20|d4")
    + "- If HP = 0:\n  - Refuse: Already down.\n- HP: {{HP - Harm}}\n- Blow: {{Harm}}\n"
    + "- Before: {{last(Blow)}}",
    "tracker",
)


@pytest.fixture
def gm():
    player = Player(book_of(BAND))
    player.act(IT, "remove_all")
    player.act(IT, "add", name="Rat", count=2, dice=[2, 5])
    return player


def test_copies_are_named_sorted_and_each_has_its_own_values(gm):
    said = gm.act(IT, "press", button="Wound", copy=1, asked=["9"])["announce"]
    assert said == "Rat, Wound: Blow: 9 · HP 6 → 0 · HP stops at 0."
    assert [each["HP"] for name, each in copies_of(gm).items() if name] == ["0", "6"]
    html = gm.html(IT)
    assert html.index('aria-label="Rat 2"') < html.index('aria-label="Rat"')
    assert html.count('aria-label="Dawn"') == 1
    before = gm.state(IT)
    with pytest.raises(Refusal, match="Already down"):
        gm.act(IT, "press", button="Wound", copy=1, asked=["1"])
    with pytest.raises(Refusal, match="Harm can be 1 to 20"):
        gm.act(IT, "press", button="Wound", copy=2, asked=["21"])
    assert gm.state(IT) == before


def test_for_each_copy_goes_in_order_and_last_is_each_copy_s_own(gm):
    gm.act(IT, "press", button="Wound", copy=1, asked=["5"])
    gm.act(IT, "press", button="Wound", copy=2, asked=[""], dice=[4])
    gm = gm.reloaded()
    assert "Order: 5 and 2" in gm.act(IT, "press", button="Dawn", dice=[1, 3])["announce"]
    found = copies_of(gm)
    assert (found[""]["Day"], found["Rat"]["HP"], found["Rat 2"]["HP"]) == ("2", "4", "3")
    assert "Before: 5" in gm.act(IT, "press", button="Wound", copy=1, asked=["1"])["announce"]


def test_a_deck_is_kept_between_presses_and_visits(gm):
    signs = []
    for _ in range(3):
        gm = gm.reloaded()
        signs.append(gm.act(IT, "press", button="Dawn")["announce"].partition("Sign: ")[2][:4])
    assert sorted(signs) == ["Bell", "Crow", "Smok"] and "0 of 3 left" in gm.html(IT)
    assert "3 of 3 left" in gm.act(IT, "set_text", name="Omens", value="shuffle")["html"]


def test_a_clock_fills_on_a_tap_and_a_lowered_limit_takes_the_value_down(gm):
    for _ in range(4):
        html = gm.act(IT, "nudge", name="Doom", copy=1, by=1)["html"]
    assert html.count('class="filled"') == 4
    with pytest.raises(Refusal, match="Doom stops at 4"):
        gm.act(IT, "nudge", name="Doom", copy=1, by=1)
    gm.act(IT, "set_number", name="Body", copy=1, value=1)
    assert copies_of(gm)["Rat"]["HP"] == "2"
    gm.send("undo", IT)
    assert copies_of(gm)["Rat"]["HP"] == "6"


def test_an_edit_never_breaks_a_save(gm):
    gm.act(IT, "nudge", name="Doom", copy=1, by=3)
    edited = BAND.replace("Doom|clock of 4|", "Mood|Calm, Wild|Wild").replace("Body * 2", "Body")
    gm = gm.reloaded(book_of(edited))
    html = gm.html(IT)
    assert "Doom was “3”" in html and 'value="Wild" selected' in html and "HP (of 3)" in html
    assert copies_of(gm)["Rat"]["HP"] == "6"
    gm.act(IT, "press", button="Wound", copy=1, asked=["1"])
    assert copies_of(gm)["Rat"] == {
        "Speed": "2",
        "Body": "3",
        "HP": "2",
        "Mood": "Wild",
        "Doom": "3",
    }
    as_generator = gm.reloaded(book_of(block("- A: d6")))
    as_generator.act(IT, "roll")
    assert copies_of(as_generator.reloaded(book_of(BAND)))["Rat"]["Doom"] == "3"


def test_the_save_of_a_block_that_has_gone_is_pointed_out_and_backed_up(gm):
    without = gm.reloaded(book_of(""))
    assert "no longer has “it”" in without.html("workshop")
    elsewhere = Player(without.book)
    elsewhere.restore(json.loads(without.export("campaigns", "all")["text"]))
    assert copies_of(elsewhere.reloaded(gm.book)) == copies_of(gm)


def test_an_action_writes_only_the_copy_that_it_changed(gm):
    gm.act(IT, "add", name="Bat", count=20)
    (writes,) = gm.act(IT, "press", button="Wound", copy=2, asked=["1"])["writes"].values()
    assert not [key for key, text in writes.items() if "Bat" in (text or "") and "step/" not in key]


def test_copies_from_a_link_can_join_mine(gm):
    other = Player(gm.book)
    other.act(IT, "rename", copy=1, name="Wren")
    other.open_link(IT, gm.share(IT))
    other.send("keep", IT, name="Add them to mine")
    other.close_link(IT)
    assert [*copies_of(other)] == ["", "Wren", "Rat", "Rat 2"]


def test_our_fight_goes_round_in_order_and_wears_conditions_off(book):
    gm, fight = Player(book), "run/fight"
    gm.act(fight, "remove_all")
    gm.act(fight, "add", name="Wolf", count=3, dice=[5, 18, 9])
    gm.act(fight, "set_switch", name="Down", copy=3, on=True)
    gm.act(fight, "set_text", name="Condition", copy=1, value="Blind")
    gm.act(fight, "set_number", name="Condition ends in", copy=1, value=1)
    said = [gm.act(fight, "press", button="Next turn")["announce"] for _ in range(3)]
    assert [each.partition(": ")[2].partition(".")[0] for each in said] == [
        "Wolf 2 is up, in round 1",
        "Wolf is up, in round 1",
        "Wolf 2 is up, in round 2",
    ]
    assert "Worn off: Blind (Wolf)" in said[2] and not copies_of(gm, fight)["Wolf"]["Condition"]


def test_our_fight_gives_players_the_order_and_no_hp(book):
    gm, reader, fight = Player(book), Player(book), "run/fight"
    gm.act(fight, "remove_all")
    gm.act(fight, "add", name="Wolf", count=2, dice=[5, 18])
    gm.act(fight, "set_number", name="HP", copy=1, value=731)
    gm.act(fight, "press", button="Next turn")
    reader.open_link(fight, gm.share(fight))
    lines = [line for line in reader.state(fight).handout.text.splitlines() if line]
    assert lines == [
        "- **Round:** 1",
        "1. **▶ Wolf 2 · Acting** · Initiative: 18",
        "2. Wolf · Initiative: 5",
    ]


def test_in_our_fight_a_shared_button_is_no_foe_s_and_a_copy_of_the_acting_foe_waits(book):
    gm, fight = Player(book), "run/fight"
    gm.act(fight, "add", name="Wolf")
    (added,) = gm.state(fight).copies
    gm.act(fight, "set_text", name="Condition", copy=added.id, value="Blind")
    assert gm.act(fight, "press", button="Next turn")["announce"].startswith("Fight, Next turn:")
    gm.act(fight, "duplicate", copy=added.id)
    wolf, twin = (copies_of(gm, fight)[name] for name in ("Wolf", "Wolf 2"))
    assert wolf["Turn"] == "Acting" and twin == wolf | {"Name": "Wolf 2", "Turn": "Waiting"}
