"""Which squares are spoken for, and where a new room can stand (D-c, D-d)."""

from collections import deque
from collections.abc import Iterable

from hexmark.games.dungeon.rules.grid import OPPOSITE, SIDES, STEP, Rectangle, Side, Size, Square

# Straight on comes first, so that a passage bends no more than it has to.
_ONWARD = {
    heading: (heading, *(side for side in SIDES if side not in (heading, OPPOSITE[heading])))
    for heading in SIDES
}


class Ground:
    def __init__(self) -> None:
        self._taken: set[Square] = set()

    def take(self, squares: Iterable[Square]) -> None:
        self._taken.update(squares)

    def release(self, square: Square) -> None:
        self._taken.discard(square)

    def clearance(self, square: Square, heading: Side, most: int) -> int:
        """How many free squares lie in a line, starting with this one."""
        (x, y), (dx, dy), taken = square, STEP[heading], self._taken
        for free in range(most):
            if (x, y) in taken:
                return free
            x += dx
            y += dy
        return most

    def find_place(
        self, door: Square, heading: Side, size: Size, lean: int
    ) -> tuple[Rectangle, tuple[Square, ...]] | None:
        """D-d: the nearest place for a room, and the passage to it. None if there is none.

        The search is breadth first, so a room never covers its own passage: it would have been
        found sooner, by a shorter one.
        """
        came_from: dict[Square, Square | None] = {}
        waiting: deque[tuple[Square, Side, Square | None]] = deque([(door, heading, None)])
        while waiting:
            square, heading, last = waiting.popleft()
            if place := self._slide(square, heading, size, lean):
                passage = []
                while last is not None:
                    passage.append(last)
                    last = came_from[last]
                return place, tuple(reversed(passage))
            if square not in came_from:
                came_from[square] = last
                for side in _ONWARD[heading]:
                    dx, dy = STEP[side]
                    if (onward := (square[0] + dx, square[1] + dy)) not in self._taken:
                        waiting.append((onward, side, square))
        return None

    def _slide(self, entry: Square, heading: Side, size: Size, lean: int) -> Rectangle | None:
        """A room entered at this square, slid as little as may be from where `lean` puts it."""
        (x, y), (w, h) = entry, size
        upright = heading in ("north", "south")
        width, depth = (w, h) if upright else (h, w)

        def clear(shift: int) -> bool:
            start = (x + shift, y) if upright else (x, y + shift)
            return self.clearance(start, heading, depth) == depth

        if not clear(0):
            return None
        wanted = lean % width
        before = after = 0
        while before < wanted and clear(-before - 1):
            before += 1
        while before + after + 1 < width and clear(after + 1):
            after += 1
        while before + after + 1 < width:
            if not clear(-before - 1):
                return None
            before += 1
        if upright:
            return Rectangle(x - before, y if heading == "south" else y - h + 1, w, h)
        return Rectangle(x if heading == "east" else x - w + 1, y - before, w, h)
