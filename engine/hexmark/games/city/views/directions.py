"""Routes in words: to the card that was tapped, and Home."""

from typing import NamedTuple

from hexmark.games.city.rules.moves import why_not
from hexmark.games.city.rules.numbers import in_shifts
from hexmark.games.city.rules.places import NEIGHBOURS, Place, short_name
from hexmark.games.city.rules.routes import (
    Route,
    by_free_trip,
    effort,
    paid_routes,
    paid_way_home,
    price,
    strands,
)
from hexmark.games.city.rules.state import City
from hexmark.games.city.rules.streets import Streets
from hexmark.games.city.views.board import Move, move_for


class RouteOffer(NamedTuple):
    route: Route
    summary: str
    caution: str
    first: Move


class Directions(NamedTuple):
    title: str
    # Why the party cannot simply step there.
    reason: str
    offers: list[RouteOffer]


def stops_of(route: Route) -> str:
    return " → ".join(short_name(step.to) for step in route)


def _offer(city: City, streets: Streets, route: Route) -> RouteOffer:
    cost = in_shifts(price(route))
    if route[0].way == "free":
        cost = f"A free trip and {cost}" if price(route) else "A free trip"
    caution = ""
    if price(route) > city.shifts:
        caution = f"The party has only {in_shifts(city.shifts)}."
    elif strands(city, streets, route):
        caution = "That would leave too few Shifts for any known way Home."
    summary = f"{cost}: {stops_of(route)}"
    return RouteOffer(route, summary, caution, move_for(city, streets, route[0]))


def directions(city: City, streets: Streets, to: Place) -> Directions:
    """A face-down card has no known price, so its routes end on a card that would turn it up."""
    known = paid_routes(city, streets)
    reason = why_not(city, streets, to)
    ends: list[Place] = [to]
    if to not in known and not city.is_face_up(to):
        ends = list(NEIGHBOURS[to])
        reason = "Its cost is unknown until it is turned up, so a route can only end beside it."
    paid = min((known[end] for end in ends if end in known), key=effort, default=())
    free = min(
        filter(None, (by_free_trip(city, streets, end) for end in ends)), key=effort, default=()
    )
    routes = [paid, free if not paid or price(free) < price(paid) else ()]
    offers = [_offer(city, streets, route) for route in routes if route]
    if not offers:
        reason = f"{reason} No route is known yet."
    return Directions(city.name_of(to), reason, offers)


def way_home(city: City, streets: Streets) -> tuple[str, bool]:
    """The cheapest way Home in words, and whether the party can take it."""
    if city.at == "home":
        return "you are there.", True
    if city.at == "work":
        return "no cost from Work.", True
    route = paid_way_home(streets, city.at)
    paid = in_shifts(price(route)) if route else "no known route"
    if route and len(route) > 1:
        paid += f" by {stops_of(route[:-1])}"
    if any(city.trips.values()):
        trip = "free trip" if city.home_trips else "free trip by Work"
        return f"{trip}, or {paid}.", True
    if route and price(route) <= city.shifts:
        return f"{paid}.", True
    return f"{paid}. The party is stranded.", False
