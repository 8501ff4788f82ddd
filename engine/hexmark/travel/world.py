"""The endless world. Each hex follows from the seed and the terrain table, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import Annotated, NamedTuple

from hexmark.core.dice import Dice
from hexmark.core.rulebook import Rulebook
from hexmark.core.seeds import Seed
from hexmark.core.shapes import Length
from hexmark.core.streams import Stream
from hexmark.core.tables.model import Table
from hexmark.core.turn import Turn
from hexmark.travel.hexes import ORIGIN, Hex, hex_key
from hexmark.travel.known import LONGEST_NAME, PlaceName, SeenHex
from hexmark.travel.noise import rank
from hexmark.travel.terrain import LANDMARKS, TERRAINS, Terrain

TERRAIN_TABLE = "travel-terrain"
# The table that names each kind of landmark, and what joins the two halves.
NAME_TABLES = {
    Terrain.SETTLEMENT: ("travel-settlement-names", ""),
    Terrain.RUINS: ("travel-ruin-names", " "),
}
# Each field is carved in turn from what the earlier ones leave: its name, its breadth in hexes,
# whether it runs in chains, and its terrains from the heart outwards. The rest is meadow.
_FIELDS = (
    ("height", 13, True, (Terrain.MOUNTAINS, Terrain.HILLS)),
    ("rot", 4, False, (Terrain.BLIGHT,)),
    ("water", 3.8, False, (Terrain.MARSH,)),
    ("trees", 3.3, False, (Terrain.FOREST,)),
)

Note = Annotated[str, Length(0, 1000)]
Shares = Mapping[Terrain, Fraction]


@dataclass(frozen=True)
class Marking:
    """What the GM has written on a hex, whether or not the party has seen it."""

    terrain: Terrain
    name: PlaceName = ""
    note: Note = ""


@dataclass(frozen=True)
class World:
    """All of the map that is for the GM's eyes only."""

    seed: Seed
    markings: Annotated[Mapping[str, Marking], Length(0, 5000)] = field(default_factory=dict)

    def note(self, at: Hex) -> str:
        marking = self.markings.get(hex_key(at))
        return marking.note if marking else ""

    def hex(self, at: Hex, book: Rulebook) -> SeenHex:
        """What the party would find there."""
        if marking := self.markings.get(hex_key(at)):
            return SeenHex(at, marking.terrain, marking.name)
        return _generate(self.seed, at, book)


def terrain_shares(table: Table) -> Shares:
    """How much of the world each terrain covers: the chance of its rows."""
    shares = dict.fromkeys(TERRAINS, Fraction())
    for row in table.rows:
        shares[Terrain(row.cells[0].strip().lower())] += Fraction(row.chance)
    return shares


class _Recipe(NamedTuple):
    """The terrain table, as cut-off points for the fields and odds for the landmarks."""

    cuts: Mapping[Terrain, float]
    landmarks: Mapping[Terrain, Fraction]


@lru_cache(maxsize=4)
def _recipe(book: Rulebook) -> _Recipe:
    shares = terrain_shares(book.table(TERRAIN_TABLE))
    left = 1 - sum(shares[terrain] for terrain in LANDMARKS)
    cuts = {}
    for *_, terrains in _FIELDS:
        taken = Fraction()
        for terrain in terrains:
            taken += shares[terrain]
            cuts[terrain] = float(taken / left) if left else 0.0
        left -= taken
    return _Recipe(cuts, {terrain: shares[terrain] for terrain in LANDMARKS if shares[terrain]})


def _landmark(seed: str, at: Hex, shares: Shares) -> Terrain | None:
    """At most one to a plot of land, and off its far edges, so that they are well scattered."""
    if at == ORIGIN and Terrain.SETTLEMENT in shares:
        return Terrain.SETTLEMENT
    if not shares:
        return None
    side = max(1, isqrt(int(1 / sum(shares.values()))))
    stream = Stream(seed, "landmark", at[0] // side, at[1] // side)
    room = max(1, side - 1)
    if (stream.below(room), stream.below(room)) != (at[0] % side, at[1] % side):
        return None
    lot = Fraction(stream.fraction()) / side**2
    for terrain, share in shares.items():
        if (lot := lot - share) < 0:
            return terrain
    return None


def _country(seed: str, at: Hex, cuts: Mapping[Terrain, float]) -> Terrain:
    for name, breadth, chained, terrains in _FIELDS:
        depth = rank(f"{seed} {name}", at, breadth)
        if chained:
            # The middle of a field winds across the map like a contour line.
            depth = abs(2 * depth - 1)
        for terrain in terrains:
            if depth < cuts[terrain]:
                return terrain
    return Terrain.MEADOW


def _name(seed: str, at: Hex, terrain: Terrain, book: Rulebook) -> str:
    table_id, joint = NAME_TABLES[terrain]
    turn = Turn(book, Dice(Stream(seed, "name", *at)))
    return joint.join((turn.table(table_id).text, turn.table(table_id)["End"])).strip()


@lru_cache(maxsize=2048)
def _generate(seed: str, at: Hex, book: Rulebook) -> SeenHex:
    recipe = _recipe(book)
    if landmark := _landmark(seed, at, recipe.landmarks):
        return SeenHex(at, landmark, _name(seed, at, landmark, book)[:LONGEST_NAME])
    return SeenHex(at, _country(seed, at, recipe.cuts))
