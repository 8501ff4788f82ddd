"""Everything that can be done in a dungeon, for any tool whose state holds one."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from hexmark.core.turn import Turn
from hexmark.dungeon import amending, crawl
from hexmark.dungeon.state import Dungeon

S = TypeVar("S")

_ACTIONS: tuple[Callable[..., Dungeon], ...] = (
    crawl.open_exit,
    crawl.beat_boss,
    crawl.roll_the_rest,
    crawl.set_dungeon_option,
    amending.show_room,
    amending.show_all_rooms,
    amending.restock_room,
    amending.note_room,
    amending.correct_dungeon,
)


def dungeon_actions(
    dungeon_of: Callable[[S], Dungeon], with_dungeon: Callable[[S, Dungeon], S]
) -> dict[str, Callable[..., S]]:
    """Each by its name and with its own arguments, but done to the dungeon inside a state."""

    def on_the_state(action: Callable[..., Dungeon]) -> Callable[..., S]:
        @wraps(action)
        def act(state: S, turn: Turn, **arguments: object) -> S:
            return with_dungeon(state, action(dungeon_of(state), turn, **arguments))

        return act

    return {action.__name__: on_the_state(action) for action in _ACTIONS}
