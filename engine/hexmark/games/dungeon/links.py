"""The dungeon's links: a seed, a crawl, a players' map, and a worked example's walk."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Annotated, Any

from hexmark.base.shapes import Length
from hexmark.base.wording import listed
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed
from hexmark.games.dungeon.rules.crawl import open_exit
from hexmark.games.dungeon.rules.delve import Delve
from hexmark.games.dungeon.rules.generator import Recipe, begin_from, generate, recipe_of
from hexmark.games.dungeon.rules.grid import Side
from hexmark.games.dungeon.rules.map_numbers import as_numbers, from_numbers
from hexmark.games.dungeon.rules.plan import Count
from hexmark.games.dungeon.rules.retracing import MOST_RETRACED, restore, rooms_in, shorten
from hexmark.games.dungeon.rules.sketch import PlayerMap, seen_by_players
from hexmark.games.dungeon.rules.state import Dungeon
from hexmark.host.contract import Keeping, LinkKind, Opened, Share, ShortForm, with_repeats
from hexmark.host.drawing.scene import Scene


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
        "exits": plan.exits_rolled(last),
        "count": plan.count,
        "left": plan.rooms_left,
        "level": dungeon.level,
        "boss_level": dungeon.boss_level,
    }
    return Opened(Delve(dungeon), figures=figures)


def _open_recipe(recipe: Recipe, turn: Turn) -> Opened[Delve]:
    return Opened(Delve(generate(recipe, turn)))


def _open_crawl(dungeon: Dungeon, _turn: Turn) -> Opened[Delve]:
    return Opened(Delve(dungeon))


def _open_map(seen: PlayerMap, _turn: Turn) -> Opened[Delve]:
    return Opened(Delve(None, seen))


RETRACED = ShortForm(Dungeon, shorten, restore, rooms_in, MOST_RETRACED)
NUMBERED = ShortForm(PlayerMap, as_numbers, from_numbers)

# The second version of each packed kind is the abridged one.
LINKS: list[LinkKind[Delve]] = [
    LinkKind("dungeon", Recipe, [with_repeats(_open_recipe), _open_recipe]),
    LinkKind("walk", Walk, [with_repeats(_open_walk), _open_walk]),
    LinkKind("crawl", Dungeon, [_open_crawl] * 2, packed=True, abridged=True, short_form=RETRACED),
    LinkKind(
        "map",
        PlayerMap,
        [_open_map] * 2,
        packed=True,
        uses_tables=False,
        abridged=True,
        short_form=NUMBERED,
    ),
]


def keeps(mine: Delve, shown: Delve, _kind: str) -> list[Keeping[Delve]]:
    """A players' map lies over the reader's dungeons. A dungeon joins them on the shelf."""
    lost = "the players’ map that you kept before" if mine.handout else ""
    if shown.handout:
        kept = replace(mine, handout=shown.handout)
        return [Keeping("Keep this map", kept, "this players’ map", lost)]
    new = [each for each in shown.dungeons.values() if each not in mine.dungeons.values()]
    takes = f"the dungeon{'s' * (len(new) > 1)} {listed(f'“{each.name}”' for each in new)}"
    return [Keeping("Put it on my shelf", reduce(Delve.adding, new, mine), takes, lost)]


def shares(scene: Scene[Delve, Any]) -> list[Share[Delve]]:
    state, key = scene.state, scene.state.key_for(scene.view.dungeon)
    seen = state.handout or seen_by_players(state.at(key))
    players: Share[Delve] = Share(
        "The players’ map", seen, "Only what they have seen.", audience="players"
    )
    if state.handout or scene.view.players:
        return [players]
    dungeon = state.at(key)
    crawl: Share[Delve] = Share(
        "This crawl", dungeon, "Everything, as it stands now.", audience="gm"
    )
    if not dungeon.whole:
        return [players, crawl]
    unplayed = replace(dungeon, seen=(0,), boss_beaten=False, found_hidden=(), untried=())
    whole: Share[Delve] = Share(
        "This dungeon",
        recipe_of(dungeon),
        "The whole map and its key.",
        shows_the_same=lambda opened: opened.dungeon == unplayed,
        results=unplayed,
        audience="gm",
    )
    return [players, whole] if dungeon == unplayed else [players, whole, crawl]
