"""Puts on paper what the site draws live: a block's rules, and a code that opens each tool."""

from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.language import tr
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import catalogue_of
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tools.blocks.playing.loading import loaded
from hexmark_site.markdown.trees import BARE, DRAWN, become, element
from hexmark_site.printing.blocks import PRINTERS
from hexmark_site.printing.chapters import Unit
from hexmark_site.printing.flow import CODE


def put_on_paper(unit: Unit, book: Rulebook, base_url: str) -> None:
    """A block's box takes its tool's address as an id, so that links to the tool lead there."""
    written_here = {block.id for block in unit.source.blocks} if unit.source else set()
    for node in [*unit.tree.iter(DRAWN)]:
        tool, printed = node.get("tool", ""), Element(BARE)
        block = book.blocks.get(tool.removeprefix(BLOCK_TOOL)) if BLOCK_TOOL in tool else None
        address = f"tools/{tool}/"
        if block and block.id in written_here and block.kind in PRINTERS:
            printed = Element("section", {"class": "block steps", "id": f"/{address}"})
            heading = SubElement(printed, "h3")
            heading.append(element("a", tr(block.kind.title()), {"class": "block-kind"}))
            heading.append(element(BARE, block.title))
            printed.extend(PRINTERS[block.kind](loaded(block.id, book)))
        elif block:
            printed.append(element("p", "See "))
            printed[0].append(element("a", block.title, {"href": f"/{address}"}))
            printed[0][0].tail = "."
        if tool and base_url:
            code = SubElement(printed, CODE, address=base_url + quote(address))
            title = catalogue_of(book).title(tool) or tool.title()
            code.attrib |= {} if block or title == unit.title else {"title": title}
        become(node, printed)
    # The chances are the site's own addition, and a broad table needs the room.
    for figure in (each for each in unit.tree.iter("figure") if "broad" in each.get("class", "")):
        for row in figure.iter("tr"):
            row[:] = [cell for cell in row if cell.get("class") != "chance"]
    for button in [*unit.tree.iter("button")]:
        if table := button.get("data-roll-on"):
            button.tag, button.attrib = "a", {"href": f"/{book.anchors[table]}"}
        elif generator := button.get("data-generate-in"):
            button.tag, button.attrib = "a", {"href": f"/tools/{generator}/"}
