"""A players' map as small numbers, for its link. Links hold these, so they may not change."""

from itertools import pairwise
from typing import Any, get_args

from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.games.dungeon.rules.grid import SIDES
from hexmark.games.dungeon.rules.sketch import Doorway, Mark, Outline, PlayerMap

_MARKS: tuple[Mark, ...] = get_args(Mark)


def as_numbers(seen: PlayerMap, _book: Rulebook) -> object:
    """A door's square is counted from its room's corner, and a passage's from the one before."""
    corners = {room.number: (room.x, room.y) for room in seen.rooms}

    def numbers(way: Doorway) -> list[int]:
        squares = pairwise((corners[way.room], way.beyond, *way.passage))
        moves = (after - before for pair in squares for before, after in zip(*pair, strict=True))
        return [way.room, SIDES.index(way.side), _MARKS.index(way.mark), way.to or 0, *moves]

    rooms = [[room.number, room.x, room.y, room.w, room.h] for room in seen.rooms]
    return [seen.here, rooms, [*map(numbers, seen.doorways)]]


def from_numbers(short: Any, _book: Rulebook) -> PlayerMap:
    here, outlines, ways = short
    rooms = {number: Outline(x, y, w, h, number) for number, x, y, w, h in outlines}
    if any(type(number) is not int for way in ways for number in way):
        raise Refusal("Its doors are not numbers.")

    def doorway(room: int, side: int, mark: int, to: int, *moves: int) -> Doorway:
        squares = [(rooms[room].x, rooms[room].y)]
        for dx, dy in zip(moves[::2], moves[1::2], strict=True):
            squares.append((squares[-1][0] + dx, squares[-1][1] + dy))
        return Doorway(room, SIDES[side], squares[1], _MARKS[mark], to or None, tuple(squares[2:]))

    return PlayerMap(tuple(rooms.values()), tuple(doorway(*way) for way in ways), here)
