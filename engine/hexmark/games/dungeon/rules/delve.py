"""The dungeons that are kept on their own, away from the city."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from hexmark.base.errors import Refusal
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed, fresh_seed
from hexmark.games.dungeon.rules.actions import dungeon_actions
from hexmark.games.dungeon.rules.generator import Recipe, begin_from, generate
from hexmark.games.dungeon.rules.plan import Count
from hexmark.games.dungeon.rules.sketch import PlayerMap
from hexmark.games.dungeon.rules.state import Dungeon, Level, ThemeRoll


@dataclass(frozen=True)
class Delve:
    # The newest dungeon, which a new tab opens on.
    dungeon: Dungeon | None
    # A players' map that came by link. It lies over the reader's own dungeons until put away.
    handout: PlayerMap | None = None
    # The earlier ones by their keys, oldest first, and the key of the newest.
    shelf: Mapping[str, Dungeon] = field(default_factory=dict)
    newest: str = "1"

    def validate(self) -> None:
        if self.dungeon is None and (self.handout is None or self.shelf):
            raise Refusal("There must be a dungeon or a map of one.")
        if self.newest in self.shelf or not self.newest:
            raise Refusal("Each dungeon must have a key of its own.")

    @property
    def own(self) -> Dungeon:
        if self.dungeon is None:
            raise Refusal("This is the players' map alone, with no dungeon behind it.")
        return self.dungeon

    @property
    def dungeons(self) -> dict[str, Dungeon]:
        return {**self.shelf, self.newest: self.dungeon} if self.dungeon else {}

    def key_for(self, wanted: str | None) -> str:
        """The one that was asked for or, if that has gone, the newest."""
        return wanted if wanted and wanted in self.shelf else self.newest

    def at(self, which: str = "") -> Dungeon:
        if which and which != self.key_for(which):
            raise Refusal("That dungeon is no longer on the shelf.")
        return self.shelf.get(which) or self.own

    def with_dungeon(self, dungeon: Dungeon, which: str = "") -> "Delve":
        if which in self.shelf:
            return replace(self, shelf={**self.shelf, which: dungeon})
        return replace(self, dungeon=dungeon)

    def adding(self, dungeon: Dungeon) -> "Delve":
        shelf = self.dungeons
        key = next(key for key in map(str, count(len(shelf) + 1)) if key not in shelf)
        return Delve(dungeon, None, shelf, key)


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
        return state.adding(make(Recipe(seed, rooms, level, theme, every_door), turn))

    return start


def put_away(state: Delve, turn: Turn) -> Delve:
    turn.log("The players' map is put away.", "D3")
    return replace(state, dungeon=state.own, handout=None)


def remove_dungeon(state: Delve, turn: Turn, *, which: str, seed: str = "") -> Delve:
    gone = state.at(which)
    if seed not in ("", gone.seed):
        raise Refusal("That dungeon is no longer on the shelf.")
    left = {key: each for key, each in state.dungeons.items() if key != state.key_for(which)}
    if not left:
        raise Refusal("This is the only dungeon. Make another before you remove it.")
    turn.log(f"“{gone.name}” is taken off the shelf.", "D6")
    newest, dungeon = left.popitem()
    return replace(state, dungeon=dungeon, shelf=left, newest=newest)


ACTIONS: Mapping[str, Callable[..., Delve]] = {
    "new_dungeon": _starting(generate),
    "new_crawl": _starting(begin_from),
    "put_away": put_away,
    "remove_dungeon": remove_dungeon,
    **dungeon_actions(Delve.at, Delve.with_dungeon),
}
