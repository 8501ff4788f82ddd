"""What a map shows: all of the plan for the GM, and for the players only what they have seen."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Length
from hexmark.games.dungeon.rules.grid import Passage, Rectangle, Side, Square
from hexmark.games.dungeon.rules.plan import MOST_EXITS, MOST_ROOMS, Exit, RoomNumber
from hexmark.games.dungeon.rules.state import Door, Dungeon

Mark = Literal["open", "closed", "locked", "hidden", "sealed", "collapsed"]


@dataclass(frozen=True)
class Outline(Rectangle):
    number: RoomNumber


@dataclass(frozen=True)
class Doorway:
    room: RoomNumber
    side: Side
    beyond: Square
    mark: Mark
    to: RoomNumber | None = None
    passage: Passage = ()

    @property
    def unexplored(self) -> bool:
        return self.to is None and self.mark not in ("sealed", "collapsed")


@dataclass(frozen=True)
class Sketch:
    rooms: Annotated[tuple[Outline, ...], Length(1, MOST_ROOMS)]
    doorways: Annotated[tuple[Doorway, ...], Length(0, MOST_EXITS)]
    # Where the party stands.
    here: RoomNumber

    def validate(self) -> None:
        drawn = {room.number for room in self.rooms}
        named = {self.here, *(end for way in self.doorways for end in (way.room, way.to))}
        if len(drawn) < len(self.rooms) or not named - {None} <= drawn:
            raise Refusal("The map's doors do not match its rooms.")


@dataclass(frozen=True)
class PlayerMap(Sketch):
    """All that players may see. It has no place for a seed, a word of text or an unseen room."""


def whole_sketch(dungeon: Dungeon) -> Sketch:
    """D-f: a finished map draws unopened doors as sealed."""
    sealed = dungeon.next_kind is None
    doorways = tuple(
        Doorway(way.room, way.side, way.beyond, _mark(way, door, sealed), way.to, way.passage)
        for way, door in zip(dungeon.plan.exits, dungeon.doors, strict=True)
    )
    return Sketch(_outlines(dungeon, range(len(dungeon.key))), doorways, dungeon.seen[-1])


def seen_by_players(dungeon: Dungeon) -> PlayerMap:
    """A lock does not show, nor a door that is still hidden, nor which doors lead nowhere."""
    seen = set(dungeon.seen)
    sealed = dungeon.next_kind is None and len(seen) == len(dungeon.key)
    doorways = []
    for at, (way, door) in enumerate(zip(dungeon.plan.exits, dungeon.doors, strict=True)):
        passed = way.to in seen
        if way.room in seen and not is_concealed(dungeon, at):
            mark = _mark(
                replace(way, collapsed=False) if at in dungeon.untried else way, door, sealed
            )
            to, passage = (way.to, way.passage) if passed else (None, ())
            shown: Mark = "closed" if mark == "locked" else mark
            doorways.append(Doorway(way.room, way.side, way.beyond, shown, to, passage))
    return PlayerMap(_outlines(dungeon, sorted(seen)), tuple(doorways), dungeon.seen[-1])


def is_concealed(dungeon: Dungeon, at: int) -> bool:
    """D-e: whether that exit is a hidden door which the party has yet to come upon."""
    way = dungeon.plan.exits[at]
    found = at in dungeon.found_hidden or way.to in dungeon.seen
    return way.hidden and dungeon.whole and not found


def _outlines(dungeon: Dungeon, numbers: range | list[int]) -> tuple[Outline, ...]:
    rooms = ((dungeon.plan.rooms[number], number) for number in numbers)
    return tuple(Outline(room.x, room.y, room.w, room.h, number) for room, number in rooms)


def _mark(way: Exit, door: Door, sealed: bool) -> Mark:
    if way.collapsed:
        return "collapsed"
    if way.to is None and sealed:
        return "sealed"
    return "hidden" if way.hidden else door.kind
