"""Lays out a known map for drawing. It is given nothing that the players may not see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hexmark.base.hexes import (
    DIRECTIONS,
    OUTLINE,
    RISE,
    WIDTH,
    Direction,
    Hex,
    centre,
    distance,
    neighbour,
    towards,
)
from hexmark.games.travel.rules.known import KnownMap, SeenHex
from hexmark.games.travel.rules.terrain import LANDMARKS, Terrain
from hexmark.games.travel.views.view import Box

# Past this many hexes, each terrain is drawn as one shape and hexes cannot be tapped.
DETAIL_LIMIT = 450
_NEAR = (364, 244)
# Around a camera a little more is drawn, ready for the next pan.
_OVERSHOOT = 0.25
_LISTED = 24


def near(at: Hex) -> Box:
    (x, y), (width, height) = centre(at), _NEAR
    return x - width // 2, y - height // 2, width, height


def around(hexes: Iterable[SeenHex]) -> Box:
    across, down = zip(*(centre(seen.at) for seen in hexes), strict=True)
    width = max(_NEAR[0], max(across) - min(across) + 3 * WIDTH)
    height = max(_NEAR[1], max(down) - min(down) + 3 * RISE)
    x, y = (min(across) + max(across) - width) // 2, (min(down) + max(down) - height) // 2
    return x, y, width, height


@dataclass(frozen=True)
class Window:
    """The part of the world that could be in sight."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, box: Box, overshoot: float = 0) -> "Window":
        x, y, width, height = box
        across, down = width * overshoot + WIDTH, height * overshoot + RISE
        return cls(int(x - across), int(y - down), int(x + width + across), int(y + height + down))

    def __contains__(self, at: Hex) -> bool:
        x, y = centre(at)
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    @property
    def size(self) -> int:
        """About how many hexes it holds."""
        return (self.right - self.left) * (self.bottom - self.top) // (WIDTH * RISE)

    @property
    def corners(self) -> tuple[Hex, Hex]:
        north, south = self.top // RISE, self.bottom // RISE + 1
        west, east = self.left // WIDTH - south // 2 - 1, self.right // WIDTH - north // 2 + 1
        return (west, north), (east, south)

    def hexes(self) -> Iterator[Hex]:
        (west, north), (east, south) = self.corners
        every = ((q, r) for r in range(north, south + 1) for q in range(west, east + 1))
        return filter(self.__contains__, every)


class Tile(NamedTuple):
    seen: SeenHex
    x: int
    y: int


def tile(seen: SeenHex) -> Tile:
    return Tile(seen, *centre(seen.at))


class MapSheet(NamedTuple):
    box: Box
    windows: tuple[Window, ...]
    party: Tile
    # The hexes that are drawn one by one, and the outlines of the rest by terrain.
    tiles: list[Tile]
    washes: dict[Terrain, str]
    trail: str

    @property
    def terrains(self) -> list[Terrain]:
        return [*dict.fromkeys((*self.washes, *(each.seen.terrain for each in self.tiles)))]

    @property
    def view_box(self) -> str:
        return " ".join(str(int(side)) for side in self.box)


def _trail(tiles: Iterable[Tile]) -> str:
    steps = {direction: centre(neighbour((0, 0), direction)) for direction in DIRECTIONS}
    return "".join(
        f"M{each.x} {each.y}l{steps[edge][0]} {steps[edge][1]}"
        for each in tiles
        for edge in each.seen.trail
    )


def lay_out(
    known: KnownMap, box: Box, camera: Box | None = None, *, whole: bool = False
) -> MapSheet:
    """What is in sight from `box` or the camera. With `whole`, all of it is drawn in detail."""
    windows = (Window.of(box), Window.of(camera, _OVERSHOOT)) if camera else (Window.of(box),)
    found = {
        seen.at: seen
        for window in windows
        for seen in known.hexes(window.corners)
        if seen.at in window
    }
    tiles = [tile(found[at]) for at in sorted(found, key=lambda at: at[::-1])]
    trail = _trail(tiles)
    washes = {}
    if len(tiles) > DETAIL_LIMIT and not whole:
        outlines: dict[Terrain, list[str]] = {}
        for each in tiles:
            outlines.setdefault(each.seen.terrain, []).append(f"M{each.x} {each.y}{OUTLINE}")
        washes = {terrain: "".join(paths) for terrain, paths in outlines.items()}
        tiles = [each for each in tiles if each.seen.name or each.seen.terrain in LANDMARKS][
            :DETAIL_LIMIT
        ]
    return MapSheet(box, windows, tile(known.here), tiles, washes, trail)


class Bearing(NamedTuple):
    seen: SeenHex
    hexes: int
    direction: Direction


def bearings(known: KnownMap, places: Iterable[SeenHex]) -> list[Bearing]:
    """The nearest of these places, as seen from the party."""
    party = known.party
    nearest = sorted(places, key=lambda seen: (distance(party, seen.at), seen.at))[:_LISTED]
    return [Bearing(seen, distance(party, seen.at), towards(party, seen.at)) for seen in nearest]


class Gazetteer(NamedTuple):
    """The map in words."""

    here: SeenHex
    size: int
    neighbours: dict[Direction, SeenHex | None]
    places: list[Bearing]


def gazetteer(known: KnownMap) -> Gazetteer:
    neighbours = {way: known.find(neighbour(known.party, way)) for way in DIRECTIONS}
    named = filter(None, (known.find(at) for at in known.named() if at != known.party))
    return Gazetteer(known.here, known.size, neighbours, bearings(known, named))
