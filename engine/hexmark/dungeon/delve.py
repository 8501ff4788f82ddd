"""A dungeon played on its own, away from the city."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from hexmark.core.errors import Refusal
from hexmark.core.seeds import Seed, fresh_seed
from hexmark.core.turn import Turn
from hexmark.dungeon.actions import dungeon_actions
from hexmark.dungeon.generator import Recipe, begin_from, generate
from hexmark.dungeon.plan import Count
from hexmark.dungeon.sketch import PlayerMap
from hexmark.dungeon.state import Dungeon, Level, ThemeRoll


@dataclass(frozen=True)
class Delve:
    dungeon: Dungeon | None
    # A players' map that came by link. It lies over the reader's own dungeon until put away.
    handout: PlayerMap | None = None

    def validate(self) -> None:
        if self.dungeon is None and self.handout is None:
            raise Refusal("There must be a dungeon or a map of one.")

    @property
    def own(self) -> Dungeon:
        if self.dungeon is None:
            raise Refusal("This is the players' map alone, with no dungeon behind it.")
        return self.dungeon


def _starting(make: Callable[[Recipe, Turn], Dungeon]) -> Callable[..., Delve]:
    def start(
        state: Delve,
        turn: Turn,
        *,
        seed: Seed | None = None,
        rooms: Count | None = None,
        level: Level | None = None,
        theme: ThemeRoll = "mixed",
    ) -> Delve:
        seed = seed.strip() if seed else fresh_seed(turn.dice.stream)
        every_door = state.dungeon is not None and state.dungeon.options.every_door
        return Delve(make(Recipe(seed, rooms, level, theme, every_door), turn))

    return start


def put_away(state: Delve, turn: Turn) -> Delve:
    turn.log("The players' map is put away.", "D3")
    return Delve(state.own)


ACTIONS: Mapping[str, Callable[..., Delve]] = {
    "new_dungeon": _starting(generate),
    "new_crawl": _starting(begin_from),
    "put_away": put_away,
    **dungeon_actions(lambda state: state.own, lambda _state, dungeon: Delve(dungeon)),
}
