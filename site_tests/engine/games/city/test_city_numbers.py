"""Each rule reads its own row of city-numbers."""

from dataclasses import replace

import pytest

from hexmark.games.city.rules.downtime import choices_of
from hexmark.games.city.rules.moves import move
from hexmark.games.city.rules.nights import end_day, sleep
from hexmark.games.city.rules.party import restock
from hexmark.games.city.rules.state import Member, Options
from support.city import city_at, walk
from support.rules import turn_with


def allowance(city):
    return city.shifts, city.home_trips, city.work_trips


def test_c1_c4_c7_each_morning_has_its_shifts_and_its_own_trips(odd_book):
    assert allowance(city_at(odd_book)) == (40, 2, 3)
    spent = city_at(odd_book, night=True, shifts=0, home_trips=0, work_trips=0)
    assert allowance(sleep(spent, turn_with(odd_book))) == (40, 2, 3)
    assert allowance(sleep(replace(spent, late=True), turn_with(odd_book))) == (29, 2, 3)


def test_c4_a_free_trip_spends_one_of_its_own_kind(odd_book):
    city = city_at(odd_book, "c3")
    assert allowance(walk(city, odd_book, "free-home")) == (40, 1, 3)
    assert allowance(walk(city, odd_book, "free-work")) == (40, 2, 2)
    assert allowance(end_day(city, turn_with(odd_book))) == (40, 1, 3)
    assert allowance(end_day(replace(city, home_trips=0), turn_with(odd_book))) == (40, 0, 2)


@pytest.mark.parametrize(
    ("at", "to", "cost"),
    [
        ("c3", "d2", 3 + 7),
        ("c3", "d3", 1),
        ("c3", "station", 8),
        ("station", "work", 8),
        ("c3", "home", 9),
    ],
)
def test_c2_c3_each_kind_of_step_has_its_own_price(odd_book, at, to, cost):
    city = city_at(odd_book, at, options=Options(home_by_centre=True))
    assert walk(city, odd_book, to).shifts == 40 - cost


def test_c8_the_level_has_its_own_dice(odd_book):
    turn = turn_with(odd_book, 8, then_roll=True)
    assert move(city_at(odd_book, "c3"), turn, to="c2").scene.level == 20


@pytest.mark.parametrize(("wilderness", "count"), [(False, 4), (True, 3)])
def test_c9_a_watch_takes_one_of_the_activities(odd_book, wilderness, count):
    city = city_at(odd_book, options=Options(wilderness=wilderness))
    assert choices_of(city, odd_book, city.members[0]) == (None,) * count


def test_c11_rations_and_water_start_drop_and_are_restocked_apart(odd_book):
    def stores(city):
        return [(who.rations, who.water) for who in city.members]

    city = city_at(odd_book, night=True, options=Options(resources=True))
    assert stores(city) == [(20, 30)] * 3
    city = sleep(city, turn_with(odd_book))
    assert stores(restock(city, turn_with(odd_book), member=1)) == [(15, 24), (20, 30), (15, 24)]


def test_cg_rations_and_water_each_stop_at_nothing(odd_book):
    party = (Member("Juno", 4, 30), Member("Marek", 20, 4))
    city = city_at(odd_book, night=True, members=party, options=Options(resources=True))
    city = sleep(city, turn_with(odd_book))
    assert [(who.rations, who.water) for who in city.members] == [(0, 24), (15, 0)]
    assert [each.warning for each in city.last_night] == ["No rations left.", "No water left."]
