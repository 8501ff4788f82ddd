"""Dungeons found in the city: entered, left and taken up again where they were."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from hexmark.city.moves import require_daytime
from hexmark.city.state import City
from hexmark.core.errors import Refusal
from hexmark.core.seeds import fresh_seed
from hexmark.core.turn import Turn
from hexmark.dungeon.crawl import begin
from hexmark.dungeon.state import Dungeon


def crawl_of(city: City) -> Dungeon | None:
    """The dungeon that the party is in."""
    return None if city.inside is None else city.here.dungeons[city.inside].crawl


def _with_crawl(city: City, at: int, crawl: Dungeon) -> City:
    found = city.here.dungeons
    dungeons = (*found[:at], replace(found[at], level=crawl.level, crawl=crawl), *found[at + 1 :])
    return replace(city.with_site(city.at, replace(city.here, dungeons=dungeons)), inside=at)


def enter_dungeon(city: City, turn: Turn, *, dungeon: int) -> City:
    """D-g: it has the level of the scene that found it, and costs no Shifts."""
    require_daytime(city)
    if not 0 <= dungeon < len(city.here.dungeons):
        raise Refusal("The party's card has no such dungeon.")
    found = city.here.dungeons[dungeon]
    if found.crawl:
        turn.log(f"The party goes back into {found.crawl.name}.", "C-h")
        return _with_crawl(city, dungeon, found.crawl)
    turn.log(f"The party goes down beneath {city.name_of(city.at)}.", "C12")
    return _with_crawl(city, dungeon, begin(turn, fresh_seed(turn.dice.stream), level=found.level))


def _inside(city: City) -> tuple[int, Dungeon]:
    crawl = crawl_of(city)
    if city.inside is None or crawl is None:
        raise Refusal("The party is not in a dungeon.")
    return city.inside, crawl


def leave_dungeon(city: City, turn: Turn) -> City:
    _, crawl = _inside(city)
    turn.log(f"The party climbs out of {crawl.name}, into {city.name_of(city.at)}.", "C-h")
    return replace(city, inside=None)


def in_the_city(action: Callable[..., Dungeon]) -> Callable[..., City]:
    """A dungeon's action, with the same arguments, done to the one that the party is in."""

    @wraps(action)
    def act(city: City, turn: Turn, **arguments: object) -> City:
        at, crawl = _inside(city)
        return _with_crawl(city, at, action(crawl, turn, **arguments))

    return act
