"""What is on show in the city tool, but is no part of the game."""

from dataclasses import dataclass
from typing import Literal

from hexmark.games.city.rules.dungeons import crawl_of, key_of_crawl
from hexmark.games.city.rules.places import Place
from hexmark.games.city.rules.state import City
from hexmark.games.dungeon.rules import sketch
from hexmark.games.dungeon.views.panel import PanelView


@dataclass(frozen=True)
class CityView(PanelView):
    tab: Literal["notebook", "party", "setup", "export"] = "notebook"
    # The card that routes are shown to.
    target: Place | None = None
    # The card that the notebook is open at, if not the party's.
    page: Place | None = None
    editing: bool = False


def for_players(city: City, view: CityView) -> bool:
    return view.players or city.has_handout


def dungeon_on_show(city: City, view: CityView) -> str:
    """The key of the one that the GM has opened, or else of the one that the party is in."""
    if city.has_handout:
        return ""
    return view.dungeon if view.dungeon and crawl_of(city, view.dungeon) else key_of_crawl(city)


def dungeon_for_players(city: City, view: CityView | None = None) -> sketch.PlayerMap | None:
    """What players have seen of the dungeon on show, if one is."""
    if city.has_handout:
        return city.dungeon_handout
    crawl = crawl_of(city, dungeon_on_show(city, view or CityView()))
    return sketch.seen_by_players(crawl) if crawl else None
