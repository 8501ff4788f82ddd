"""The tables in drafts and comments. Release 1.0.0 published them, so pages may still name them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hexmark.core.rulebook import Rulebook
from hexmark.core.tables.model import slug
from hexmark.core.tables.pages import page_tables
from hexmark_site.pages.sources import Source


@dataclass(frozen=True)
class Withheld:
    # Whatever a cell may call them.
    names: frozenset[str] = frozenset()
    # Those with an id, from which a page may quote.
    book: Rulebook = field(default_factory=lambda: Rulebook({}))


def withheld_tables(sources: Sequence[Source]) -> Withheld:
    tables = [
        (source, found)
        for source in sources
        for text in (source.commented, "\n".join(source.lines) * source.draft)
        for found in page_tables(text, source.file)
    ]
    names = (
        name
        for source, found in tables
        for name in (found.id, found.title or source.title, found.former_name)
    )
    with_ids = {each.table.id: each.table for _, each in tables if each.table and each.table.id}
    return Withheld(frozenset(map(slug, names)), Rulebook(with_ids))
