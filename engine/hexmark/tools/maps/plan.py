"""A map as a plain value, whether it was read from a block or from a save."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.base.wording import key_of
from hexmark.tools.maps.sheet import MapPicture, Sheet, Side

MAX_PLACES, MAX_NAME = 500, 100
# In a further column.
CALL = re.compile(r"\[\[([^\[\]]{1,500})\]\]")
Name = Annotated[str, Length(0, MAX_NAME)]
At = Annotated[str, Length(0, 60)]


@dataclass(frozen=True)
class Place:
    name: Name
    # A point, a rectangle or a hex, as it is written in a block.
    at: At
    # Its key: the address of a page or a section, and the heading and text of further columns.
    link: str = ""
    key: tuple[tuple[str, str], ...] = ()

    @property
    def calls(self) -> list[str]:
        return [call for _, text in self.key for call in CALL.findall(text)]


@dataclass(frozen=True)
class MapPlan:
    title: Annotated[str, Length(0, 200)]
    picture: MapPicture | None = None
    hexes: tuple[Side, Side] | None = None
    # The id of the generator or table that stocks each hex with no place.
    fill: str = ""
    places: Annotated[tuple[Place, ...], Length(0, MAX_PLACES)] = ()
    # With the seed, it decides the land, so that two maps with one fill are still two lands.
    id: str = ""

    def validate(self) -> None:
        self.sheet.validate()
        taken: dict[str, Place] = {}
        for place in self.places:
            taken[self.free_key(place, taken)] = place

    def free_key(self, place: Place, taken: Mapping[str, Place]) -> str:
        """Refuses a place that cannot join these."""
        if not place.name.strip() or len(place.name) > MAX_NAME:
            raise Refusal(
                tr("Give each place a name of 1 to {most} characters.", most=MAX_NAME), "name"
            )
        self.sheet.checked(place.at)
        if other := taken.get(key := self.key_of(place)):
            if self.hexes:
                raise Refusal(tr("Hex {hex} already holds {name}.", hex=key, name=other.name))
            raise Refusal(tr("There is already a place called {name}.", name=other.name), "name")
        return key

    def key_of(self, place: Place) -> str:
        """What a campaign knows it by."""
        return place.at.strip() if self.hexes else key_of(place.name)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.picture, self.hexes)

    @cached_property
    def by_key(self) -> Mapping[str, Place]:
        return {self.key_of(place): place for place in self.places}

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """Those of every hex, or else of every place."""
        return tuple(self.sheet.all_hexes() if self.hexes else self.by_key)

    def has(self, key: str) -> bool:
        return key in self.by_key or self.sheet.has_hex(key)
