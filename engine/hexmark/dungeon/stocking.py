"""Fills a plan from the house tables. Each room and each door has a stream of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from hexmark.core.turn import Turn
from hexmark.dungeon.plan import Exit, Plan, RoomKind
from hexmark.dungeon.state import Door, DoorKind, Dungeon, Stock, ThemeRoll

STARTER = Stock("The way in", contents="Empty.", kind="empty")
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
        doors.append(_roll_door(turn.seeded(dungeon.seed, "door", way.room, way.side), way))
    return replace(dungeon, plan=plan, key=tuple(key), doors=tuple(doors))


def stock_room(turn: Turn, number: int, kind: RoomKind, key: Sequence[Stock]) -> Stock:
    """D3-D5: what a room is, and its contents or its boss. D-g: a secret adds no room."""
    name, *details = _roll_fresh(
        turn, "dungeon-rooms", f"What room {number} is", [entry.name for entry in key]
    )
    room = Stock(name, " ".join(details))
    if kind == "boss":
        boss, *rest = turn.table("dungeon-bosses", label="The boss").cells
        headings = turn.book.table("dungeon-bosses").columns[1:]
        turn.log(f"Room {number}, {name}, holds the boss: {boss}", "dungeon-bosses")
        facts = tuple(fact for fact in zip(headings, rest, strict=True) if fact[1])
        return replace(room, contents=boss, kind="boss", facts=facts)
    met = "\n".join(entry.contents for entry in key)
    contents, sort = _text_and_kind(turn, "dungeon-contents", f"Contents of room {number}", met)
    turn.log(f"Room {number}, {name}: {contents}", "dungeon-contents")
    secret = ""
    if sort == "secret":
        secrets = [entry.secret for entry in key if entry.secret]
        secret = " ".join(_roll_fresh(turn, "dungeon-secrets", f"Secret of room {number}", secrets))
        turn.log(f"Room {number} has a secret: {secret}", "dungeon-secrets")
    return replace(room, contents=contents, kind=sort, secret=secret)


def _roll_fresh(turn: Turn, table_id: str, label: str, held: Sequence[str]) -> tuple[str, ...]:
    """What the dungeon already has is rolled once more, while there are rows to spare."""
    cells = turn.table(table_id, label=label).cells
    spare = len(turn.book.table(table_id).rows) > len(held)
    if spare and (cells[0] in held or " ".join(cells) in held):
        return turn.table(table_id, label=f"{label}, as that repeats").cells
    return cells


def _roll_door(turn: Turn, way: Exit) -> Door:
    """D-b: every exit but the starter's four rolls a door."""
    text, kind = _text_and_kind(
        turn, "dungeon-doors", f"{way.side.title()} door of room {way.room}"
    )
    door = Door(text, _DOOR_KINDS.get(kind, "closed"))
    where = f"the {way.side} wall of room {way.room}"
    if way.hidden:
        turn.log(f"No exit is left, but a hidden door turns up in {where}: {text}.", "D-e")
    else:
        state = "collapsed" if way.collapsed else door.kind
        turn.log(f"In {where}: {text} ({state}).", "dungeon-doors")
    return door


def _text_and_kind(turn: Turn, table_id: str, label: str, met: str = "") -> tuple[str, str]:
    """A row's Kind, which a GM's own table may lack, and the rest of what it says."""
    result = turn.table(table_id, label=label, met=met)
    kind_at = result.table.column("Kind")
    text = " ".join(cell for at, cell in enumerate(result.cells) if at != kind_at)
    return text or result.text, result["Kind"].strip().lower()
