"""Reads each collection's entries from the published pages, and makes a table of them."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

from markdown_it.token import Token

from hexmark.base.errors import Fault, Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.tables.block_source import BLOCK_TOOL, BlockSource
from hexmark.tables.collections.declaring import (
    declared_in,
    section_around,
    section_called,
    table_from,
)
from hexmark.tables.collections.entries import FoundEntry, Text, entries_in, sections_of, whole_page
from hexmark.tables.collections.fields import Field, named
from hexmark.tables.model import MAX_ROWS, EntrySource, Table, slug
from hexmark_site.compiling.references import fill_references
from hexmark_site.markdown.rules.state import lines_of
from hexmark_site.markdown.stat_blocks import Fields, words_in
from hexmark_site.reading.link_targets import Targets
from hexmark_site.reading.sources import Source
from hexmark_site.work.steps import for_each

# Marks where an entry starts, until its page has been rendered and it has an anchor.
STARTS_ENTRY = "data-entry-at"

_TITLES = ("Bestiary", "Creatures", "Stat blocks", "All stat blocks")
_OF_A_STAT_BLOCK = (
    *(Field("HP"), Field("AC"), Field("Level"), Field("Challenge", ("cr",)), Field("HD")),
    *(Field("Role"), Field("Type")),
)
Placed = list[tuple[FoundEntry, Source]]


class Collector:
    def __init__(self, sources: Sequence[Source], targets: Targets, withheld: Targets) -> None:
        self._pages = {each.path.as_posix(): each for each in sources if not each.made}
        self._targets, self._withheld = targets, withheld
        self._text = cache(lambda path: _text_of(self._pages[path]))

    def with_collections(
        self, book: Rulebook, faults: list[Fault], warnings: list[Fault]
    ) -> Rulebook:
        homes = {block: page for page in self._pages.values() for block in page.blocks}
        blocks = [each for each in book.blocks.values() if each.kind == "collection"]
        tables = dict[str, Table]()
        for block in blocks:
            try:
                fields = declared_in(block).fields
                tables[block.id] = _table(block, fields, self._found(block, homes[block]), book)
                if other := book.tables.get(block.id):
                    raise Refusal(
                        f"The table at {other.file}:{other.line} has the id {block.id} too. "
                        f"Add an indented line under this title, such as “id: {block.id}-list”."
                    )
            except Refusal as refusal:
                faults.append(Fault(block.file, block.line, refusal.reason))
                tables.pop(block.id, None)
        if not blocks and (made := self._of_stat_blocks(book, warnings)):
            book, tables = replace(book, blocks={**book.blocks, made[0].id: made[0]}), made[1]
        anchors = {key: f"tools/{BLOCK_TOOL}{key}/" for key in tables}
        return replace(book, tables={**book.tables, **tables}, anchors={**anchors, **book.anchors})

    def _found(self, block: BlockSource, home: Source) -> Placed:
        declared = declared_in(block)
        path, _, place = unquote(declared.source).partition("#")
        if path and not place and (folder := self._folder(path, home)):
            pages, doing = [page for _, page in folder], f"Listing {slug(block.id)[:40]}"
            read = for_each(doing, _entries_of, [*zip(pages)], declared.fields)
            return [(e, page) for page, found in zip(pages, read, strict=True) for e in found]
        text = self._text(at := self._page(path, home))
        sections = sections_of(text)
        if not declared.source:
            sections = [*section_around(sections, block.line)]
        elif place and not (sections := [*section_called(sections, place)]):
            raise Refusal(f"“{text.title}” has no heading for #{place[:60]}.")
        return [(found, self._pages[at]) for found in entries_in(text, sections, declared.fields)]

    def _folder(self, written: str, home: Source) -> list[tuple[str, Source]]:
        """By its path from the page or from the root, however its names are spelt."""
        for start in () if written.lower().endswith(".md") else (home.path.parent.as_posix(), ""):
            path = posixpath.normpath(posixpath.join(start, written)).strip("/")
            names = [each for each in path.split("/") if each not in (".", "")]
            for spelt in (str, slug):
                inside = [
                    (at, page)
                    for at, page in self._pages.items()
                    if [*map(spelt, page.path.parent.parts[: len(names)])] == [*map(spelt, names)]
                ]
                if inside:
                    return sorted(inside, key=lambda each: (each[1].order, each[1].title.lower()))
        return []

    def _page(self, path: str, home: Source) -> str:
        if not path:
            return home.path.as_posix()
        if not self._withheld.has_beside(path, home):
            file = self._targets.linked(path, home) or self._targets.named(path, home)
            if file in self._pages:
                return file
        if self._withheld.linked(path, home):
            raise Refusal(f"{path[:80]} is withheld, so no collection can be read from it.")
        raise Refusal(f"There is no published folder or page at {path[:80]}.")

    def _of_stat_blocks(
        self, book: Rulebook, warnings: list[Fault]
    ) -> tuple[BlockSource, dict[str, Table]] | None:
        """It takes a title that no link or call can already mean."""
        found, pages = [*self._stat_blocks()], {slug(e.title) for e in self._pages.values()}
        pages |= {slug(each.path.stem) for each in self._pages.values()}
        free = (e for e in _TITLES if slug(e) not in pages and not book.answers_to(slug(e)))
        if not found or not (title := next(free, "")):
            return None
        block = BlockSource(slug(title), "collection", title, "", found[0][1].file, 1)
        if found[MAX_ROWS:]:
            cause = (
                f"There are more than {MAX_ROWS:,} stat blocks, which is too many for one list. "
                "Write a collection for each folder of them."
            )
            warnings.append(Fault(block.file, 1, cause))
            return None
        used = [at for at in range(len(_OF_A_STAT_BLOCK)) if any(e.cells[at] for e, _ in found)]
        found = [(replace(e, cells=tuple(e.cells[at] for at in used)), page) for e, page in found]
        return block, {block.id: _table(block, [_OF_A_STAT_BLOCK[at] for at in used], found, book)}

    def _stat_blocks(self) -> Iterator[tuple[FoundEntry, Source]]:
        """A creature that is shown on several pages is listed once, for choice at its own."""
        best: dict[tuple[str, ...], tuple[FoundEntry, Source]] = {}
        for page in self._pages.values():
            for each in page.document.stat_blocks:
                given = dict(named(_as_texts(each.fields)))
                cells = tuple(field.among(given.items()) for field in _OF_A_STAT_BLOCK)
                found = FoundEntry(given.get("name") or page.title, cells, "fence", each.line)
                key = (slug(found.name), *cells)
                if key not in best or slug(page.title) == key[0]:
                    best[key] = found, page
        return (best[key] for key in sorted(best))


def _as_texts(values: Fields) -> dict[str, str]:
    texts = {str(name): words_in(each) for name, each in values.items()}
    if isinstance(scores := values.get("stats"), list) and len(scores) == 6:
        names = ("str", "dex", "con", "int", "wis", "cha")
        texts |= {n: words_in(e) for n, e in zip(names, scores, strict=True) if n not in texts}
    return texts


def _entries_of(page: Source, fields: Sequence[Field]) -> list[FoundEntry]:
    return [*whole_page(_text_of(page), fields)]


def _text_of(page: Source) -> Text:
    fences = {each.line: _as_texts(each.fields) for each in page.document.stat_blocks}
    return Text(page.title, page.document.parts, _as_texts(page.metadata), fences)


def _table(block: BlockSource, fields: Sequence[Field], placed: Placed, book: Rulebook) -> Table:
    pages = {page.url: page for _, page in placed}

    def filled(cell: str) -> str:
        return fill_references(cell, book, {}, lambda *_: None) if "{{" in cell else cell

    starts = cache(lambda url: _tokens_by_line(pages[url]))
    entries = [
        (
            replace(found, cells=tuple(map(filled, found.cells))),
            EntrySource(_marked(found, page.url, starts)),
        )
        for found, page in placed
    ]
    return table_from(block, fields, entries)


def _marked(found: FoundEntry, url: str, tokens: Callable[[str], dict[int, Token]]) -> str:
    """The entry's address for now, which has a line's number in place of an anchor."""
    if found.starts == "page" or not (token := tokens(url).get(found.line)):
        return url
    return str(token.attrs.setdefault(STARTS_ENTRY, f"{url}#{found.line}"))


def _tokens_by_line(page: Source) -> dict[int, Token]:
    """The innermost that is drawn as an element."""
    kinds = ("heading_open", "paragraph_open", "list_item_open", "fence")
    drawn = (each for each in page.document.tokens if each.type in kinds and not each.hidden)
    return {at + 1: each for each in drawn for at in lines_of(each)}
