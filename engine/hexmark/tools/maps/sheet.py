"""Where things lie on a map: an At, the grid of hexes, and the units that both are drawn in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from hexmark.base import hexes
from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.base.own_pictures import names_a_picture
from hexmark.base.shapes import Between, Length

MAX_SIDE, MAX_HEXES = 99, 2500
# An At is written in hundredths, with up to two decimals, and held as a whole number.
WHOLE = 10_000
_LONGER_SIDE = 600
_NUMBER = r"\s*+([0-9]{1,5}(?:\.[0-9]{1,9})?)\s*+%?\s*+"
_AT = re.compile(rf"{_NUMBER},{_NUMBER}(?:to{_NUMBER},{_NUMBER})?", re.IGNORECASE)
_HEX = re.compile(r"[0-9]{4}")
# These hexes are the shared ones turned over their diagonal, so each direction is renamed.
_WAYS = {
    "north-west": hexes.Direction.NORTH_WEST,
    "north": hexes.Direction.WEST,
    "north-east": hexes.Direction.SOUTH_WEST,
    "south-west": hexes.Direction.NORTH_EAST,
    "south": hexes.Direction.EAST,
    "south-east": hexes.Direction.SOUTH_EAST,
}
_CORNERS = ((-30, 0), (-15, 26), (15, 26), (30, 0), (15, -26), (-15, -26))

Side = Annotated[int, Between(1, MAX_SIDE)]
Pixels = Annotated[int, Between(1, 100_000)]
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class MapPicture:
    # From the site's root. Or else the name of one of the reader's own pictures.
    address: Annotated[str, Length(0, 500)]
    width: Pixels
    height: Pixels

    @property
    def is_own(self) -> bool:
        return names_a_picture(self.address)


class Area(NamedTuple):
    """In ten-thousandths of the picture. A point has no size."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def middle(self) -> "Area":
        x, y = (self.left + self.right) // 2, (self.top + self.bottom) // 2
        return Area(x, y, x, y)

    def holds(self, other: "Area") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def __str__(self) -> str:
        left, top, right, bottom = (f"{each / 100:g}" for each in self)
        return f"{left},{top} to {right},{bottom}" if self.size else f"{left},{top}"


def area_of(at: str) -> Area:
    if not (found := _AT.fullmatch(at)):
        raise Refusal(
            tr(
                "“{at}” is not a place on a picture. Write a point, such as 70,80, "
                "or a rectangle, such as 10,15 to 45,60.",
                at=at[:40],
            )
        )
    numbers = [round(float(each) * 100) for each in found.groups() if each]
    if max(numbers) > WHOLE:
        raise Refusal(
            tr("{at} is off the picture. Count in hundredths of it, from 0 to 100.", at=at[:40])
        )
    across, down = numbers[::2], numbers[1::2]
    area = Area(min(across), min(down), max(across), max(down))
    if numbers[2:] and not area.size:
        raise Refusal(
            tr("The rectangle {at} has no inside. Give two opposite corners.", at=at[:40])
        )
    return area


def hex_name(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def _axial(name: str) -> hexes.Hex:
    column, row = int(name[:2]) - 1, int(name[2:]) - 1
    return row - column // 2, column


def number(value: float) -> str:
    return f"{round(value, 2):g}"


@dataclass(frozen=True)
class Sheet:
    """A picture, a grid of hexes, or a grid that is stretched over a picture."""

    picture: MapPicture | None = None
    # Columns, then rows.
    hexes: tuple[Side, Side] | None = None

    def validate(self) -> None:
        if not (self.picture or self.hexes):
            raise Refusal(tr("A map needs a picture, or hexes, or both."))
        if self.hexes and self.hexes[0] * self.hexes[1] > MAX_HEXES:
            raise Refusal(tr("A map may have at most {most} hexes.", most=figure(MAX_HEXES)))

    @cached_property
    def _grid_size(self) -> tuple[int, int]:
        columns, rows = self.hexes or (1, 1)
        return hexes.RISE * columns + 15, hexes.WIDTH * rows + hexes.WIDTH // 2 * (columns > 1)

    @cached_property
    def size(self) -> tuple[float, float]:
        if not (picture := self.picture):
            return self._grid_size
        longer = max(picture.width, picture.height)
        scale = self._grid_size[0] / picture.width if self.hexes else _LONGER_SIDE / longer
        return round(picture.width * scale, 2), round(picture.height * scale, 2)

    def all_hexes(self) -> Iterator[str]:
        columns, rows = self.hexes or (0, 0)
        return (hex_name(c + 1, r + 1) for c in range(columns) for r in range(rows))

    def has_hex(self, name: str) -> bool:
        if not (self.hexes and _HEX.fullmatch(name)):
            return False
        return 1 <= int(name[:2]) <= self.hexes[0] and 1 <= int(name[2:]) <= self.hexes[1]

    def checked(self, at: str) -> str:
        """An At in its one spelling."""
        if not self.hexes:
            return str(area_of(at))
        if not self.has_hex(name := at.strip()):
            raise Refusal(
                tr(
                    "This map has no hex “{at}”. They run from 0101 to {last}, column first.",
                    at=at[:40],
                    last=hex_name(*self.hexes),
                )
            )
        return name

    def neighbours(self, name: str) -> dict[str, str]:
        """By direction. Past the edge of the map there is an empty name."""
        beside = {way: hexes.neighbour(_axial(name), turned) for way, turned in _WAYS.items()}
        names = {way: hex_name(r + 1, q + r // 2 + 1) for way, (q, r) in beside.items()}
        return {way: each if self.has_hex(each) else "" for way, each in names.items()}

    def box(self, area: Area) -> Box:
        """Left, top, width and height, as they are drawn."""
        across, down = (side / WHOLE for side in self.size)
        width, height = (area.right - area.left) * across, (area.bottom - area.top) * down
        return area.left * across, area.top * down, width, height

    def centre(self, at: str) -> tuple[float, float]:
        if not self.hexes:
            x, y = self.box(area_of(at).middle)[:2]
            return round(x, 2), round(y, 2)
        y, x = hexes.centre(_axial(at))
        return x + 30, round((y + 26) * self._stretch, 2) if self.picture else y + 26

    @property
    def _stretch(self) -> float:
        return self.size[1] / self._grid_size[1]

    def outline(self, scale: float = 1) -> str:
        """A hex's path, from its centre."""
        corners = [(x * scale, y * scale * self._stretch) for x, y in _CORNERS]
        steps = zip([(0.0, 0.0), *corners], corners, strict=False)
        return "m" + " ".join(f"{number(x - u)} {number(y - v)}" for (u, v), (x, y) in steps) + "z"

    def bearing(self, at: str) -> str:
        """Which ninth of the picture a place lies in."""
        middle = area_of(at).middle
        down = ("north", "", "south")[min(2, 3 * middle.top // WHOLE)]
        across = ("west", "", "east")[min(2, 3 * middle.left // WHOLE)]
        return "-".join(filter(None, (down, across))) or "middle"
