"""Squares, sides and rectangles. X runs east and Y runs south."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Literal

from hexmark.base.shapes import Between, Length

LONGEST_WALL = 20

Side = Literal["north", "east", "south", "west"]
Coordinate = Annotated[int, Between(-9999, 9999)]
Extent = Annotated[int, Between(1, LONGEST_WALL)]
Square = tuple[Coordinate, Coordinate]
Size = tuple[Extent, Extent]
# Its squares in order, from the door to the room that it reaches.
Passage = Annotated[tuple[Square, ...], Length(0, 2000)]

STEP: dict[Side, tuple[int, int]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}
SIDES = tuple(STEP)
OPPOSITE: dict[Side, Side] = {"north": "south", "east": "west", "south": "north", "west": "east"}


@dataclass(frozen=True)
class Rectangle:
    x: Coordinate
    y: Coordinate
    w: Extent
    h: Extent

    @property
    def floor(self) -> str:
        """Tells one room from another, and says no more than its drawing does."""
        return f"{self.w}x{self.h}@{self.x},{self.y}"

    def facing(self, square: Square) -> Side:
        """The wall that a square just outside it stands against."""
        x, y = square
        if self.x <= x < self.x + self.w:
            return "north" if y < self.y else "south"
        return "west" if x < self.x else "east"

    def squares(self) -> Iterator[Square]:
        return product(range(self.x, self.x + self.w), range(self.y, self.y + self.h))

    def beyond(self, side: Side) -> list[Square]:
        """The squares just outside one wall."""
        if side in ("north", "south"):
            y = self.y - 1 if side == "north" else self.y + self.h
            return [(x, y) for x in range(self.x, self.x + self.w)]
        x = self.x - 1 if side == "west" else self.x + self.w
        return [(x, y) for y in range(self.y, self.y + self.h)]

    def reach(self, side: Side) -> int:
        """How far one wall stands in its own direction."""
        if side in ("north", "west"):
            return -(self.y if side == "north" else self.x)
        return self.y + self.h if side == "south" else self.x + self.w
