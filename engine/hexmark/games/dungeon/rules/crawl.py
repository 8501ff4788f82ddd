"""Exploring a dungeon door by door. The city's dungeons and the dungeon tool share all of it."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import counted
from hexmark.book.journal import Entry
from hexmark.book.options import set_option
from hexmark.book.turn import Turn
from hexmark.games.dungeon.rules.digging import Dig
from hexmark.games.dungeon.rules.grid import Side
from hexmark.games.dungeon.rules.numbers import HIGHEST_LEVEL, numbers_in
from hexmark.games.dungeon.rules.picking import dig_the_rest
from hexmark.games.dungeon.rules.plan import MOST_COUNTED, RoomNumber
from hexmark.games.dungeon.rules.state import Dungeon, DungeonOptions, ThemeRoll
from hexmark.games.dungeon.rules.stocking import STARTER, STARTER_DOOR, roll_theme, stock
from hexmark.games.dungeon.rules.wording import size_of, what_was_found


def begin(
    turn: Turn,
    seed: str,
    *,
    level: int | None = None,
    rooms: int | None = None,
    theme: ThemeRoll = "mixed",
    options: DungeonOptions | None = None,
) -> Dungeon:
    """D2, D6, D-a, D-g: theme, count, level and starter room. What is not set is rolled."""
    numbers = numbers_in(turn.book)
    parts = roll_theme(turn.seeded(seed, "theme"), theme)
    turn.log(f"A new dungeon: {'. '.join(part.rstrip('.') for part in parts if part)}.", "D6")
    if rooms is None:
        rooms = turn.seeded(seed, "count").roll(numbers.count_roll, "Number of rooms")
    rooms = min(max(rooms, 1), MOST_COUNTED)
    turn.log(f"It has {counted(rooms, 'room')} before the boss.", "D-a", working=True)
    if level is None:
        level = turn.seeded(seed, "level").roll(numbers.level_roll, "The dungeon's level")
    level = min(max(level, 0), HIGHEST_LEVEL)
    turn.log(f"Whatever has no level of its own is level {level}.", "D-g", working=True)
    plan = Dig.start(turn, seed, rooms).plan()
    turn.log(
        f"The starter room is {size_of(plan, 0)}, with an open exit on each side.",
        "D2",
        working=True,
    )
    return Dungeon(
        seed=seed,
        level=level,
        boss_level=numbers.boss_level,
        theme=parts,
        theme_roll=theme,
        plan=plan,
        key=(STARTER,),
        doors=(STARTER_DOOR,) * len(plan.exits),
        options=options or DungeonOptions(),
    )


def open_exit(dungeon: Dungeon, turn: Turn, *, room: RoomNumber, side: Side) -> Dungeon:
    """D3-D5: go through an exit, rolling the room behind it unless that is done already."""
    at = _exit_at(dungeon, room, side)
    way, kind = dungeon.plan.exits[at], dungeon.next_kind
    # The key's numbers would tell players how many rooms lie between.
    fallen, onward = f"The way {side} has collapsed.", f"The party goes {side} into a room."
    if at in dungeon.untried:
        turn.log(f"The {side} exit of room {room} has collapsed.", "D-d", for_players=fallen)
        return replace(dungeon, untried=tuple(each for each in dungeon.untried if each != at))
    if way.collapsed:
        raise Refusal("That exit has collapsed. Pick another.")
    if way.to is not None:
        kind = dungeon.plan.rooms[way.to].kind
    if kind is None or (kind == "bonus" and not dungeon.boss_beaten):
        # Players may be reading. The GM's key says whether it is sealed or waits for the boss.
        raise Refusal("That door will not open. Try another way.")
    if way.to is not None:
        turn.log(
            f"The party goes {side} from room {room} into room {way.to}.", "D3", for_players=onward
        )
        return dungeon.entering(way.to)
    dig = Dig.resume(turn, dungeon.seed, dungeon.plan)
    dig.open(at, kind)
    plan = dig.plan()
    way = plan.exits[at]
    turn.log(*what_was_found(dungeon, plan, way), for_players=fallen if way.to is None else onward)
    return stock(dungeon, plan, turn).entering(room if way.to is None else way.to)


def beat_boss(dungeon: Dungeon, turn: Turn) -> Dungeon:
    """D5: beating the boss frees the remaining doors."""
    if dungeon.plan.boss_room not in dungeon.seen:
        raise Refusal("The party has not found the boss yet.")
    if dungeon.boss_beaten:
        raise Refusal("The boss is already beaten.")
    dungeon = replace(dungeon, boss_beaten=True)
    more = "No usable door remains." if dungeon.finished else "The remaining doors will now open."
    turn.log(f"The boss is defeated. {more}", "D5", for_players="The boss is defeated.")
    return dungeon


def roll_the_rest(dungeon: Dungeon, turn: Turn) -> Dungeon:
    """D3-D5 to the end, ahead of the party, with the exits picked by the seed."""
    if dungeon.next_kind is None:
        raise Refusal("The dungeon has no more rooms.")
    dig = Dig.resume(turn, dungeon.seed, dungeon.plan)
    dig_the_rest(dig, every_door=dungeon.options.every_door)
    plan, size_dice = dig.plan(), numbers_in(turn.book).size_dice
    # The key holds the rest, which would bury the journal.
    rolls = tuple(roll for roll in turn.dice.take_rolls() if roll.dice == size_dice)
    sizes = ", ".join(size_of(plan, room) for room in range(len(dungeon.key), len(plan.rooms)))
    drawn = f"The remaining rooms are drawn: {sizes or 'none fits'}."
    turn.entries.append(Entry(drawn, "D3", rolls, working=bool(turn.entries)))
    if not dungeon.whole:
        before = list(enumerate(dungeon.plan.exits))
        found = tuple(at for at, way in before if way.hidden)
        untried = tuple(at for at, way in before if way.unexplored and plan.exits[at].collapsed)
        dungeon = replace(dungeon, whole=True, found_hidden=found, untried=untried)
    return stock(dungeon, plan, replace(turn, entries=[]))


def set_dungeon_option(dungeon: Dungeon, turn: Turn, *, name: str, on: bool) -> Dungeon:
    """D-f's option. A whole dungeon gains its further rooms at once; no room is ever lost."""
    dungeon = set_option(dungeon, turn, name=name, on=on)
    return roll_the_rest(dungeon, turn) if dungeon.whole and dungeon.next_kind else dungeon


def _exit_at(dungeon: Dungeon, room: int, side: Side) -> int:
    # A hidden door may share its wall with an earlier exit that collapsed: take the one on show.
    for at in (*dungeon.untried, *reversed(range(len(dungeon.plan.exits)))):
        way = dungeon.plan.exits[at]
        if (way.room, way.side) == (room, side) and room in dungeon.seen:
            return at
    raise Refusal(f"The party has found no {side} exit from room {room}.")
