"""The cheapest known routes, and the way Home."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from hexmark.games.city.rules.places import Place
from hexmark.games.city.rules.state import City
from hexmark.games.city.rules.streets import Leg, Streets, free_trips, way_in

Route = tuple[Leg, ...]


def price(route: Route) -> int:
    return sum(step.cost for step in route)


def effort(route: Route) -> tuple[int, int]:
    """Routes are ranked by Shifts, and then by stops."""
    return price(route), len(route)


@lru_cache(maxsize=64)
def _search(
    streets: Streets, start: Place, came_in_by: Place | None, goal: Place | None = None
) -> Mapping[Place, Route]:
    """Dijkstra's search. The Station counts once for each way in, since its exits differ."""
    found: dict[Place, Route] = {}
    done = set()
    waiting: list[tuple[int, int, Route, Place, Place | None]] = [(0, 0, (), start, came_in_by)]
    while waiting and goal not in found:
        cost, stops, route, at, closed = heappop(waiting)
        if (at, closed) in done:
            continue
        done.add((at, closed))
        found.setdefault(at, route)
        for step in streets.steps(at, closed):
            if (onward := (step.to, way_in(at, step.to))) not in done:
                heappush(waiting, (cost + step.cost, stops + 1, (*route, step), *onward))
    return found


def paid_routes(city: City, streets: Streets) -> Mapping[Place, Route]:
    """The cheapest route to each place that can be priced, spending no free trip."""
    return _search(streets, city.at, city.came_in_by)


def by_free_trip(city: City, streets: Streets, to: Place) -> Route | None:
    """The cheapest route that starts with a free trip, if one is left."""
    routes = [
        (trip, *onward)
        for trip in free_trips(city)
        if (onward := _search(streets, trip.to, None).get(to)) is not None
    ]
    return min(routes, key=effort, default=None)


def paid_way_home(streets: Streets, start: Place) -> Route | None:
    """Home is open from the Station whichever way it was entered."""
    return _search(streets, start, None, "home").get("home")


def strands(city: City, streets: Streets, route: Route) -> bool:
    """Whether the route ends with no free trip left, and too few Shifts for any known way Home."""
    if sum(city.trips.values()) > sum(step.way == "free" for step in route):
        return False
    back = paid_way_home(streets, route[-1].to if route else city.at)
    return back is None or price(route) + price(back) > city.shifts
