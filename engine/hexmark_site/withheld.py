"""What is in drafts and comments. Release 1.0.0 published it, so pages may still name it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hexmark.core.rulebook import Rulebook
from hexmark.core.tables.model import slug
from hexmark.core.tables.pages import page_tables
from hexmark_site.pages.first_reading import as_first_read
from hexmark_site.pages.sources import Source
from hexmark_site.pages.supplied import mounted_tools


@dataclass(frozen=True)
class Withheld:
    # Whatever a cell may call them.
    names: frozenset[str] = frozenset()
    # Those with an id, from which a page may quote.
    book: Rulebook = field(default_factory=lambda: Rulebook({}))
    # The chapters' tools that no published page mounts, but that release 1.0.0 would have.
    tools: tuple[str, ...] = ()


def withheld_from(sources: Sequence[Source], unmounted: Sequence[str]) -> Withheld:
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
    mounting = (each for each in sources if any("///" in line for line in each.written))
    mounted = {name for source in mounting for name in mounted_tools(as_first_read(source))}
    tools = tuple(name for name in unmounted if name in mounted)
    return Withheld(frozenset(map(slug, names)), Rulebook(with_ids), tools)
