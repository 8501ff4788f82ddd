"""Each small action on a block changes what it names, and leaves the rest."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.workshop.own_pages import Workshop, forget_play, with_free_ids
from support.blocks import block, book_of, copies_of, parts_of, values
from support.player import Player
from support.rules import turn_with

IT = "run/it"
CREW = block(
    values("Day (shared)|1 to 9|", "Name|text|", "HP|0 to 9|5", "Awake|yes or no|")
    + "#### Dawn\n- Day: {{Day + 1}}\n\n#### Hurt\n- HP: {{HP - 1}}",
    "tracker",
)


@pytest.fixture
def gm():
    player = Player(book_of(CREW))
    player.act(IT, "remove_all")
    player.act(IT, "add", name="Rat", count=2)
    return player


def test_a_duplicate_has_the_same_values_and_a_name_of_its_own(gm):
    gm.act(IT, "press", button="Hurt", copy=2)
    gm.act(IT, "duplicate", copy=2)
    assert copies_of(gm)["Rat 3"] == {"Name": "Rat 3", "HP": "4", "Awake": "no"}
    gm.act(IT, "remove", copy=2)
    assert [*copies_of(gm)] == ["", "Rat", "Rat 3"]


def test_a_switch_goes_on_and_off_in_one_copy(gm):
    for on, text in ((True, "yes"), (False, "no")):
        gm.act(IT, "set_switch", name="Awake", copy=2, on=on)
        assert [copies_of(gm)[name]["Awake"] for name in ("Rat", "Rat 2")] == ["no", text]


def test_a_button_for_shared_values_needs_no_copy_and_any_other_does(gm):
    assert gm.html(IT).count('aria-label="Dawn"') == 1
    gm.act(IT, "press", button="Dawn")
    assert copies_of(gm)[""] == {"Day": "2"}
    with pytest.raises(Refusal, match="no longer here"):
        gm.act(IT, "press", button="Hurt")


@pytest.mark.parametrize("action", ["duplicate", "remove", "rename"])
def test_what_is_shared_is_not_a_copy(gm, action):
    with pytest.raises(Refusal, match="no longer here"):
        gm.act(IT, action, copy=0, **({"name": "All"} if action == "rename" else {}))


def test_a_value_that_starts_by_a_table_is_rolled_for_each_card():
    gm = Player(book_of(block(values("Who|text|[[names]]") + "- Hail: Ho, {{Who}}")))
    for face, name in ((1, "Ada"), (4, "Dov")):
        gm.act(IT, "roll", dice=[face])
        assert parts_of(gm)["Hail"] == f"Ho, {name}"


def test_a_list_that_is_added_to_survives_a_roll_of_one_item():
    gm = Player(book_of(block("- L (add): [[2 different omens]]\n- L (add): [[omens]]")))
    gm.act(IT, "roll", dice=[1, 2, 3])
    gm.act(IT, "reroll", card=gm.state(IT).cards[0].seed, part="L", item=0, dice=[3])
    assert parts_of(gm)["L"] == "Smoke, Bell and Smoke"


def test_only_the_named_block_s_play_is_forgotten():
    plays = {"inn": BlockState(), "road": BlockState()}
    state = Workshop(plays=plays, latest="1")
    after = forget_play(state, turn_with(book_of("")), block="inn")
    assert after == replace(state, plays={"road": BlockState()})


def test_a_taken_id_is_numbered_in_its_title_its_id_line_and_its_calls():
    page = "/// generator | Inn\n    id: tavern\n- A: 1\n///\n\n" + block("- B: [[tavern]]")
    text, moved = with_free_ids(page, {"tavern", "tavern-2"})
    assert moved == {"tavern": "tavern-3"}
    assert text == page.replace("tavern", "tavern-3").replace("Inn", "Inn 3")


def test_a_button_whose_value_starts_from_a_copy_s_own_is_on_every_copy():
    spend = "\n\n#### Spend\n\n" + values("Days|0 to 9|{{HP}}") + "- Day: {{Day + Days}}\n///"
    gm = Player(book_of(CREW.replace("\n///", spend)))
    gm.act(IT, "add", name="Rat")
    gm.act(IT, "press", button="Spend", copy=2)
    assert copies_of(gm)[""] == {"Day": "6"} and gm.state(IT).pressed == 2


def test_a_value_that_an_edit_removed_can_be_let_go(gm):
    gm = gm.reloaded(book_of(CREW.replace("|Awake|yes or no||\n", "")))
    gm.act(IT, "forget", name="Awake", copy=1)
    assert ["Awake" in copies_of(gm)[name] for name in ("Rat", "Rat 2")] == [False, True]


def test_a_changed_value_keeps_every_die_of_a_pool_and_rolls_only_those_added():
    gm = Player(book_of(block(values("Dice|1 to 9|3") + "- Roll: (Dice)d6")))
    gm.act(IT, "roll", dice=[1, 2, 4])
    gm.act(IT, "set_number", name="Dice", value=4, dice=[5])
    assert parts_of(gm)["Roll"] == "12"
    gm.act(IT, "set_number", name="Dice", value=2, dice=[])
    assert parts_of(gm)["Roll"] == "3"


def test_one_copy_is_added_and_with_no_name_given_it_takes_its_start():
    gm = Player(book_of(CREW.replace("Name|text|", "Name|text|[[names]]")))
    gm.act(IT, "remove_all")
    gm.act(IT, "add", dice=[2])
    assert [*copies_of(gm)] == ["", "Bram"]


def test_a_deleted_page_takes_its_own_play_and_no_other():
    gm = Player(book_of(""))
    for title in ("Inn", "Road"):
        gm.act("workshop", "save", text=block("- A: d6", title=title))
        gm.act("workshop", "roll", block=title.lower())
    gm.act("workshop", "delete", page="1")
    assert ([*gm.state("workshop").pages], [*gm.state("workshop").plays]) == (["2"], ["road"])


def test_a_page_whose_block_calls_itself_for_ever_cannot_be_run():
    gm = Player(book_of(""))
    gm.act("workshop", "save", text=block("- A: [[it]]"))
    with pytest.raises(Refusal, match=r"Mend this page first.*for ever"):
        gm.act("workshop", "roll", block="it")


def test_the_journal_names_the_copy_and_both_ends_of_a_change(gm):
    assert gm.act(IT, "add", name="Bat")["announce"] == "It: added Bat."
    assert gm.act(IT, "set_number", name="HP", copy=2, value=3)["announce"] == "Rat 2: HP 5 → 3."
    assert "stops at" not in gm.act(IT, "press", button="Hurt", copy=2)["announce"]


def test_a_button_that_reads_a_copy_s_own_step_on_show_is_on_every_copy():
    steps = "- Twice: {{HP * 2}}\n\n#### Brag\n- Boast: {{Twice}}"
    gm = Player(book_of(block(values("HP|0 to 9|5") + steps, "tracker")))
    gm.act(IT, "add", name="Rat")
    gm.act(IT, "set_number", name="HP", copy=2, value=3)
    assert "Boast: 6" in gm.act(IT, "press", button="Brag", copy=2)["announce"]


def test_why_a_card_was_refused_is_for_the_gm_alone():
    gm = Player(book_of(block("- If d2 = 1:\n  - Refuse: The spy has fled.\n- A: 1")))
    gm.act(IT, "roll", dice=[1])
    assert "has fled" in gm.html(IT)
    assert "has fled" not in gm.html(IT, players=True) + gm.send("shown", IT)["shown"]
