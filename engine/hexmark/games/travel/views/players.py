"""The player's map, on screen and as a file. Its only input is what the party knows."""

from hexmark.games.travel.rules.known import KnownMap
from hexmark.games.travel.views.sheet import around, gazetteer, lay_out, near
from hexmark.games.travel.views.view import Box


def map_box(known: KnownMap, whole_map: bool) -> Box:
    return around(known.hexes()) if whole_map else near(known.party)


def players_screen(known: KnownMap, whole_map: bool, camera: Box | None) -> dict[str, object]:
    sheet = lay_out(known, map_box(known, whole_map), camera)
    return {"sheet": sheet, "gazetteer": gazetteer(known)}
