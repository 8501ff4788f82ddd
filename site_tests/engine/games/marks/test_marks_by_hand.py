"""Rubbing out and writing in take what was named, and nothing beside it."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.marks.rules import corrections
from hexmark.games.marks.rules.party import join
from hexmark.games.marks.rules.pool import Pool, read_pool
from hexmark.games.marks.rules.resting import rest
from hexmark.games.marks.rules.sheet import HD, MAX_COUNT, Gain, Phase
from hexmark.games.marks.rules.wishing import apply_plan, wish
from support.rules import turn_with
from support.sheets import FEINT, LORE, LUNGE, SWORDS, marks_on, party


@pytest.mark.parametrize(
    ("pool", "left"),
    [
        (LUNGE, [HD, SWORDS, FEINT, LORE]),
        (FEINT, [HD, SWORDS, LUNGE, LORE]),
        (SWORDS, [HD, LORE]),
        (LORE, [HD, SWORDS, LUNGE, FEINT]),
    ],
)
def test_a_pool_is_rubbed_out_with_what_it_holds(book, pool, left):
    sheet = corrections.erase(party(), turn_with(book), pool=pool).sheet
    assert [holder.id for holder in sheet.holders()] == left


def test_domains_are_written_in_for_nothing_until_the_sheet_is_full(book):
    state = party(marks=(5, 0, 0))
    for number in range(MAX_COUNT - 2):
        state = corrections.add_domain(state, turn_with(book), name=f" New {number} ")
    assert marks_on(state) == [5] + [0] * (MAX_COUNT + 2)
    assert state.sheet.domains[2].name == "New 0"
    with pytest.raises(Refusal, match="room for 12 domains"):
        corrections.add_domain(state, turn_with(book), name="One too many")


def test_companions_move_up_into_the_slots_that_are_left(book):
    def edited(slots):
        form = {"name": "Wren", "dice": "2d6", "phase": Phase.RESTED, "companions": ("", " Dog ")}
        return corrections.edit_character(party(), turn_with(book), companion_slots=slots, **form)

    assert [edited(slots).sheet.companions for slots in (1, 3)] == [("Dog",), ("Dog", "", "")]


def test_an_edit_to_a_domain_keeps_its_marks_and_tricks(book):
    state = party(marks=(1, 2, 3))
    form = {"pool": SWORDS, "name": "Blades", "dice": "d8", "slots": 5}
    after = corrections.edit_domain(state, turn_with(book), **form).sheet.holder(SWORDS)
    assert after == replace(state.sheet.holder(SWORDS), name="Blades", dice=Pool(1, 8), slots=5)


def test_mg_a_plan_that_cannot_start_says_what_its_first_step_lacks(book):
    state = party(marks=(1, 0, 0))
    for gain in (Gain.COMPANION, Gain.DIE):
        state = wish(state, turn_with(book), gain=gain, pool=HD)
    with pytest.raises(Refusal, match="first step lacks 2 "):
        apply_plan(state, turn_with(book))


def test_a_party_that_joins_mine_stays_open_at_its_own_chosen_sheet():
    theirs = replace(join(party(name="Ash"), party(name="Fen")), chosen=1)
    assert join(join(party(), party(name="Moss")), theirs).sheet.name == "Fen"


@pytest.mark.parametrize(
    ("hp", "words"), [(12, "already full at 12"), (3, "from 3 to 7"), (9, "by 1 to 10")]
)
def test_m2_the_journal_says_which_way_the_rest_went(book, hp, words):
    rest(party(hp=hp), turn := turn_with(book, 3, 4))
    assert words in turn.entries[0].text


def test_a_pool_s_dice_have_from_two_sides_to_twenty():
    assert [read_pool(text) for text in ("d2", "d20")] == [Pool(1, 2), Pool(1, 20)]
    for text in ("d1", "d21"):
        with pytest.raises(Refusal, match="2 to 20 sides"):
            read_pool(text)
