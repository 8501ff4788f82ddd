"""The map as a file."""

from typing import Literal

from hexmark.games.travel.views.legend import legend
from hexmark.games.travel.views.overlay import pins
from hexmark.games.travel.views.sheet import around, lay_out
from hexmark.games.travel.views.view import TravelScene, for_players
from hexmark.host.drawing.pictures import file_stem, fit_picture, players_stem
from hexmark.host.drawing.scene import Download

# file.svg is laid out by these.
_KEY_COLUMNS, _KEY_ROW, _CAPTION = 8, 56, 38
_PIXELS_A_UNIT = 3


def export_map(
    scene: TravelScene, *, kind: Literal["svg", "png"] = "svg", players: bool = False
) -> Download:
    """Everything that is known. While players are looking, it is their map that is saved."""
    state = scene.state
    known = state.handout or state.known
    sheet = lay_out(known, around(known.hexes()), whole=True)
    terrains = legend(known, scene.book, sheet.terrains, sent=state.handout is not None)
    key_rows = -(-len(terrains) // _KEY_COLUMNS)
    width, height = sheet.box[2], sheet.box[3] + key_rows * _KEY_ROW + _CAPTION
    context = {"sheet": sheet, "height": height, "terrains": terrains, "seed": "", "pins": []}
    stem = players_stem(known, known.here.name)
    if not (players or for_players(state, scene.view)):
        context |= {"seed": state.world.seed, "pins": pins(state, sheet.tiles)}
        stem = file_stem(f"world {state.world.seed}")
    svg = scene.render("travel/file.svg", context)
    if kind == "svg":
        return Download(f"{stem}.svg", "image/svg+xml", svg)
    picture = fit_picture(svg, width * _PIXELS_A_UNIT, height * _PIXELS_A_UNIT)
    return Download(f"{stem}.png", "image/png", picture=picture)
