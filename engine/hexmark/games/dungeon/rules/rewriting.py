"""Changing a room's entry a part at a time, by hand or by the dice. The rest stays as it is."""

from dataclasses import replace
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import replaced
from hexmark.base.shapes import Length
from hexmark.book.turn import Turn
from hexmark.games.dungeon.rules.grid import Side
from hexmark.games.dungeon.rules.plan import RoomNumber
from hexmark.games.dungeon.rules.state import Door, DoorKind, Dungeon, Stock
from hexmark.games.dungeon.rules.stocking import (
    BOSSES,
    DOORS,
    ROOMS,
    roll_door,
    with_contents,
    with_secret,
)
from hexmark.tables.repeats import found_in

Part = Literal["name", "detail", "contents", "secret", "fact"]
Texts = Annotated[tuple[str, ...], Length(0, 100)]


def doors_of(dungeon: Dungeon, room: int) -> list[int]:
    """The places of a room's exits, but for those that have collapsed."""
    exits = enumerate(dungeon.plan.exits)
    return [at for at, way in exits if way.room == room and not way.collapsed]


def rewrite_room(
    dungeon: Dungeon,
    turn: Turn,
    *,
    room: RoomNumber,
    name: Annotated[str, Length(1, 20_000)],
    detail: str = "",
    contents: str = "",
    kind: str | None = None,
    secret: str = "",
    facts: Texts = (),
    doors: Texts = (),
    door_kinds: Annotated[tuple[DoorKind, ...], Length(0, 100)] = (),
) -> Dungeon:
    """`facts` and `doors`, if given, have a text for each that the room has."""
    old, places = dungeon.entry(room), doors_of(dungeon, room)
    if len(facts) not in (0, len(old.facts)) or {len(doors), len(door_kinds)} - {0, len(places)}:
        raise Refusal(f"Room {room} has changed since this was written. Check it, and save again.")
    written = zip((heading for heading, _ in old.facts), map(str.strip, facts), strict=False)
    new = Stock(
        name.strip(),
        detail.strip(),
        contents.strip(),
        old.kind if kind is None else kind,
        tuple(written) or old.facts,
        secret.strip(),
        old.note,
    )
    all_doors = list(dungeon.doors)
    typed = [part for part, text in new.parts.items() if text and text != old.parts[part]]
    for at, text, door_kind in zip(places, doors, door_kinds, strict=False):
        all_doors[at] = Door(text.strip() or all_doors[at].text, door_kind)
        typed += [dungeon.plan.exits[at].side] * (all_doors[at].text != dungeon.doors[at].text)
    if old.written is not None:
        new = replace(new, written=tuple(dict.fromkeys((*old.written, *typed))))
    turn.log(f"Room {room} is rewritten: {new.name}.", "D3")
    return replace(dungeon.with_entry(room, new), doors=tuple(all_doors))


def reroll_part(
    dungeon: Dungeon, turn: Turn, *, room: RoomNumber, part: Part, heading: str = ""
) -> Dungeon:
    """A fact, such as the boss's weakness, goes by its `heading`."""
    old, key = dungeon.entry(room).rolled(heading if part == "fact" else part), dungeon.key

    def column(table_id: str, name: str, held: list[str]) -> str:
        if turn.book.table(table_id).column(name) is None:
            raise Refusal(f"That table has no {name or 'such'} column to roll.")
        text = turn.table(
            table_id, column=name, label=f"Room {room}: {name}", used=found_in(held)
        ).text
        turn.log(f"Room {room}, rolled again: {text}", table_id)
        return text

    if part == "name":
        name = column(ROOMS, turn.book.table(ROOMS).columns[0], [each.name for each in key])
        return dungeon.with_entry(room, replace(old, name=name))
    if part == "detail":
        second = "".join(turn.book.table(ROOMS).columns[1:2]) or "Detail"
        detail = column(ROOMS, second, [each.detail for each in key])
        return dungeon.with_entry(room, replace(old, detail=detail))
    if part == "secret":
        return dungeon.with_entry(room, with_secret(old, turn, room, key))
    if part == "fact":
        if heading not in (facts := dict(old.facts)):
            raise Refusal(f"Room {room} has no such part.")
        facts[heading] = column(BOSSES, heading, [facts[heading]])
        return dungeon.with_entry(room, replace(old, facts=tuple(facts.items())))
    if dungeon.plan.rooms[room].kind == "boss":
        boss = column(BOSSES, turn.book.table(BOSSES).columns[0], [old.contents])
        return dungeon.with_entry(room, replace(old, contents=boss))
    return dungeon.with_entry(room, with_contents(old, turn, room, key))


def reroll_door(dungeon: Dungeon, turn: Turn, *, room: RoomNumber, side: Side) -> Dungeon:
    for at in doors_of(dungeon, room):
        if (way := dungeon.plan.exits[at]).side == side:
            door = roll_door(turn, way, dungeon.doors)
            turn.log(f"The {side} door of room {room}, rolled again: {door.text}.", DOORS)
            dungeon = dungeon.with_entry(room, dungeon.key[room].rolled(side))
            return replace(dungeon, doors=replaced(dungeon.doors, at, door))
    raise Refusal(f"Room {room} has no {side} door.")
