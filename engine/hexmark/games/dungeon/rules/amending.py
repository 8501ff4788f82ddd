"""What a GM may change by hand: numbers, contents, notes and what the players have seen."""

from dataclasses import replace
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Between
from hexmark.base.wording import shortened
from hexmark.book.notes import NoteText
from hexmark.book.turn import Turn
from hexmark.games.dungeon.rules.numbers import HIGHEST_LEVEL
from hexmark.games.dungeon.rules.plan import MOST_COUNTED, RoomNumber
from hexmark.games.dungeon.rules.state import Dungeon, Title
from hexmark.games.dungeon.rules.stocking import stock_room


def show_room(dungeon: Dungeon, turn: Turn, *, room: RoomNumber, seen: bool) -> Dungeon:
    """Put a room on the players' map with the way to it, or take it off with all beyond it."""
    dungeon.entry(room)
    if seen:
        turn.log(f"The players see room {room}.", "D3")
        return dungeon.showing(*_way_to(dungeon, room))
    if not room:
        raise Refusal("The players always see the starter room.")
    gone, ways_in = {room}, dungeon.plan.ways_in()
    for later in range(room + 1, len(dungeon.key)):
        if ways_in[later].room in gone:
            gone.add(later)
    turn.log(f"Room {room} is taken off the players' map.", "D3")
    left = replace(dungeon, seen=tuple(each for each in dungeon.seen if each not in gone))
    if dungeon.seen[-1] not in gone:
        return left
    turn.log(f"The party is back in room {ways_in[room].room}.", "D3")
    return left.entering(ways_in[room].room)


def show_all_rooms(dungeon: Dungeon, turn: Turn) -> Dungeon:
    turn.log("The players see every room.", "D3")
    return dungeon.showing(*range(len(dungeon.key)))


def put_party_in_room(dungeon: Dungeon, turn: Turn, *, room: RoomNumber) -> Dungeon:
    dungeon.entry(room)
    turn.log(f"The party is in room {room}.", "D3")
    return dungeon.entering(*_way_to(dungeon, room))


def _way_to(dungeon: Dungeon, room: int) -> list[int]:
    """Every room from the starter to this one."""
    route, ways_in = [room], dungeon.plan.ways_in()
    while route[-1]:
        route.append(ways_in[route[-1]].room)
    return route[::-1]


def restock_room(dungeon: Dungeon, turn: Turn, *, room: RoomNumber) -> Dungeon:
    """D3: roll a room's contents afresh. Its walls and the GM's note stay."""
    old = dungeon.entry(room)
    if not room:
        raise Refusal("The starter room is always empty.")
    fresh = stock_room(turn, room, dungeon.plan.rooms[room].kind, dungeon.key)
    doors = tuple(part for part in old.written or () if part not in old.parts)
    return dungeon.with_entry(room, replace(fresh, note=old.note, written=doors))


def note_room(dungeon: Dungeon, turn: Turn, *, room: RoomNumber, note: NoteText = "") -> Dungeon:
    entry, note = dungeon.entry(room), note.strip()
    turn.log(f"Note on room {room} of {dungeon.name}: {shortened(note) or 'none.'}", "D3")
    return dungeon.with_entry(room, replace(entry, note=note))


def name_dungeon(dungeon: Dungeon, turn: Turn, *, name: Title = "") -> Dungeon:
    """With no name, it goes by its theme again."""
    named = replace(dungeon, title=" ".join(name.split()))
    turn.log(f"“{dungeon.name}” is now called “{named.name}”.", "D6")
    return named


def correct_dungeon(
    dungeon: Dungeon,
    turn: Turn,
    *,
    what: Literal["level", "boss_level", "rooms_left"],
    value: Annotated[int, Between(0, MOST_COUNTED)],
) -> Dungeon:
    """D-a, D-g: set a number by hand."""
    if what == "rooms_left":
        found = len(dungeon.key) - 1
        if dungeon.plan.boss_room is not None:
            raise Refusal("The boss is placed, so the count is closed.", "value")
        if not 1 <= found + value <= MOST_COUNTED:
            raise Refusal(f"A dungeon counts from 1 to {MOST_COUNTED} rooms in all.", "value")
        turn.log(f"Rooms left set to {value}.", "D-a")
        return replace(dungeon, plan=replace(dungeon.plan, count=found + value))
    if value > HIGHEST_LEVEL:
        raise Refusal(f"Use a level from 0 to {HIGHEST_LEVEL}.", "value")
    if what == "level":
        turn.log(f"The dungeon's level is set to {value}.", "D-g")
        return replace(dungeon, level=value)
    turn.log(f"The boss's level is set to {value}.", "D4")
    return replace(dungeon, boss_level=value)
