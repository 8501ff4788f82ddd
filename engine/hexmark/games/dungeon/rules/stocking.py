"""Fills a plan from the house tables. Each room and each door has a stream of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from hexmark.book.turn import Turn
from hexmark.games.dungeon.rules.plan import Exit, Plan, RoomKind
from hexmark.games.dungeon.rules.state import Door, DoorKind, Dungeon, Stock, ThemeRoll
from hexmark.tables.repeats import found_in
from hexmark.tables.rolling import TableResult

ROOMS = "dungeon-rooms"
CONTENTS = "dungeon-contents"
SECRETS = "dungeon-secrets"
BOSSES = "dungeon-bosses"
DOORS = "dungeon-doors"

STARTER = Stock("The way in", contents="Empty.", kind="empty", written=())
STARTER_DOOR = Door("A bare doorway", "open")

_DOOR_KINDS: dict[str, DoorKind] = {kind: kind for kind in get_args(DoorKind)}


def roll_theme(turn: Turn, how: ThemeRoll) -> tuple[str, ...]:
    """D6: roll for each column to mix them, or once to read a row."""
    if how == "row":
        return tuple(turn.table("dungeon-theme").cells)
    columns = turn.book.table("dungeon-theme").columns
    return tuple(
        turn.table("dungeon-theme", column=column, label=f"Theme: {column}").text
        for column in columns
    )


def stock(dungeon: Dungeon, plan: Plan, turn: Turn) -> Dungeon:
    """The dungeon with this larger plan, and a key that has caught up with it."""
    key, doors = list(dungeon.key), list(dungeon.doors)
    for number in range(len(key), len(plan.rooms)):
        rolling = turn.seeded(dungeon.seed, "contents", number)
        key.append(stock_room(rolling, number, plan.rooms[number].kind, key))
    for way in plan.exits[len(doors) :]:
        doors.append(_cut_door(turn.seeded(dungeon.seed, "door", way.room, way.side), way, doors))
    return replace(dungeon, plan=plan, key=tuple(key), doors=tuple(doors))


def stock_room(turn: Turn, number: int, kind: RoomKind, key: Sequence[Stock]) -> Stock:
    """D3-D5: what a room is, and its contents or its boss. D-g: a secret adds no room."""
    names = [entry.name for entry in key]
    name, *details = _roll_fresh(turn, ROOMS, f"What room {number} is", names)
    room = Stock(name, " ".join(details), written=())
    if kind != "boss":
        return with_contents(room, turn, number, key)
    bosses = found_in(entry.contents for entry in key)
    boss, *rest = turn.table(BOSSES, label="The boss", used=bosses).cells
    headings = turn.book.table(BOSSES).columns[1:]
    turn.log(f"Room {number}, {name}, holds the boss: {boss}", BOSSES)
    facts = tuple(fact for fact in zip(headings, rest, strict=True) if fact[1])
    return replace(room, contents=boss, kind="boss", facts=facts)


def with_contents(room: Stock, turn: Turn, number: int, key: Sequence[Stock]) -> Stock:
    held = [entry.contents for entry in key]
    # The first generator rolled once more for a repeat, and only in the tables that this calls.
    met = "\n".join(held) if turn.repeats else ""
    label = f"Contents of room {number}"
    contents, kind = _text_and_kind(turn.table(CONTENTS, label=label, met=met, used=found_in(held)))
    turn.log(f"Room {number}, {room.name}: {contents}", CONTENTS)
    room = replace(room, contents=contents, kind=kind)
    return with_secret(room, turn, number, key) if kind == "secret" and not room.secret else room


def with_secret(room: Stock, turn: Turn, number: int, key: Sequence[Stock]) -> Stock:
    secrets = [entry.secret for entry in key if entry.secret]
    secret = " ".join(_roll_fresh(turn, SECRETS, f"Secret of room {number}", secrets))
    turn.log(f"Room {number} has a secret: {secret}", SECRETS)
    return replace(room, secret=secret)


def _roll_fresh(turn: Turn, table_id: str, label: str, held: Sequence[str]) -> tuple[str, ...]:
    """Nothing that the dungeon already has. The first generator rolled only once more for it."""
    cells = turn.table(table_id, label=label, used=found_in(held)).cells
    spare = len(turn.book.table(table_id).rows) > len(held)
    if turn.repeats and spare and (cells[0] in held or " ".join(cells) in held):
        return turn.table(table_id, label=f"{label}, as that repeats").cells
    return cells


def roll_door(turn: Turn, way: Exit, doors: Sequence[Door]) -> Door:
    label = f"{way.side.title()} door of room {way.room}"
    text, kind = _text_and_kind(
        turn.table(DOORS, label=label, used=found_in(d.text for d in doors))
    )
    return door_of(text, kind)


def door_of(text: str, kind: str) -> Door:
    return Door(text, _DOOR_KINDS.get(kind.strip().lower(), "closed"))


def _cut_door(turn: Turn, way: Exit, doors: Sequence[Door]) -> Door:
    """D-b: every exit but the starter's four rolls a door."""
    door, where = roll_door(turn, way, doors), f"the {way.side} wall of room {way.room}"
    if way.hidden:
        turn.log(f"No exit is left, but a hidden door turns up in {where}: {door.text}.", "D-e")
    else:
        state = "collapsed" if way.collapsed else door.kind
        turn.log(f"In {where}: {door.text} ({state}).", DOORS, working=True)
    return door


def _text_and_kind(result: TableResult) -> tuple[str, str]:
    """A row's Kind, which a GM's own table may lack, and the rest of what it says."""
    kind_at = result.table.column("Kind")
    text = " ".join(cell for at, cell in enumerate(result.cells) if at != kind_at)
    return text or result.text, result["Kind"].strip().lower()
