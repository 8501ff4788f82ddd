"""Each rule reads its own row of travel-numbers."""

from dataclasses import replace
from fractions import Fraction

import pytest

from hexmark.base.errors import Refusal
from hexmark.base.hexes import ORIGIN, distance, within
from hexmark.games.travel.rules import day, roster
from hexmark.games.travel.rules.abilities import Ability
from hexmark.games.travel.rules.camp import break_camp, make_camp
from hexmark.games.travel.rules.chances import encounter_chance
from hexmark.games.travel.rules.corrections import correct
from hexmark.games.travel.rules.declaring import rot_check
from hexmark.games.travel.rules.mapping import route_to, sight_landmarks, survey
from hexmark.games.travel.rules.numbers import ApUse
from hexmark.games.travel.rules.party import Injury, Stat
from hexmark.games.travel.rules.skills import roll_skill
from hexmark.games.travel.rules.terrain import LANDMARKS
from hexmark.games.travel.rules.travel_dice import roll_travel_dice, spend_die
from support.rules import turn_with
from support.travel import do, journey, member, symbols

# The top face of this book's encounter die.
QUIET = 26


def test_t1_ti_the_first_morning_and_every_other(odd_book):
    first = journey(odd_book)
    assert (first.ap, first.hour, first.supply, first.target(odd_book)) == (24, 13, 40, 27)
    later = do(odd_book, break_camp, replace(first, camp="fed", ap=0, hour=1))
    assert (later.ap, later.hour, later.day) == (24, 13, 2)
    assert do(odd_book, correct, first, what="ap", value=24).ap_left(odd_book) == 24
    with pytest.raises(Refusal, match="from 0 to 24"):
        do(odd_book, correct, first, what="ap", value=25)


@pytest.mark.parametrize(
    ("action", "ap", "hour"),
    [(day.move, 19, 20), (day.scout, 18, 7), (day.explore, 17, 18), (day.short_rest, 16, 5)],
)
def test_t2_to_t5_each_action_takes_its_own_ap_and_hours(odd_book, action, ap, hour):
    state = do(odd_book, action, journey(odd_book))
    assert (state.ap, state.hour) == (ap, hour)


def test_t3_scouts_see_their_range_and_landmarks_the_mountains_range(odd_book):
    state, _ = survey(journey(odd_book), odd_book)
    assert state.known.size == len(list(within(ORIGIN, 3))) == 37
    state = do(odd_book, sight_landmarks, replace(state, vista=True))
    far = [at for at in within(ORIGIN, 10) if distance(ORIGIN, at) > 3]
    landmarks = [at for at in far if state.world.hex(at, odd_book).terrain in LANDMARKS]
    assert {9, 10} <= {distance(ORIGIN, at) for at in landmarks}
    assert [at for at in far if state.known.find(at)] == [
        at for at in landmarks if distance(ORIGIN, at) <= 9
    ]
    assert not state.vista


def test_t7_a_forced_march_grows_and_hurts_by_its_own_numbers(odd_book):
    state = journey(odd_book, ap=4, forced_marches=3)
    peril = do(odd_book, day.move, state).check.peril
    assert (len(peril.symbols), peril.health) == (5 + 3 * 2, 15)
    state = journey(odd_book, options=["extra_die"], forced_marches=3)
    assert day.march_demands(state, ApUse.EXPLORE, odd_book) == (7, 6)


def test_t6_t8_a_long_rest_costs_its_supply_and_checks_each_watch(odd_book):
    assert do(odd_book, make_camp, journey(odd_book), *[QUIET] * 10).supply == 23
    assert do(odd_book, make_camp, journey(odd_book, supply=17)).supply == 0
    with pytest.raises(Refusal, match="no Supply"):
        do(odd_book, make_camp, journey(odd_book, supply=16))


def test_t8_there_is_a_watch_for_each_of_ten(odd_book):
    state = journey(odd_book, *(member(f"No. {at}", watch=at) for at in range(1, 10)))
    for name in ("Tenth", "Spare"):
        state = do(odd_book, roster.add_member, state, name=name, body=3, spirit=3, wits=3)
    assert [each.watch for each in state.party[-2:]] == [10, 0]
    assert do(odd_book, roster.remove_member, state, member=9).party[-1].watch == 10
    assert do(odd_book, roster.set_watch, state, member=0, watch=10).party[0].watch == 10
    with pytest.raises(Refusal, match="has 10 watches"):
        do(odd_book, roster.set_watch, state, member=0, watch=11)


def test_t9_t16_injuries_and_rot_each_drop_by_their_own_number(odd_book):
    hurt = member(rot=18, injuries=(Injury("Leg", 20), Injury("Ear", 18)))
    night = journey(odd_book, hurt, member("Fen", rot=19), member("Ash", rot=5), camp="fed")
    party = do(odd_book, break_camp, night).party
    assert [each.rot for each in party] == [6, 19, 0]
    assert party[0].injuries == (Injury("Leg", 2),)


def test_t16_a_rot_miss_has_its_own_harm(odd_book):
    peril = rot_check(journey(odd_book, member(rot=3, rot_due=True)), 0, odd_book).peril
    assert (peril.symbols, peril.health) == (symbols("rot rot rot"), 16)


def test_t17_a_skill_check_rolls_its_own_dice(odd_book):
    turn = turn_with(odd_book, 10, 9, 5)
    assert roll_skill({0: member()}, Stat.WITS, 27, turn) == ("Wren 27 against 27", 1)


def test_t10_the_number_of_travel_dice(odd_book):
    state = do(odd_book, roll_travel_dice, journey(odd_book, options=["travel_dice"]))
    assert len(state.travel_dice) == 4


@pytest.mark.parametrize(
    ("ability", "amount"),
    [
        (Ability.AGGRESSIVE_ROUTE, 20),
        (Ability.DEFENSIBLE_ROUTE, 20),
        (Ability.EASIER_PERIL, 21),
        (Ability.HIGH_GROUND, 22),
        (Ability.LIE_LOW, 23),
        (Ability.DUSK_MAGIC, 25),
        (Ability.FREE_MOVE, 1),
    ],
)
def test_t12_each_ability_has_its_own_size(odd_book, ability, amount):
    state = journey(odd_book, options=["travel_dice"], travel_dice=(ability.face,))
    assert do(odd_book, spend_die, state, ability=ability).amount(ability) == amount


def test_the_encounter_die_sets_every_chance(odd_book):
    assert encounter_chance(odd_book, "Explore") == Fraction(4, 26)


@pytest.mark.parametrize(
    ("hexes", "today", "days"),
    [(2, {}, 1), (3, {}, 2), (6, {}, 2), (7, {}, 3), (4, {"camp": "fed"}, 1)],
)
def test_tk_a_route_counts_miles_ap_days_and_supply(odd_book, hexes, today, days):
    route = route_to((hexes, 0), journey(odd_book, ap=14, **today), odd_book)
    assert route == (hexes, hexes * 14, hexes * 5, days, (days - 1) * 17)
