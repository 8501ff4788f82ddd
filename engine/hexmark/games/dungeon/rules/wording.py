"""How the journal speaks of a plan."""

from hexmark.base.wording import counted
from hexmark.games.dungeon.rules.plan import Exit, Plan
from hexmark.games.dungeon.rules.state import Dungeon


def size_of(plan: Plan, room: int) -> str:
    return f"{plan.rooms[room].w}×{plan.rooms[room].h}"


def progress_in(dungeon: Dungeon) -> str:
    if dungeon.finished:
        return "finished"
    rooms = f"{counted(len(dungeon.seen), 'room')} seen"
    return f"{rooms}, boss defeated" if dungeon.boss_beaten else rooms


def what_was_found(before: Dungeon, plan: Plan, way: Exit) -> tuple[str, str]:
    """A journal line and its rule."""
    if way.to is None:
        found = f"The {way.side} exit of room {way.room} has collapsed."
        if plan.kept_size and before.next_kind != "boss":
            found += " The size, {}×{}, is kept for the next.".format(*plan.kept_size)
        return found, "D-d"
    found = f"Room {way.to}, {way.side} of room {way.room}, is {size_of(plan, way.to)}"
    if way.passage:
        found += f", down a passage of {counted(len(way.passage), 'square')}"
    kind = plan.rooms[way.to].kind
    if kind == "room":
        exits = plan.exits_rolled(way.to)
        return f"{found}, with {counted(exits, 'exit') if exits else 'no exits'}.", "D3"
    if kind == "boss":
        return f"{found}, and holds the level {before.boss_level} boss.", "D4"
    return f"{found}, and leads no further.", "D5"
