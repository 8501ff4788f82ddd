"""Prints a map with its numbered places. Hexes that are rolled are left for the table to roll."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.language import tr
from hexmark.book.rulebook import Rulebook
from hexmark.tools.maps.plan import MapPlan
from hexmark.tools.maps.playing.land import land_of
from hexmark.tools.maps.playing.saved import Spot
from hexmark.tools.maps.reading import plan_of
from hexmark.tools.maps.views.drawing import Drawing, Layer, Tile, tile
from hexmark.tools.maps.views.map_view import MapContext
from hexmark_site.markdown.trees import BARE, element
from hexmark_site.printing.flow import MAP
from hexmark_site.printing.steps import emphasised, link_to, sentence
from hexmark_site.rendering.first_views import site_renderer

_HEXES = """{% import "maps/drawing.svg" as drawing %}
<svg xmlns="http://www.w3.org/2000/svg" viewBox="{{ m.drawing.view_box }}">
{% if m.drawing.sheet.picture %}
<defs><path id="map-blank" d="M0 0{{ m.drawing.sheet.outline() }}"/></defs>
{{ drawing.hexes(m.drawing.sheet, false, "map", tiles, false) }}{{ drawing.labels(tiles) }}
{% else %}{{ drawing.whole(m) }}{% endif %}
</svg>"""


def map_of(block_id: str, book: Rulebook) -> Iterator[Element]:
    plan = plan_of(block_id, book)
    land = land_of(replace(plan, fill=""), book, "")
    tiles = {key: tile(land, key, Spot(revealed=True)) for key in plan.keys}
    yield _drawing(plan, [*tiles.values()])
    if plan.places:
        yield _key(plan, tiles, book)
    if plan.fill and (fill := link_to(plan.fill, book)) is not None:
        yield sentence(tr("For any other hex, roll {name}."), fill)


def _drawing(plan: MapPlan, tiles: list[Tile]) -> Element:
    drawn, (width, height) = Element(MAP, alt=plan.title), plan.sheet.size
    if plan.picture:
        SubElement(drawn, "img", src=f"/{plan.picture.address}")
    if plan.hexes:
        # The outermost lines and names need a little room.
        edge = 0 if plan.picture else 8
        box = -edge, -edge, (width := width + 2 * edge), (height := height + 2 * edge)
        drawing = Drawing(plan.title, plan.sheet, box, [Layer("all", tiles)], None)
        template = site_renderer().environment.from_string(_HEXES)
        svg = template.render(m=MapContext("map", drawing), tiles=tiles).strip()
        SubElement(
            drawn, "img", src=f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        )
    for each in () if plan.hexes else tiles:
        at = {"x": str(100 * each.x / width), "y": str(100 * each.y / height)}
        drawn.append(element("b", each.number, at))
    drawn.set("shape", str(height / width))
    return drawn


def _key(plan: MapPlan, tiles: dict[str, Tile], book: Rulebook) -> Element:
    table = Element("table")
    headings = [*dict.fromkeys(heading for place in plan.places for heading, _ in place.key)]
    head = SubElement(SubElement(table, "thead"), "tr")
    first = tr("Hex") if plan.hexes else "#"
    head.extend(element("th", each) for each in (first, tr("Place"), *headings))
    for key, place in plan.by_key.items():
        row = SubElement(table, "tr")
        row.append(element("th", key if plan.hexes else tiles[key].number))
        link = {"href": f"/{place.link}"} if place.link else {}
        SubElement(row, "td").append(element("a" if link else BARE, place.name, link))
        for heading in headings:
            SubElement(row, "td").extend(emphasised(dict(place.key).get(heading, ""), book))
    return table
