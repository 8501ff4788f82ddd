"""The map as the players know it. It holds no seed, no note and nothing unseen."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from hexmark.base.errors import Refusal
from hexmark.base.hexes import (
    DIRECTIONS,
    FURTHEST,
    ORIGIN,
    Direction,
    Hex,
    hex_key,
    neighbour,
)
from hexmark.base.shapes import Length
from hexmark.games.travel.rules.terrain import TERRAINS, Terrain
from hexmark.games.travel.rules.terrain_table import Country, plain

LONGEST_NAME = 60
PlaceName = Annotated[str, Length(0, LONGEST_NAME)]

# Hexes are kept in square regions, so that a step rewrites one small record.
SIDE = 8
_CELLS = SIDE * SIDE
_FOG = "."
# Saved maps use these letters. P is for peaks and W for wetland.
_LETTERS = dict(zip(TERRAINS, "MFHPWBRS", strict=True))
_TERRAINS = {letter: terrain for terrain, letter in _LETTERS.items()}
# Any other terrain has a letter from here on, by its place in the map's legend.
_FIRST_OTHER = 0x100
_LEGEND = Length(0, 250)
# A hex records the trail over three of its edges; its neighbours record the other three.
_OWN_EDGES = DIRECTIONS[:3]
_EDGES = {
    str(bits): tuple(edge for bit, edge in enumerate(_OWN_EDGES) if bits >> bit & 1)
    for bits in range(8)
}
_KEY = re.compile(r"(0|-?[1-9][0-9]{0,5}),(0|-?[1-9][0-9]{0,5})")


class SeenHex(NamedTuple):
    at: Hex
    terrain: Terrain
    name: str = ""
    trail: tuple[Direction, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.name} ({self.terrain.noun})" if self.name else self.terrain.label

    @property
    def place(self) -> str:
        """As it reads after "in"."""
        return self.title if self.name else self.terrain.phrase


@dataclass(frozen=True)
class Region:
    """One character a hex, row by row. Names are kept under the hex's place in that order."""

    terrain: Annotated[str, Length(_CELLS, _CELLS)] = _FOG * _CELLS
    trail: Annotated[str, Length(_CELLS, _CELLS)] = "0" * _CELLS
    names: Annotated[Mapping[str, PlaceName], Length(0, _CELLS)] = field(default_factory=dict)

    def validate(self) -> None:
        others = set(self.terrain) - {_FOG, *_TERRAINS}
        if any(ord(each) < _FIRST_OTHER for each in others) or set(self.trail) - _EDGES.keys():
            raise Refusal("Part of the map is unreadable.")
        if not all(cell.isascii() and cell.isdigit() and len(cell) < 3 for cell in self.names):
            raise Refusal("A name on the map belongs to no hex.")
        if not all(int(cell) < _CELLS and self.terrain[int(cell)] != _FOG for cell in self.names):
            raise Refusal("A name on the map belongs to no known hex.")

    @cached_property
    def last_letter(self) -> str:
        return max(self.terrain)

    def seen(self, cell: int, at: Hex, legend: Sequence[Country] = ()) -> SeenHex | None:
        if (letter := self.terrain[cell]) == _FOG:
            return None
        terrain = _TERRAINS.get(letter) or legend[ord(letter) - _FIRST_OTHER].terrain
        return SeenHex(at, terrain, self.names.get(str(cell), ""), _EDGES[self.trail[cell]])


_UNKNOWN = Region()
_EVERYWHERE = ((-FURTHEST, -FURTHEST), (FURTHEST, FURTHEST))


def _locate(at: Hex) -> tuple[str, int]:
    (across, q), (down, r) = divmod(at[0], SIDE), divmod(at[1], SIDE)
    return hex_key((across, down)), r * SIDE + q


def _hex_in(key: str, cell: int) -> Hex:
    across, down = key.split(",")
    return int(across) * SIDE + cell % SIDE, int(down) * SIDE + cell // SIDE


def _with_letter(letters: str, cell: int, letter: str) -> str:
    return letters[:cell] + letter + letters[cell + 1 :]


@dataclass(frozen=True)
class KnownMap:
    party: Hex = ORIGIN
    regions: Annotated[Mapping[str, Region], Length(0, 20_000)] = field(default_factory=dict)
    # Each terrain seen that is not as we drew it, so that the map can be read without the table.
    legend: Annotated[tuple[Country, ...], _LEGEND] = ()

    def validate(self) -> None:
        last = chr(_FIRST_OTHER + len(self.legend) - 1)
        if any(region.last_letter > last for region in self.regions.values()):
            raise Refusal("Part of the map is not in its legend.")
        if not all(map(_KEY.fullmatch, self.regions)):
            raise Refusal("Part of the map lies nowhere.")
        if self.find(self.party) is None:
            raise Refusal("The party must stand in a known hex.")

    def find(self, at: Hex) -> SeenHex | None:
        key, cell = _locate(at)
        return self.regions.get(key, _UNKNOWN).seen(cell, at, self.legend)

    @property
    def here(self) -> SeenHex:
        seen = self.find(self.party)
        assert seen is not None
        return seen

    @property
    def size(self) -> int:
        return sum(_CELLS - region.terrain.count(_FOG) for region in self.regions.values())

    def hexes(self, corners: tuple[Hex, Hex] = _EVERYWHERE) -> Iterator[SeenHex]:
        """The known hexes between two corners, found without a look at far regions."""
        (west, north), (east, south) = corners
        across, down = (
            range(west // SIDE, east // SIDE + 1),
            range(north // SIDE, south // SIDE + 1),
        )
        keys: Iterable[str] = self.regions
        if len(across) * len(down) < len(self.regions):
            keys = (hex_key((q, r)) for r in down for q in across)
        for key in filter(self.regions.__contains__, keys):
            region, (left, top) = self.regions[key], _hex_in(key, 0)
            for r in range(max(top, north), min(top + SIDE, south + 1)):
                for q in range(max(left, west), min(left + SIDE, east + 1)):
                    if seen := region.seen((r - top) * SIDE + q - left, (q, r), self.legend):
                        yield seen

    def country(self, terrain: Terrain) -> Country:
        return next((each for each in self.legend if each.terrain is terrain), plain(terrain))

    def named(self) -> Iterator[Hex]:
        for key, region in self.regions.items():
            for cell in region.names:
                yield _hex_in(key, int(cell))

    def showing(
        self, hexes: Iterable[SeenHex], table: Mapping[Terrain, Country] | None = None
    ) -> "KnownMap":
        """The map with these hexes drawn in, or drawn over, as the terrain table has them."""
        regions, legend = dict(self.regions), {each.terrain: each for each in self.legend}
        for seen in hexes:
            terrain = seen.terrain
            country = (table or {}).get(terrain) or legend.get(terrain) or plain(terrain)
            if terrain in legend or not terrain.is_ours or country != plain(terrain):
                legend[terrain] = country
            letter = _LETTERS.get(terrain) or chr(_FIRST_OTHER + [*legend].index(terrain))
            key, cell = _locate(seen.at)
            region = regions.get(key, _UNKNOWN)
            names = {**region.names, str(cell): seen.name}
            regions[key] = replace(
                region,
                terrain=_with_letter(region.terrain, cell, letter),
                names={each: name for each, name in names.items() if name},
            )
        return replace(self, regions=regions, legend=tuple(legend.values()))

    def walked(self, direction: Direction) -> "KnownMap":
        """The party one step on, with its trail behind it."""
        arrival = neighbour(self.party, direction)
        far_side, bit = divmod(DIRECTIONS.index(direction), len(_OWN_EDGES))
        key, cell = _locate(arrival if far_side else self.party)
        region = self.regions[key]
        trail = _with_letter(region.trail, cell, str(int(region.trail[cell]) | 1 << bit))
        return KnownMap(arrival, {**self.regions, key: replace(region, trail=trail)}, self.legend)
