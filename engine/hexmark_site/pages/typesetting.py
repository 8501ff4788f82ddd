"""Sets one page: its prose, blocks, tables and tools, as HTML."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from markupsafe import Markup

from hexmark.core.block_source import BLOCK_KINDS
from hexmark.core.errors import Fault, Refusal
from hexmark.core.needs import unmet
from hexmark.core.rulebook import Rulebook
from hexmark.core.tables.model import slug
from hexmark.core.tables.pages import Found
from hexmark.core.tables.two_dice import die_label
from hexmark.tools.catalogue import BLOCK_TOOL, catalogue_of
from hexmark.views.rendering import Renderer
from hexmark_site.page_procedures import tool_named
from hexmark_site.pages.anchors import Names, block_anchor, marks, with_github_anchors
from hexmark_site.pages.blocks import Block
from hexmark_site.pages.crosslinks import Crosslinks
from hexmark_site.pages.dialects.containers import Containers, set_fences
from hexmark_site.pages.dialects.converter import page_converter
from hexmark_site.pages.first_views import FirstViews
from hexmark_site.pages.inline import InlineSetter
from hexmark_site.pages.mentions import Mentions
from hexmark_site.pages.navigation import Section, folder_of
from hexmark_site.pages.page import Page
from hexmark_site.pages.references import fill_references
from hexmark_site.pages.search import plain_text
from hexmark_site.pages.slots import Slots
from hexmark_site.pages.sources import outside_code
from hexmark_site.pages.titles import heading_words

_WRITTEN_ID = re.compile(r"\{:? ?#([\w-]++)")
_TOOL = re.compile(r"<!--tool:([^\s<>]+?)-->")


@dataclass(frozen=True)
class Press:
    """What setting any page needs."""

    book: Rulebook
    renderer: Renderer
    # None while the rulebook has faults that would make every tool fail.
    views: FirstViews | None
    links: Crosslinks
    sections: list[Section]
    faults: list[Fault]
    mentions: Mentions | None = None
    break_lines: bool = False
    # Mounted tools that are left out, because the tables that they need have faults.
    stopped: tuple[str, ...] = ()
    # The tables of drafts and comments.
    withheld: Rulebook | None = None
    # The tools that are off, because only drafts and comments mount them.
    withheld_tools: tuple[str, ...] = ()

    def figures_while_off(self, tool: str, fragment: str) -> dict[str, str] | None:
        """An example's figures, if its tool would run were nothing withheld."""
        if tool in (self._whole_book.tools or ()):
            with suppress(Refusal):
                return self._whole_views.figures(tool, fragment)
        return None

    @cached_property
    def _whole_book(self) -> Rulebook:
        tables = {**(self.withheld.tables if self.withheld else {}), **self.book.tables}
        book = replace(self.book, tables=tables, tools=(*self.stopped, *self.withheld_tools))
        needs = {name: catalogue_of(book).tool(name).slice.needs for name in book.tools or ()}
        return replace(book, tools=tuple(n for n in needs if not any(unmet(needs[n], book))))

    @cached_property
    def _whole_views(self) -> FirstViews:
        return FirstViews(self._whole_book, self.renderer)


@dataclass
class SetPage:
    page: Page
    # The text, with a comment where each tool goes.
    html: str = ""
    tools: dict[str, str] = field(default_factory=dict)
    rows: dict[str, list[str]] = field(default_factory=dict)
    summary: str = ""
    table_titles: dict[str, str] = field(default_factory=dict)
    subtitle: str = ""

    def columns(self) -> tuple[Markup, Markup, Markup]:
        """The text before the first tool, that tool, and the rest, so that it can stand beside."""
        # A generator stays where it was written, except on a tool's own page.
        is_tool_page = self.page.source.url.startswith("tools/")
        marks = _TOOL.finditer(self.html)
        first = next((m for m in marks if is_tool_page or not m[1].startswith(BLOCK_TOOL)), None)
        start, stop = first.span() if first else (len(self.html),) * 2
        before, tool, after = (
            Markup(_TOOL.sub(lambda match: self.tools.get(match[1], ""), html).strip())
            for html in (self.html[:start], self.html[start:stop], self.html[stop:])
        )
        return before, tool, after


class Typesetter:
    """The page's links are left as marks, which `Crosslinks.finish` fills in."""

    def __init__(self, page: Page, press: Press) -> None:
        self._page, self._source, self._press = page, page.source, press
        self._set = SetPage(page)
        self._slots = Slots(page.source.lines)
        self._figures: dict[int, dict[str, str] | None] = {}
        self._parts: Any = press.renderer.environment.get_template("site/blocks.html").module
        rule_ids = (block.id for block in page.blocks)
        self._names = Names((*page.table_anchors.values(), *rule_ids, "main", "search"))
        mentions = press.mentions or Mentions(press.book, press.links.targets, {})
        self._inline = InlineSetter(page.source, press.links, mentions, self._parts, self._warn)

    def run(self) -> SetPage:
        for block in self._page.blocks:
            try:
                self._set_block(block)
            except Refusal as refusal:
                self._reporter(block.first_line)(refusal.reason)
        for _, readings in groupby(self._page.tables, lambda found: found.first_line):
            self._set_table(*readings)
        html = self._inline.finished(self._converted())
        heading = heading_words(self._source.heading)
        html, title_anchors = with_github_anchors(html, heading, self._names)
        self._set.summary = self._filled(self._source.summary, 1) or _opening(html)
        # The heading that the title replaced keeps its anchors, and any words of its own.
        title_anchors += self._names.claim(*_WRITTEN_ID.findall(self._source.heading))
        self._set.subtitle = "" if slug(heading) == slug(self._source.title) else heading
        self._set.html = marks(title_anchors) + self._slots.filled(html)
        return self._set

    def _converted(self) -> str:
        lines = self._slots.lines
        for number, line in list(outside_code(lines)):
            lines[number - 1] = self._filled(line, number)
        set_fences(self._slots, self._warn)
        Containers(self._slots, self._inline.line, self._warn).run()
        text, breaks = "\n".join(lines), self._press.break_lines and not self._source.made
        converter = page_converter(self._inline.wikilink, text, self._anchor, break_lines=breaks)
        try:
            return converter.convert(text)
        except RecursionError:
            self._reporter(1)("The quotes, brackets or tags of this page are nested too deeply.")
            return ""

    def _reporter(self, line: int) -> Callable[[str], None]:
        return lambda cause: self._press.faults.append(Fault(self._source.file, line, cause))

    def _warn(self, line: int, cause: str) -> None:
        self._press.links.warnings.append(Fault(self._source.file, line, cause))

    def _filled(self, text: str, line: int) -> str:
        figures = self._figures.get(line, {})
        if figures is None:  # Its example failed, and that has been reported.
            return text
        press, warn = self._press, partial(self._warn, line)
        return fill_references(
            text, press.book, figures, self._reporter(line), press.withheld, warn
        )

    def _anchor(self, text: str) -> str:
        return self._names.fresh(slug(text) or "section")

    def _set_block(self, block: Block) -> None:
        if block.kind == "tool":
            self._slots.put(block.first_line, block.last_line, "")
            self._set_tool(block)
        elif block.kind in BLOCK_KINDS:
            self._set_procedure(block)
        elif block.kind == "pages":
            self._slots.put(block.first_line, block.last_line, self._listing(block))
        else:
            try_it = self._run_example(block) if block.kind == "example" else ("", "")
            title = self._filled(block.title, block.first_line)
            opening = self._parts.open_block(
                block, title, block.id or self._anchor(title or block.kind)
            )
            self._slots.put(block.first_line, block.first_line + len(block.options), opening)
            self._slots.put(
                block.last_line,
                block.last_line,
                self._parts.close_block(*try_it, self._source.root),
            )

    def _listing(self, block: Block) -> str:
        for section in self._press.sections:
            if section.folder == block.title:
                return str(self._parts.pages(section, self._source))
        links = self._press.links
        every = (*links.targets.pages.values(), *links.drafts.pages.values())
        if not any(each.url and folder_of(each) == block.title for each in every):
            raise Refusal(f"There is no folder of pages called “{block.title}”.")
        self._warn(block.first_line, f"Every page in “{block.title}” is hidden or a draft.")
        return ""

    def _set_procedure(self, block: Block) -> None:
        """The words that introduce it are set as the page's own, and its tool follows them."""
        own = next(
            (each for each in self._source.procedures if each.line == block.first_line), None
        )
        anchors = self._names.claim(f"{own.id}-{own.kind}") if own else []
        self._slots.put(block.first_line, block.first_line, marks(anchors))
        self._slots.put(block.last_line, block.last_line, "")
        if own and self._press.book.blocks.get(own.id) is own:
            self._set_tool(
                Block("tool", "", BLOCK_TOOL + own.id, {}, block.last_line, block.last_line)
            )

    def _set_tool(self, block: Block) -> None:
        name, views = tool_named(block.title, self._press.book), self._press.views
        if name in self._set.tools:
            raise Refusal(f"The {name} tool is on this page already.")
        self._slots.put(block.first_line, block.last_line, f"<!--tool:{name}-->")
        if name in self._press.stopped or not views:
            self._set.tools[name] = self._parts.stopped_tool(name)
            return
        view = Markup(views.html(name, self._source.root))
        self._set.tools[name] = self._parts.tool(
            name, view, title=(title := catalogue_of(self._press.book).title(name))
        )
        tried, fragment = self._run_example(block)
        if tried and tried != name:
            raise Refusal(f"The try line of this block must start with {name}#.")
        if tried:
            self._set.tools[name] = self._parts.tool(name, view, fragment, title)

    def _run_example(self, block: Block) -> tuple[str, str]:
        if "try" not in block.options:
            return "", ""
        inside = range(block.first_line, block.last_line)
        tool, _, fragment = self._filled(block.options["try"], block.first_line + 1).partition("#")
        self._figures |= dict.fromkeys(inside)
        tool = tool_named(tool, self._press.book)
        if tool in self._press.withheld_tools:
            cause = f"This example cannot be tried: only a draft or a comment has the {tool} tool."
            self._warn(block.first_line, cause)
        if tool in (*self._press.stopped, *self._press.withheld_tools):
            self._figures |= dict.fromkeys(inside, self._press.figures_while_off(tool, fragment))
            return "", ""
        if self._press.views:
            try:
                self._figures |= dict.fromkeys(inside, self._press.views.figures(tool, fragment))
            except Refusal as refusal:
                raise Refusal(f"The engine refuses this example. {refusal.reason}") from None
        return tool, fragment

    def _set_table(self, found: Found, *regions: Found) -> None:
        """With a column of ranges for each region, one printed table is several that roll."""
        table = found.table
        top = table.line if table else found.first_line
        lines = [row.line for row in table.rows] if table else [top] * len(found.rows)
        header = [
            self._cell(cell.removeprefix("dice:").strip(), top, live=False) for cell in found.header
        ]
        rows = [
            [self._cell(cell, line) for cell in cells]
            for line, cells in zip(lines, found.rows, strict=True)
        ]
        anchor = self._page.table_anchors.get(found.first_line) or found.id
        # A table that has come to roll keeps the plain anchor that it had.
        others = (
            [self._anchor("table")] if not anchor or (found.as_printed and not found.id) else []
        )
        anchor = anchor or others.pop()
        if found.block:
            others += self._names.claim(block_anchor(found.block))
            self._take_block_id(found)
        title = table.title if table else found.title
        self._set.table_titles[anchor] = title
        self._set.rows[anchor] = [" · ".join(filter(None, map(plain_text, row))) for row in rows]
        tables = (each.table for each in (found, *regions))
        rolls = [(each, die_label(each.die)) for each in tables if each and each.die]
        html = self._parts.table(rolls, anchor, header, rows, title, found.keys)
        self._slots.put(found.first_line, found.last_line, marks(others) + str(html))

    def _take_block_id(self, found: Found) -> None:
        lines = self._slots.lines
        for at in range(found.last_line, min(found.last_line + 2, len(lines))):
            if lines[at].strip(" \t>") == f"^{found.block}":
                lines[at] = lines[at].partition("^")[0]

    def _cell(self, text: str, line: int, *, live: bool = True) -> Markup:
        return Markup(self._inline.line(self._filled(text, line), live=live))


def _opening(html: str) -> str:
    paragraphs = (part.rpartition("<p>") for part in Slots.emptied(html).split("</p>"))
    texts = (plain_text(text) for _, opener, text in paragraphs if opener)
    return next(filter(None, texts), "")[:200]
