"""Makes the cells of the rulebook's tables fit to roll, and sets aside the tables that are not."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from hexmark.base.errors import Fault
from hexmark.book.rulebook import Rulebook
from hexmark.tables.calls import call_faults
from hexmark.tables.cell_text import ANY_CALL
from hexmark.tables.model import CALL, Table, slug
from hexmark.tables.pages import Found
from hexmark_site.compiling.mentions import Mentions, RollMention
from hexmark_site.compiling.page import Page
from hexmark_site.markdown.code_spans import sub_in_prose
from hexmark_site.markdown.encounters import encounter_in
from hexmark_site.markdown.wikilinks import WIKILINK, read_dice_span, read_wikilink

_MENTION = re.compile(rf"`([^`]*+)`|{WIKILINK.pattern}")
# Footnote marks, tags, and the marks round a reference link's words or a highlight's.
_PAGE_MARKUP = re.compile(
    r"\[\^[^\[\]\s]++\]|\{:[^{}]*+\}|</?(?:a|abbr|del|font|img|ins|kbd|mark|span)\b[^<>]*+>"
    r"|(?<!\[)\[([^\[\]]++)\]\[[^\[\]]*+\]|==(?!\s)([^=]++)=="
)


def with_plain_cells(pages: Sequence[Page], mentions: Mentions) -> Rulebook:
    """A link to a page becomes its words, and any way of naming a table becomes a call."""
    tables = dict(mentions.book.tables)
    for page in pages:
        for found in page.tables:
            if found.table and found.table.die:
                tables[found.table.id] = _plain_table(found.table, page, mentions)
    return replace(mentions.book, tables=tables)


def _plain_table(table: Table, page: Page, mentions: Mentions) -> Table:
    def plain(mention: re.Match[str]) -> str:
        if mention[1] is not None:
            return _plain_span(mention[1], page, mentions) or mention[0]
        link, call = read_wikilink(mention[0]), CALL.fullmatch(mention[0])
        if call and (mentions.book.find(slug(call[1])) or slug(call[1]) in mentions.book.blocks):
            return mention[0]
        meaning = mentions.meaning(mention[0], page.source.place, in_cell=True)
        if isinstance(meaning, RollMention):
            return meaning.call
        withheld = mentions.withheld.named(link.name, page.source)
        if link.embedded:
            return (
                "" if withheld and not meaning else link.name.rpartition("/")[2].rsplit(".", 1)[0]
            )
        is_link = meaning or link.label or link.place or withheld
        return link.words if is_link else mention[0]

    def read(cell: str) -> str:
        words = sub_in_prose(_PAGE_MARKUP, lambda mark: mark[1] or mark[2] or "", cell)
        return _MENTION.sub(plain, words).strip()

    rows = (replace(row, cells=tuple(map(read, row.cells))) for row in table.rows)
    return replace(table, rows=tuple(rows))


def _plain_span(code: str, page: Page, mentions: Mentions) -> str:
    if words := encounter_in(code):
        muster = mentions.encounter(words)[0]
        return f"[[{muster.tracker} with {words}]]" if muster else words
    if not (span := read_dice_span(code)):
        return ""
    if not span.table:
        return span.dice
    if not (roll := mentions.table_in(span.table, page.source.place, span.column)):
        return span.table.words
    return f"[[{span.times} x {roll.call[2:]}" if span.times else roll.call


def unrolled(fault: Fault) -> Fault:
    return replace(fault, cause=f"This table does not roll. {fault.cause}")


def without_unsound_tables(
    pages: Sequence[Page], book: Rulebook, faults: list[Fault]
) -> tuple[Rulebook, dict[str, list[Fault]]]:
    """A table whose cells cannot be rolled is only printed, and so are those that call it.

    Also gives what is wrong with each, by its id. What is wrong with a block is a fault.
    """
    places, unsound = _rolling_tables_by_row(pages), dict[str, list[Fault]]()
    causes, reported = [*call_faults(book), *_quoted_numbers(pages)], set[Fault]()
    faults += (cause for cause in causes if (cause.file, cause.line) not in places)
    while causes:
        for cause in causes:
            for found in places.get((cause.file, cause.line), ()):
                unsound.setdefault(found.table.id if found.table else "", []).append(cause)
        book = _without(unsound, pages, book)
        reported.update(causes)
        causes = [cause for cause in call_faults(book) if cause not in reported]
    return book, unsound


def _rolling_tables_by_row(pages: Sequence[Page]) -> dict[tuple[str, int], list[Found]]:
    places: dict[tuple[str, int], list[Found]] = {}
    for page in pages:
        for found in page.tables:
            for row in found.table.rows if found.table and found.table.die else ():
                places.setdefault((page.source.file, row.line), []).append(found)
    return places


def _quoted_numbers(pages: Sequence[Page]) -> Iterator[Fault]:
    for page in pages:
        for found in page.tables:
            if found.table and found.table.id:
                for row in found.table.rows:
                    if any("{{" in re.sub(f"`[^`]*+`|{ANY_CALL}", "", cell) for cell in row.cells):
                        cause = "A table that tools read holds its numbers itself, not as {{…}}."
                        yield Fault(page.source.file, row.line, cause)


def _without(unsound: Container[str], pages: Sequence[Page], book: Rulebook) -> Rulebook:
    tables = {
        name: each for name, each in book.tables.items() if name not in unsound or not each.die
    }
    for page in pages:
        for at, found in enumerate(page.tables):
            if found.table and found.table.die and found.table.id in unsound:
                printed = found.as_printed or replace(found, table=None)
                page.tables[at] = replace(printed, shares_rows=found.shares_rows)
                if found.as_printed and not found.id:
                    page.table_anchors.pop(found.first_line, None)
                if plain := page.tables[at].table:
                    tables |= {plain.id: plain} if plain.id else {}
    return replace(book, tables=tables)
