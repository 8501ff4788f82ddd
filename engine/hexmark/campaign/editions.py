"""An edition is the tables that a generator uses, named by their hash."""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Any

from hexmark.base.codec import from_data, to_json
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.slices import Slice
from hexmark.tables.block_source import BlockSource
from hexmark.tables.cell_text import calls_in
from hexmark.tables.model import Table
from hexmark.tables.table_set import TableSet, portable

# Gives the data of an edition by its name, or None if the site has none of that name.
FetchEdition = Callable[[str], object]


def frozen(name: str, printed: Rulebook, fetch: FetchEdition) -> TableSet | None:
    """One that this copy has not heard of may have been published since it was last updated."""
    edition = name.rpartition("-")[2]
    data = fetch(name) if edition.isascii() and edition.isalnum() else None
    if isinstance(data, dict) and data.get("withdrawn"):
        raise Refusal(
            tr("The author has withdrawn the tables that this link needs, so it cannot be shown.")
        )
    if data is None and name in printed.kept:
        raise Refusal(
            tr("The older tables that this link uses did not download. Try again online.")
        )
    return None if data is None else from_data(TableSet, data)


def tables_used(of: Slice[Any], book: Rulebook) -> dict[str, Table]:
    ids = (each for each in (*book.tables, *book.own) if each.startswith(of.table_prefixes))
    return book.reachable(ids)


def used_by(of: Slice[Any], book: Rulebook) -> TableSet:
    """What its edition covers: its tables or its block, and all that they call."""
    if of.block:
        if of.block in book.retired and of.block not in book.blocks:
            book = book.with_edition(book.retired[of.block])
        return portable(*book.reach([of.block]))
    tables = tables_used(of, book)
    plain = all(
        book.is_plain_call(call)
        for each in tables.values()
        for row in each.rows
        for cell in row.cells
        for call in calls_in(cell)
    )
    return portable(tables, {} if plain else book.reach(tables)[1])


def edition_of(tables: Mapping[str, Table], blocks: Mapping[str, BlockSource] | None = None) -> str:
    """Hashes only what a roll can show. Links hold the result, so this never changes."""
    meaning: list[object] = [
        [
            table_id,
            table.die,
            table.columns,
            [[row.cells, [[span.low, span.high] for span in row.spans]] for row in table.rows],
        ]
        for table_id, table in sorted(tables.items())
    ]
    meaning += [
        [key, each.kind, each.title, each.text] for key, each in sorted((blocks or {}).items())
    ]
    return blake2b(to_json(meaning).encode(), digest_size=4).hexdigest()


def edition_name(slice_name: str, edition: str) -> str:
    return f"{slice_name}-{edition}"
