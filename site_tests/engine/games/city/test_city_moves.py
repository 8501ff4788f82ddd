from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.city.rules.corrections import place_party, set_shifts, set_trips, turn_up
from hexmark.games.city.rules.founding import new_city
from hexmark.games.city.rules.moves import is_spent, move
from hexmark.games.city.rules.places import GRID
from hexmark.games.city.rules.state import Options
from hexmark.games.city.rules.streets import open_steps, streets_of
from support.city import city_at, walk, with_numbers
from support.rules import turn_with


def prices(city, book):
    steps = open_steps(city, streets_of(city, book))
    return {step.to: step.cost for step in steps if step.way != "free"}


def test_c1_a_day_has_ten_shifts_and_a_cost_is_paid_on_entering_only(book):
    assert new_city(turn_with(book), "ember").shifts == 10
    assert walk(city_at(book, "b1"), book, "a1").shifts == 7
    assert walk(city_at(book, "a1"), book, "b1").shifts == 9


def test_c2_a_diagonal_costs_one_more(book):
    assert prices(city_at(book, "c2"), book) == {
        "b1": 2, "c1": 2, "d1": 2,
        "b2": 3, "d2": 3,
        "b3": 2, "c3": 2, "d3": 2,
    }  # fmt: skip


def test_c3_corners_and_centre_lead_to_the_station(book):
    access = [place for place in GRID if "station" in prices(city_at(book, place), book)]
    assert access == ["a1", "e1", "c3", "a5", "e5"]
    below = walk(city_at(book, "e5"), book, "station")
    assert (below.shifts, below.scene.kind) == (9, "encounter")
    assert walk(below, book, "c3").shifts == 8


def test_c4_each_free_trip_is_taken_once_and_then_the_subway(book):
    city = walk(city_at(book, "b2"), book, "free-home")
    assert (city.at, city.shifts, city.trips) == ("home", 10, {"home": 0, "work": 1})
    city = walk(city, book, "station", "free-work", "station")
    assert city.trips == {"home": 0, "work": 0}
    with pytest.raises(Refusal, match="Its free trip is used"):
        walk(city, book, "free-home")
    assert walk(city, book, "home").shifts == 7


def test_c4_the_fare_may_be_paid_to_keep_the_free_trip(book):
    city = walk(city_at(book, "station"), book, "home")
    assert (city.shifts, city.home_trips) == (9, 1)


def test_c5_c_c_the_commute_costs_nothing_and_uses_no_trip(book):
    city = walk(city_at(book, shifts=0), book, "work", "home", "work", "home", "work")
    assert (city.at, city.shifts, city.trips) == ("work", 0, {"home": 1, "work": 1})
    with pytest.raises(Refusal, match="no free trip is needed"):
        walk(city, book, "free-home")


def test_c6_the_day_is_spent_when_no_step_can_be_paid_for(book):
    def spent(place, shifts):
        city = city_at(book, place, shifts=shifts)
        return is_spent(city, streets_of(city, book))

    assert (spent("home", 0), spent("home", 1)) == (True, False)
    assert (spent("b5", 0), spent("b5", 1)) == (True, False)
    assert (spent("c2", 1), spent("c2", 2)) == (True, False)


def test_c_a_reaching_the_grid_from_home_costs_two(book):
    assert prices(city_at(book), book) == {"station": 1, "work": 0}
    assert walk(city_at(book), book, "station", "a1").shifts == 8


def test_c_a_option_home_adjoins_a_centre_that_starts_face_up(book):
    city = city_at(book, options=Options(home_by_centre=True))
    assert [place for place in GRID if city.is_face_up(place)] == ["c3"]
    city = walk(city, book, "c3")
    assert city.shifts == 8
    city = walk(city, book, "home")
    assert (city.shifts, city.home_trips) == (7, 1)


def test_c_b_the_fare_replaces_the_cost_and_the_way_in_is_no_way_out(book):
    below = walk(city_at(book, "c3"), book, "station")
    assert prices(below, book) == dict.fromkeys(["a1", "e1", "a5", "e5", "home", "work"], 1)
    with pytest.raises(Refusal, match=r"came in by Tech \(C3\)"):
        walk(below, book, "c3")


def test_c8_c_d_entering_turns_up_the_card_and_all_eight_neighbours(book):
    city = walk(city_at(book), book, "station", "c3")
    assert city.turned == ("b2", "c2", "d2", "b3", "c3", "d3", "b4", "c4", "d4")


def test_c_h_turned_cards_stay_up(book):
    city = walk(city_at(book, "a1"), book, "station", "e5", "free-home")
    assert city.turned == ("a1", "b1", "a2", "b2", "d4", "e4", "d5", "e5")


@pytest.mark.parametrize(
    ("at", "to", "reason"),
    [
        ("c2", "b2", r"Government \(B2\) costs 3 Shifts from here, and the party has 2"),
        ("c2", "c2", "already at"),
        ("c2", "e4", r"E4 \(face down\) is not next to"),
        ("c2", "station", "Only the corners and the centre"),
        ("c2", "home", "Home is a stop on the subway"),
        ("a1", "e5", "goes through the Subway Station"),
        ("home", "c3", "through the Subway Station"),
        ("station", "b2", r"B2 \(face down\) has no subway access"),
        ("c2", "free-c3", "only to Home and to Work"),
    ],
)
def test_c_e_a_refused_move_says_why(book, at, to, reason):
    with pytest.raises(Refusal, match=reason):
        walk(city_at(book, at, shifts=2), book, to)


def test_no_one_moves_at_night(book):
    with pytest.raises(Refusal, match="The day is over"):
        walk(city_at(book, night=True), book, "work")


def test_the_journal_gives_the_price_the_cards_and_the_dice(book):
    turn = turn_with(book, 2, 1, 4)
    move(city_at(book, "a1"), turn, to="b2")
    walked, turned, scene = turn.entries
    assert walked.text == "The party cuts diagonally to Government (B2) for 4 Shifts: 6 left."
    assert turned.text.startswith("Turned up: Slums (C1), Park (C2), Industrial (A3)")
    assert [entry.rule for entry in turn.entries] == ["C2", "C8", "C8"]
    assert [roll.faces for roll in scene.rolls] == [(2,), (1,), (4,)]


def test_prices_follow_the_rulebook(book):
    book = with_numbers(book, {"Diagonal surcharge": 3, "Subway fare": 2, "Shifts a day": 12})
    assert walk(city_at(book), book, "station", "c3", "d4").shifts == 12 - 2 - 2 - 5


def test_corrections_by_hand(book):
    turn = turn_with(book)
    city = set_trips(set_shifts(city_at(book), turn, value=3), turn, base="work", value=0)
    city = place_party(turn_up(city, turn, place="e1"), turn, place="a5")
    assert city == replace(
        city_at(book, "a5", shifts=3, work_trips=0), turned=("e1", "a4", "b4", "a5", "b5")
    )
    assert len(turn.entries) == 4
