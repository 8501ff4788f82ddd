"""A sketch as SVG geometry. Each layer is one path, so that a large map stays cheap to draw."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hexmark.games.dungeon.rules.grid import STEP, Side
from hexmark.games.dungeon.rules.sketch import Doorway, Mark, Outline, Sketch
from hexmark.games.dungeon.views.walls import Point, Segment, extent, walls_of

# Drawing units to a square.
UNIT = 20
# In squares: room for the hatching, and the least that a map shows.
_MARGIN = 2
_SMALLEST = (16, 12)

GLYPHS = ("stairs", "creature", "trap", "treasure", "feature", "secret", "boss")

# Lines through points, each given as (along the wall, out through the door).
_Shape = Sequence[Sequence[Point]]
_LEAF = ((-8, -3), (8, -3), (8, 3), (-8, 3), (-8, -3))
_SHAPES: Mapping[str, _Shape] = {
    "open": (((-7, -3), (-7, 3)), ((7, -3), (7, 3)), ((-2, 0), (-2, 0)), ((2, 0), (2, 0))),
    "closed": (_LEAF,),
    "locked": (_LEAF, ((0, -7), (0, 7))),
    "hidden": (_LEAF,),
    "sealed": (_LEAF, ((-8, -3), (8, 3)), ((-8, 3), (8, -3))),
    "collapsed": (
        ((-9, 2), (-8, -3), (-3, -5), (0, -1), (-2, 4), (-9, 2)),
        ((0, 3), (2, -3), (7, -2), (9, 3), (0, 3)),
        ((3, -6), (6, -8), (7, -5), (3, -6)),
    ),
    "arrow": (((-5, 11), (0, 17), (5, 11)),),
}


class Label(NamedTuple):
    """A room's floor, and the places of its number and of the glyph for its contents."""

    number: int
    floor: tuple[int, int, int, int]
    at: Point
    size: int
    glyph: str
    glyph_at: Point


class Arrow(NamedTuple):
    way: Doorway
    at: Point
    path: str


@dataclass(frozen=True)
class Drawing:
    # In squares: x, y, width and height.
    frame: tuple[int, int, int, int]
    floor: str
    passages: str
    walls: str
    doors: Mapping[Mark, str]
    labels: Sequence[Label]
    arrows: Sequence[Arrow]
    here: int

    @property
    def box(self) -> tuple[int, ...]:
        return tuple(UNIT * each for each in self.frame)

    @property
    def glyphs(self) -> list[str]:
        used = {label.glyph for label in self.labels}
        return [glyph for glyph in GLYPHS if glyph in used]


def draw(sketch: Sketch, kinds: Sequence[str] = ()) -> Drawing:
    """`kinds` are those of the rooms' contents, by number, on the GM's map."""
    labels = [_label(room, kinds[room.number] if kinds else "") for room in sketch.rooms]
    rooms = "".join("M{0} {1}h{2}v{3}h-{2}z".format(*label.floor) for label in labels)
    squares = (square for way in sketch.doorways for square in way.passage)
    passages = "".join(f"M{UNIT * x} {UNIT * y}h{UNIT}v{UNIT}h-{UNIT}z" for x, y in squares)
    doors: dict[Mark, list[str]] = {}
    arrows = []
    for way in sketch.doorways:
        dx, dy = STEP[way.side]
        x = UNIT * way.beyond[0] + UNIT // 2 * (1 - dx)
        y = UNIT * way.beyond[1] + UNIT // 2 * (1 - dy)
        doors.setdefault(way.mark, []).append(f"M{x} {y}{shape_path(way.mark, way.side)}")
        if way.unexplored:
            path = f"M{x} {y}{shape_path('arrow', way.side)}"
            arrows.append(Arrow(way, (x + 13 * dx, y + 13 * dy), path))
    walls = wall_path(walls_of(sketch, open_unexplored=True))
    marks = {mark: "".join(paths) for mark, paths in sorted(doors.items())}
    return Drawing(
        _frame(sketch), rooms + passages, passages, walls, marks, labels, arrows, sketch.here
    )


def wall_path(runs: Iterable[Segment]) -> str:
    return "".join(
        f"M{UNIT * x} {UNIT * y}L{UNIT * to_x} {UNIT * to_y}" for (x, y), (to_x, to_y) in runs
    )


@cache
def shape_path(name: str, side: Side) -> str:
    """A shape turned to face one way, as moves from the middle of its door."""
    dx, dy = STEP[side]
    path, pen = "", (0, 0)
    for line in _SHAPES[name]:
        points = [(out * dx - along * dy, out * dy + along * dx) for along, out in line]
        path += "m" + " ".join(f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise([pen, *points]))
        pen = points[-1]
    return path


def _frame(sketch: Sketch) -> tuple[int, int, int, int]:
    west, north, east, south = extent(sketch)
    width = max(east - west + 2 * _MARGIN, _SMALLEST[0])
    height = max(south - north + 2 * _MARGIN, _SMALLEST[1])
    return (west + east - width) // 2, (north + south - height) // 2, width, height


def _label(room: Outline, kind: str) -> Label:
    floor = (UNIT * room.x, UNIT * room.y, UNIT * room.w, UNIT * room.h)
    x, y = floor[0] + floor[2] // 2, floor[1] + floor[3] // 2
    digits = len(str(room.number))
    size = min(22, floor[3] - 4, (floor[2] - 5) * 8 // (5 * digits))
    if not room.number:
        kind = "stairs"
    if kind not in GLYPHS or room.w * room.h < 3:
        return Label(room.number, floor, (x, y), size, "", (x, y))
    if room.w > room.h:
        shift = size * digits * 5 // 16 + 2
        return Label(room.number, floor, (x - 8, y), size, kind, (x + shift, y))
    return Label(room.number, floor, (x, y - 7), size, kind, (x, y + 10))
