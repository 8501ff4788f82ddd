"""A map in words: the GM's numbered key, and the players' list of what they have seen."""

from collections.abc import Iterable
from dataclasses import dataclass

from hexmark.base.wording import counted
from hexmark.games.dungeon.rules.plan import Room
from hexmark.games.dungeon.rules.sketch import Doorway, Outline, PlayerMap, Sketch
from hexmark.games.dungeon.rules.state import Door, Dungeon, Stock


@dataclass(frozen=True)
class KeyEntry:
    number: int
    room: Room
    stock: Stock
    level: int
    seen: bool
    entered_from: int | None
    # Each exit's side, with its door and where it leads.
    exits: list[tuple[str, str]]

    @property
    def summary(self) -> str:
        size = f"{self.room.w}×{self.room.h}"
        return f"{size} · level {self.level} · from {self.entered_from}" if self.number else size


def key_entries(dungeon: Dungeon, sketch: Sketch, numbers: Iterable[int]) -> list[KeyEntry]:
    """D-g: the boss has a level of its own, and all else takes the dungeon's."""
    exits: dict[int, list[tuple[str, str]]] = {number: [] for number in numbers}
    for way, door in zip(sketch.doorways, dungeon.doors, strict=True):
        if way.room in exits:
            exits[way.room].append((way.side.title(), _with_door(way, door)))
    ways_in, seen, rooms = dungeon.plan.ways_in(), set(dungeon.seen), dungeon.plan.rooms
    return [
        KeyEntry(
            number=number,
            room=rooms[number],
            stock=dungeon.key[number],
            level=dungeon.boss_level if rooms[number].kind == "boss" else dungeon.level,
            seen=number in seen,
            entered_from=ways_in[number].room if number else None,
            exits=ways,
        )
        for number, ways in exits.items()
    ]


def described(seen: PlayerMap) -> list[tuple[Outline, str]]:
    """Each room, with a sentence for each of its exits."""
    exits: dict[int, list[str]] = {room.number: [] for room in seen.rooms}
    for way in seen.doorways:
        exits[way.room].append(f"{way.side.title()}: {_leads(way)}.")
    return [(room, " ".join(exits[room.number]) or "No way on.") for room in seen.rooms]


def _with_door(way: Doorway, door: Door) -> str:
    if way.mark in ("sealed", "collapsed"):
        return way.mark.capitalize()
    locked = "locked, " if way.mark == "hidden" and door.kind == "locked" else ""
    return f"{door.text} ({locked}{_leads(way)})"


def _leads(way: Doorway) -> str:
    if way.to is None:
        return f"{way.mark}, unexplored" if way.unexplored else way.mark
    passage = f" by a passage of {counted(len(way.passage), 'square')}" if way.passage else ""
    return f"{way.mark}, to room {way.to}{passage}"
