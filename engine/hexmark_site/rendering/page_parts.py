"""Draws what only the book can fill in on a page: its references, blocks, tools and tables."""

from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from markdown_it.token import Token
from markupsafe import Markup

from hexmark.base.errors import Fault, Refusal
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tables.two_dice import die_label
from hexmark_site.compiling.page import Page
from hexmark_site.markdown.labels import label_of
from hexmark_site.markdown.rules.own_blocks import PageBlock
from hexmark_site.markdown.trees import BARE, add_text, drawn, element
from hexmark_site.reading.names import block_anchor
from hexmark_site.rendering.anchors import marks
from hexmark_site.rendering.canvas import Canvas
from hexmark_site.rendering.entries import list_place
from hexmark_site.rendering.first_views import site_parts
from hexmark_site.rendering.tables import cells_of, table_figure


class PageParts:
    def __init__(self, page: Page, canvas: Canvas, *, is_embedded: bool) -> None:
        """One that is embedded must not take the anchors of the page that it is in."""
        self._page, self._source, self._is_embedded = page, page.source, is_embedded
        self._canvas, self._context, self._drawn = canvas, canvas.context, set[int]()
        # Each worked example's, by its lines. None where it failed, and that has been reported.
        self._figures: dict[int, dict[str, str] | None] = {}
        self._footers: dict[PageBlock, Element] = {}
        self._anchors = {
            block: self._own(block.id) or canvas.anchor(block.title or block.kind)
            for block in page.source.document.blocks
            if block.kind not in ("tool", "pages") and not block.source
        }
        readings = [[*each] for _, each in groupby(page.tables, lambda found: found.first_line)]
        self._readings = {
            line: each for each in readings for line in range(each[0].first_line, each[0].last_line)
        }

    def _own(self, anchor: str) -> str:
        return self._canvas.names.fresh(anchor) if self._is_embedded and anchor else anchor

    def warn(self, line: int, cause: str) -> None:
        self._canvas.warnings.append(Fault(self._source.file, line, cause))

    def fault(self, line: int, cause: str) -> None:
        self._canvas.faults.append(Fault(self._source.file, line, cause))

    def filled(self, text: str, line: int) -> str:
        if "{{" not in text or (figures := self._figures.get(line, {})) is None:
            return text
        text, faults, warnings = self._context.filled(text, tuple(figures.items()))
        for cause in faults:
            self.fault(line, cause)
        for cause in warnings:
            self.warn(line, cause)
        return text

    def open_block(self, block: PageBlock) -> Element:
        if block.source:
            # The words that introduce it are the page's own, and its tool follows them.
            opened = marks(self._canvas.names.claim(f"{block.source.id}-{block.kind}"))
            if block.kind != "move":
                return opened
            # A move is a rule, so it has a heading, and Search finds it.
            section = Element("section", {"class": "block move"})
            section.extend(
                [
                    opened,
                    element("h3", block.source.title, {"id": self._canvas.anchor(block.title)}),
                ]
            )
            return section
        if block not in self._anchors:
            return Element(BARE)
        if block.kind == "example" and block.trial:
            try:
                tool, fragment = self._run_example(block)
                footer = site_parts().try_it(tool, fragment, self._canvas.source.root)
                self._footers[block] = drawn(footer if tool else "")
            except Refusal as refusal:
                self.fault(block.first_line, refusal.reason)
        section = Element("section", {"class": f"block {block.kind}"})
        heading = SubElement(section, "h3", id=(anchor := self._anchors[block]))
        label = label_of(block.kind) + " " * bool(block.id)
        heading.append(element("a", label, {"class": "block-kind", "href": f"#{anchor}"}))
        heading[0].extend([element("b", block.id)] if block.id else [])
        add_text(heading, " ")
        SubElement(heading, BARE).text = self.filled(block.title, block.first_line)
        return section

    def close_block(self, block: PageBlock, opened: Element) -> None:
        try:
            if block in self._footers:
                opened.append(self._footers[block])
            elif block.kind == "tool":
                opened[:] = [self._tool(block.title, block)]
            elif block.kind == "pages":
                opened[:] = [drawn(self._listing(block))]
            elif block.source and self._context.book.blocks.get(block.source.id) == block.source:
                opened.append(self._tool(BLOCK_TOOL + block.source.id, block))
        except Refusal as refusal:
            self.fault(block.first_line, refusal.reason)

    def _listing(self, block: PageBlock) -> str:
        if not (html := self._context.listing(block.title, self._source.place)):
            self.warn(block.first_line, f"Every page in “{block.title}” is hidden or withheld.")
        return html

    def _tool(self, written: str, block: PageBlock) -> Element:
        context = self._context
        if (name := context.tool_named(written)) in self._canvas.tools:
            if self._is_embedded:
                return Element(BARE)
            raise Refusal(f"The {name} tool is on this page already.")
        self._canvas.tools.add(name)
        listed = context.book.blocks.get(name.removeprefix(BLOCK_TOOL))
        if listed and listed.kind == "collection" and name != listed.id:
            return list_place(listed.id)
        if name in context.stopped:
            return drawn(site_parts().stopped_tool(name), name)
        view = Markup(self._canvas.views.html(name, self._canvas.source.root))
        tried, fragment = self._run_example(block) if block.trial else (name, "")
        if tried != name:
            raise Refusal(f"The try line of this block must start with {name}#.")
        title, page = context.tool_title(name), self._canvas.source
        is_its_own = page.url == f"tools/{name}/"
        frame = self._canvas.views.text_frame(name, page.root) if is_its_own else ""
        return drawn(site_parts().tool(name, view, fragment, title, frame), name)

    def _run_example(self, block: PageBlock) -> tuple[str, str]:
        inside = range(block.first_line, block.last_line)
        tool, _, fragment = self.filled(block.trial, block.first_line + 1).partition("#")
        self._figures |= dict.fromkeys(inside)
        if (tool := self._context.tool_named(tool)) in self._context.stopped:
            return "", ""
        try:
            self._figures |= dict.fromkeys(inside, self._canvas.views.figures(tool, fragment))
        except Refusal as refusal:
            raise Refusal(f"The engine refuses this example. {refusal.reason}") from None
        return tool, fragment

    def table(self, token: Token) -> Element | None:
        """With a column of ranges for each region, one printed table is several that roll."""
        written = token.meta["rows"]
        found, *regions = self._readings[written[0][0]]
        # Pieces of one table are drawn as one, with the first.
        first = found.first_line not in self._drawn
        if not first and found.table:
            return None
        self._drawn.add(found.first_line)
        anchor = (
            self._own(self._page.table_anchors.get(found.first_line) or found.id) if first else ""
        )
        # A table that has come to roll keeps the plain anchor that it had.
        others = (
            [self._canvas.anchor("table")]
            if not anchor or (found.as_printed and not found.id)
            else []
        )
        anchor = anchor or others.pop()
        others += self._canvas.names.claim(block_anchor(found.block)) if found.block else []
        title = self._canvas.table_titles[anchor] = (found.table or found).title
        rolls = [each.table for each in (found, *regions) if each.table and each.table.die]
        figure = table_figure(
            cells_of(written, found, token.meta.get("over", ())), rolls, anchor, title, self.filled
        )
        if rolls:
            dice = [(each, die_label(each.die)) for each in rolls]
            figure.insert(0, drawn(site_parts().roll_buttons(dice)))
        holder = marks(others)
        holder.append(figure)
        return holder
