"""Which rows of a table have come up already, and which may come up in their place."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated

from hexmark.base.shapes import Length
from hexmark.tables.cell_text import pieces_of
from hexmark.tables.model import MAX_ROWS, Row, Table

# Whether a table's row, by its place, is used up. The last argument is the column that is read.
Used = Callable[[Table, int, int], bool]
# By table id, the places of the rows that have lately come up, oldest first.
Recent = Mapping[str, Annotated[tuple[int, ...], Length(0, MAX_ROWS)]]


def _sets_the_odds(table: Table, row: Row) -> bool:
    """In a table of kinds, a row of several totals, or one that calls another, is no one line."""
    if table.column("Kind") is None:
        return False
    several = len(row.spans) != 1 or row.spans[0].low != row.spans[0].high
    return several or any(kind == "call" for kind, _ in pieces_of(row.cells[0]))


@lru_cache(maxsize=1024)
def _longest_phrase(cell: str) -> str:
    return max(
        (text.strip() for kind, text in pieces_of(cell) if kind == "words"), key=len, default=""
    )


def found_in(texts: Iterable[str]) -> Used:
    """A row is known by its longest phrase, whatever its dice and calls came to."""
    text = "\n".join(texts)

    def used(table: Table, index: int, column: int) -> bool:
        phrase = _longest_phrase(table.rows[index].cells[column])
        return bool(phrase) and phrase in text and not _sets_the_odds(table, table.rows[index])

    return used


def lately(recent: Recent, table_id: str) -> Used:
    return lambda table, index, _column: table.id == table_id and index in recent.get(table_id, ())


def remembering(recent: Recent, table: Table, index: int) -> Recent:
    """Once every row has come up, the older half may come up again."""
    rollable = _rollable(table)
    rows = (*(at for at in recent.get(table.id, ()) if at != index and at in rollable), index)
    return {**recent, table.id: rows if len(rows) < len(rollable) else rows[(len(rows) + 1) // 2 :]}


def _rollable(table: Table) -> list[int]:
    return [at for at, row in enumerate(table.rows) if row.spans and row.chance != "0"]


def rows_instead(table: Table, index: int, column: int, used: Used) -> list[int]:
    """None if this row may stand. Those of its own Kind go first, which keeps the table's odds."""
    if not used(table, index, column):
        return []
    unused = [at for at in _rollable(table) if not used(table, at, column)]
    kind = table.cell(table.rows[index], "Kind")
    alike = [at for at in unused if table.cell(table.rows[at], "Kind") == kind]
    return alike or [at for at in unused if not _sets_the_odds(table, table.rows[at])]
