"""The dungeon tool: a whole dungeon at a tap, or a crawl door by door."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Annotated, Any

from hexmark.core.errors import Refusal
from hexmark.core.seeds import Seed, fresh_seed
from hexmark.core.shapes import Length
from hexmark.core.turn import Turn
from hexmark.dungeon.crawl import CRAWL_ACTIONS, NEEDS, open_exit
from hexmark.dungeon.generator import Recipe, begin_from, generate, recipe_of
from hexmark.dungeon.grid import Side
from hexmark.dungeon.numbers import numbers_in
from hexmark.dungeon.plan import Count
from hexmark.dungeon.sketch import PlayerMap, seen_by_players
from hexmark.dungeon.state import Dungeon, Level, ThemeRoll
from hexmark.tools.spec import LinkKind, Opened, Share, Slice, Tool
from hexmark.views.dungeon.exports import Format, export_dungeon, export_player_map
from hexmark.views.dungeon.panel import PanelView, panel_for, players_panel
from hexmark.views.scene import Download, Scene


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


@dataclass(frozen=True)
class View(PanelView):
    # The set-up as it was typed, kept from one new dungeon to the next.
    rooms: str = ""
    level: str = ""
    theme: ThemeRoll = "mixed"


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


def _on_the_dungeon(action: Callable[..., Dungeon]) -> Callable[..., Delve]:
    @wraps(action)
    def act(state: Delve, turn: Turn, **arguments: Any) -> Delve:
        return Delve(action(state.own, turn, **arguments))

    return act


def put_away(state: Delve, turn: Turn) -> Delve:
    turn.log("The players' map is put away.", "D3")
    return Delve(state.own)


def _context(scene: Scene[Delve, View]) -> Mapping[str, object]:
    state = scene.state
    panel = players_panel(state.handout) if state.handout else panel_for(state.own, scene.view)
    return {"panel": panel, "numbers": numbers_in(scene.book)}


def _export(scene: Scene[Delve, View], *, form: Format, players: bool = False) -> Download:
    if scene.state.handout:
        return export_player_map(scene.state.handout, scene.render, form)
    return export_dungeon(scene.state.own, scene.render, form, players=players)


@dataclass(frozen=True)
class Walk:
    """The first steps of a crawl, each from the newest room. The worked examples are these."""

    seed: Seed
    rooms: Count | None = None
    go: Annotated[tuple[Side, ...], Length(0, 20)] = ()


def _open_walk(walk: Walk, turn: Turn) -> Opened[Delve]:
    dungeon = begin_from(Recipe(walk.seed, walk.rooms), turn)
    for side in walk.go:
        # A house rule may leave a room without that exit, and the example must still run.
        exits = [way for way in reversed(dungeon.plan.exits) if way.unexplored]
        if exits and dungeon.next_kind != "bonus":
            way = next((way for way in exits if way.side == side), exits[0])
            dungeon = open_exit(dungeon, turn, room=way.room, side=way.side)
    plan, last = dungeon.plan, len(dungeon.key) - 1
    figures = {
        "start_x": plan.rooms[0].w,
        "start_y": plan.rooms[0].h,
        "x": plan.rooms[last].w,
        "y": plan.rooms[last].h,
        "exits": sum(way.room == last and not way.hidden for way in plan.exits),
        "count": plan.count,
        "left": plan.rooms_left,
        "level": dungeon.level,
        "boss_level": dungeon.boss_level,
    }
    return Opened(Delve(dungeon), figures=figures)


_LINKS: list[LinkKind[Delve]] = [
    LinkKind("dungeon", Recipe, [lambda recipe, turn: Opened(Delve(generate(recipe, turn)))]),
    LinkKind("walk", Walk, [_open_walk]),
    LinkKind(
        "crawl",
        Dungeon,
        [lambda dungeon, _turn: Opened(Delve(dungeon))],
        packed=True,
        uses_tables=False,
    ),
    LinkKind(
        "map",
        PlayerMap,
        [lambda seen, _turn: Opened(Delve(None, seen))],
        packed=True,
        uses_tables=False,
        keep=lambda mine, theirs: replace(mine, handout=theirs.handout),
    ),
]


def _shares(scene: Scene[Delve, View]) -> list[Share[Delve]]:
    state = scene.state
    seen = state.handout or seen_by_players(state.own)
    players: Share[Delve] = Share("The players’ map", seen, "Only what they have seen.")
    if state.handout or scene.view.players:
        return [players]
    dungeon = state.own
    crawl: Share[Delve] = Share("This crawl", dungeon, "For a GM: everything, as it stands now.")
    if not dungeon.whole:
        return [crawl, players]
    unplayed = replace(dungeon, seen=(0,), boss_beaten=False)
    whole: Share[Delve] = Share(
        "This dungeon",
        recipe_of(dungeon),
        "For a GM: the whole map and its key.",
        shows_the_same=lambda opened: opened.dungeon == unplayed,
        results=unplayed,
    )
    return [whole, players] if dungeon == unplayed else [whole, crawl, players]


TOOL = Tool(
    name="dungeon",
    title="Dungeon",
    slice=Slice(
        name="dungeon",
        state_type=Delve,
        sample=lambda turn, seed: Delve(generate(Recipe(seed), turn)),
        needs=NEEDS,
        table_prefixes=("dungeon-",),
    ),
    view_type=View,
    actions={
        "new_dungeon": _starting(generate),
        "new_crawl": _starting(begin_from),
        "put_away": put_away,
        **{name: _on_the_dungeon(action) for name, action in CRAWL_ACTIONS.items()},
    },
    context=_context,
    links=_LINKS,
    shares=_shares,
    exports={"dungeon": _export},
    for_players=lambda state, view: view.players or state.handout is not None,
)
