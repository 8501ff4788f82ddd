"""What a campaign keeps of a map. A hex that has been played is kept as it was rolled."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated
from zlib import crc32

from hexmark.base.shapes import Length
from hexmark.tools.blocks.playing.saved import Card
from hexmark.tools.maps.plan import Name
from hexmark.tools.maps.seen import SeenMap, Terrain, Text

# A place's name may grow when its case is folded.
Key = Annotated[str, Length(0, 300)]
_PATCH_SIDE, _PATCHES_OF_PLACES = 6, 16


@dataclass(frozen=True)
class Spot:
    """One hex or place."""

    revealed: bool = False
    locked: bool = False
    note: Text = ""
    card: Card | None = None
    # What the GM has written over it.
    name: Name | None = None
    terrain: Terrain | None = None
    text: Text | None = None


UNPLAYED = Spot()


@dataclass(frozen=True)
class Patch:
    """A few spots. A tap stores and draws one patch, so it costs the same on a map of any size."""

    spots: Mapping[Key, Spot] = field(default_factory=dict)

    @cached_property
    def notes(self) -> list[tuple[str, str]]:
        return [(key, spot.note) for key, spot in self.spots.items() if spot.note]


BARE = Patch()


def patch_name(key: str) -> str:
    if len(key) == 4 and key.isascii() and key.isdigit():
        return f"{(int(key[:2]) - 1) // _PATCH_SIDE}-{(int(key[2:]) - 1) // _PATCH_SIDE}"
    return str(crc32(key.encode()) % _PATCHES_OF_PLACES)


@dataclass(frozen=True)
class MapPlay:
    seed: Annotated[str, Length(0, 60)] = ""
    patches: Mapping[str, Patch] = field(default_factory=dict)
    party: Key = ""
    # Whether players see the parts of a picture that are no place's.
    rest_revealed: bool = False
    # The name of one of the reader's own, for a map whose picture the book does not have.
    picture: str = ""
    # A players' link has this and nothing else, until it is kept.
    sent: SeenMap | None = None
    kept: bool = False

    def spot(self, key: str) -> Spot:
        return self.patches.get(patch_name(key), BARE).spots.get(key, UNPLAYED)

    def spots(self) -> Iterator[tuple[str, Spot]]:
        return (each for patch in self.patches.values() for each in patch.spots.items())

    def with_spots(self, changed: Mapping[str, Spot]) -> "MapPlay":
        touched: dict[str, dict[str, Spot]] = {}
        for key, spot in changed.items():
            if (name := patch_name(key)) not in touched:
                touched[name] = dict(self.patches.get(name, BARE).spots)
            touched[name][key] = spot
        patches = dict(self.patches)
        for name, spots in touched.items():
            patches[name] = Patch({key: each for key, each in spots.items() if each != UNPLAYED})
        return replace(self, patches={name: each for name, each in patches.items() if each.spots})
