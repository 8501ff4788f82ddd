"""A dungeon as its seed, the way that it was dug, and whatever then differs: a link's short form.

Links hold these, so what each part means may not change.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from hexmark.base.codec import from_data, to_data, to_json
from hexmark.base.errors import Refusal
from hexmark.base.shapes import Length
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.digging import Dig
from hexmark.games.dungeon.rules.generator import Recipe, begin_from, generate
from hexmark.games.dungeon.rules.grid import LONGEST_WALL, SIDES
from hexmark.games.dungeon.rules.plan import MOST_EXITS, Count
from hexmark.games.dungeon.rules.state import Dungeon, Level
from hexmark.games.dungeon.rules.stocking import DOORS, ROOMS, door_of, stock

# The rooms that one link may ask to have dug.
MOST_RETRACED = 3000


@dataclass(frozen=True)
class Origin:
    seed: Seed
    rooms: Count
    level: Level
    row: bool = False
    every_door: bool = False
    # Whether its text comes from the first generator.
    repeats: bool = False
    # None if the seed picked the exits. Otherwise four numbers a step: the exit, the room's width
    # and height, and its number of exits. The starter comes first. A width of 0 is a collapse.
    steps: Annotated[tuple[int, ...], Length(4, 4 * MOST_EXITS)] | None = None
    # Where real dice stocked it: the row of each room and door (or -1), and the rooms' contents.
    room_rows: tuple[int, ...] = ()
    door_rows: tuple[int, ...] = ()
    contents: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()


def _with_rows(origin: Origin, dungeon: Dungeon, book: Rulebook) -> Origin:
    def rows(table_id: str, texts: Iterable[str]) -> tuple[int, ...]:
        places = {row.cells[0]: at for at, row in enumerate(book.table(table_id).rows)}
        return tuple(places.get(text, -1) for text in texts)

    return replace(
        origin,
        room_rows=rows(ROOMS, (entry.name for entry in dungeon.key)),
        door_rows=rows(DOORS, (door.text for door in dungeon.doors)),
        contents=tuple(entry.contents for entry in dungeon.key[1:]),
        kinds=tuple(entry.kind for entry in dungeon.key[1:]),
    )


def _restocked(dungeon: Dungeon, origin: Origin, book: Rulebook) -> Dungeon:
    key, doors = list(dungeon.key), list(dungeon.doors)
    rooms, door_table = book.table(ROOMS).rows, book.table(DOORS)
    for at, row in enumerate(origin.room_rows):
        if 0 <= row < len(rooms):
            key[at] = replace(
                key[at], name=rooms[row].cells[0], detail=" ".join(rooms[row].cells[1:])
            )
    for at, (contents, kind) in enumerate(zip(origin.contents, origin.kinds, strict=True), 1):
        key[at] = replace(key[at], contents=contents, kind=kind, secret="")
    for at, row in enumerate(origin.door_rows):
        if 0 <= row < len(door_table.rows):
            found = door_table.rows[row]
            doors[at] = door_of(found.cells[0], door_table.cell(found, "Kind"))
    return replace(dungeon, key=tuple(key), doors=tuple(doors))


def _steps_of(dungeon: Dungeon, turn: Turn) -> tuple[int, ...]:
    plan, starter = dungeon.plan, dungeon.plan.rooms[0]
    dig, steps = (
        Dig.start(turn, dungeon.seed, plan.count, (starter.w, starter.h)),
        [0, starter.w, starter.h, 0],
    )
    leading_to = {way.to: at for at, way in enumerate(plan.exits)}

    def collapse_one() -> bool:
        fallen = (at for at in dig.unexplored if at < len(plan.exits) and plan.exits[at].collapsed)
        if (at := next(fallen, None)) is not None:
            steps.extend(step := (at, 0, 0, 0))
            _take(dig, *step)
        return at is not None

    for number, room in enumerate(plan.rooms[1:], 1):
        # A hidden door turns up only once every other exit has gone.
        while leading_to[number] >= len(dig.exits) and collapse_one():
            pass
        steps.extend(step := (leading_to[number], room.w, room.h, plan.exits_rolled(number)))
        _take(dig, *step)
    while collapse_one():
        pass
    return tuple(steps)


def _take(dig: Dig, at: int, width: int, height: int, exits: int) -> None:
    kind = dig.next_kind(every_door=True)
    if at not in dig.unexplored or kind is None or not 0 <= exits < len(SIDES):
        raise Refusal("Its rooms do not follow from one another.")
    if width:
        dig.open(at, kind, _size(width, height), exits)
    else:
        dig.collapse(at)


def _size(width: int, height: int) -> tuple[int, int]:
    if not (1 <= width <= LONGEST_WALL and 1 <= height <= LONGEST_WALL):
        raise Refusal("It has a room of no possible size.")
    return width, height


def _made_from(origin: Origin, book: Rulebook) -> Dungeon:
    turn = Turn(book, Dice(Stream(origin.seed)), repeats=origin.repeats)
    theme: Any = "row" if origin.row else "mixed"
    recipe = Recipe(origin.seed, origin.rooms, origin.level, theme, origin.every_door)
    if (steps := origin.steps) is None:
        return generate(recipe, turn)
    dig = Dig.start(turn, origin.seed, origin.rooms, _size(*steps[1:3]))
    for at in range(4, len(steps), 4):
        _take(dig, *steps[at : at + 4])
    dungeon = _restocked(stock(begin_from(recipe, turn), dig.plan(), turn), origin, book)
    return replace(dungeon, seen=tuple(range(len(dungeon.key))))


def _changes(old: Any, new: Any) -> object:
    """Records change by field and lists of records by place. Anything else is replaced."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: _changes(old[name], new[name]) for name in new if new[name] != old[name]}
    if (
        isinstance(old, list)
        and isinstance(new, list)
        and len(old) == len(new)
        and all(isinstance(e, dict) for e in old)
    ):
        return _changes(*({str(at): e for at, e in enumerate(each)} for each in (old, new)))
    return new


def _changed(old: Any, changes: Any) -> Any:
    if not isinstance(changes, dict):
        return changes
    if isinstance(old, list):
        return [*_changed({str(at): each for at, each in enumerate(old)}, changes).values()]
    return {**old, **{name: _changed(old[name], each) for name, each in changes.items()}}


def shorten(dungeon: Dungeon, book: Rulebook) -> object:
    """The shortest of the ways to make it again."""
    row, every_door = dungeon.theme_roll == "row", dungeon.options.every_door
    origin = Origin(dungeon.seed, dungeon.plan.count, dungeon.level, row, every_door)
    origins = [origin, replace(origin, repeats=True)] if dungeon.whole else []
    try:
        dug = replace(origin, steps=_steps_of(dungeon, Turn(book, Dice(Stream("")))))
        origins += [dug, replace(dug, repeats=True), _with_rows(dug, dungeon, book)]
    except Refusal:
        origins.append(origin)  # No dig gives this plan, so it is sent in full, as a change.
    ways = []
    for each in origins:
        with suppress(IndexError):
            made = to_data(_made_from(each, book))
            ways.append([[*to_data(each).values()], _changes(made, to_data(dungeon))])
    return min(ways, key=lambda way: len(to_json(way)))


def _origin(short: Any) -> Origin:
    return from_data(
        Origin, dict(zip((each.name for each in fields(Origin)), short[0], strict=False))
    )


def restore(short: Any, book: Rulebook) -> Dungeon:
    return from_data(Dungeon, _changed(to_data(_made_from(_origin(short), book)), short[1]))


def rooms_in(short: Any) -> int:
    origin = _origin(short)
    return (
        len(origin.steps) // 4 if origin.steps else origin.rooms * (1 + 2 * origin.every_door) + 3
    )
