"""Where a sketch's walls run, in squares. The picture and the tabletop export share them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from hexmark.games.dungeon.rules.grid import OPPOSITE, SIDES, STEP, Side, Square
from hexmark.games.dungeon.rules.sketch import Doorway, Sketch

Point = tuple[int, int]
Segment = tuple[Point, Point]
# A line of the grid: whether it runs north to south, and how far across it lies.
_Line = tuple[bool, int]

_SIDE_OF_STEP = {step: side for side, step in STEP.items()}


def door_edge(way: Doorway) -> Segment:
    line, at = _edge(way.beyond, OPPOSITE[way.side])
    return _segment(line, at, at + 1)


def extent(sketch: Sketch) -> tuple[int, int, int, int]:
    """West, north, east and south of all the floor, and of the square beyond each door."""
    squares = [square for way in sketch.doorways for square in (way.beyond, *way.passage)]
    for room in sketch.rooms:
        squares += (room.x, room.y), (room.x + room.w - 1, room.y + room.h - 1)
    xs, ys = zip(*squares, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def walls_of(
    sketch: Sketch, *, open_unexplored: bool, walled_up: Iterable[int] = ()
) -> list[Segment]:
    """Each straight run of wall, once, with a gap at every doorway that leads somewhere.

    `walled_up` are places in its doorways that get no gap, wherever they lead.
    """
    built: defaultdict[_Line, set[int]] = defaultdict(set)
    for room in sketch.rooms:
        for x in (room.x, room.x + room.w):
            built[True, x].update(range(room.y, room.y + room.h))
        for y in (room.y, room.y + room.h):
            built[False, y].update(range(room.x, room.x + room.w))
    for way in sketch.doorways:
        for square in way.passage:
            for side in SIDES:
                line, at = _edge(square, side)
                built[line].add(at)
    for line, at in _gaps(sketch, open_unexplored):
        built[line].discard(at)
    for way in (sketch.doorways[place] for place in walled_up):
        line, at = _edge(way.beyond, OPPOSITE[way.side])
        built[line].add(at)
    return [run for line in sorted(built) for run in _runs(line, built[line])]


def chained(runs: Sequence[Segment]) -> list[list[Point]]:
    """The same walls as polylines, each as long as the runs that meet end to end allow."""
    ends: defaultdict[Point, list[Point]] = defaultdict(list)
    for start, end in runs:
        ends[start].append(end)
        ends[end].append(start)
    lines = []
    # Loose ends go first, so that no line starts in the middle of another. Loops are what is left.
    for loose_only in (True, False):
        for start, onward in ends.items():
            while len(onward) % 2 if loose_only else onward:
                line = [start]
                while ends[line[-1]]:
                    line.append(ends[line[-1]].pop())
                    ends[line[-1]].remove(line[-2])
                lines.append(line)
    return lines


def _gaps(sketch: Sketch, open_unexplored: bool) -> Iterator[tuple[_Line, int]]:
    rooms = {room.number: room for room in sketch.rooms}
    for way in sketch.doorways:
        if way.to is not None or (open_unexplored and way.unexplored):
            yield _edge(way.beyond, OPPOSITE[way.side])
        if way.to is not None and way.passage:
            for (x, y), (next_x, next_y) in pairwise(way.passage):
                if side := _SIDE_OF_STEP.get((next_x - x, next_y - y)):
                    yield _edge((x, y), side)
            yield _edge(way.passage[-1], OPPOSITE[rooms[way.to].facing(way.passage[-1])])


def _edge(square: Square, side: Side) -> tuple[_Line, int]:
    x, y = square
    if side in ("east", "west"):
        return (True, x + (side == "east")), y
    return (False, y + (side == "south")), x


def _runs(line: _Line, edges: set[int]) -> Iterator[Segment]:
    starts = sorted(at for at in edges if at - 1 not in edges)
    ends = sorted(at + 1 for at in edges if at + 1 not in edges)
    return (_segment(line, start, end) for start, end in zip(starts, ends, strict=True))


def _segment(line: _Line, start: int, end: int) -> Segment:
    upright, across = line
    return ((across, start), (across, end)) if upright else ((start, across), (end, across))
