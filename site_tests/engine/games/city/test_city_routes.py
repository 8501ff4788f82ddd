from dataclasses import replace
from random import Random

import pytest

from hexmark.games.city.rules.founding import new_city
from hexmark.games.city.rules.moves import arrive
from hexmark.games.city.rules.places import GRID, PLACES
from hexmark.games.city.rules.routes import by_free_trip, paid_routes, paid_way_home, price, strands
from hexmark.games.city.rules.state import Options
from hexmark.games.city.rules.streets import open_steps, streets_of
from hexmark.games.city.views.directions import directions, way_home
from support.city import city_at, walk
from support.rules import turn_with

STOPS = ("a1", "e1", "c3", "a5", "e5", "home", "work")


def fare(city, before, at, to):
    """The rules again, written apart from the engine. None is no known step."""
    if "station" in (at, to):
        back_up = at == "station" and to == before and to in GRID
        return 1 if (at in STOPS or to in STOPS) and not back_up else None
    if {at, to} == {"home", "work"}:
        return 0
    if {at, to} == {"home", "c3"} and city.options.home_by_centre:
        return 1 if to == "home" else city.layout[12].cost
    if at not in GRID or to not in GRID or not city.is_face_up(to):
        return None
    across, down = (abs(ord(one) - ord(other)) for one, other in zip(at, to, strict=True))
    if max(across, down) != 1:
        return None
    return city.layout[GRID.index(to)].cost + (across == down)


def brute_force(city, start, before):
    """Try every walk, giving one up only where it has already been done as cheaply."""
    best = {}
    walks = [(before, start, 0)]
    for before, at, spent in walks:
        if spent < best.get((before, at), 999):
            best[before, at] = spent
            costs = ((to, fare(city, before, at, to)) for to in PLACES)
            walks += [(at, to, spent + cost) for to, cost in costs if cost is not None]
    reached = {at for _, at in best}
    return {to: min(cost for (_, at), cost in best.items() if at == to) for to in reached}


def wandered(book, seed):
    chance = Random(seed)
    city = new_city(turn_with(book), str(seed))
    for place in chance.sample(GRID, chance.randrange(8)):
        city = arrive(city, place)
    city = replace(city, options=Options(home_by_centre=seed % 3 == 0), shifts=99)
    if seed % 4 == 0:
        return walk(arrive(city, chance.choice(STOPS)), book, "station")
    return arrive(city, chance.choice(PLACES))


@pytest.mark.parametrize("seed", range(40))
def test_routes_equal_brute_force_and_cost_what_they_say(book, seed):
    city = wandered(book, seed)
    streets = streets_of(city, book)
    routes = paid_routes(city, streets)
    cheapest = brute_force(city, city.at, city.came_in_by)
    assert {to: price(route) for to, route in routes.items()} == cheapest
    home = paid_way_home(streets, city.at)
    assert (None if home is None else price(home)) == cheapest.get("home")
    assert all(directions(city, streets, to).title for to in PLACES if to != city.at)
    for to in Random(seed).sample(sorted(routes), 3):
        arrived = walk(city, book, *(step.to for step in routes[to]))
        assert (arrived.at, arrived.shifts) == (to, city.shifts - cheapest[to])
    if city.at not in ("home", "work"):
        onward = brute_force(city, "home", None)
        assert {to: price(by_free_trip(city, streets, to)) for to in onward} == onward


def test_c_b_a_route_back_to_the_way_in_goes_round(book):
    city = walk(city_at(book, "a1"), book, "station")
    route = paid_routes(city, streets_of(city, book))["a1"]
    assert (price(route), route[-2].to) == (3, "station")


def test_c_d_a_far_card_is_reached_a_stop_at_a_time(book):
    city = city_at(book, "a2")
    paid, free = directions(city, streets_of(city, book), "e5").offers
    assert paid.summary == "5 Shifts: A1 → Station → E5"
    assert paid.first.arguments == {"to": "a1", "free": False}
    assert free.summary == "A free trip and 2 Shifts: Home → Station → E5"


def test_a_face_down_card_has_no_price_so_its_route_ends_beside_it(book):
    city = city_at(book)
    shown = directions(city, streets_of(city, book), "e2")
    assert shown.reason.startswith("Its cost is unknown")
    assert [offer.summary for offer in shown.offers] == ["2 Shifts: Station → E1"]
    assert directions(city, streets_of(city, book), "c1").offers == []


def test_a_move_strands_only_with_no_free_trip_and_too_few_shifts(book):
    def stranding(**changes):
        city = city_at(book, "c3", **changes)
        streets = streets_of(city, book)
        steps = [step for step in open_steps(city, streets) if step.cost <= city.shifts]
        return [step.to for step in steps if strands(city, streets, (step,))]

    assert stranding(shifts=5, home_trips=0, work_trips=0) == ["b2", "d2", "b4", "d4"]
    assert stranding(shifts=1, home_trips=0, work_trips=0)[0] == "station"
    assert stranding(shifts=1, home_trips=0) == []


def test_the_way_home_is_always_given(book):
    def way(place, **changes):
        city = city_at(book, place, **changes)
        return way_home(city, streets_of(city, book))

    route = "4 Shifts by C3 → Station."
    assert way("c2") == (f"free trip, or {route}", True)
    assert way("c2", home_trips=0) == (f"free trip by Work, or {route}", True)
    assert way("c2", home_trips=0, work_trips=0, shifts=4) == (route, True)
    assert way("c2", home_trips=0, work_trips=0, shifts=3)[1] is False
    assert way("work") == ("no cost from Work.", True)
