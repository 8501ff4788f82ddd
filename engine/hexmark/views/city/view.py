"""What is on show in the city tool, but is no part of the game."""

from dataclasses import dataclass
from typing import Literal

from hexmark.city.dungeons import crawl_of
from hexmark.city.places import Place
from hexmark.city.state import City
from hexmark.dungeon import sketch
from hexmark.views.dungeon.panel import PanelView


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


def dungeon_for_players(city: City) -> sketch.PlayerMap | None:
    """What players have seen of the dungeon on show, if one is."""
    if city.has_handout:
        return city.dungeon_handout
    crawl = crawl_of(city)
    return sketch.seen_by_players(crawl) if crawl else None
