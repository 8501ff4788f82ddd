"""The steps that can be taken and their prices, from nothing but what is face up."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hexmark.book.rulebook import Rulebook
from hexmark.games.city.rules.deck import repriced
from hexmark.games.city.rules.numbers import number
from hexmark.games.city.rules.places import (
    ACCESS,
    BASES,
    CENTRE,
    GRID,
    NEIGHBOURS,
    Place,
    is_diagonal,
)
from hexmark.games.city.rules.players import Faces, PlayerMap
from hexmark.games.city.rules.state import City

Way = Literal["street", "diagonal", "subway", "commute", "doorstep", "free"]


class Leg(NamedTuple):
    to: Place
    cost: int
    way: Way


@dataclass(frozen=True)
class Streets:
    """It holds no face-down card's cost, so nothing worked out from it can give one away."""

    # Row by row, with None for a card that is face down.
    costs: tuple[int | None, ...]
    diagonal: int
    fare: int
    # The price from the centre to Home, if they adjoin.
    doorstep: int | None

    def steps(self, at: Place, came_in_by: Place | None) -> Iterator[Leg]:
        """Every step from a place but the free trips."""
        if at == "station":
            # C3, C-a, C-b: the fare stands in for the district's cost.
            stops = (stop for stop in (*ACCESS, *BASES) if stop != came_in_by)
            yield from (Leg(stop, self.fare, "subway") for stop in stops)
            return
        if at in ACCESS or at in BASES:
            yield Leg("station", self.fare, "subway")
        if at in BASES:
            # C5, C-c
            yield Leg("work" if at == "home" else "home", 0, "commute")
        if self.doorstep is not None:
            # C-a's option
            if at == CENTRE:
                yield Leg("home", self.doorstep, "doorstep")
            elif at == "home" and (cost := self._cost(CENTRE)) is not None:
                yield Leg(CENTRE, cost, "doorstep")
        yield from self._on_foot(at)

    def _on_foot(self, at: Place) -> Iterator[Leg]:
        """C1, C2: pay for the district entered, and more for a diagonal."""
        for to in NEIGHBOURS.get(at, ()):
            if (cost := self._cost(to)) is None:
                continue
            if is_diagonal(at, to):
                yield Leg(to, cost + self.diagonal, "diagonal")
            else:
                yield Leg(to, cost, "street")

    def _cost(self, place: Place) -> int | None:
        return self.costs[GRID.index(place)]


def faces_of(city: City, book: Rulebook) -> Faces:
    cards = zip(GRID, repriced(city.layout, book), strict=True)
    return tuple(card if city.is_face_up(place) else None for place, card in cards)


def player_map(city: City, book: Rulebook) -> PlayerMap:
    return PlayerMap(faces_of(city, book), city.at, city.day)


def streets_of(city: City, book: Rulebook) -> Streets:
    return Streets(
        tuple(face.cost if face else None for face in faces_of(city, book)),
        number(book, "Diagonal surcharge"),
        number(book, "Subway fare"),
        number(book, "Centre to Home") if city.options.home_by_centre else None,
    )


def free_trips(city: City) -> list[Leg]:
    """C4. None is offered between Home and Work, which costs nothing anyway (C-c)."""
    if city.at in BASES:
        return []
    return [Leg(base, 0, "free") for base, left in city.trips.items() if left]


def open_steps(city: City, streets: Streets) -> list[Leg]:
    """Every step from where the party stands, affordable or not."""
    return [*streets.steps(city.at, city.came_in_by), *free_trips(city)]


def way_in(at: Place, to: Place) -> Place | None:
    """C-b: the access card that a step closes as a way out of the subway."""
    return at if to == "station" and at in ACCESS else None
