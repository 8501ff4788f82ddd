"""Reads a page of the workshop: the same Markdown as a book's, with its blocks and its tables."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from hexmark.base.errors import Fault, Refusal
from hexmark.base.features import player_of
from hexmark.base.language import cached_by_language, for_authors
from hexmark.base.shapes import Length
from hexmark.blocks.limits import MAX_MOVES
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.finding import by_id, lifted_out
from hexmark.book.rulebook import Rulebook
from hexmark.tables.block_source import WORKSHOP_FILE, BlockSource
from hexmark.tables.calls import call_faults
from hexmark.tables.collections.in_a_text import collection_in
from hexmark.tables.model import Table, slug
from hexmark.tables.near_tables import near_tables
from hexmark.tables.page_parts import scan
from hexmark.tables.pages import page_tables
from hexmark.tables.pipes import split_lines
from hexmark.tables.table_set import TableSet, portable
from hexmark.tools.blocks import PLAYS
from hexmark.tools.blocks.playing.loading import Loaded

MAX_PAGE = 200_000
MAX_BLOCKS = 20
MAX_TABLES = 300
PageText = Annotated[str, Length(0, MAX_PAGE)]


@dataclass(frozen=True)
class OwnPage:
    text: PageText
    # What it calls in the book that it came from, where this book has none or another.
    brought: TableSet = field(default_factory=TableSet)


@dataclass(frozen=True)
class Contents:
    blocks: Mapping[str, BlockSource]
    tables: Mapping[str, Table]
    # The first line of each table that has only its heading for a name, and the id that gives it.
    unnamed: Mapping[int, str]
    faults: tuple[Fault, ...]
    # The ids of the tables that have faults.
    broken: frozenset[str] = frozenset()
    warnings: tuple[Fault, ...] = ()


@cached_by_language(128)
@for_authors()
def contents_of(text: str) -> Contents:
    faults: list[Fault] = []
    lines, blocks = lifted_out(split_lines(text), WORKSHOP_FILE, faults)
    tables, unnamed = dict[str, Table](), dict[int, str]()
    for found in (all_found := page_tables("\n".join(lines), WORKSHOP_FILE)):
        faults += found.faults
        if found.table and (name := found.table.id or slug(found.table.title)[:80]):
            if name in tables:
                cause = f"Two tables are called {name}. Put a heading of its own above each."
                faults.append(Fault(WORKSHOP_FILE, found.first_line, cause))
            tables.setdefault(name, replace(found.table, id=name, title=found.table.title or name))
            unnamed |= {} if found.table.id else {found.first_line: name}
        elif found.table:
            cause = "Name this table with a heading above it, such as “## Rumours”."
            faults.append(Fault(WORKSHOP_FILE, found.first_line, cause))
    for block in [each for each in blocks if each.kind == "collection"][:MAX_BLOCKS]:
        try:
            if block.id in tables:
                raise Refusal(f"A table is called {block.id} too. Give one another title.")
            tables[block.id] = collection_in(lines, block)
        except Refusal as refusal:
            faults.append(Fault(WORKSHOP_FILE, block.line, refusal.reason))
    if too_many(blocks) or len(tables) > MAX_TABLES:
        cause = f"A page may have at most {MAX_BLOCKS} blocks and {MAX_TABLES} tables"
        cause += f", besides {MAX_MOVES} moves."
        return Contents({}, {}, {}, (Fault(WORKSHOP_FILE, 1, cause),))
    broken = frozenset(slug(each.id or each.title) for each in all_found if each.faults)
    warnings = tuple(near_tables(scan(lines), WORKSHOP_FILE, blocks))
    return Contents(by_id(blocks, faults), tables, unnamed, tuple(faults), broken, warnings)


def has_steps(block: BlockSource) -> bool:
    """If so, the workshop holds its play. Any other is mounted in it, with a save of its own."""
    return block.kind in PLAYS


def too_many(blocks: Collection[BlockSource]) -> bool:
    """A move is only a button, so those are counted apart."""
    moves = sum(each.kind == "move" for each in blocks)
    return moves > MAX_MOVES or len(blocks) - moves > MAX_BLOCKS


class ReadPage:
    """A page, and the rulebook as it sees it: its own tables win over any others."""

    def __init__(self, page: OwnPage, book: Rulebook) -> None:
        self.page, self.outer, self.contents = page, book, contents_of(page.text)
        tables = {**book.own, **page.brought.tables, **self.contents.tables}
        blocks = {**book.blocks, **page.brought.blocks, **self.contents.blocks}
        self.book = replace(book, own=tables, blocks=blocks)

    def loaded(self, block_id: str) -> Loaded:
        return Loaded(definition_of(self.contents.blocks[block_id], self.book), self.book)

    @cached_property
    def called(self) -> TableSet:
        """All that it calls and does not hold itself."""
        own = self.contents
        tables, blocks = self.book.reach((*own.blocks, *own.tables))
        return portable(
            {key: each for key, each in tables.items() if key not in own.tables},
            {key: each for key, each in blocks.items() if key not in own.blocks},
        )

    @cached_property
    @for_authors()
    def checked(self) -> tuple[list[Fault], list[Fault]]:
        """Its faults and its warnings."""
        own, called = self.contents, self.called
        faults, warnings = list(own.faults), list(own.warnings)
        for block in own.blocks.values():
            found = player_of(block.kind).check(block, self.book, own.broken)
            faults += found[0]
            warnings += found[1]
        needed = (*called.tables, *own.tables, *called.blocks, *own.blocks)
        faults += [each for each in call_faults(self.book, needed) if each.file == WORKSHOP_FILE]
        for name, table in own.tables.items():
            if name in self.outer.tables:
                cause = f"On this page only, this takes the place of the book's {name}."
                warnings.append(Fault(WORKSHOP_FILE, table.line, cause))
        if not own.blocks and not faults:
            cause = "There is no block yet. Start one with “/// generator | Name”."
            faults.append(Fault(WORKSHOP_FILE, 1, cause))
        return sorted(set(faults)), sorted(warnings)


_read: list[ReadPage] = []


def read_page(page: OwnPage, book: Rulebook) -> ReadPage:
    """The same object for the same page and book, so that what is worked out from it is kept."""
    for each in _read:
        if each.outer is book and each.page == page:
            return each
    _read[:] = [ReadPage(page, book), *_read[:15]]
    return _read[0]
