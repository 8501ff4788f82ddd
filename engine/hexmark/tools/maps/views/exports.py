"""A map as a picture to keep."""

from hexmark.host.drawing.pictures import file_stem, fit_picture, players_stem
from hexmark.host.drawing.scene import Download, Render
from hexmark.tools.maps.playing.land import OpenMap
from hexmark.tools.maps.views.drawing import gm_drawing
from hexmark.tools.maps.views.map_view import MapContext, players_context

# file.svg is laid out by these.
_TITLE, _LEGEND_COLUMN, _LEGEND_ROW, _NARROWEST = 34, 64, 52, 260
_PIXELS_A_UNIT = 4


def as_svg(m: MapContext, render: Render) -> tuple[str, float, float]:
    """With its title and legend, and its width and height. Its picture is only named in it."""
    width, map_height = max(m.drawing.box[2], _NARROWEST), m.drawing.box[3]
    columns = int(width // _LEGEND_COLUMN)
    height = _TITLE + map_height + _LEGEND_ROW * -(-len(m.drawing.legend) // columns)
    svg = render("maps/file.svg", {"m": m, "width": width, "height": height, "columns": columns})
    return svg, width, height


def as_png(on: OpenMap, render: Render, *, players: bool) -> Download:
    if players or on.play.sent:
        seen = on.seen()
        m, stem = players_context(seen, whole=True), players_stem(seen, seen.title)
    else:
        m, stem = MapContext("map", gm_drawing(on)), f"{file_stem(on.plan.title)}-gm"
    svg, width, height = as_svg(m, render)
    picture = fit_picture(svg, width * _PIXELS_A_UNIT, height * _PIXELS_A_UNIT)
    return Download(f"{stem}.png", "image/png", picture=picture)
