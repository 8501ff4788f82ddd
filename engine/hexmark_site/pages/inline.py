"""Sets what stands within a line: cells, titles, wikilinks and `dice:` spans."""

import re
from collections.abc import Callable
from functools import cached_property
from html import unescape
from pathlib import PurePosixPath
from typing import Any

from markdown import Markdown
from markupsafe import escape

from hexmark.core.errors import Refusal
from hexmark.core.notation import parse
from hexmark.core.tables.cell_text import looks_like_form, name_and_column
from hexmark.core.tables.model import slug
from hexmark_site.pages.crosslinks import Crosslinks
from hexmark_site.pages.dialects.converter import inline_converter
from hexmark_site.pages.dialects.raw_html import showable
from hexmark_site.pages.dialects.wikilinks import Wikilink, read_dice_span, read_wikilink
from hexmark_site.pages.live_dice import with_live_dice
from hexmark_site.pages.mentions import Mentions, TableRoll
from hexmark_site.pages.sources import Source, is_page

_HAS_MARKUP = re.compile(r"[*_`\[<&\\~=@]|:\S|www\.")
_DICE_CODE = re.compile(r"(?<!<pre>)<code>(dice[^<]*+)</code>")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")
_FOOTNOTE = re.compile(r"\[\^([^\[\]\s]++)\]")
_DEFINITION = re.compile(r" {0,3}\[(\^?)([^\[\]]++)\]:\s*+\S")


class InlineSetter:
    def __init__(
        self,
        source: Source,
        links: Crosslinks,
        mentions: Mentions,
        parts: Any,
        warn: Callable[[int, str], None],
    ) -> None:
        self._source, self._links, self._mentions = source, links, mentions
        self._parts, self._warn = parts, warn

    def line(self, text: str, *, live: bool = True) -> str:
        """A cell or a title, in which no block can start."""
        if _HAS_MARKUP.search(text):
            converter = self._converter.reset()
            converter.references.update(self._references)
            # The leading letter stops a cell such as "1. Go" or "- 2" being read as a list.
            html = converter.convert(f"x {text}").removeprefix("<p>x ").removesuffix("</p>")
            return self.finished(_FOOTNOTE.sub(self._citation, html), live=live, in_cell=True)
        html = str(escape(re.sub(r"(?<=\w)'", "’", text)))
        return self._with_dice(html) if live else html

    def finished(self, html: str, *, live: bool = True, in_cell: bool = False) -> str:
        html = showable(html, self._warn_at)
        html = _DICE_CODE.sub(lambda code: self._dice_span(code, live, in_cell), html)
        html = self._links.rewrite(html, self._source, self._forgiven_in_cells if in_cell else ())
        return self._with_dice(html) if live else html

    def _with_dice(self, html: str) -> str:
        tools = self._mentions.book.tools
        return with_live_dice(html, symbols=tools is None or "travel" in tools)

    def wikilink(self, written: str, *, in_cell: bool = False) -> str:
        link = read_wikilink(written)
        meaning = self._mentions.meaning(written, self._source, in_cell=in_cell)
        if isinstance(meaning, TableRoll):
            return self._roll(meaning, link.label, in_cell)
        book, call = self._mentions.book, written[2:-2]
        if (block := book.blocks.get(slug(link.name.partition(":")[0]))) and (
            in_cell or meaning is None or call == block.id
        ):
            if block.kind == "generator" and not in_cell:
                return str(self._parts.generate(block, link.label))
            address = self._links.address(self._source, written, f"tools/run/{block.id}/", "")
            return str(
                self._parts.call(address, link.label or block.title, name_and_column(call)[1])
            )
        if meaning is None and in_cell and looks_like_form(call):
            return f"<i>{escape(call.replace(' x ', ' × '))}</i>"
        if meaning is None:
            kinds = "file" if link.embedded else "page or table"
            mend = "" if link.embedded else self._mentions.likely_meant(link.name)
            self._warn_at(written, f"{written} names no {kinds}, so it is shown as text.{mend}")
            return str(escape(link.name if link.embedded else link.words))
        self._links.used.add(meaning)
        url, path = self._links.addresses[meaning], PurePosixPath(meaning)
        address = self._links.address(self._source, written, url, link.place)
        if link.embedded and path.suffix.lower() in _PICTURES:
            return self._picture(link, address, path.stem)
        if link.embedded:
            what = "note" if is_page(path) else "file"
            self._warn_at(written, f"{written} is shown as a link: a {what} cannot be embedded.")
        return f'<a href="{address}">{escape(link.words)}</a>'

    def _picture(self, link: Wikilink, address: str, name: str) -> str:
        options = link.label.split("|")
        size = re.fullmatch(r"(\d{1,4})(?:x\d{1,4})?", options[-1].strip())
        words = " ".join(options[:-1] if size else options) or name
        width = f' width="{size[1]}"' if size else ""
        return f'<img src="{address}" alt="{escape(words)}"{width}>'

    def _roll(self, roll: TableRoll, label: str, in_cell: bool) -> str:
        """In a cell it is rolled with its row, so there it leads to the table."""
        table = roll.table
        if table.die and not in_cell:
            return str(self._parts.roll_on(table, label, roll.column))
        url, _, anchor = self._mentions.book.anchors[table.id].partition("#")
        address = self._links.address(self._source, table.id, url, anchor)
        return str(self._parts.call(address, label or table.title, roll.column))

    def _dice_span(self, code: re.Match[str], live: bool, in_cell: bool) -> str:
        written = unescape(code[1])
        if not (span := read_dice_span(written)):
            return code[0]
        if span.table:
            if roll := self._mentions.table_in(span.table, self._source, span.column):
                times = f"{escape(span.dice)} × " if span.dice not in ("", "1") else ""
                return times + self._roll(roll, "", in_cell)
            self._warn_at(written, f"“{written}” names no table that rolls.")
            return str(escape(span.table.words))
        try:
            parse(span.dice)
        except Refusal as refusal:
            self._warn_at(written, f"“{written[:60]}” cannot be rolled. {refusal.reason}")
            return code[0]
        return str(self._parts.roll(span.dice) if live else escape(span.dice))

    def _citation(self, mark: re.Match[str]) -> str:
        if mark[1] not in self._footnotes:
            return mark[0]
        first = mark[1] not in self._cited
        self._cited.add(mark[1])
        return str(self._parts.citation(mark[1], self._footnotes[mark[1]], first))

    @cached_property
    def _cited(self) -> set[str]:
        """The footnotes that have a citation to lead back to. Prose gives its own one."""
        prose = (line for line in self._source.lines if "|" not in line)
        return {name for line in prose for name in _FOOTNOTE.findall(line, 1)}

    def _warn_at(self, text: str, cause: str) -> None:
        self._warn(self._source.line_of(text), cause)

    @cached_property
    def _converter(self) -> Markdown:
        text = "\n".join(self._source.lines)
        return inline_converter(lambda written: self.wikilink(written, in_cell=True), text)

    @cached_property
    def _definitions(self) -> list[re.Match[str]]:
        return [*filter(None, map(_DEFINITION.match, self._source.lines))]

    @cached_property
    def _forgiven_in_cells(self) -> set[int]:
        """Release 1.0.0 did not follow a cell's `[words][name]` to the line that defines it."""
        numbered = enumerate(self._source.lines, 1)
        return {number for number, line in numbered if _DEFINITION.match(line)}

    @cached_property
    def _references(self) -> dict[str, Any]:
        """The page's `[name]: address` lines."""
        converter = Markdown()
        converter.convert("\n\n".join(each.string for each in self._definitions if not each[1]))
        return converter.references

    @cached_property
    def _footnotes(self) -> dict[str, int]:
        names = dict.fromkeys(each[2] for each in self._definitions if each[1])
        return {name: number for number, name in enumerate(names, 1)}
