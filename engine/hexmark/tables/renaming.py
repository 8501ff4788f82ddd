"""Points a table's calls at other ids, or leaves only their words."""

import re
from collections.abc import Callable
from dataclasses import replace

from hexmark.tables.cell_text import names_called, with_calls_renamed
from hexmark.tables.model import Row, Table, slug

_CODE_OR_CALL = re.compile(r"`[^`]*+`|\[\[(?!\s*+one of\s)([^\[\]{]++)\]\]", re.IGNORECASE)


def redirected(table: Table, new_id: Callable[[str], str | None]) -> Table:
    """`new_id` gives None for an id that stays. If all stay, this is the very same table."""

    def rename(name: str) -> str:
        new = new_id(slug(name))
        return name if new in (None, slug(name)) else str(new)

    return _with_cells(table, lambda cell: with_calls_renamed(cell, rename))


def without_calls_to_nothing(
    table: Table,
    exists: Callable[[str], bool],
    musters: Callable[[str], object] = lambda _call: None,
) -> Table:
    def words(call: re.Match[str]) -> str:
        stays = (
            call[1] is None
            or musters(call[1])
            or any(exists(slug(name)) for name in names_called(call[0]))
        )
        return call[0] if stays else call[1].strip()

    return _with_cells(table, lambda cell: _CODE_OR_CALL.sub(words, cell))


def _with_cells(table: Table, change: Callable[[str], str]) -> Table:
    def settled(row: Row) -> Row:
        cells = tuple(change(cell) if "[[" in cell else cell for cell in row.cells)
        return row if cells == row.cells else replace(row, cells=cells)

    rows = tuple(map(settled, table.rows))
    return table if rows == table.rows else replace(table, rows=rows)
