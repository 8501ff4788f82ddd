"""The floor plan: where the rooms, exits and passages are, with nothing in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Between, Length
from hexmark.games.dungeon.rules.grid import Passage, Rectangle, Side, Size, Square

MOST_COUNTED = 200
# A further room behind every door (D-f) can treble the count.
MOST_ROOMS = 4 * MOST_COUNTED
MOST_EXITS = 2 * MOST_ROOMS

Count = Annotated[int, Between(1, MOST_COUNTED)]
RoomNumber = Annotated[int, Between(0, MOST_ROOMS - 1)]
RoomKind = Literal["start", "room", "boss", "bonus"]


@dataclass(frozen=True)
class Room(Rectangle):
    kind: RoomKind


@dataclass(frozen=True)
class Exit:
    room: RoomNumber
    side: Side
    # D-c: the door is the edge between its room and this square.
    beyond: Square
    to: RoomNumber | None = None
    passage: Passage = ()
    collapsed: bool = False
    hidden: bool = False

    @property
    def unexplored(self) -> bool:
        return self.to is None and not self.collapsed


@dataclass(frozen=True)
class Plan:
    count: Count
    # In the order found. A room's number is its place here, so the starter is room 0.
    rooms: Annotated[tuple[Room, ...], Length(1, MOST_ROOMS)]
    exits: Annotated[tuple[Exit, ...], Length(0, MOST_EXITS)]
    # D-d: rolled for an exit that had collapsed, and waiting for the next.
    kept_size: Size | None = None

    def validate(self) -> None:
        kinds = [room.kind for room in self.rooms]
        in_order = ["start", *["room"] * kinds.count("room"), "boss", *["bonus"] * len(kinds)]
        if kinds != in_order[: len(kinds)] or kinds.count("room") > self.count:
            raise Refusal("The rooms are not those of a dungeon.")
        reached = sorted(way.to for way in self.exits if way.to is not None)
        if reached != list(range(1, len(kinds))):
            raise Refusal("Each room but the starter must have one way in.")
        if any(way.room >= (len(kinds) if way.to is None else way.to) for way in self.exits):
            raise Refusal("An exit must lead from an earlier room to a later one.")

    @property
    def boss_room(self) -> int | None:
        return next((at for at, room in enumerate(self.rooms) if room.kind == "boss"), None)

    @property
    def rooms_left(self) -> int:
        return max(0, self.count + 1 - len(self.rooms)) if self.boss_room is None else 0

    def exits_rolled(self, room: int) -> int:
        """D3: how many a room has, not counting a hidden door found later."""
        return sum(way.room == room and not way.hidden for way in self.exits)

    def ways_in(self) -> dict[int, Exit]:
        """The exit that leads to each room."""
        return {way.to: way for way in self.exits if way.to is not None}


def next_kind(rooms: Sequence[Room], count: int, *, every_door: bool) -> RoomKind | None:
    """D3-D5, D-f: the counted rooms, then the boss's, then one more, or one for every door."""
    last = rooms[-1].kind
    if last in ("start", "room"):
        return "room" if len(rooms) <= count else "boss"
    return "bonus" if last == "boss" or every_door else None
