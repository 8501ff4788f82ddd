"""Each rule reads its own row of marks-numbers."""

import pytest

from hexmark.games.marks.rules.clearing import buy, swap_trick
from hexmark.games.marks.rules.creation import new_character
from hexmark.games.marks.rules.earning import roll
from hexmark.games.marks.rules.party import Options
from hexmark.games.marks.rules.pool import Pool
from hexmark.games.marks.rules.resting import rest
from hexmark.games.marks.rules.sheet import HD, Gain, Trick
from support.rules import turn_with
from support.sheets import LUNGE, SWORDS, marks_on, party

RICH = (900, 900, 900)


@pytest.mark.parametrize(
    ("gain", "pool", "paid"),
    [
        (Gain.SIZE, HD, [6 * 6, 0, 0]),
        (Gain.SIZE, SWORDS, [0, 6 * 8, 0]),
        (Gain.SIZE, LUNGE, [0, 0, 6 * 4]),
        (Gain.MARK, SWORDS, [8, -1, 0]),
        (Gain.DOMAIN, HD, [9 * 2, 0, 0]),
        (Gain.COMPANION, HD, [10 * 3, 0, 0]),
        (Gain.DIE, HD, [11 * 12, 0, 0]),
        (Gain.MARK, LUNGE, [0, 13, -1]),
        (Gain.SLOT, SWORDS, [0, 14 * 4, 0]),
        (Gain.DIE, LUNGE, [0, 0, 15 * 20]),
        (Gain.USE, LUNGE, [0, 0, 16 * 7]),
    ],
)
def test_m4_to_m12_each_gain_has_its_own_price(odd_book, gain, pool, paid):
    state = party(marks=RICH, trick="5d4", uses=7, die="d8", slots=4, companions=("",) * 3)
    after = buy(state, turn_with(odd_book), gain=gain, pool=pool, name="New")
    assert [900 - marks for marks in marks_on(after)[:3]] == paid


@pytest.mark.parametrize(("die", "bigger"), [("d8", 12), ("d12", 16), ("d16", 18)])
def test_ma_sizes_step_along_the_books_ladder(odd_book, die, bigger):
    state = party(marks=RICH, die=die, options=Options(d20=True))
    after = buy(state, turn_with(odd_book), gain=Gain.SIZE, pool=SWORDS)
    assert after.sheet.holder(SWORDS).dice == Pool(1, bigger)


def test_m2_a_low_roll_gives_its_own_hp(odd_book):
    assert [rest(party(hp=hp), turn_with(odd_book, 1, 2)).sheet.hp for hp in (3, 11)] == [5, 12]


def test_m13_each_top_face_earns_its_own_marks(odd_book):
    assert roll(party("3d6"), turn_with(odd_book, 6, 5, 6), pool=HD).sheet.marks == 14


def test_m14_a_new_character_domain_and_trick(odd_book):
    sheet = new_character(party(), turn_with(odd_book, 4, 1), name="Fen").sheets[-1]
    assert (sheet.dice, sheet.hp, len(sheet.companions)) == (Pool(2, 4), 5, 3)
    assert [(each.dice, each.slots) for each in sheet.domains] == [(Pool(1, 8), 4)] * 7
    swapped = swap_trick(party(), turn_with(odd_book), pool=LUNGE, name="Parry")
    assert swapped.sheet.trick(LUNGE) == Trick(LUNGE, "Parry", Pool(3, 12), 5)
