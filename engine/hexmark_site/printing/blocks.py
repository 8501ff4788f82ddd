"""Prints a block as rules, by writing it as the elements that an author might have written."""

import re
from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.language import tr
from hexmark.blocks.reading.outline import Outline, Part
from hexmark.blocks.running.emphasis import spans_of
from hexmark.blocks.syntax import Constant, Setting
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.views.explanation import StepLine, explanation
from hexmark_site.markdown.trees import BARE, element

_MARK = re.compile(r" *\((?:hidden|secret|shared|order)\)")
_SLOT = re.compile(r"\{\{(.*?)\}\}|\[\[(.*?)\]\]")
_MOST_BOXES = 12


def as_steps(block: Loaded) -> Iterator[Element]:
    return _sections(block, blanks=False)


def as_record(block: Loaded) -> Iterator[Element]:
    """With room to write in each value that is kept."""
    return _sections(block, blanks=True)


# By the kind of block. Links are written as from the site's root.
PRINTERS: dict[str, Callable[[Loaded], Iterator[Element]]] = {
    "generator": as_steps,
    "calculator": as_steps,
    "tracker": as_record,
}


def _sections(block: Loaded, *, blanks: bool) -> Iterator[Element]:
    definition = block.definition
    steps = {section.line: lines for section, lines in explanation(block, None)}
    for part in Outline(definition.source.text).parts:
        if part.title:
            yield element("h5", part.title)
        if part.rows:
            yield _values(part, definition.main.settings if blanks and not part.title else ())
        if part.line in steps:
            yield _steps(steps[part.line], block)
        if part.quote:
            yield _quote(part)


def _values(part: Part, kept: Sequence[Setting]) -> Element:
    table, settings = Element("table"), {each.line: each for each in kept}
    head = SubElement(SubElement(table, "thead"), "tr")
    names = (tr("Value"), tr("Can be"), tr("Starts"), tr("Now"))[: 4 if kept else 3]
    head.extend(element("th", name) for name in names)
    for line, (name, *cells) in part.rows:
        row = SubElement(table, "tr")
        row.append(element("th", _MARK.sub("", name)))
        for cell in cells:
            SubElement(row, "td").extend(_with_slots(cell))
        if line in settings:
            row.append(_blank(settings[line]))
    return table


def _blank(setting: Setting) -> Element:
    highest = setting.limits[-1] if setting.kind == "clock" else None
    size = highest.value.text if isinstance(highest, Constant) else ""
    boxes = int(size) if size.isdecimal() else int(setting.kind == "switch")
    cell = Element("td")
    if 0 < boxes <= _MOST_BOXES:
        cell.extend(Element("input", type="checkbox") for _ in range(boxes))
    else:
        SubElement(cell, "input")
    return cell


def _steps(lines: Sequence[StepLine], block: Loaded) -> Element:
    lists = [Element("ol")]
    for line in lines:
        if line.depth == len(lists):
            lists.append(SubElement(lists[-1][-1], "ul"))
        del lists[line.depth + 1 :]
        item = SubElement(lists[-1], "li")
        item.append(element("strong", f"{_MARK.sub('', line.head)}: "))
        for words in line.words:
            if address := block.book.anchors.get(words.table):
                item.append(element("a", words.text, {"href": f"/{address}"}))
            else:
                item.append(element("em" if words.kind else BARE, words.text))
    return lists[0]


def _quote(part: Part) -> Element:
    quote = Element("blockquote")
    for _, line in part.quote:
        paragraph = SubElement(quote, "p")
        for span in spans_of(line):
            tag = "strong" if span.bold else "em" if span.italic else BARE
            SubElement(paragraph, tag).extend(_with_slots(span.text))
    return quote


def _with_slots(text: str) -> Iterator[Element]:
    """What is to be filled in stands in single brackets, as in a printed form."""
    yield element(BARE, _SLOT.sub(lambda slot: f"[{(slot[1] or slot[2] or '').strip()}]", text))
