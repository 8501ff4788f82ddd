"""Renders one page: its prose, blocks, tables and tools."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown_it.token import Token
from markupsafe import Markup

from hexmark.base.errors import Fault, Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import catalogue_of
from hexmark.host.drawing.rendering import Renderer
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tables.model import slug
from hexmark.tables.two_dice import die_label
from hexmark_site.compiling.block_pages import tool_named
from hexmark_site.compiling.mentions import Mentions
from hexmark_site.compiling.navigation import TopFolder, folder_of
from hexmark_site.compiling.page import Page
from hexmark_site.compiling.references import fill_references
from hexmark_site.markdown.document import Document
from hexmark_site.markdown.elements import tree_of
from hexmark_site.markdown.labels import label_of
from hexmark_site.markdown.rules.own_blocks import PageBlock
from hexmark_site.markdown.trees import BARE, add_text, drawn, element, text_of
from hexmark_site.markdown.wikilinks import read_wikilink
from hexmark_site.reading.names import Names, block_anchor, loosely
from hexmark_site.reading.private_text import PrivateText
from hexmark_site.reading.titles import heading_words
from hexmark_site.rendering.anchors import add_anchors, marks
from hexmark_site.rendering.crosslinks import Crosslinks
from hexmark_site.rendering.embeds import DEEPEST_EMBED, MOST_EMBEDS, embedded_part, fill, make_room
from hexmark_site.rendering.entries import list_place
from hexmark_site.rendering.first_views import FirstViews
from hexmark_site.rendering.live_dice import add_live_dice
from hexmark_site.rendering.musters import render_musters
from hexmark_site.rendering.rendered_page import RenderedPage
from hexmark_site.rendering.tables import cells_of, table_figure
from hexmark_site.rendering.wikilinks import WikilinkRenderer

_WRITTEN_ID = re.compile(r"\{:? ?#([\w-]++)")


@dataclass(frozen=True)
class BookContext:
    """What rendering any page needs."""

    mentions: Mentions
    renderer: Renderer
    links: Crosslinks
    folders: list[TopFolder]
    private: PrivateText
    faults: list[Fault]
    warnings: list[Fault]
    break_lines: bool
    # Mounted tools that are left out, because the tables that they need have faults.
    stopped: tuple[str, ...]
    # By their paths.
    pages: Mapping[str, Page]

    @property
    def book(self) -> Rulebook:
        return self.mentions.book

    @cached_property
    def views(self) -> FirstViews:
        return FirstViews(self.book, self.renderer)

    @cached_property
    def parts(self) -> Any:
        return self.renderer.environment.get_template("site/blocks.html").module


class PageRenderer:
    """The page's links have no addresses until `Crosslinks.finish` gives them."""

    def __init__(
        self, page: Page, context: BookContext, host: "PageRenderer | None" = None
    ) -> None:
        """With a `host`, it is embedded in that one's page, whose anchors it must not take."""
        self._page, self._source, self._context, self._host = page, page.source, context, host
        blocks = page.source.document.blocks
        taken = (*page.table_anchors.values(), *(b.id for b in blocks), "main", "search")
        self._names: Names = host._names if host else Names(taken)
        self._rendered: RenderedPage = (
            host._rendered if host else RenderedPage(page.source, Element(BARE))
        )
        self._tools: set[str] = host._tools if host else set()
        self._embeds: Iterator[int] = host._embeds if host else count(1)
        self._root, self._drawn = self._rendered.source.root, set[int]()
        # Each worked example's, by its lines. None where it failed, and that has been reported.
        self._figures: dict[int, dict[str, str] | None] = {}
        self._footers: dict[PageBlock, Element] = {}
        self._anchors = {
            block: self._own(block.id) or self._anchor(block.title or block.kind)
            for block in blocks
            if block.kind not in ("tool", "pages") and not block.source
        }
        readings = [[*each] for _, each in groupby(page.tables, lambda found: found.first_line)]
        self._readings = {
            line: each for each in readings for line in range(each[0].first_line, each[0].last_line)
        }

    def run(self) -> RenderedPage:
        source, page, heading = self._source, self._rendered, heading_words(self._source.heading)
        tree = self._tree(source.document, [(str(source.path), "")], source.heading)
        paragraphs = (each for each in tree.iter("p") if not each.get("class"))
        opening = next(filter(None, map(text_of, paragraphs)), "")[:200]
        page.tree, page.summary = tree, self.filled(source.summary, 1) or opening
        page.subtitle = "" if slug(heading) == slug(source.title) else heading
        return page

    def _tree(
        self, document: Document, trail: list[tuple[str, str]], heading: str = "", prefix: str = ""
    ) -> Element:
        """`trail` has the page and the place of each embed that leads here."""
        source, context = self._source, self._context
        try:
            breaks = context.break_lines and not source.made
            tree = tree_of(document, self, break_lines=breaks, prefix=prefix)
        except RecursionError:
            self._fault(1, "The brackets or tags of this page are nested too deeply.")
            tree = Element(BARE)
        context.links.follow(tree, source)
        render_musters(tree, source, context.mentions, context.faults, context.warnings)
        wikilinks = WikilinkRenderer(tree, source, context.links, context.mentions)
        wikilinks.render_links()
        # The heading that the title replaced keeps its anchors, and any words of its own.
        anchors = add_anchors(tree, heading_words(heading), self._names)
        tree.insert(0, marks((*anchors, *self._names.claim(*_WRITTEN_ID.findall(heading)))))
        tree[0].tail, tree.text = tree.text, None
        for contents in () if self._host else tree.findall(".//div[@class='toc']"):
            context.links.follow(contents, source)
        wikilinks.render_dice_spans()
        add_live_dice(tree, context.book.anchors, symbols=context.book.has_symbol_dice)
        parents = {c: p for p in tree.iter() for c in p} if wikilinks.embeds else {}
        for node, written, file in wikilinks.embeds:
            page, place = context.pages[file], read_wikilink(written).place
            # A place that is not there gets a dead link's warning.
            if (part := embedded_part(page.source, place)) and make_room(node, parents):
                self._embed(node, written, page, part, [*trail, (file, loosely(place))])
        return tree

    def _embed(
        self, node: Element, written: str, page: Page, part: Document, trail: list[tuple[str, str]]
    ) -> None:
        line, number, links = (
            self._source.document.line_of(written),
            next(self._embeds),
            self._context.links,
        )
        if trail[-1] in trail[:-1]:
            self._fault(line, f"{written} would be shown inside itself. Make it a plain link.")
        elif number > MOST_EMBEDS or trail[DEEPEST_EMBED + 1 :]:
            cause = f"A page may embed at most {MOST_EMBEDS:,} notes, {DEEPEST_EMBED} deep."
            self._context.faults.append(Fault(self._rendered.source.file, 1, cause))
        else:
            start, inner = len(links.links), PageRenderer(page, self._context, self)
            fill(node, inner._tree(part, trail, prefix=f"{number}:"))
            links.rehome(start, self._rendered.source)

    def _own(self, anchor: str) -> str:
        return self._names.fresh(anchor) if self._host and anchor else anchor

    def warn(self, line: int, cause: str) -> None:
        self._context.warnings.append(Fault(self._source.file, line, cause))

    def _fault(self, line: int, cause: str) -> None:
        self._context.faults.append(Fault(self._source.file, line, cause))

    def filled(self, text: str, line: int) -> str:
        if "{{" not in text or (figures := self._figures.get(line, {})) is None:
            return text
        book, private = self._context.book, self._context.private

        def report(name: str, cause: str) -> None:
            if private.has_name(name.partition(":")[0]):
                self._fault(line, f"{cause} What is in a draft or a comment cannot be quoted.")
            # In a book with no numbers to quote, it was written for some other program.
            elif figures or book.number_tables or book.find(name.partition(":")[0]):
                self._fault(line, cause)
            else:
                self.warn(line, cause)

        return fill_references(text, book, figures, report)

    def _anchor(self, text: str) -> str:
        return self._names.fresh(slug(text) or "section")

    def open_block(self, block: PageBlock) -> Element:
        if block.source:
            # The words that introduce it are the page's own, and its tool follows them.
            opened = marks(self._names.claim(f"{block.source.id}-{block.kind}"))
            if block.kind != "move":
                return opened
            # A move is a rule, so it has a heading, and Search finds it.
            section = Element("section", {"class": "block move"})
            section.extend(
                [opened, element("h3", block.source.title, {"id": self._anchor(block.title)})]
            )
            return section
        if block not in self._anchors:
            return Element(BARE)
        if block.kind == "example" and block.trial:
            try:
                tool, fragment = self._run_example(block)
                footer = self._context.parts.try_it(tool, fragment, self._root)
                self._footers[block] = drawn(footer if tool else "")
            except Refusal as refusal:
                self._fault(block.first_line, refusal.reason)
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
            elif block.source and self._context.book.blocks.get(block.source.id) is block.source:
                opened.append(self._tool(BLOCK_TOOL + block.source.id, block))
        except Refusal as refusal:
            self._fault(block.first_line, refusal.reason)

    def _listing(self, block: PageBlock) -> str:
        for folder in self._context.folders:
            if folder.folder == block.title:
                return str(self._context.parts.pages(folder, self._source))
        mentions = self._context.mentions
        every = (*mentions.targets.pages.values(), *mentions.withheld.pages.values())
        if not any(each.url and folder_of(each) == block.title for each in every):
            raise Refusal(f"There is no folder of pages called “{block.title}”.")
        self.warn(block.first_line, f"Every page in “{block.title}” is hidden or withheld.")
        return ""

    def _tool(self, written: str, block: PageBlock) -> Element:
        context = self._context
        if (name := tool_named(written, context.book)) in self._tools:
            if self._host:
                return Element(BARE)
            raise Refusal(f"The {name} tool is on this page already.")
        self._tools.add(name)
        listed = context.book.blocks.get(name.removeprefix(BLOCK_TOOL))
        if listed and listed.kind == "collection" and name != listed.id:
            return list_place(listed.id)
        if name in context.stopped:
            return drawn(context.parts.stopped_tool(name), name)
        view = Markup(context.views.html(name, self._root))
        tried, fragment = self._run_example(block) if block.trial else (name, "")
        if tried != name:
            raise Refusal(f"The try line of this block must start with {name}#.")
        title = catalogue_of(context.book).title(name)
        return drawn(context.parts.tool(name, view, fragment, title), name)

    def _run_example(self, block: PageBlock) -> tuple[str, str]:
        inside = range(block.first_line, block.last_line)
        tool, _, fragment = self.filled(block.trial, block.first_line + 1).partition("#")
        self._figures |= dict.fromkeys(inside)
        if (tool := tool_named(tool, self._context.book)) in self._context.stopped:
            return "", ""
        try:
            self._figures |= dict.fromkeys(inside, self._context.views.figures(tool, fragment))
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
            [self._anchor("table")] if not anchor or (found.as_printed and not found.id) else []
        )
        anchor = anchor or others.pop()
        others += self._names.claim(block_anchor(found.block)) if found.block else []
        title = self._rendered.table_titles[anchor] = (found.table or found).title
        rolls = [each.table for each in (found, *regions) if each.table and each.table.die]
        figure = table_figure(
            cells_of(written, found, token.meta.get("over", ())), rolls, anchor, title, self.filled
        )
        if rolls:
            dice = [(each, die_label(each.die)) for each in rolls]
            figure.insert(0, drawn(self._context.parts.roll_buttons(dice)))
        holder = marks(others)
        holder.append(figure)
        return holder
