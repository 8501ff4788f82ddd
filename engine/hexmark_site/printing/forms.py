"""Prints the values of a sheet or a tracker as a blank to fill in. styles/forms.typ draws it."""

import math
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.language import tr
from hexmark.blocks.reading.outline import Outline
from hexmark.blocks.syntax.expressions import Constant, Node, Operation
from hexmark.blocks.syntax.settings import Setting
from hexmark.book.rulebook import Rulebook
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark_site.markdown.trees import BARE, element
from hexmark_site.printing.code import Code, call, points
from hexmark_site.printing.flow import FIELDS
from hexmark_site.printing.inline import Inline
from hexmark_site.printing.job import PageArea
from hexmark_site.printing.steps import can_be, sentence, with_slots

# More than these are written as a number, or on plain lines.
_MOST_BOXES, _MOST_OPTIONS, _MOST_SLOTS = 40, 8, 24
_LINES = {"long": 4, "list": 6}
# In ems: the narrowest field, and the room that a box to tick takes.
_FIELD, _BOX = 6.5, 1.55


def form_of(block: Loaded) -> Iterator[Element]:
    definition = block.definition
    cells = dict(Outline(definition.source.text).parts[0].rows)
    settings = (each for each in definition.main.settings if each.look != "maximum")
    for caption, group in groupby(settings, lambda each: each.caption):
        if caption:
            yield element("h5", caption)
        yield (fields := Element(FIELDS))
        fields.extend(_field(each, cells[each.line], block.book) for each in group)


def _count(node: Node | None) -> int:
    """0 if it depends on the character."""
    if isinstance(node, Operation) and node.name == "*":
        return math.prod(map(_count, node.operands))
    return int(node.value.text) if isinstance(node, Constant) and node.value.text.isdecimal() else 0


def _field(setting: Setting, cells: list[str], book: Rulebook) -> Element:
    """It holds its label, a hint, and any options."""
    kind, count, (_, written, start) = str(setting.look or setting.kind), 0, cells
    # Whether the blank says by its shape all that the value can be.
    plain = kind in ("text", "long", "pool", "switch")
    if kind in ("boxes", "clock"):
        count = _count(setting.limits[-1]) // setting.ticks_a_box
        kind = "boxes" if 0 < count <= _MOST_BOXES else "number"
        plain = kind == "boxes" and setting.ticks_a_box == 1
    elif kind == "list" and 0 < (count := _count(setting.room)) <= _MOST_SLOTS:
        kind, plain = "slots", not setting.table
    elif kind in _LINES:
        kind, count, plain = "lines", _LINES[kind], not (setting.table or setting.room)
    elif kind == "choice" and 0 < len(setting.options) <= _MOST_OPTIONS:
        plain = True
    elif kind == "switch":
        kind, count = "boxes", 1
    elif kind in ("choice", "deck"):
        kind = "text"
    field = Element("div", kind=kind, count=str(count), line=str(setting.line))
    field.append(element(BARE, setting.name))
    hint = SubElement(field, BARE)
    hint.extend([] if plain else [*can_be(written, book), element(BARE, ". " * bool(start))])
    if start:
        (value := Element(BARE)).extend(with_slots(start, book))
        hint.append(sentence(tr("Starts: {name}"), value))
    field.extend(element(BARE, each) for each in setting.options if kind == "choice")
    return field


def set_fields(node: Element, room: PageArea, inline: Inline) -> Code:
    """In rows, each of as many fields as there is room for."""
    across = max(1, int(room.width / (_FIELD * room.size)))
    rows: list[list[tuple[int, Element]]] = [[]]
    # Those that one row of the table names stay side by side.
    for _, together in groupby(node, lambda each: each.attrib["line"]):
        spanned = [(min(_span(each, across), across), each) for each in together]
        for at, field in enumerate(spanned):
            coming = [field] if at else spanned
            if rows[-1] and sum(span for span, _ in (*rows[-1], *coming)) > across:
                rows.append([])
            rows[-1].append(field)
    return call("fields", [_row(each, across, room, inline) for each in rows])


def _span(field: Element, across: int) -> int:
    """How many of the narrowest fields it is as wide as."""
    ems = {
        "number": _FIELD,
        "pool": _FIELD,
        "text": _FIELD * across / 2,
        "boxes": int(field.attrib["count"]) * _BOX,
        "choice": sum(_BOX + 1 + len(each.text or "") / 2 for each in field[2:]),
    }.get(field.attrib["kind"], _FIELD * across)
    return math.ceil(ems / _FIELD)


def _row(fields: list[tuple[int, Element]], across: int, room: PageArea, inline: Inline) -> object:
    # Only a line to write on is the better for the room that is left over.
    lines = [field for _, field in fields if field.attrib["kind"] == "text"]
    spare, cells = across - sum(span for span, _ in fields), []
    for span, field in fields:
        share = (span + (spare / len(lines) if field in lines else 0)) / across
        width = share * (room.width + room.size) - room.size - 0.1
        inner = PageArea(width, room.size, room.depth + 2)
        label, hint, *options = (inline.line([each], inner) for each in field)
        shape = {"kind": field.attrib["kind"], "count": int(field.attrib["count"])}
        cells.append((points(width), call("field", label, hint, options, **shape)))
    return cells
