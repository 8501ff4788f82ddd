"""The hex grid. Hexes stand on a point; `q` runs east and `r` runs south-east."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from hexmark.base.shapes import Between

# Five million miles in each direction: a bound for saved data, and no edge that play can reach.
FURTHEST = 1_000_000

Coordinate = Annotated[int, Between(-FURTHEST, FURTHEST)]
Hex = tuple[Coordinate, Coordinate]

ORIGIN: Hex = (0, 0)
# As they are drawn: from centre to centre, across and down. parts/ink.svg is drawn to these.
WIDTH, RISE = 52, 45
OUTLINE = "m0-30 26 15v30l-26 15-26-15v-30z"


class Direction(StrEnum):
    EAST = "east"
    SOUTH_EAST = "south-east"
    SOUTH_WEST = "south-west"
    WEST = "west"
    NORTH_WEST = "north-west"
    NORTH_EAST = "north-east"


DIRECTIONS = tuple(Direction)
_STEPS = dict(zip(DIRECTIONS, ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)), strict=True))


def neighbour(at: Hex, direction: Direction) -> Hex:
    q, r = _STEPS[direction]
    return at[0] + q, at[1] + r


def centre(at: Hex) -> tuple[int, int]:
    return WIDTH * at[0] + WIDTH // 2 * at[1], RISE * at[1]


def distance(one: Hex, other: Hex) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def within(centre: Hex, reach: int) -> Iterator[Hex]:
    """The centre and every hex up to `reach` from it, row by row."""
    for r in range(-reach, reach + 1):
        for q in range(max(-reach, -reach - r), min(reach, reach - r) + 1):
            yield centre[0] + q, centre[1] + r


def towards(start: Hex, goal: Hex) -> Direction:
    """The first step of a shortest way, keeping closest to the straight line."""

    def left(direction: Direction) -> int:
        at = neighbour(start, direction)
        q, r = goal[0] - at[0], goal[1] - at[1]
        return q * q + q * r + r * r

    return min(DIRECTIONS, key=left)


def hex_key(at: Hex) -> str:
    return f"{at[0]},{at[1]}"
