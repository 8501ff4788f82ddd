"""Finds the row that `[[table at …]]` asks for."""

from collections.abc import Sequence

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.names import suggestion
from hexmark.blocks.values import Value
from hexmark.tables.model import Table
from hexmark.tables.ranges import spans_in
from hexmark.tables.rolling import nearest_index
from hexmark.tables.two_dice import total_at


def is_first_cell(value: Value, table: Table) -> bool:
    """Another column of its row may well name a different row, as in a table of neighbours."""
    if value.table != table.id:
        return False
    worked = dict(value.parts).get(key_of(table.columns[0]))
    return value.text == (worked.text if worked else table.rows[value.row].cells[0])


def looked_up(table: Table, keys: Sequence[Value]) -> tuple[int, int]:
    """The place of the row, and of the first column after its key."""
    key = keys[0]
    after = min(1, len(table.columns) - 1)
    if len(keys) == 2:
        total = total_at(table, key.number, keys[1].number)
        return nearest_index(table, total, 0), 0
    if table.die and (key.is_number or not key.text):
        return nearest_index(table, key.number, 0), 0
    if is_first_cell(key, table):
        return key.row, after
    if not key.or_more and (row := table.named_row(key.text)):
        return table.rows.index(row), after
    if key.is_number or not key.text:
        total = key.number
        distances = [
            (0 if total in span else abs(end - total), at)
            for at, each in enumerate(table.rows)
            for span in spans_in(each.cells[0])
            for end in (span.low, span.high)
            if end is not None
        ]
        if distances:
            return min(distances)[1], after
    mend = suggestion(key.text, (each.cells[0] for each in table.rows))
    raise Refusal(f"The table {table.id} has no row called “{key.text[:40]}”.{mend}")


def column_of(table: Table, name: str) -> int:
    if (at := table.column(name)) is None:
        mend = suggestion(name, table.columns) or f" It has: {', '.join(table.columns[:10])}."
        raise Refusal(f"The table {table.id} has no column called {name[:60]}.{mend}")
    return at
