from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.marks.rules.clearing import buy, is_improved, swap_trick
from hexmark.games.marks.rules.creation import new_character
from hexmark.games.marks.rules.earning import roll, tick, use_trick
from hexmark.games.marks.rules.party import MAX_SHEETS, Options, join, sit_out
from hexmark.games.marks.rules.pool import Pool, read_pool
from hexmark.games.marks.rules.recovery import recover, rest_odds, rests_to_full
from hexmark.games.marks.rules.resting import new_scene, rest, rest_party
from hexmark.games.marks.rules.sheet import HD, Gain, Phase, Trick
from hexmark.games.marks.rules.terms import terms_of
from hexmark.games.marks.rules.wishing import wish
from support.rules import cases, turn_with
from support.sheets import LORE, LUNGE, SWORDS, house_ruled, marks_on, party


@pytest.mark.parametrize(
    ("hp", "dice", "after"),
    [
        (3, (1, 1), 4),
        (3, (1, 2), 4),
        (3, (2, 2), 4),
        (3, (4, 5), 9),
        (11, (1, 1), 12),
        (12, (6, 6), 12),
    ],
)
def test_m2_a_higher_roll_replaces_hp_and_any_other_adds_one(book, hp, dice, after):
    turn = turn_with(book, *dice)
    assert rest(party(hp=hp), turn).sheet.hp == after
    assert [(line.rule, line.rolls[0].faces) for line in turn.entries] == [("M2", dice)]


@pytest.mark.parametrize("case", cases("rules")["rest"], ids=str)
def test_m2_odds_are_those_of_the_cases(case):
    odds = rest_odds(case["hp"], read_pool(case["hd"]), 1)
    assert {str(hp): str(chance) for hp, chance in odds.items()} == case["odds"]


@pytest.mark.parametrize("gain", [1, 3])
@pytest.mark.parametrize("hd", ["1d4", "1d20", "2d6", "3d8", "4d4"])
def test_m2_odds_and_rests_to_full_equal_brute_force(hd, gain):
    pool = read_pool(hd)
    totals = [sum(faces) for faces in product(range(1, pool.sides + 1), repeat=pool.count)]

    def odds(hp):
        outcomes = Counter(recover(hp, pool, total, gain) for total in totals)
        return {new: Fraction(ways, len(totals)) for new, ways in outcomes.items()}

    @cache
    def rests(hp):
        return 0 if hp == pool.maximum else 1 + sum(p * rests(new) for new, p in odds(hp).items())

    for hp in range(pool.maximum + 1):
        assert rest_odds(hp, pool, gain) == odds(hp)
        assert rests_to_full(hp, pool, gain) == rests(hp)


def test_m2_follows_a_house_ruled_gain(book):
    generous = house_ruled(book, {"HP from a low resting roll": 3})
    assert rest(party(hp=5), turn_with(generous, 1, 1)).sheet.hp == 8
    assert rest(party(hp=11), turn_with(generous, 1, 1)).sheet.hp == 12


def test_m1_tricks_are_filled_and_swapped_only_after_a_rest(book):
    state = party(phase=Phase.PLAYING)
    with pytest.raises(Refusal, match="after a rest"):
        buy(state, turn_with(book), gain=Gain.TRICK, pool=LORE, name="Recall")
    with pytest.raises(Refusal, match="after a rest"):
        swap_trick(state, turn_with(book), pool=LUNGE, name="Parry")
    state = buy(
        rest(state, turn_with(book)), turn_with(book), gain=Gain.TRICK, pool=LORE, name="Recall"
    )
    assert state.sheet.holder(LORE).tricks == (Trick(5, "Recall", Pool(1, 6), 1),)
    with pytest.raises(Refusal, match="no empty trick slot"):
        buy(state, turn_with(book), gain=Gain.TRICK, pool=LORE, name="Another")


@pytest.mark.parametrize("phase", [Phase.PLAYING, Phase.NEW])
def test_m3_marks_are_cleared_only_after_a_rest(book, phase):
    state = party(marks=(6, 0, 0), phase=phase)
    with pytest.raises(Refusal, match="Rest Wren first"):
        buy(state, turn_with(book), gain=Gain.SIZE, pool=HD)
    assert (
        buy(rest(state, turn_with(book)), turn_with(book), gain=Gain.SIZE, pool=HD).sheet.marks == 0
    )


def test_m_c_the_resting_roll_earns_marks_only_by_option(book):
    assert rest(party(), turn_with(book, 6, 6)).sheet.marks == 0
    assert rest(party(options=Options(rest_marks=True)), turn_with(book, 6, 6)).sheet.marks == 2


def test_m_d_a_new_scene_closes_clearing_renews_uses_and_keeps_marks(book):
    state = use_trick(party(marks=(9, 2, 1)), turn_with(book, 3), pool=LUNGE)
    with pytest.raises(Refusal, match="no uses left"):
        use_trick(state, turn_with(book), pool=LUNGE)
    state = new_scene(state, turn_with(book))
    assert (state.sheet.trick(LUNGE).used, marks_on(state)) == (0, [9, 2, 1, 0, 0])
    with pytest.raises(Refusal, match="after a rest"):
        buy(state, turn_with(book), gain=Gain.SIZE, pool=HD)
    assert len(wish(state, turn_with(book), gain=Gain.SIZE, pool=HD).sheet.wishes) == 1


def test_uses_are_ticked_by_hand_within_their_number(book):
    assert tick(party(uses=3), turn_with(book), pool=LUNGE, used=2).sheet.trick(LUNGE).used == 2
    with pytest.raises(Refusal, match="no more than 3"):
        tick(party(uses=3), turn_with(book), pool=LUNGE, used=4)


def test_m_e_a_swapped_trick_starts_new(book):
    state = wish(
        party(marks=(0, 0, 5), trick="3d8", uses=2), turn_with(book), gain=Gain.USE, pool=LUNGE
    )
    sheet = swap_trick(state, turn_with(book), pool=LUNGE, name="Parry").sheet
    assert (sheet.trick(LUNGE), sheet.wishes) == (Trick(LUNGE, "Parry", Pool(1, 6), 1), ())


def test_m_e_any_gain_makes_a_trick_worth_a_warning(book):
    terms, plain = terms_of(book, Options()), party().sheet.trick(LUNGE)
    assert not is_improved(replace(plain, used=1), terms)
    for change in ({"marks": 1}, {"uses": 2}, {"dice": Pool(1, 8)}, {"dice": Pool(2, 6)}):
        assert is_improved(replace(plain, **change), terms)


@pytest.mark.parametrize(
    ("pool", "dice", "marks"),
    [
        (HD, (6, 6), [2, 0, 0, 0, 0]),
        (HD, (5, 1), [0, 0, 0, 0, 0]),
        (SWORDS, (8,), [0, 1, 0, 0, 0]),
        (SWORDS, (6,), [0, 0, 0, 0, 0]),
        (LUNGE, (4, 1, 4), [0, 0, 2, 0, 0]),
    ],
)
def test_m13_each_top_face_marks_the_pool_rolled(book, pool, dice, marks):
    assert marks_on(roll(party(die="d8", trick="3d4"), turn_with(book, *dice), pool=pool)) == marks


@pytest.mark.parametrize("rolled", range(1, 7))
def test_m14_a_new_character_has_six_less_hp_domains(book, rolled):
    sheet = new_character(party(), turn_with(book, rolled), name="Ash").sheet
    assert (sheet.name, str(sheet.dice), sheet.hp, sheet.marks) == ("Ash", "1d6", rolled, 0)
    assert sheet.companions == ("",)
    held = [(str(each.dice), each.slots, each.marks, each.tricks) for each in sheet.domains]
    assert held == [("1d6", 1, 0, ())] * (6 - rolled)


def test_m14_a_new_character_may_choose_tricks(book):
    state = new_character(party(), turn_with(book, 5), name="Ash")
    state = buy(state, turn_with(book), gain=Gain.TRICK, pool=1, name="Juggle")
    assert state.sheet.domains[0].tricks[0].name == "Juggle"


def test_the_party_rests_without_those_who_sit_out(book):
    state = join(join(party(hp=1), party(hp=2)), party(hp=3))
    state = sit_out(state, turn_with(book), sheet=1, out=True)
    rested = rest_party(state, turn_with(book, 4, 4, 5, 5))
    assert [(each.name, each.hp) for each in rested.sheets] == [
        ("Wren", 8),
        ("Wren 2", 2),
        ("Wren 3", 10),
    ]


def test_a_party_has_at_most_twelve_members(book):
    full = replace(party(), sheets=party().sheets * MAX_SHEETS)
    with pytest.raises(Refusal, match="at most 12"):
        new_character(full, turn_with(book), name="Ash")
