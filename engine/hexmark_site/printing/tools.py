"""Puts on paper what the site draws live: a block's rules, and a code that opens each tool."""

from collections.abc import Iterable
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, trc
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import catalogue_of
from hexmark.tables.block_source import BLOCK_TOOL, BlockSource
from hexmark.tables.model import Table
from hexmark.tools.blocks.playing.loading import loaded
from hexmark_site.markdown.trees import BARE, DRAWN, become, element
from hexmark_site.printing.chapters import Unit
from hexmark_site.printing.flow import CODE
from hexmark_site.printing.forms import form_of
from hexmark_site.printing.steps import Steps, sentence


def put_on_paper(unit: Unit, book: Rulebook, base_url: str) -> None:
    for node in [*unit.tree.iter(DRAWN)]:
        listed = node.get("collection")
        tool = BLOCK_TOOL + listed if listed else node.get("tool", "")
        become(node, _tool(tool, unit, book, base_url))
    for move in unit.tree.findall(".//section[@class='block move']"):
        _into_one_box(move)
    # The chances are the site's own addition, and a broad table needs the room.
    for figure in (each for each in unit.tree.iter("figure") if "broad" in each.get("class", "")):
        for row in figure.iter("tr"):
            row[:] = [cell for cell in row if cell.get("class") != "chance"]
    for button in [*unit.tree.iter("button")]:
        if address := book.anchors.get(button.get("data-roll-on", ""), ""):
            button.tag, button.attrib = "a", {"href": f"/{address}"}
        elif generator := button.get("data-generate-in"):
            button.tag, button.attrib = "a", {"href": f"/tools/{generator}/"}


def _into_one_box(move: Element) -> None:
    """The site has given it a heading and a box already, round its words."""
    heading, box = move.find("h3"), move[-1].find("section")
    if heading is not None and box is not None:
        box[0].set("id", heading.get("id", ""))
        box[1:1] = [each for each in move[:-1] if each is not heading]
        become(move, box)


def _tool(tool: str, unit: Unit, book: Rulebook, base_url: str) -> Element:
    block = book.blocks.get(tool.removeprefix(BLOCK_TOOL)) if BLOCK_TOOL in tool else None
    address, printed = f"tools/{tool}/", Element(BARE)
    holder = printed
    if block and unit.source and any(each.id == block.id for each in unit.source.blocks):
        try:
            printed.extend(_printed(block, book))
        except Refusal:
            # Its faults have been listed, and the author has asked to keep going.
            printed.append(_box(block, "steps", ()))
        # So links to the tool lead here.
        printed[0].set("id", f"/{address}")
        holder = printed[-1]
    elif block:
        link = element("a", block.title, {"href": f"/{address}"})
        printed.append(sentence(tr("See {name}."), link))
    if tool and base_url:
        code = SubElement(holder, CODE, address=base_url + quote(address))
        title = catalogue_of(book).title(tool) or tool.title()
        code.attrib |= {} if block or title == unit.title else {"title": title}
    return printed


def _printed(source: BlockSource, book: Rulebook) -> list[Element]:
    if source.kind == "map":
        # Here, so that a book with no map needs none of that tool.
        from hexmark_site.printing.maps import map_of

        return [_box(source, "plate", map_of(source.id, book), reach="across")]
    if source.kind == "collection":
        return [_box(source, "plate", [_listing(book.table(source.id))])]
    block = loaded(source.id, book)
    if source.kind == "sheet":
        # The blank stands apart from the rules, so that it can be copied.
        rules = [*Steps(block).rules(values=False)]
        blank = _box(source, "form", form_of(block), reach="across")
        return [blank, *([_box(None, "steps", rules)] if rules else [])]
    is_kept = source.kind == "tracker"
    blank_fields = form_of(block) if is_kept else ()
    return [_box(source, "steps", (*blank_fields, *Steps(block).rules(values=not is_kept)))]


def _listing(collection: Table) -> Element:
    table = Element("table")
    head = SubElement(SubElement(table, "thead"), "tr")
    head.extend(element("th", each) for each in collection.columns)
    for entry, row in zip(collection.entries, collection.rows, strict=True):
        name, *fields = (cell.strip("`") for cell in row.cells)
        link = {"href": f"/{quote(entry.address, safe='/#')}", "indexed": ""}
        line = SubElement(table, "tr")
        SubElement(line, "td").append(element("a", name, link))
        line.extend(element("td", each) for each in fields)
    return table


def _box(source: BlockSource | None, look: str, inside: Iterable[Element], **more: str) -> Element:
    box = Element("section", {"class": f"block {look}", **more})
    if source:
        heading = SubElement(box, "h3")
        heading.append(element("a", _kind_of(source), {"class": "block-kind"}))
        heading.append(element(BARE, source.title))
    # Given a generator, `extend` would turn whatever it raises into a TypeError.
    box.extend([*inside])
    return box


def _kind_of(source: BlockSource) -> str:
    return {
        "generator": tr("Generator"),
        "calculator": tr("Calculator"),
        "tracker": tr("Tracker"),
        "sheet": tr("Sheet"),
        "move": trc("noun", "Move"),
        "map": tr("Map"),
        "collection": tr("List"),
    }.get(source.kind, source.kind)
