from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.dice.source import NeedDice
from hexmark.games.city.rules.downtime import choices_of, choose_downtime, roll_downtime
from hexmark.games.city.rules.nights import end_day, sleep
from hexmark.games.city.rules.party import (
    add_member,
    remove_member,
    rename_member,
    set_resource,
    sit_out,
)
from hexmark.games.city.rules.state import Options
from support.city import city_at, walk, with_numbers, with_table
from support.rules import turn_with

CALM, BROKEN = 1, 17
NO_TRIPS = {"home_trips": 0, "work_trips": 0}


def night(city, book, *rolls):
    city = end_day(city, turn_with(book), decline_route=True)
    return sleep(city, turn_with(book, *(rolls or [CALM] * 3)))


def stranded(city, book):
    return walk(city, book, "station", "free-home", "station", "free-work", "station")


def interrupted(city):
    return [who.name for who in city.members if who.interrupted]


def test_c6_c_c_either_free_trip_gets_the_party_home_in_time(book):
    by_home = end_day(city_at(book, "b2", shifts=0), turn_with(book))
    assert (by_home.at, by_home.late, by_home.trips) == ("home", False, {"home": 0, "work": 1})
    by_work = end_day(city_at(book, "b2", shifts=0, home_trips=0), turn_with(book))
    assert (by_work.at, by_work.late, by_work.work_trips) == ("home", False, 0)
    assert not end_day(city_at(book, "work", shifts=0, **NO_TRIPS), turn_with(book)).late


def test_c4_a_rest_renews_both_trips(book):
    city = night(city_at(book, **NO_TRIPS), book)
    assert (city.day, city.shifts, city.trips) == (2, 10, {"home": 1, "work": 1})


def test_c7_lateness_costs_two_shifts_and_does_not_stack(book):
    city = night(stranded(city_at(book), book), book)
    assert (city.shifts, city.late) == (8, True)
    city = night(stranded(city, book), book)
    assert (city.shifts, city.late) == (8, True)
    city = night(city, book)
    assert (city.shifts, city.late) == (10, False)


def test_c7_the_penalty_stops_at_no_shifts(book):
    book = with_numbers(book, {"Shifts lost when late": 12})
    assert night(city_at(book, "b2", **NO_TRIPS), book).shifts == 0


def test_c_e_home_with_no_shifts_left_is_in_time(book):
    city = walk(city_at(book, "c3", shifts=2, **NO_TRIPS), book, "station", "home")
    assert (city.shifts, end_day(city, turn_with(book)).late) == (0, False)


def test_c_e_an_affordable_route_is_offered_and_may_be_declined(book):
    city = city_at(book, "c3", shifts=2, **NO_TRIPS)
    with pytest.raises(Refusal, match="still get Home in time, for 2 Shifts"):
        end_day(city, turn_with(book))
    assert end_day(city, turn_with(book), decline_route=True).late
    assert end_day(replace(city, shifts=1), turn_with(book)).late


def test_c9_each_member_has_two_activities(book):
    turn = turn_with(book)
    with pytest.raises(Refusal, match="still day"):
        choose_downtime(city_at(book), turn, member=0, slot=0, row=0)
    city = choose_downtime(end_day(city_at(book), turn), turn, member=0, slot=1, row=3)
    with pytest.raises(Refusal, match="no time for another"):
        choose_downtime(city, turn, member=0, slot=2, row=0)
    city = roll_downtime(city, turn_with(book, 1, 2, 3, 5, 6))
    names = [row.cells[0] for row in book.table("city-downtime").rows]
    assert [[names.index(each.name) for each in who.downtime] for who in city.members] == [
        [0, 3],
        [1, 2],
        [4, 5],
    ]
    assert sleep(city, turn).members[0].downtime == ()


def test_c9_option_in_the_wilderness_one_activity_is_a_watch(book):
    turn = turn_with(book)
    city = end_day(city_at(book, options=Options(wilderness=True)), turn)
    assert choices_of(city, book, city.members[0]) == (None,)
    sleep(city, turn)
    assert "Marek keeps a watch." in [entry.text for entry in turn.entries]


def test_c9_a_chosen_activity_has_its_dice_rolled(book):
    book = with_table(book, "city-downtime", "d2 | Result", "1 | Nap", "2 | Earn 1d6 coins")
    city = choose_downtime(city_at(book, night=True), turn_with(book, 4), member=0, slot=0, row=1)
    assert city.members[0].downtime[0].name == "Earn 4 coins"


def test_c10_an_interruption_marks_its_roller_and_costs_no_shifts(book):
    city = night(city_at(book), book, CALM, BROKEN, CALM)
    assert (interrupted(city), city.shifts, city.late) == (["Marek"], 10, False)
    assert [slept.interrupted for slept in city.last_night] == [False, True, False]
    assert interrupted(night(city, book, BROKEN, CALM, CALM)) == ["Juno"]


def test_c10_real_dice_are_asked_for_by_name(book):
    with pytest.raises(NeedDice, match="Marek's Rest Encounter"):
        night(city_at(book), book, CALM)


def test_c_f_each_exhausted_has_only_its_own_cure(book):
    both = night(stranded(city_at(book), book), book, BROKEN, CALM, CALM)
    assert (both.late, interrupted(both)) == (True, ["Juno"])
    slept_well = night(stranded(both, book), book)
    assert (slept_well.late, interrupted(slept_well)) == (True, [])
    assert walk(both, book, "station", "free-home").late
    home_in_time = end_day(walk(both, book, "station"), turn_with(book))
    assert (home_in_time.late, interrupted(home_in_time)) == (False, ["Juno"])


def test_c11_c_g_rations_and_water_drop_only_if_tracked_and_stop_at_0(book):
    assert night(city_at(book), book).members[0].rations == 5
    city = city_at(book, options=Options(resources=True))
    city = night(set_resource(city, turn_with(book), member=1, resource="water", value=0), book)
    assert [(who.rations, who.water) for who in city.members] == [(4, 4), (4, 0), (4, 4)]
    assert [slept.warning for slept in city.last_night] == ["", "No water left.", ""]


def test_a_member_who_sits_out_is_left_as_they_were(book):
    city = night(city_at(book, options=Options(resources=True)), book, BROKEN, CALM, CALM)
    city = night(sit_out(city, turn_with(book), member=0, on=True), book, CALM, CALM)
    assert (interrupted(city), [who.rations for who in city.members]) == (["Juno"], [4, 3, 3])


def test_a_party_has_one_to_twelve_members_with_different_names(book):
    city, turn = city_at(book), turn_with(book)
    with pytest.raises(Refusal, match="already called Juno"):
        rename_member(city, turn, member=1, name="juno")
    for count in range(9):
        city = add_member(city, turn, name=f"Extra {count}")
    with pytest.raises(Refusal, match="at most 12"):
        add_member(city, turn, name="Late")
    for _ in range(11):
        city = remove_member(city, turn, member=0)
    with pytest.raises(Refusal, match="at least one"):
        remove_member(city, turn, member=0)
