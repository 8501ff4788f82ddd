"""Lays a map out for its templates: the GM's from the map in play, the players' from theirs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from hexmark.host.drawing.later import Later
from hexmark.tools.maps.playing.land import Face, Land, OpenMap, survey
from hexmark.tools.maps.playing.saved import UNPLAYED, Patch, Spot
from hexmark.tools.maps.seen import SeenMap, title_of
from hexmark.tools.maps.sheet import Area, Box, Sheet, area_of, number
from hexmark.tools.maps.terrains import BLANK, KEYED, TerrainLook, look_of

# More hexes than this are rolled between taps, and only every fifth has its number on it.
_AT_ONCE, _ALL_NUMBERED = 100, 300
_MOST_IN_LEGEND = 32
_MARGIN, _NEAREST = 40, 360
# A hex's gap in the fog stops short of its edge, so that no pixel of the next one blurs in.
_HEX_GAP = 0.95


class Tile(NamedTuple):
    key: str
    x: float
    y: float
    name: str = ""
    look: TerrainLook = BLANK
    # That of a hex, or of a place in its table.
    number: str = ""
    box: Box | None = None
    title: str = ""
    revealed: bool = True
    noted: bool = False
    locked: bool = False
    keyed: bool = False


def stamp(*drawn: object) -> str:
    return blake2b(repr(drawn).encode(), digest_size=5).hexdigest()


@dataclass(frozen=True)
class Layer:
    """Part of a drawing, which is a region of its own."""

    name: str
    tiles: Sequence[Tile]

    @cached_property
    def looks(self) -> dict[str, TerrainLook]:
        return {each.look.id: each.look for each in self.tiles}

    @cached_property
    def labelled(self) -> list[Tile]:
        return [e for e in self.tiles if e.name or e.noted or e.locked]


def _look(sheet: Sheet, terrain: str, *, keyed: bool) -> TerrainLook:
    return BLANK if sheet.picture else KEYED if keyed and not terrain else look_of(terrain)


def _numbered(sheet: Sheet, name: str) -> str:
    columns, rows = sheet.hexes or (0, 0)
    fifth = int(name[:2]) % 5 == 1 and int(name[2:]) % 5 == 1
    return name if fifth or columns * rows <= _ALL_NUMBERED else ""


def tile(land: Land, key: str, spot: Spot, face: Face | None = None) -> Tile:
    plan, place = land.plan, land.plan.by_key.get(key)
    sheet, (name, terrain), box = plan.sheet, face or land.face(key, spot), None
    if place and not sheet.hexes:
        at, label = place.at, land.numbers[key]
        if (area := area_of(at)).size:
            left, top, width, height = (round(each, 2) for each in sheet.box(area))
            box = left, top, width, height
    else:
        at, label = key, _numbered(sheet, key)
    look = _look(sheet, terrain, keyed=bool(place))
    title = title_of(key if sheet.hexes else "", name, terrain)
    marks = spot.revealed, bool(spot.note), spot.locked, bool(place)
    return Tile(key, *sheet.centre(at), name, look, label, box, title, *marks)


def _layer(land: Land, name: str, patch: Patch) -> Layer:
    tiles = [tile(land, key, patch.spots.get(key, UNPLAYED)) for key in land.patches[name]]
    return Layer(name, tiles)


def _unsurveyed_layer(land: Land, name: str, patch: Patch) -> Layer:
    spots = ((key, patch.spots.get(key, UNPLAYED)) for key in land.patches[name])
    tiles = [
        tile(land, key, spot, Face() if land.is_filled(key) and not spot.card else None)
        for key, spot in spots
    ]
    return Layer(name, tiles)


def _targets(land: Land) -> Layer:
    """What can be tapped on a picture. The smaller lie on top."""
    tiles = [tile(land, key, UNPLAYED) for key in land.plan.keys]
    tiles.sort(key=lambda each: -each.box[2] * each.box[3] if each.box else 0)
    return Layer("targets", tiles)


class Ground(NamedTuple):
    """What lies under the layers."""

    sheet: Sheet
    looks: Sequence[TerrainLook]
    gaps: str
    crop: Box
    painted_over: Sequence[Box]
    for_players: bool


@dataclass(frozen=True)
class Drawing:
    title: str
    sheet: Sheet
    # What is in sight at first.
    box: Box
    layers: Sequence[Layer]
    party: Tile | None
    targets: Layer | None = None
    # For players: the path of the gaps in the fog over a picture, and their bounds.
    gaps: str = ""
    crop: Box = (0, 0, 0, 0)
    painted_over: Sequence[Box] = ()
    for_players: bool = False
    unfinished: bool = False

    @property
    def view_box(self) -> str:
        return " ".join(map(number, self.box))

    @property
    def shape(self) -> str:
        tallness = self.box[3] / self.box[2]
        shapes = ("wide", "broad", "stout", "square", "tall")
        return shapes[sum(tallness > each for each in (0.64, 0.77, 0.92, 1.1))]

    @cached_property
    def looks(self) -> list[TerrainLook]:
        found = {key: each for layer in self.layers for key, each in layer.looks.items()}
        return sorted(found.values(), key=lambda each: each.name)

    @property
    def legend(self) -> list[TerrainLook]:
        return [each for each in self.looks if each.name][:_MOST_IN_LEGEND]

    @property
    def ground(self) -> Ground:
        return Ground(
            self.sheet, self.looks, self.gaps, self.crop, self.painted_over, self.for_players
        )


def _whole(sheet: Sheet) -> Box:
    edge = 0 if sheet.picture else 6
    return -edge, -edge, sheet.size[0] + 2 * edge, sheet.size[1] + 2 * edge


def gm_drawing(on: OpenMap, later: Later | None = None) -> Drawing:
    """With `later`, a large map is drawn bare until its hexes have been rolled."""
    plan, play, land = on.plan, on.play, on.land
    slow = bool(plan.fill) and len(plan.keys) > _AT_ONCE
    unfinished = bool(slow and later and not later(survey, land))
    layers = [*land.by_patch(_unsurveyed_layer if unfinished else _layer, play)]
    party = tile(land, play.party, play.spot(play.party)) if plan.has(play.party) else None
    targets = None if plan.hexes else land.once(_targets)
    box = _whole(plan.sheet)
    return Drawing(plan.title, plan.sheet, box, layers, party, targets, unfinished=unfinished)


def _bounds(boxes: Iterable[Box], within: Box, margin: float = 0, least: float = 0) -> Box:
    every, spans = [*boxes] or [within], []
    for axis in (0, 1):
        low = min(each[axis] for each in every) - margin
        high = max(each[axis] + each[axis + 2] for each in every) + margin
        size = min(max(high - low, least), within[axis + 2])
        start = min(
            max((low + high - size) / 2, within[axis]), within[axis] + within[axis + 2] - size
        )
        spans.append((round(start, 2), round(size, 2)))
    return spans[0][0], spans[1][0], spans[0][1], spans[1][1]


def _gaps(seen: SeenMap, tiles: Sequence[Tile]) -> list[tuple[Box, str]]:
    """The bounds and the path of each. All wind the same way, so that overlaps stay open."""
    sheet = seen.sheet
    if sheet.hexes:
        outline, half = sheet.outline(_HEX_GAP), sheet.size[1] / (2 * sheet.hexes[1])
        return [((t.x - 30, t.y - half, 60, 2 * half), f"M{t.x} {t.y}{outline}") for t in tiles]
    found = []
    for box in (sheet.box(Area(*each)) for each in seen.boxes):
        x, y, width, height = map(number, box)
        found.append((box, f"M{x} {y}h{width}v{height}h-{width}z"))
    for box in (sheet.box(Area(*each)) for each in seen.rounds):
        arc, width = f"a{number(box[2] / 2)} {number(box[3] / 2)} 0 0 1", number(box[2])
        start = f"M{number(box[0])} {number(box[1] + box[3] / 2)}"
        found.append((box, f"{start}{arc} {width} 0{arc} -{width} 0z"))
    return found


def players_drawing(seen: SeenMap, *, whole: bool = False) -> Drawing:
    sheet = seen.sheet
    tiles = [
        Tile(
            each.at if sheet.hexes else each.name,
            *sheet.centre(each.at),
            each.name,
            _look(sheet, each.terrain, keyed=each.keyed),
            _numbered(sheet, each.at) if sheet.hexes else "",
        )
        for each in seen.places
    ]
    gaps = _gaps(seen, tiles)
    bounds = [*(box for box, _ in gaps), *((each.x, each.y, 0, 0) for each in tiles)]
    box = _whole(sheet) if whole else _bounds(bounds, _whole(sheet), _MARGIN, _NEAREST)
    return Drawing(
        seen.title,
        sheet,
        box,
        [Layer("seen", tiles)],
        Tile("", *sheet.centre(seen.party.at)) if seen.party else None,
        gaps="".join(path for _, path in gaps) if sheet.picture else "",
        crop=_bounds((box for box, _ in gaps), _whole(sheet)),
        painted_over=[sheet.box(Area(*each)) for each in seen.painted_over],
        for_players=True,
    )
