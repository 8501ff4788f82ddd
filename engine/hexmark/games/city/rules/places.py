"""The places of the board, and which lie next to which."""

from typing import Literal, get_args

# A card is named by its column and its row, from the top left.
Place = Literal[
    "a1", "b1", "c1", "d1", "e1",
    "a2", "b2", "c2", "d2", "e2",
    "a3", "b3", "c3", "d3", "e3",
    "a4", "b4", "c4", "d4", "e4",
    "a5", "b5", "c5", "d5", "e5",
    "station", "home", "work",
]  # fmt: skip
# The two places with a free trip.
Base = Literal["home", "work"]

SIDE = 5
PLACES: tuple[Place, ...] = get_args(Place)
GRID = PLACES[: SIDE * SIDE]
BASES: tuple[Base, ...] = get_args(Base)
CENTRE: Place = "c3"
# C3: the corners and the centre.
ACCESS: tuple[Place, ...] = ("a1", "e1", CENTRE, "a5", "e5")
OFF_GRID: dict[Place, str] = {"station": "Subway Station", "home": "Home", "work": "Work"}

SQUARE = {place: (at % SIDE, at // SIDE) for at, place in enumerate(GRID)}

# C-d: all eight neighbours.
NEIGHBOURS: dict[Place, tuple[Place, ...]] = {
    place: tuple(other for other, (u, v) in SQUARE.items() if max(abs(x - u), abs(y - v)) == 1)
    for place, (x, y) in SQUARE.items()
}


def is_diagonal(one: Place, other: Place) -> bool:
    return one[0] != other[0] and one[1] != other[1]


def short_name(place: Place) -> str:
    """A name that says nothing of the district: "B2", "Station"."""
    return place.title()
