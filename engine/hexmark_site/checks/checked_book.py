"""Renders every page and checks the whole book, reporting all faults at once."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

from hexmark.base.errors import Fault, Faults, Refusal
from hexmark.base.features import player_of
from hexmark.base.language import for_authors, speaking
from hexmark.book.needs import unmet
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import catalogue_of
from hexmark.tables.calls import call_warnings
from hexmark.tables.model import slug
from hexmark.tables.pages import Found
from hexmark_site.checks.cased_paths import moved_for_case
from hexmark_site.checks.dice_letters import unnamed_language
from hexmark_site.checks.used_files import at_new_addresses, used_files
from hexmark_site.compiling.cell_calls import unrolled, without_unsound_tables
from hexmark_site.compiling.compiler import compile_book
from hexmark_site.compiling.editions import freeze, served_editions, with_editions
from hexmark_site.compiling.navigation import top_folders
from hexmark_site.compiling.page import Page
from hexmark_site.compiling.starting_pins import dead_pins
from hexmark_site.look.settings import Look, LookReader, footer_text
from hexmark_site.markdown.document import read_document
from hexmark_site.reading.folder import EDITIONS_FOLDER
from hexmark_site.reading.publishable import Publishable, read_publishable
from hexmark_site.reading.sources import Source
from hexmark_site.rendering.block_targets import BlockTargets
from hexmark_site.rendering.book_context import BookContext
from hexmark_site.rendering.crosslinks import Crosslinks, as_text
from hexmark_site.rendering.entries import Entries
from hexmark_site.rendering.first_views import FirstViews, site_renderer
from hexmark_site.rendering.front_door import open_the_book
from hexmark_site.rendering.page_renderer import render_pages
from hexmark_site.rendering.rendered_page import RenderedPage
from hexmark_site.work.steps import working_on


@dataclass(frozen=True)
class CheckedBook:
    """All that is published, and all that the site is made from."""

    book: Rulebook
    pages: list[RenderedPage]
    look: Look
    # Pictures and other files by their addresses, and editions by their names.
    files: dict[str, bytes]
    editions: dict[str, bytes]
    # For the author: their tables, and why each page or file is withheld, by its path.
    tables: list[Found]
    withheld: dict[str, str]
    # There are faults only when the build keeps going.
    faults: list[Fault]
    warnings: list[Fault]

    def freeze(self, content: Path) -> list[Path]:
        return freeze(self.book, content, [page.source for page in self.pages])


def check_book(content: Path, *, keep_going: bool = False, strict: bool = False) -> CheckedBook:
    """With `strict`, a warning is a fault."""
    with working_on(content):
        public = read_publishable(content)
        with speaking(public.language):
            return _checked(public, keep_going=keep_going, strict=strict)


def _checked(public: Publishable, *, keep_going: bool, strict: bool) -> CheckedBook:
    compiled = compile_book(public)
    faults, warnings = [*compiled.faults, *compiled.editions.faults], [*compiled.warnings]
    warnings += () if public.language_code else unnamed_language(public.pages)
    with for_authors():
        book, unsound = without_unsound_tables(compiled.pages, compiled.book, faults)
    warnings += (unrolled(each) for causes in unsound.values() for each in causes)
    aliased = {name: unsound[each] for name, each in book.aliases.items() if each in unsound}
    broken = _BrokenTables({**compiled.broken_tables, **aliased, **unsound}, faults)
    with for_authors():
        warnings += call_warnings(book)
        for block in book.blocks.values():
            found = player_of(block.kind).check(block, book, broken)
            faults += found[0]
            warnings += found[1]
        stopped = tuple(_stopped_tools(book, broken, faults))
    running = tuple(name for name in book.tools or () if name not in stopped)
    book = with_editions(replace(book, tools=running), compiled.editions)

    sources = [page.source for page in compiled.pages]
    links = Crosslinks(compiled.mentions.targets, compiled.mentions.withheld, warnings)
    targets = BlockTargets(links, public.files, faults)
    targets.find(sources)
    mentions = replace(compiled.mentions, book=targets.in_book(book), broken=broken.causes)
    context = BookContext(
        mentions,
        top_folders(sources),
        public.private,
        public.site.breaks_lines,
        stopped,
        {str(page.source.path): page for page in compiled.pages},
    )
    home = next(source for source in sources if not source.url)
    colophon = read_document(footer_text(home, mentions.targets.addresses).split("\n"), home.file)
    footer = Page(replace(home, document=colophon.document, heading="", summary=""))
    *drafts, foot = render_pages([*compiled.pages, footer], context)
    for draft in (*drafts, foot):
        links.links += draft.links
        faults += draft.faults
        warnings += draft.warnings
    pages = [draft.page for draft in drafts]
    look = LookReader(home, public.files, warnings).read()
    look = replace(look, language=public.language_code or look.language)

    entries = Entries([draft.entries for draft in drafts], book)
    entries.draw_lists(pages, site_renderer())
    book = entries.book
    ids = {draft.page.source.url: draft.ids for draft in drafts}
    open_the_book(pages, look.cover_file, links)
    warnings += (*dead_pins(book, ids, home), *_dead_tool_links(links, context))
    linked = (unquote(look.stylesheet), *(link.url for link in links.links))
    files, unpublished = used_files(public, linked, sources, warnings)
    moved = moved_for_case(files, (url for each in sources for url in (each.url, *each.old_urls)))
    files = at_new_addresses(files, moved)
    look = replace(look, stylesheet=quote(moved.get(name := unquote(look.stylesheet), name)))
    links.finish(ids, moved)
    for link in (link for link in links.links if link.url in unpublished):
        as_text(link.node, link.attribute)
    book = targets.in_book(book)
    entries.mark_links(links.links)
    look = replace(look, footer=foot.page.tree)
    # It heads every page, though only as a copy.
    unpublished.pop(look.logo_file, None)
    withdrawn = (f"{EDITIONS_FOLDER}/{name}.json" for name in compiled.editions.withdrawn)
    unpublished |= dict.fromkeys(withdrawn, "it holds text that is now private")

    faults, warnings = _sorted(faults, warnings, public, sources, strict=strict)
    if faults and not keep_going:
        raise Faults(faults)
    written = (page for page in compiled.pages if not page.source.made)
    # A table with a column of ranges for each region is one table to a reader.
    tables = [found for page in written for found in page.tables if not found.shares_rows]
    editions, withheld = (
        served_editions(book, compiled.editions),
        {**public.withheld, **unpublished},
    )
    return CheckedBook(book, pages, look, files, editions, tables, withheld, faults, warnings)


@dataclass(frozen=True)
class _BrokenTables:
    """A table that does not roll is worth a warning, until a block or a tool asks for it."""

    causes: Mapping[str, Sequence[Fault]]
    faults: list[Fault]

    def __contains__(self, name: object) -> bool:
        self.faults.extend(causes := self.causes.get(str(name), ()))
        return bool(causes)


def _sorted(
    faults: list[Fault],
    warnings: list[Fault],
    public: Publishable,
    sources: Sequence[Source],
    *,
    strict: bool,
) -> tuple[list[Fault], list[Fault]]:
    # A page's lines move when snippets are put in.
    spliced = {source.file: source for source in sources}
    home = next(source.file for source in sources if not source.url)
    exact = {*public.faults, *public.warnings}

    def placed(found: list[Fault]) -> list[Fault]:
        return sorted({each if each.file else Fault(home, 1, each.cause) for each in found})

    def traced(each: Fault) -> Fault:
        return (
            each if each in exact or each.file not in spliced else spliced[each.file].traced(each)
        )

    faults = [_with_withheld_page(traced(each), public.withheld) for each in faults]
    warnings = [*map(traced, warnings)]
    # On a line with a fault, a warning is most often an echo of it.
    faulty = {(each.file, each.line) for each in faults if each.line > 1}
    warnings = [each for each in warnings if (each.file, each.line) not in faulty]
    return (placed([*faults, *warnings]), []) if strict else (placed(faults), placed(warnings))


def _with_withheld_page(fault: Fault, withheld: Mapping[str, str]) -> Fault:
    """A name that is unknown may be that of a page which has become private."""
    names = {*map(slug, re.findall("called “(.*?)”", fault.cause))}
    for path, reason in withheld.items() if names else ():
        if names & {(stem := slug(Path(path).stem)), f"{stem}s"}:
            cause = f"{fault.cause.partition('”.')[0]}”. {path} is withheld, as {reason}."
            return replace(fault, cause=cause)
    return fault


def _stopped_tools(book: Rulebook, broken: _BrokenTables, faults: list[Fault]) -> Iterator[str]:
    """The chapters' tools that cannot run. A table that is there is not also called missing."""
    for name in book.tools or ():
        needs = catalogue_of(book).tool(name).slice.needs
        sound = [need for need in needs if need.table not in broken]
        faults += (lacking := list(unmet(sound, book)))
        if lacking or len(sound) < len(needs):
            yield name


def _dead_tool_links(links: Crosslinks, context: BookContext) -> Iterator[Fault]:
    views = cache(lambda: FirstViews(context.book))
    for link in links.links:
        tool = link.url.removeprefix("tools/").rstrip("/")
        if "=" in link.fragment and tool not in context.stopped:
            try:
                views().figures(tool, link.fragment)
            except Refusal as refusal:
                cause = f"Dead link: {link.written}. {refusal.reason}"
                yield link.source.fault_at(link.written, cause)
