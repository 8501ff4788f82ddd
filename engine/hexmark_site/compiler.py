"""Reads the content folder, and compiles its tables and rule ids into the rulebook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hexmark.api import OWN_DESKS
from hexmark.core.errors import Fault, Faults, Refusal
from hexmark.core.rulebook import Rulebook
from hexmark.core.tables.model import slug
from hexmark.core.tables.near_tables import near_tables
from hexmark.core.tables.pages import blocks_rolled, page_tables
from hexmark.procedures.reading.finding import by_id
from hexmark.tools.catalogue import CAMPAIGN_TOOLS, CHAPTER_TOOLS, catalogue_of
from hexmark_site.book_folder import EDITIONS_FOLDER, BookFolder
from hexmark_site.cell_calls import with_plain_cells
from hexmark_site.editions import retired_blocks
from hexmark_site.page_procedures import with_block_pages
from hexmark_site.pages.addresses import page_files, with_addresses, with_own_addresses
from hexmark_site.pages.blocks import find_blocks
from hexmark_site.pages.first_reading import as_first_read, unseen
from hexmark_site.pages.link_targets import Targets
from hexmark_site.pages.mentions import Mentions
from hexmark_site.pages.page import Page
from hexmark_site.pages.sources import Source, outside_code, read_source, shown_path
from hexmark_site.pages.starting_pins import with_starting_pins
from hexmark_site.pages.supplied import mounted_tools, with_supplied_pages
from hexmark_site.table_ids import name_tables
from hexmark_site.withheld import Withheld, withheld_from

__all__ = ["Manuscript", "Page", "load_rulebook", "read_manuscript"]


@dataclass(frozen=True)
class Manuscript:
    content: Path
    pages: list[Page]
    # Pictures and other files, which are published as they are.
    attachments: list[Path]
    book: Rulebook
    # The ids of tables that are there but have faults, so that they are not also called missing.
    broken_tables: frozenset[str]
    faults: list[Fault]
    warnings: list[Fault] = field(default_factory=list)
    # What a link can lead to, and what it could if the drafts were published.
    targets: Targets = field(default_factory=lambda: Targets({}))
    drafts: Targets = field(default_factory=lambda: Targets({}))
    withheld: Withheld = field(default_factory=Withheld)

    def mentions(self, book: Rulebook) -> Mentions:
        tables = {page.source.path.as_posix(): page.tables for page in self.pages}
        return Mentions(book, self.targets, tables)


def read_manuscript(content: Path) -> Manuscript:
    if not content.is_dir():
        raise Refusal(f"There is no content folder at {content}.")
    folder = BookFolder(content)
    faults: list[Fault] = []
    warnings = list(_pages_among_editions(content))
    files = folder.files()
    paths = page_files(files, content, warnings)
    attachments = sorted({*files} - {*paths})
    inside = [path.relative_to(content).as_posix() for path in attachments]
    read = [read_source(path, content, faults, warnings, folder) for path in paths]
    drafts = [source for source in read if source.draft]
    if len(drafts) == len(read):
        raise Refusal(f"There are no pages to publish in {content}. A page is a .md file.")
    sources = with_addresses([source for source in read if not source.draft], inside, warnings)

    mounted = {name for source in sources for name in mounted_tools(source)}
    book = Rulebook({}, tools=tuple(name for name in CHAPTER_TOOLS if name in mounted))
    blocks = by_id([block for source in sources for block in source.procedures], faults)
    book = replace(book, blocks=blocks)
    book = replace(book, retired=retired_blocks(book, content))
    catalogue = catalogue_of(book)
    sources = with_own_addresses(sources, faults)
    sources = with_supplied_pages(sources, (*catalogue.names, *CAMPAIGN_TOOLS, *OWN_DESKS), folder)
    sources = with_block_pages(sources, book, folder)
    rolled = {block for source in sources for block in blocks_rolled("\n".join(source.lines))}
    pages = [_read_page(source, rolled, faults, warnings) for source in sources]
    tables, aliases = name_tables(pages, catalogue, faults)
    book = replace(book, tables=tables, anchors=_anchors(pages, faults), aliases=aliases)
    book = with_starting_pins(book, sources, warnings)

    broken = frozenset(slug(found.id) for page in pages for found in page.tables if found.faults)
    broken -= frozenset(tables)
    targets = _targets(sources, [*folder.static_files(), *inside], folder)
    unpublished = _targets(with_addresses(drafts, (), []), (), folder)
    withheld = withheld_from(read, [name for name in CHAPTER_TOOLS if name not in mounted])
    manuscript = Manuscript(
        content, pages, attachments, book, broken, faults, warnings, targets, unpublished, withheld
    )
    book = with_plain_cells(pages, manuscript.mentions(book), withheld.names)
    return replace(manuscript, book=book)


def load_rulebook(content: Path) -> Rulebook:
    """The tables alone, for the engine's commands, which need no page to be set."""
    manuscript = read_manuscript(content)
    faults = [each for page in manuscript.pages for found in page.tables for each in found.faults]
    forgiven = unseen(faults, [page.source for page in manuscript.pages])
    if faults := [each for each in faults if each not in forgiven]:
        raise Faults(faults)
    return manuscript.book


def _pages_among_editions(content: Path) -> Iterator[Fault]:
    for path in sorted((content / EDITIONS_FOLDER).rglob("*.md")):
        cause = "This page is left out, as its folder is for frozen tables. Rename the folder."
        yield Fault(shown_path(path), 1, cause)


def _read_page(
    source: Source, rolled: set[str], faults: list[Fault], warnings: list[Fault]
) -> Page:
    tables = page_tables("\n".join(source.lines), source.file, rolled)
    faults.extend(fault for found in tables for fault in found.faults)
    warnings.extend(warning for found in tables for warning in found.warnings)
    warnings.extend(near_tables(outside_code(source.lines), source.file, source.procedures))
    blocks = find_blocks(source, unsound := list[Fault]())
    (warnings if unsound and _had_sound_blocks(source) else faults).extend(unsound)
    return Page(source, blocks, tables)


def _had_sound_blocks(source: Source) -> bool:
    """Release 1.0.0 saw marks that a comment or a code fence now hides."""
    find_blocks(as_first_read(source), faults := list[Fault]())
    return not faults


def _anchors(pages: Sequence[Page], faults: list[Fault]) -> dict[str, str]:
    """The address of each rule id and table id."""
    anchors: dict[str, str] = {}
    for page in pages:
        for block in (block for block in page.blocks if block.id):
            if block.id in anchors:
                cause = f"The id {block.id} is already used at {anchors[block.id]}."
                faults.append(Fault(page.source.file, block.first_line, cause))
            anchors.setdefault(block.id, f"{page.source.url}#{block.id}")
        for found in page.tables:
            if found.table and found.table.id:
                anchor = page.table_anchors[found.first_line]
                anchors.setdefault(found.table.id, f"{page.source.url}#{anchor}")
    return anchors


def _targets(sources: Sequence[Source], files: Sequence[str], folder: BookFolder) -> Targets:
    pages = {source.path.as_posix(): source.url for source in sources}
    return Targets({file: file for file in files} | pages, sources, folder.prefixes)
