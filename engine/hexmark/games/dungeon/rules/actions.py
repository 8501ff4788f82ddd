"""Everything that can be done in a dungeon, for any tool whose state holds one."""

from collections.abc import Callable
from typing import Any, TypeVar

from hexmark.base.errors import Refusal
from hexmark.base.wrapping import wrapping
from hexmark.book.turn import Turn
from hexmark.games.dungeon.rules import amending, crawl, rewriting
from hexmark.games.dungeon.rules.state import Dungeon

S = TypeVar("S")

_ACTIONS: tuple[Callable[..., Dungeon], ...] = (
    crawl.open_exit,
    crawl.beat_boss,
    crawl.roll_the_rest,
    crawl.set_dungeon_option,
    amending.show_room,
    amending.show_all_rooms,
    amending.put_party_in_room,
    amending.restock_room,
    amending.note_room,
    amending.name_dungeon,
    amending.correct_dungeon,
    rewriting.rewrite_room,
    rewriting.reroll_part,
    rewriting.reroll_door,
)


def _check_target(dungeon: Dungeon, seed: str, room: int, floor: str) -> None:
    """After an undo, or a new dungeon in another tab, a room's number may be another room's."""
    if seed and seed != dungeon.seed:
        raise Refusal("That was meant for another dungeon than the one now open.")
    if floor and floor not in (each.floor for each in dungeon.plan.rooms[room : room + 1]):
        raise Refusal(f"The map has changed, and that room {room} is no longer on it.")


def dungeon_actions(
    dungeon_of: Callable[..., Dungeon], with_dungeon: Callable[..., S]
) -> dict[str, Callable[..., S]]:
    """Each by its name and with its own arguments, but done to a dungeon inside a state.

    Each may also say `which` of the state's dungeons it is for, a key that is passed on to these
    two functions. That dungeon's `seed` and its room's `floor`, if given, are checked.
    """

    def on_the_state(action: Callable[..., Dungeon]) -> Callable[..., S]:
        @wrapping(action)
        def act(
            state: S, turn: Turn, *, which: str = "", seed: str = "", floor: str = "", **given: Any
        ) -> S:
            key = (which,) if which else ()
            dungeon = dungeon_of(state, *key)
            _check_target(dungeon, seed, given.get("room", 0), floor)
            return with_dungeon(state, action(dungeon, turn, **given), *key)

        return act

    return {action.__name__: on_the_state(action) for action in _ACTIONS}
