"""Compiles the tables, blocks and rule ids of the published pages into the rulebook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hexmark.base.errors import Fault, Faults
from hexmark.base.features import game_tools
from hexmark.base.language import speaking
from hexmark.blocks.reading.finding import by_id
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import catalogue_of
from hexmark.tables.model import slug
from hexmark.tables.pages import blocks_rolled
from hexmark_site.compiling.block_pages import with_block_pages
from hexmark_site.compiling.cell_calls import with_plain_cells
from hexmark_site.compiling.collections import Collector
from hexmark_site.compiling.editions import KeptEditions, kept_editions, with_editions
from hexmark_site.compiling.mentions import Mentions
from hexmark_site.compiling.page import Page
from hexmark_site.compiling.page_tables import with_tables
from hexmark_site.compiling.starting_pins import with_starting_pins
from hexmark_site.compiling.stock_tools import implied_pages, mounted_stock
from hexmark_site.compiling.supplied import with_supplied_pages
from hexmark_site.compiling.table_ids import name_tables
from hexmark_site.reading.addresses import with_addresses, with_own_addresses
from hexmark_site.reading.link_targets import Targets, withheld_targets
from hexmark_site.reading.publishable import Publishable, read_publishable


@dataclass(frozen=True)
class CompiledBook:
    pages: list[Page]
    book: Rulebook
    # What is wrong with each table that is there but cannot roll, by the names it answers to.
    broken_tables: Mapping[str, Sequence[Fault]]
    mentions: Mentions
    editions: KeptEditions
    faults: list[Fault]
    warnings: list[Fault]


def compile_book(public: Publishable) -> CompiledBook:
    with speaking(public.language.for_authors):
        return _compiled(public)


def _compiled(public: Publishable) -> CompiledBook:
    faults, warnings, site = [*public.faults], [*public.warnings], public.site
    sources = with_addresses(public.pages, public.files, warnings)
    with speaking(public.language):
        sources = [*sources, *mounted_stock(sources, site)]
    mounted = {name for source in sources for name in source.mounted_tools}
    book = Rulebook({}, tools=tuple(name for name in game_tools() if name in mounted))
    book = replace(book, language=public.language)
    book = replace(book, blocks=by_id([each for page in sources for each in page.blocks], faults))
    catalogue = catalogue_of(book)
    sources = with_own_addresses(sources, warnings)
    with speaking(public.language):
        sources = with_supplied_pages(sources, catalogue.standing, site)
    prose = [line for source in public.pages for line in source.document.lines]
    targets = Targets(sources, public.files, site.prefixes)
    pages = with_tables(sources, blocks_rolled("\n".join(prose)), targets, warnings)
    tables, aliases = name_tables(pages, catalogue, faults)
    book = replace(book, tables=tables, anchors=_anchors(pages, faults), aliases=aliases)
    withheld = withheld_targets(public.withheld)
    book = Collector([page.source for page in pages], targets, withheld).with_collections(
        book, faults, warnings
    )
    with speaking(public.language):
        implied = implied_pages(sources, book, site)
    sources, pages = [*sources, *implied], [*pages, *map(Page, implied)]
    book = replace(book, blocks={**book.blocks, **{e.id: e for p in implied for e in p.blocks}})
    book = with_starting_pins(book, sources, warnings)

    found = {page.source.path.as_posix(): page.tables for page in pages}
    mentions = Mentions(book, targets, withheld, found)
    book = with_plain_cells(pages, mentions)
    editions = kept_editions(public, book, prose)
    book = replace(book, retired=editions.retired)
    with speaking(public.language):
        pages = with_block_pages(pages, book, site)
    targets = Targets([page.source for page in pages], public.files, site.prefixes)
    broken = {
        name: each.faults
        for page in pages
        for each in page.tables
        for name in map(slug, (each.id, each.title or page.source.title, each.block))
        if each.faults and name and not book.find(name)
    }
    mentions = replace(mentions, book=book, targets=targets)
    return CompiledBook(pages, book, broken, mentions, editions, faults, warnings)


def load_rulebook(content: Path) -> Rulebook:
    """The tables alone, for the engine's commands, which need no page to be rendered."""
    compiled = compile_book(read_publishable(content))
    needed = (need.table for need in catalogue_of(compiled.book).needs())
    if faults := {each for name in needed for each in compiled.broken_tables.get(name, ())}:
        raise Faults(sorted(faults))
    return with_editions(compiled.book, compiled.editions)


def _anchors(pages: Sequence[Page], faults: list[Fault]) -> dict[str, str]:
    """The address of each rule id and table id."""
    anchors: dict[str, str] = {}
    for page in pages:
        for block in (block for block in page.source.document.blocks if block.id):
            if block.id in anchors:
                cause = f"The id {block.id} is already used at {anchors[block.id]}."
                faults.append(Fault(page.source.file, block.first_line, cause))
            anchors.setdefault(block.id, f"{page.source.url}#{block.id}")
        for found in page.tables:
            if found.table and found.table.id:
                anchor = page.table_anchors[found.first_line]
                anchors.setdefault(found.table.id, f"{page.source.url}#{anchor}")
    return anchors
