"""The endless world. Each hex follows from the seed and the terrain table, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import Annotated, NamedTuple

from hexmark.base.hexes import ORIGIN, Hex, hex_key
from hexmark.base.shapes import Length
from hexmark.book.notes import NoteText
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.dice.seeds import Seed
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.games.travel.rules.known import LONGEST_NAME, PlaceName, SeenHex
from hexmark.games.travel.rules.noise import rank
from hexmark.games.travel.rules.terrain import LANDMARKS, Terrain
from hexmark.games.travel.rules.terrain_table import (
    TERRAIN_TABLE,
    Shares,
    countries,
    name_table,
    terrain_shares,
)

# Each field is carved in turn from what the earlier ones leave: its name, its breadth in hexes,
# whether it runs in chains, and its terrains from the heart outwards.
_FIELDS = (
    ("height", 13, True, (Terrain.MOUNTAINS, Terrain.HILLS)),
    ("rot", 4, False, (Terrain.BLIGHT,)),
    ("water", 3.8, False, (Terrain.MARSH,)),
    ("trees", 3.3, False, (Terrain.FOREST,)),
)
_PATCH_BREADTH = 5

Note = NoteText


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


class _Field(NamedTuple):
    name: str
    breadth: float
    chained: bool
    # Each terrain, and the depth in the field at which it ends.
    cuts: list[tuple[Terrain, float]]


class _Recipe(NamedTuple):
    """The terrain table, as cut-off points for the fields and odds for the landmarks."""

    fields: list[_Field]
    # What the fields leave, and where a journey starts.
    rest: Terrain
    home: Terrain | None
    landmarks: Shares


@lru_cache(maxsize=4)
def _recipe(book: Rulebook) -> _Recipe:
    shares = terrain_shares(book.table(TERRAIN_TABLE))

    def playing_as(*roles: Terrain | None) -> list[Terrain]:
        listed = [each for each in countries(book).values() if shares[each.terrain]]
        return [each.terrain for role in roles for each in listed if each.plays_as is role]

    # Meadow, and whatever plays as nothing of ours, has a field each. The commonest needs none.
    patches = sorted(playing_as(Terrain.MEADOW, None), key=shares.__getitem__)
    rest = patches.pop() if patches else None
    layers = [(name, wide, chained, playing_as(*roles)) for name, wide, chained, roles in _FIELDS]
    layers += [(f"patch {at}", _PATCH_BREADTH, False, [each]) for at, each in enumerate(patches)]
    landmarks = {terrain: shares[terrain] for terrain in playing_as(*LANDMARKS)}
    left, fields, last = 1 - sum(landmarks.values(), Fraction()), [], next(iter(countries(book)))
    for name, breadth, chained, terrains in layers:
        taken, cuts = Fraction(), []
        for last in terrains:
            taken += shares[last]
            cuts.append((last, float(taken / left)))
        left -= taken
        fields += [_Field(name, breadth, chained, cuts)] if cuts else []
    return _Recipe(
        fields, rest or last, next(iter(playing_as(Terrain.SETTLEMENT)), None), landmarks
    )


def _landmark(seed: str, at: Hex, shares: Shares) -> Terrain | None:
    """At most one to a plot of land, and off its far edges, so that they are well scattered."""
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


def _country(seed: str, at: Hex, recipe: _Recipe) -> Terrain:
    for name, breadth, chained, cuts in recipe.fields:
        depth = rank(f"{seed} {name}", at, breadth)
        if chained:
            # The middle of a field winds across the map like a contour line.
            depth = abs(2 * depth - 1)
        for terrain, cut in cuts:
            if depth < cut:
                return terrain
    return recipe.rest


def _name(seed: str, at: Hex, terrain: Terrain, book: Rulebook) -> str:
    table_id, joint = name_table(countries(book)[terrain], book)
    turn = Turn(book, Dice(Stream(seed, "name", *at)))
    return joint.join((turn.table(table_id).text, turn.table(table_id)["End"])).strip()


@lru_cache(maxsize=2048)
def _generate(seed: str, at: Hex, book: Rulebook) -> SeenHex:
    recipe = _recipe(book)
    if landmark := (at == ORIGIN and recipe.home) or _landmark(seed, at, recipe.landmarks):
        return SeenHex(at, landmark, _name(seed, at, landmark, book)[:LONGEST_NAME])
    return SeenHex(at, _country(seed, at, recipe))
