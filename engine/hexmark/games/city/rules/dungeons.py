"""Dungeons found in the city: entered, left and taken up again where they were."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.book.turn import Turn
from hexmark.dice.seeds import fresh_seed
from hexmark.games.city.rules.moves import require_daytime
from hexmark.games.city.rules.places import Place
from hexmark.games.city.rules.state import City
from hexmark.games.dungeon.rules.crawl import begin
from hexmark.games.dungeon.rules.state import Dungeon


def key_of_crawl(city: City) -> str:
    return "" if city.inside is None else f"{city.at}-{city.inside}"


def _where(city: City, which: str) -> tuple[Place, int] | None:
    square, _, number = (which or key_of_crawl(city)).partition("-")
    for place, site in city.sites.items():
        for at, found in enumerate(site.dungeons if place == square else ()):
            if str(at) == number and found.crawl:
                return place, at
    return None


def crawl_of(city: City, which: str = "") -> Dungeon | None:
    """The dungeon with that key or, with none, the one that the party is in."""
    where = _where(city, which)
    return city.sites[where[0]].dungeons[where[1]].crawl if where else None


def require_crawl(city: City, which: str = "") -> Dungeon:
    if crawl := crawl_of(city, which):
        return crawl
    raise Refusal("The city has no such dungeon." if which else "The party is not in a dungeon.")


def with_crawl(city: City, crawl: Dungeon, which: str = "") -> City:
    place, at = _where(city, which) or (city.at, city.inside)
    site = city.site(place)
    dungeons = tuple(
        replace(found, level=crawl.level, crawl=crawl) if each == at else found
        for each, found in enumerate(site.dungeons)
    )
    return city.with_site(place, replace(site, dungeons=dungeons))


def enter_dungeon(city: City, turn: Turn, *, dungeon: int, place: Place | None = None) -> City:
    """D-g: it has the level of the scene that found it, and costs no Shifts."""
    require_daytime(city)
    if place not in (None, city.at) or not 0 <= dungeon < len(city.here.dungeons):
        raise Refusal("The party's card has no such dungeon.")
    found, city = city.here.dungeons[dungeon], replace(city, inside=dungeon)
    if found.crawl:
        told = f"The party goes back down beneath {city.name_of(city.at)}."
        turn.log(f"The party goes back down: {found.crawl.name}.", "C-h", for_players=told)
        return city
    turn.tell(f"The party goes down beneath {city.name_of(city.at)}.", "C12")
    return with_crawl(city, begin(turn, fresh_seed(turn.dice.stream), level=found.level))


def leave_dungeon(city: City, turn: Turn) -> City:
    require_crawl(city)
    turn.tell(f"The party climbs out of the dungeon, into {city.name_of(city.at)}.", "C-h")
    return replace(city, inside=None)
