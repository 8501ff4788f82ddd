"""Sets every page and checks the whole book, reporting all faults at once."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

from hexmark.core.errors import Fault, Faults, Refusal
from hexmark.core.needs import unmet
from hexmark.core.rulebook import Rulebook
from hexmark.tools.catalogue import catalogue_of
from hexmark_site.attachments import published_files
from hexmark_site.book_folder import BookFolder
from hexmark_site.cell_calls import without_unsound_tables
from hexmark_site.compiler import read_manuscript
from hexmark_site.editions import edition_faults, with_editions
from hexmark_site.look.settings import Look, LookReader
from hexmark_site.page_procedures import check_blocks
from hexmark_site.pages.crosslinks import Crosslinks, ids_in
from hexmark_site.pages.first_reading import unseen
from hexmark_site.pages.first_views import FirstViews, site_renderer
from hexmark_site.pages.navigation import Section, sections
from hexmark_site.pages.starting_pins import dead_pins
from hexmark_site.pages.typesetting import Press, SetPage, Typesetter


@dataclass(frozen=True)
class Proofs:
    content: Path
    book: Rulebook
    pages: list[SetPage]
    sections: list[Section]
    attachments: list[Path]
    # There are faults only when the build keeps going.
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    look: Look = field(default_factory=Look)
    # Files from outside the content folder that its pages link to, by their addresses.
    borrowed: dict[str, Path] = field(default_factory=dict)


def make_proofs(content: Path, *, keep_going: bool = False) -> Proofs:
    manuscript = read_manuscript(content)
    folder = BookFolder(content)
    faults, warnings = [*manuscript.faults, *edition_faults(content)], list(manuscript.warnings)
    book = without_unsound_tables(manuscript.pages, manuscript.book, faults, warnings)
    broken = manuscript.broken_tables | (manuscript.book.tables.keys() - book.tables.keys())
    withheld = manuscript.withheld.book
    check_blocks(book, broken, faults, warnings)
    stopped = _stopped_tools(book, broken, withheld, faults, warnings)
    running = tuple(name for name in book.tools or () if name not in stopped)
    book = with_editions(replace(book, tools=running), content)

    renderer = site_renderer()
    views = FirstViews(book, renderer)
    targets = manuscript.targets
    links = Crosslinks(targets.addresses, faults, [], warnings, targets, manuscript.drafts)
    menu = sections([page.source for page in manuscript.pages])
    mentions = manuscript.mentions(book)
    press = Press(
        book,
        renderer,
        views,
        links,
        menu,
        faults,
        mentions,
        folder.breaks_lines,
        stopped,
        withheld,
        manuscript.withheld.tools,
    )
    pages = [Typesetter(page, press).run() for page in manuscript.pages]
    ids = {page.page.source.url: ids_in(page.html) for page in pages}
    faults += links.dead_anchors(ids)
    faults += _dead_tool_links(links, views, stopped, manuscript.withheld.tools)
    for page in pages:
        page.html = links.finish(page.html)
    sources = [page.source for page in manuscript.pages]
    attachments = published_files(manuscript.attachments, folder, sources, links.used, faults)
    borrowed = {url: path for url, path in folder.static_files().items() if url in links.used}

    home = next(source for source in sources if not source.url)
    warnings += dead_pins(book, ids, home)
    look = LookReader(home, content, links.addresses, warnings).read()
    forgiven = unseen(faults, sources)
    faults = _placed([each for each in faults if each not in forgiven], home.file)
    warnings = _placed([*warnings, *forgiven], home.file)
    if faults and not keep_going:
        raise Faults(faults)
    # On a line with a fault, a warning is most often an echo of it.
    faulty = {(each.file, each.line) for each in faults if each.line > 1}
    warnings = [each for each in warnings if (each.file, each.line) not in faulty]
    return Proofs(content, book, pages, menu, attachments, faults, warnings, look, borrowed)


def _placed(faults: list[Fault], home: str) -> list[Fault]:
    return sorted({each if each.file else Fault(home, 1, each.cause) for each in faults})


def _stopped_tools(
    book: Rulebook, broken: Set[str], withheld: Rulebook, faults: list[Fault], warnings: list[Fault]
) -> tuple[str, ...]:
    """The chapters' tools that cannot run. A table that is there is not also called missing."""
    stopped, with_drafts = [], replace(book, tables={**withheld.tables, **book.tables})
    for name in book.tools or ():
        needs = catalogue_of(book).tool(name).slice.needs
        sound = [need for need in needs if need.table not in broken]
        lacking = list(unmet(sound, book))
        if lacking and not any(unmet(sound, with_drafts)):
            cause = f"The {name} tool is off, as it needs a table that is in a draft or a comment."
            warnings.append(replace(lacking[0], cause=f"{cause} {lacking[0].cause}"))
        else:
            faults += lacking
        if lacking or len(sound) < len(needs):
            stopped.append(name)
    return tuple(stopped)


def _dead_tool_links(
    links: Crosslinks, views: FirstViews, stopped: tuple[str, ...], withheld: tuple[str, ...]
) -> Iterator[Fault]:
    for jump in links.jumps:
        tool = jump.url.removeprefix("tools/").rstrip("/")
        if "=" in jump.fragment and tool not in stopped and not jump.forgiven:
            try:
                views.figures(tool, jump.fragment)
            except Refusal as refusal:
                cause = f"Dead link: {jump.written}. {refusal.reason}"
                fault = Fault(jump.source.file, jump.source.line_of(jump.written), cause)
                if jump.must_work and tool not in withheld:
                    yield fault
                else:
                    links.warnings.append(fault)
