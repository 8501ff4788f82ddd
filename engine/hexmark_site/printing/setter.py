"""Sets a page's tree as Typst: its headings, paragraphs, lists, boxes and tables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import unescape
from itertools import groupby
from xml.etree.ElementTree import Element

import segno

from hexmark_site.markdown.trees import BARE, HEADINGS, text_of
from hexmark_site.printing.chapters import Unit
from hexmark_site.printing.code import Code, call, joined, points
from hexmark_site.printing.heights import height_of
from hexmark_site.printing.inline import (
    DEEPEST,
    Inline,
    Node,
    Press,
    Room,
    breakable,
    classes_of,
    contents_of,
    is_printed,
)
from hexmark_site.printing.tables import PADDING, Cell, Fit, Grid
from hexmark_site.printing.tools import CODE

_SET_APART = frozenset(
    (*HEADINGS, CODE, "p", "ul", "ol", "dl", "dt", "dd", "li", "pre", "hr", "table", "blockquote")
) | {"div", "section", "figure", "figcaption", "details", "summary", "aside", "center", "caption"}
_STAT_LINES = [f"statblock-{each}" for each in ("name", "kind", "heading", "figures", "field")]
_BOXED = ("admonition", "statblock", "block")
# In ems. The styles indent by no more than these.
_LIST_INDENT, _BOX_INDENT = 2.0, 1.8
_KEY = re.compile(r"[\d\s.,+\-–−—%/×x()]*|\d*[dD]\d+")
# In letters. A paragraph this short, or one that ends in a colon, stays with what it introduces.
_LEAD_IN = 260


@dataclass(frozen=True)
class Piece:
    """One thing in a page's flow."""

    code: Code
    # "column", "across" the columns, or "turned" on a page of its own.
    reach: str = "column"
    # Whether it stays with the next.
    leads: bool = False
    is_heading: bool = False
    # A guess, in points.
    height: float = 0


@dataclass(frozen=True)
class Line:
    """Words that stand outside any paragraph."""

    nodes: Sequence[Node]


def qr_code(address: str) -> Code:
    drawing = segno.make(address, micro=False).svg_inline(border=0, omitsize=True)
    return call("bytes", drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1))


class Setter:
    def __init__(self, press: Press, unit: Unit) -> None:
        self._press, self._unit, self._places = press, unit, press.places
        self.paper = press.paper
        if unit.rank == "reference":
            self.paper = press.paper.dense(len(" ".join("".join(unit.tree.itertext()).split())))
        self._inline = Inline(press, unit, self.content)
        self._grids: dict[Element, Grid] = {}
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

    def pieces(self) -> list[Piece]:
        paper, pieces = self.paper, list[Piece]()
        widths = {"column": paper.column, "across": paper.across, "turned": paper.down}
        items = [*self._items(self._unit.tree)]
        reaches, leads = [self._reach(each) for each in items], [*_leads(items)]
        for at in (at for at, reach in enumerate(reaches) if reach != "column"):
            start = _start_of_section(items, at)
            leads[start:at] = [True] * (at - start)
        for at in reversed(range(len(items) - 1)):
            reaches[at] = reaches[at + 1] if leads[at] else reaches[at]
        for item, reach, lead in zip(items, reaches, leads, strict=True):
            if code := self._item(item, room := Room(widths[reach], paper.size), leads=lead):
                height = _height(item, room) if isinstance(item, Element) else 0
                pieces.append(Piece(code, reach, lead, _tag_of(item) in HEADINGS, height))
        if labels := self._inline.labels():
            pieces.append(Piece(call("place", joined(labels))))
        return pieces

    def content(self, node: Element, room: Room) -> Code:
        return self._content([*self._items(node)], room)

    def _content(self, items: Sequence[Element | Line], room: Room) -> Code:
        shown = [each for each in items if not _is_blank(each)]
        # One paragraph by itself is only words, with no space round it.
        alone = len(shown) == 1 and (isinstance(shown[0], Line) or shown[0].tag == "p")
        codes = (
            self._words(item, room) if alone else self._item(item, room, leads=lead)
            for item, lead in zip(items, _leads(items), strict=True)
        )
        return joined([*filter(None, codes)])

    def _items(self, node: Element) -> Iterator[Element | Line]:
        for apart, run in groupby(self._opened(node), _stands_apart):
            if apart:
                yield from (each for each in run if isinstance(each, Element))
                continue
            line = Line([*run])
            if any(not isinstance(each, str) or each.strip() for each in line.nodes):
                yield line

    def _opened(self, node: Element) -> Iterator[Node]:
        """Its contents, with those of any element that only holds others in that one's place."""
        for child in contents_of(node):
            if isinstance(child, str) or not (is_printed(child) and _only_holds(child)):
                yield child
                continue
            if child in self._places.of_node or child.tag == "figure":
                # Leaves its place, and nothing to see.
                yield self._stand_in(child)
            yield Element("div")
            yield from self._opened(child)
            yield Element("div")

    def _stand_in(self, node: Element) -> Element:
        mark = Element("span", id=node.get("id", ""))
        if node in self._places.of_node:
            self._places.of_node[mark] = self._places.of_node[node]
        return mark

    def _grid(self, table: Element) -> Grid:
        if table not in self._grids:
            self._grids[table] = Grid(table, self._press.metrics)
        return self._grids[table]

    def _reach(self, item: Element | Line) -> str:
        if isinstance(item, Line) or not (grids := [*map(self._grid, item.iter("table"))]):
            return "column"
        paper = self.paper
        indent = 0 if item.tag == "table" else _BOX_INDENT * paper.size
        suits = Grid.fits if self._unit.rank == "reference" else Grid.reads_well
        if all(suits(each, paper.column - indent, paper.size) for each in grids):
            return "column"
        cramped = any(each.is_cramped(paper.across - indent, paper.size) for each in grids)
        if cramped and all(each.fits(paper.down - indent, paper.size) for each in grids):
            return "turned"
        return "across" if paper.columns > 1 else "column"

    def _words(self, item: Element | Line, room: Room) -> Code | None:
        if isinstance(item, Element):
            return self._inline.line([item], room)
        for mark in (each for each in item.nodes if isinstance(each, Element)):
            self._index_table(mark.get("id", ""))
        return self._inline.line(item.nodes, room)

    def _index_table(self, anchor: str) -> None:
        title = self._unit.table_titles.get(anchor, "")
        if title and self._unit.rank in ("chapter", "section") and title != self._last_title:
            self._index(title)

    def _index(self, title: str) -> int:
        self._inline.waiting.append(place := self._places.index(title))
        self._last_title = title
        return place

    def _item(self, item: Element | Line, room: Room, *, leads: bool = False) -> Code | None:
        if isinstance(item, Element) and (not is_printed(item) or _is_box(item)):
            self._inline.note_place(item)
            return self._box(item, room) if is_printed(item) else None
        if isinstance(item, Line) or not (special := _SETTERS.get(item.tag)):
            words = self._words(item, room)
            if words and isinstance(item, Element) and item.get("class") in _STAT_LINES:
                return self._stat_line(item, words)
            return words and call("lead_in" if leads else "par", words)
        self._inline.note_place(item)
        if room.depth > DEEPEST or room.width < 6 * room.size:
            return self._flat(item, room)
        return special(self, item, room)

    def _stat_line(self, node: Element, words: Code) -> Code:
        kind = node.attrib["class"].removeprefix("statblock-")
        if kind == "name" and (name := text_of(node)) != self._last_title:
            words = joined([call("at", self._places.index(name)), words])
        return call("stat_line", kind, words)

    def _flat(self, node: Element, room: Room) -> Code | None:
        for each in node.iter():
            self._inline.note_place(each)
        words = self._inline.line([" ".join(map(unescape, node.itertext()))], room)
        return words and call("par", words)

    def _heading(self, node: Element, room: Room) -> Code | None:
        if node.find("a[@class='block-kind']") is not None:
            return self._block_title(node, room, "house")
        unit, title = self._unit, text_of(node)
        level = self._levels.index(node.tag) if node.tag in self._levels else 3
        level = max(level, 2) if room.depth else level + unit.runs_on + (unit.rank == "entry")
        marked = bool(title) and not room.depth and unit.rank != "entry"
        if marked and level < 2 + unit.runs_on and unit.rank != "reference":
            place = self._index(title)
            self.sections += [(title, place)] * (level == 0)
        large = replace(
            room, size=room.size * (1.7, 1.35, 1.1)[min(level, 2)], plain=True, bold=True
        )
        words = self._inline.line(contents_of(node), large)
        depth = unit.depth + 2 + level - unit.runs_on if marked and level < 2 else None
        return words and call("head", min(level, 3), words, title=title, depth=depth)

    def _block_title(self, node: Element, room: Room, kind: str) -> Code:
        self._inline.note_place(node)
        label, *rest = [*contents_of(node)][1:]
        assert isinstance(label, Element)
        title = text_of(node).removeprefix(text_of(label)).strip()
        if kind not in ("example", "note") and self._unit.rank != "reference":
            self._index(title)
        tag = joined([*self._inline.labels(), unescape(label.text or "").strip()])
        words = self._inline.line(rest, replace(room, size=room.size * 1.3, plain=True))
        return call("block_title", kind, tag, unescape(label.findtext("b", "")), words)

    def _box(self, node: Element, room: Room) -> Code | None:
        if room.depth > DEEPEST or room.width < 8 * room.size:
            return self._flat(node, room)
        names, inner, items = classes_of(node), room.inside(_BOX_INDENT), [*self._items(node)]
        if "statblock" in names or "kind-statblock" in names:
            kind = "statblock"
        elif "block" in names:
            kind = names[-1]
        else:
            tones = (each.removeprefix("tone-") for each in names if each.startswith("tone-"))
            kind = next(tones, "quote" if node.tag == "blockquote" else "plain")
        title, first = None, items[0] if items else None
        if isinstance(first, Element) and first.find("a[@class='block-kind']") is not None:
            title = self._block_title(first, inner, kind)
        elif isinstance(first, Element) and (
            first.tag == "summary" or "admonition-title" in classes_of(first)
        ):
            title = call("box_title", kind, self._inline.line([first], inner))
        body = self._content(items[bool(title) :], inner)
        return call("boxed", kind, _extent(node, room), title, body)

    def _list(self, node: Element, room: Room) -> Code | None:
        written = node.get("start", "")[:9]
        start = int(written) if written.isdecimal() else 1
        inner = room.inside(_LIST_INDENT + 0.5 * max(len(str(start + len(node))) - 2, 0))
        items = []
        for item in self._items(node):
            if isinstance(item, Element) and item.tag == "li":
                self._inline.note_place(item)
                items.append(self.content(item, inner))
            elif stray := self._item(item, inner):
                items.append(stray)
        tight = node.find("li/p") is None
        if node.tag == "ol":
            return call("enum", *items, start=start, tight=tight)
        ticked = all("task-list-item" in classes_of(each) for each in node)
        return call("list", *items, tight=tight, **({"marker": Code("[]")} if ticked else {}))

    def _term(self, node: Element, room: Room) -> Code | None:
        if node.find("a") is None:
            self._index(text_of(node))
        return call("term", self._inline.line(contents_of(node), room))

    def _meaning(self, node: Element, room: Room) -> Code | None:
        return call("meaning", self.content(node, room.inside(_LIST_INDENT)))

    def _listing(self, node: Element, room: Room) -> Code | None:
        text = unescape("".join(node.itertext())).rstrip().expandtabs(4)
        lines = breakable(text, replace(room.inside(_BOX_INDENT), mono=True), self._press.metrics)
        return call("listing", _extent(node, room), joined(self._inline.labels()), lines)

    def _rule(self, _node: Element, _room: Room) -> Code | None:
        return call("ornament")

    def _caption(self, node: Element, room: Room) -> Code | None:
        return call("caption", self._inline.line(contents_of(node), room))

    def _code(self, node: Element, room: Room) -> Code | None:
        address = node.attrib["address"]
        shown = breakable(address.partition("://")[2], room.inside(7), self._press.metrics)
        return call("tool_code", qr_code(address), address, shown, node.get("title"))

    def _table(self, node: Element, room: Room) -> Code | None:
        if not (grid := self._grid(node)).count:
            return self._flat(node, room)
        captions = [self._inline.line([each], room) for each in node.iterfind("caption")]
        pieces = [self._fitted(grid, fit, room) for fit in grid.fitted(room.width, room.size)]
        return joined([*(call("term", each) for each in captions), *pieces])

    def _fitted(self, grid: Grid, fit: Fit, room: Room) -> Code:
        widths = dict(zip(fit.columns, fit.widths, strict=True))
        body = [cell for row in grid.rows[grid.has_head :] for cell in row]
        worded = {each.column for each in body if not _KEY.fullmatch(text_of(each.node))}
        rows, heights, covered = [], [], set[tuple[int, int]]()
        for number, (node, row) in enumerate(zip(grid.row_nodes, grid.rows, strict=True)):
            self._inline.note_place(node)
            starting, cells = {each.column: each for each in row}, list[Code]()
            heights.append(0.0)
            for column in (each for each in fit.columns if (number, each) not in covered):
                cell = starting.get(column) or Cell(Element("td"), column)
                spanned = range(column, column + cell.across)
                covered |= {(number + y, x) for y in range(cell.down) for x in spanned}
                width = sum(widths[each] for each in spanned) - PADDING * fit.size
                inner = Room(max(width, 1), fit.size, room.depth + 2)
                cells.append(self._cell(cell, inner))
                heights[-1] = max(heights[-1], _height(cell.node, inner) + 0.3 * fit.size)
            rows.append(cells)
        room_down = self.paper.across
        asked = {e.column: c[6:] for e in body for c in classes_of(e.node) if c in _ALIGNED}
        aligned = [asked.get(e) or ("start" if e in worded else "center") for e in fit.columns]
        return call(
            "tabled",
            rows[0] if grid.has_head else None,
            rows[grid.has_head :],
            widths=[*map(points, fit.widths)],
            aligned=[*map(Code, aligned)],
            size=points(fit.size),
            folds=fit.folds,
            # Only a row that might be taller than a page is ever split.
            whole_rows=max(heights) * max((each.down for each in body), default=1)
            < 0.4 * room_down,
            bound=not grid.merged and max(heights) < 0.15 * room_down,
            guess=points(sum(heights) / fit.folds),
        )

    def _cell(self, cell: Cell, room: Room) -> Code:
        self._inline.note_place(cell.node)
        content = self.content(cell.node, replace(room, bold=cell.node.tag == "th"))
        content = call("strong", content) if cell.node.tag == "th" else content
        if cell.across * cell.down == 1:
            return content
        return call("table.cell", content, colspan=cell.across, rowspan=cell.down)


_ALIGNED = ("align-center", "align-right")
_SETTERS = {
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
}


def _stands_apart(node: Node) -> bool:
    return isinstance(node, Element) and node.tag in _SET_APART


def _is_box(node: Element) -> bool:
    names = classes_of(node)
    boxed = any(each in names for each in _BOXED) and "house" not in names
    return boxed or node.tag in ("blockquote", "details", "aside")


def _only_holds(node: Element) -> bool:
    if _is_box(node) or node.tag in _SETTERS or node.tag in ("li", "svg", "summary"):
        return False
    holds = any(each.tag in _SET_APART for each in node.iter() if each is not node)
    return holds or node.tag in ("div", "section", "figure", "center")


def _is_blank(item: Element | Line) -> bool:
    """Whether it is no more than anchors."""
    nodes = item.nodes if isinstance(item, Line) else [item]
    return all(
        not node.strip()
        if isinstance(node, str)
        else all(e.tag in (BARE, "span", "div") for e in node.iter()) and not text_of(node)
        for node in nodes
    )


def _height(node: Element, room: Room) -> float:
    return height_of(node, room.width / room.size) * room.size


def _extent(node: Element, room: Room) -> tuple[Code, Code]:
    """Its width, and a guess at its height."""
    return points(room.width), points(_height(node, room))


def _tag_of(item: Element | Line) -> str:
    return "p" if isinstance(item, Line) else item.tag


def _start_of_section(items: Sequence[Element | Line], at: int) -> int:
    """Where the heading over this item is, if only a few lines come between them."""
    letters = 0
    for above in reversed(range(at)):
        if _tag_of(item := items[above]) in HEADINGS:
            return above
        letters += len(text_of(item)) if isinstance(item, Element) else 0
        if letters > 2 * _LEAD_IN or not (_tag_of(item) == "p" or _is_blank(item)):
            break
    return at


def _leads(items: Sequence[Element | Line]) -> Iterable[bool]:
    """Whether each stays with the next."""
    leads, following = [], ""
    for item in reversed(items):
        tag = _tag_of(item)
        if _is_blank(item):
            leads.append(bool(following))
            continue
        lead = tag in (*HEADINGS, "dt")
        if isinstance(item, Element) and tag == "p" and following:
            words = text_of(item)
            introduces = following == "table" or words.endswith(":")
            all_bold = len(item) == 1 and item[0].tag == "strong" and text_of(item[0]) == words
            lead = len(words) < _LEAD_IN and (introduces or all_bold)
        leads.append(lead and bool(following))
        following = tag
    return reversed(leads)
