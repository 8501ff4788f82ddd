"""What players may see of a map: the only input to their window, link, picture and print."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.base.shapes import Between, Length
from hexmark.tools.maps.plan import At, Name
from hexmark.tools.maps.sheet import MAX_HEXES, WHOLE, Sheet

MAX_TERRAIN, MAX_TEXT = 40, 10_000
Terrain = Annotated[str, Length(0, MAX_TERRAIN)]
Text = Annotated[str, Length(0, MAX_TEXT)]
_Edge = Annotated[int, Between(-WHOLE, 2 * WHOLE)]
Openings = Annotated[tuple[tuple[_Edge, _Edge, _Edge, _Edge], ...], Length(0, 100_000)]


@dataclass(frozen=True)
class SeenPlace:
    # A hex, or a point.
    at: At
    name: Name = ""
    terrain: Terrain = ""
    # As Markdown.
    text: Text = ""
    keyed: bool = False


@dataclass(frozen=True)
class SeenMap:
    title: Annotated[str, Length(0, 200)]
    sheet: Sheet
    places: Annotated[tuple[SeenPlace, ...], Length(0, MAX_HEXES)] = ()
    party: SeenPlace | None = None
    # The gaps in the fog over a picture with no hexes: rectangles, and the bounds of circles.
    boxes: Openings = ()
    rounds: Openings = ()
    # Hidden parts of those gaps. The page paints them over, and then drops this from its copy.
    painted_over: Openings = ()

    def validate(self) -> None:
        for place in (*self.places, *filter(None, [self.party])):
            self.sheet.checked(place.at)

    def title_of(self, place: SeenPlace) -> str:
        return title_of(place.at if self.sheet.hexes else "", place.name, place.terrain)


def title_of(hex_name: str, name: str, terrain: str) -> str:
    if not hex_name:
        return name
    return f"{hex_name} {name or terrain[:1].upper() + terrain[1:]}".strip()
