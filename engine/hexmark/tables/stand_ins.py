"""What a stand-in says beyond the columns of the house table that it replaces."""

import re
from collections.abc import Sequence

from hexmark.base.features import features
from hexmark.tables.library import Library
from hexmark.tables.model import Table

_WORD = re.compile(r"[^\W\d_]{2}")


def columns_to_show(table: Table, book: Library) -> list[int]:
    """Those that stand for the house table's first column. The main one leads."""
    printed = book.tables.get(table.id) if table.id in book.own else None
    if printed is None or book.first_reading:
        return [0]
    places = [at for at, name in enumerate(table.columns) if not at or not _is_known(name, printed)]
    # Under Number, Creature and Mood, the main column is not the first.
    wordy = (at for at in places if any(_WORD.search(row.cells[at]) for row in table.rows))
    main = table.column(printed.columns[0])
    main = next(wordy, 0) if main is None else main
    return [main, *(at for at in places if at != main)]


def _is_known(name: str, printed: Table) -> bool:
    """Whether a tool reads this column by its name, and so shows it in its own way."""
    optional = any(name.lower() in each.optional_columns for each in features())
    return optional or bool(printed.column(name))


def with_extras(table: Table, cells: Sequence[str], places: Sequence[int]) -> str:
    """As in "Wolves (Number: 6, Mood: shy)"."""
    main, *others = places
    extras = ", ".join(f"{table.columns[at]}: {cells[at]}" for at in others if cells[at])
    return f"{cells[main]} ({extras})".lstrip() if extras else cells[main]
