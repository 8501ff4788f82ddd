"""Finds the tables of each page, and the lists that roll."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from hexmark.base.errors import Fault
from hexmark.tables.near_tables import near_tables
from hexmark.tables.pages import Found, tables_among
from hexmark_site.compiling.cell_calls import unrolled
from hexmark_site.compiling.page import Page
from hexmark_site.compiling.rolling_lists import Calls, calls_in, with_lists
from hexmark_site.markdown.document import Document
from hexmark_site.reading.link_targets import Targets
from hexmark_site.reading.sources import Source
from hexmark_site.work.steps import for_each


def with_tables(
    sources: Sequence[Source], rolled: Collection[str], targets: Targets, warnings: list[Fault]
) -> list[Page]:
    """`rolled` has the block ids that `dice:` spans roll."""
    documents = [(each.document, each.file) for each in sources]
    found = for_each("Reading tables", _tables_of, documents, asking=rolled)
    pages = [Page(source, e[0], inferred=e[1]) for source, e in zip(sources, found, strict=True)]
    for table in (each for page in pages for each in page.tables):
        warnings += (*map(unrolled, table.faults), *table.warnings)
    listing = [at for at, (*_, has_lists) in enumerate(found) if has_lists]
    calls = calls_in(pages, targets)
    changed = for_each("Reading lists", _with_lists, [(pages[e],) for e in listing], asking=calls)
    near = [each for *_, each, _ in found]
    for at, each in zip(listing, changed, strict=True):
        pages[at], near[at] = each or (pages[at], near[at])
    warnings += (warning for each in near for warning in each)
    return pages


def _tables_of(
    document: Document, file: str, rolled: Collection[str]
) -> tuple[list[Found], tuple[int, ...], list[Fault], bool]:
    has_lists = any(each.type.endswith("list_open") for each in document.tokens)
    tables = tables_among(document.parts, file, rolled)
    return tables, _inferred(document), _near_tables(document, file), has_lists


def _with_lists(page: Page, calls: Calls) -> tuple[Page, list[Fault]] | None:
    if (made := with_lists(page, calls)) is page:
        return None
    document = made.source.document
    return replace(made, inferred=_inferred(document)), _near_tables(document, page.source.file)


def _inferred(document: Document) -> tuple[int, ...]:
    return tuple(each.meta["rows"][0][0] for each in document.tokens if each.meta.get("inferred"))


def _near_tables(document: Document, file: str) -> list[Fault]:
    blocks = [each.source for each in document.blocks if each.source]
    return [*near_tables(document.parts, file, blocks)]
