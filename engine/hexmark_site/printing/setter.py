"""Sets a page's tree as Typst: its headings, paragraphs, lists, boxes and tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from html import unescape
from xml.etree.ElementTree import Element

from hexmark_site.markdown.trees import BARE, HEADINGS, text_of
from hexmark_site.printing.chapters import Unit
from hexmark_site.printing.code import Code, call, joined, points, qr_code
from hexmark_site.printing.flow import (
    CODE,
    FIELDS,
    MAP,
    Item,
    LooseWords,
    is_blank,
    is_box,
    items_of,
    leads_of,
)
from hexmark_site.printing.forms import set_fields
from hexmark_site.printing.grids import PrintedTable
from hexmark_site.printing.heights import height_of
from hexmark_site.printing.inline import (
    DEEPEST,
    Inline,
    breakable,
    classes_of,
    contents_of,
    is_printed,
)
from hexmark_site.printing.job import PageArea, PrintJob
from hexmark_site.printing.tables import TableSetter

_STAT_LINES = [f"statblock-{each}" for each in ("name", "kind", "heading", "figures", "field")]
# In ems. The styles indent by no more than these.
_LIST_INDENT, BOX_INDENT = 2.0, 1.8


class Setter:
    def __init__(self, job: PrintJob, unit: Unit) -> None:
        self._job, self.unit, self._places = job, unit, job.places
        self.paper = job.paper
        if unit.rank == "reference":
            self.paper = job.paper.dense(len(" ".join("".join(unit.tree.itertext()).split())))
        self.inline = Inline(job, unit, self.content)
        self._tables = TableSetter(self.inline, self.content, self.paper.across)
        self._grids: dict[Element, PrintedTable] = {}
        for figures in unit.tree.iterfind(".//div[@class='statblock-figures']"):
            figures.tag = "p"
            for each in figures:
                each.tag, each.tail = BARE, "\N{EM SPACE}"
        titles = set(unit.tree.iterfind(".//h3/a[@class='block-kind']/.."))
        headings = (each for each in unit.tree.iter() if each.tag in HEADINGS)
        self._levels = sorted({each.tag for each in headings if each not in titles})
        self._last_title = unit.title
        # The title and place of each of its topmost headings.
        self.sections: list[tuple[str, int]] = []

    def content(self, node: Element, room: PageArea) -> Code:
        return self._content(self.items(node), room)

    def _content(self, items: Sequence[Item], room: PageArea) -> Code:
        shown = [each for each in items if not is_blank(each)]
        # One paragraph by itself is only words, with no space round it.
        alone = len(shown) == 1 and (isinstance(shown[0], LooseWords) or shown[0].tag == "p")
        codes = (
            self._words(item, room) if alone else self.item(item, room, leads=lead)
            for item, lead in zip(items, leads_of(items), strict=True)
        )
        return joined([*filter(None, codes)])

    def items(self, node: Element) -> list[Item]:
        return items_of(node, self._places.of_node)

    def grid(self, table: Element) -> PrintedTable:
        if table not in self._grids:
            self._grids[table] = PrintedTable(table, self._job.metrics)
        return self._grids[table]

    def _words(self, item: Item, room: PageArea) -> Code | None:
        if isinstance(item, Element):
            return self.inline.line([item], room)
        for mark in (each for each in item.nodes if isinstance(each, Element)):
            self._index_table(mark.get("id", ""))
        return self.inline.line(item.nodes, room)

    def _index_table(self, anchor: str) -> None:
        title = self.unit.table_titles.get(anchor, "")
        if title and self.unit.rank in ("chapter", "section") and title != self._last_title:
            self._index(title)

    def _index(self, title: str) -> int:
        self.inline.waiting.append(place := self._places.index(title))
        self._last_title = title
        return place

    def item(self, item: Item, room: PageArea, *, leads: bool = False) -> Code | None:
        if isinstance(item, Element) and (not is_printed(item) or is_box(item)):
            self.inline.note_place(item)
            return self._box(item, room) if is_printed(item) else None
        if isinstance(item, LooseWords) or not (special := _SETTERS.get(item.tag)):
            words = self._words(item, room)
            if words and isinstance(item, Element) and item.get("class") in _STAT_LINES:
                return self._stat_line(item, words)
            return words and call("lead_in" if leads else "par", words)
        self.inline.note_place(item)
        if room.depth > DEEPEST or room.width < 6 * room.size:
            return self._flat(item, room)
        return special(self, item, room)

    def _stat_line(self, node: Element, words: Code) -> Code:
        kind = node.attrib["class"].removeprefix("statblock-")
        if kind == "name" and (name := text_of(node)) != self._last_title:
            words = joined([call("at", self._places.index(name)), words])
        return call("stat_line", kind, words)

    def _flat(self, node: Element, room: PageArea) -> Code | None:
        for each in node.iter():
            self.inline.note_place(each)
        words = self.inline.line([" ".join(map(unescape, node.itertext()))], room)
        return words and call("par", words)

    def _heading(self, node: Element, room: PageArea) -> Code | None:
        if node.find("a[@class='block-kind']") is not None:
            return self._block_title(node, room, "house")
        unit, title = self.unit, text_of(node)
        level = self._levels.index(node.tag) if node.tag in self._levels else 3
        level = max(level, 2) if room.depth else level + unit.runs_on + (unit.rank == "entry")
        marked = bool(title) and not room.depth and unit.rank != "entry"
        if marked and level < 2 + unit.runs_on and unit.rank != "reference":
            place = self._index(title)
            self.sections += [(title, place)] * (level == 0)
        large = replace(
            room, size=room.size * (1.7, 1.35, 1.1)[min(level, 2)], plain=True, bold=True
        )
        words = self.inline.line(contents_of(node), large)
        depth = unit.depth + 2 + level - unit.runs_on if marked and level < 2 else None
        return words and call("head", min(level, 3), words, title=title, depth=depth)

    def _block_title(self, node: Element, room: PageArea, kind: str) -> Code:
        self.inline.note_place(node)
        label, *rest = [*contents_of(node)][1:]
        assert isinstance(label, Element)
        title = text_of(node).removeprefix(text_of(label)).strip()
        if kind not in ("example", "note") and self.unit.rank != "reference":
            self._index(title)
        tag = joined([*self.inline.labels(), unescape(label.text or "").strip()])
        words = self.inline.line(rest, replace(room, size=room.size * 1.3, plain=True))
        return call("block_title", kind, tag, unescape(label.findtext("b", "")), words)

    def _box(self, node: Element, room: PageArea) -> Code | None:
        if room.depth > DEEPEST or room.width < 8 * room.size:
            return self._flat(node, room)
        names, inner, items = classes_of(node), room.inside(BOX_INDENT), self.items(node)
        if "statblock" in names or "kind-statblock" in names:
            kind = "statblock"
        elif "block" in names:
            kind = names[-1]
        else:
            tones = (each.removeprefix("tone-") for each in names if each.startswith("tone-"))
            kind = next(tones, "quote" if node.tag == "blockquote" else "plain")
        inner = room.inside() if kind == "plate" else inner
        title, first = None, items[0] if items else None
        if isinstance(first, Element) and first.find("a[@class='block-kind']") is not None:
            title = self._block_title(first, inner, kind)
        elif isinstance(first, Element) and (
            first.tag == "summary" or "admonition-title" in classes_of(first)
        ):
            title = call("box_title", kind, self.inline.line([first], inner))
        body = self._content(items[bool(title) :], inner)
        return call("boxed", kind, _extent(node, room), title, body)

    def _list(self, node: Element, room: PageArea) -> Code | None:
        written = node.get("start", "")[:9]
        start = int(written) if written.isdecimal() else 1
        inner = room.inside(_LIST_INDENT + 0.5 * max(len(str(start + len(node))) - 2, 0))
        items = []
        for item in self.items(node):
            if isinstance(item, Element) and item.tag == "li":
                self.inline.note_place(item)
                items.append(self.content(item, inner))
            elif stray := self.item(item, inner):
                items.append(stray)
        tight = node.find("li/p") is None
        if node.tag == "ol":
            return call("enum", *items, start=start, tight=tight)
        ticked = all("task-list-item" in classes_of(each) for each in node)
        return call("list", *items, tight=tight, **({"marker": Code("[]")} if ticked else {}))

    def _term(self, node: Element, room: PageArea) -> Code | None:
        if node.find("a") is None:
            self._index(text_of(node))
        return call("term", self.inline.line(contents_of(node), room))

    def _meaning(self, node: Element, room: PageArea) -> Code | None:
        return call("meaning", self.content(node, room.inside(_LIST_INDENT)))

    def _listing(self, node: Element, room: PageArea) -> Code | None:
        text = unescape("".join(node.itertext())).rstrip().expandtabs(4)
        lines = breakable(text, replace(room.inside(BOX_INDENT), mono=True), self._job.metrics)
        return call("listing", _extent(node, room), joined(self.inline.labels()), lines)

    def _rule(self, _node: Element, _room: PageArea) -> Code | None:
        return call("ornament")

    def _caption(self, node: Element, room: PageArea) -> Code | None:
        return call("caption", self.inline.line(contents_of(node), room))

    def _code(self, node: Element, room: PageArea) -> Code | None:
        address = node.attrib["address"]
        shown = breakable(address.partition("://")[2], room.inside(7), self._job.metrics)
        return call("tool_code", qr_code(address), address, shown, node.get("title"))

    def _table(self, node: Element, room: PageArea) -> Code | None:
        if not (grid := self.grid(node)).count:
            return self._flat(node, room)
        captions = [self.inline.line([each], room) for each in node.iterfind("caption")]
        pieces = [self._tables.table(grid, fit, room) for fit in grid.fitted(room.width, room.size)]
        return joined([*(call("term", each) for each in captions), *pieces])


_SETTERS: dict[str, Callable[[Setter, Element, PageArea], Code | None]] = {
    **dict.fromkeys(HEADINGS, Setter._heading),
    "ul": Setter._list,
    "ol": Setter._list,
    "dt": Setter._term,
    "dd": Setter._meaning,
    "pre": Setter._listing,
    "hr": Setter._rule,
    "figcaption": Setter._caption,
    "table": Setter._table,
    CODE: Setter._code,
    FIELDS: lambda setter, node, room: set_fields(node, room, setter.inline),
    MAP: lambda setter, node, room: setter.inline.figures.map(node, room),
}


def height_in(node: Element, room: PageArea) -> float:
    return height_of(node, room.width / room.size) * room.size


def _extent(node: Element, room: PageArea) -> tuple[Code, Code]:
    """Its width, and a guess at its height."""
    return points(room.width), points(height_in(node, room))
