"""A table, as the rulebook, a campaign and a link all hold it."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length

MAX_ROWS = 2000
MAX_ENTRY_TEXT = 10_000

# `[[table-id]]` or `[[table-id: Column]]` in a cell rolls another table.
CALL = re.compile(r"\[\[\s*+((?>[^\[\]:]*[^\[\]:\s]))\s*+(?::\s*+((?>[^\[\]]*[^\[\]\s]))\s*+)?\]\]")


@lru_cache(maxsize=1024)
def _name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def same_name(one: str, other: str) -> bool:
    return _name_key(one) == _name_key(other)


def slug(name: str) -> str:
    """The id that a name stands for: "Tavern Names" is `tavern-names`."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


@dataclass(frozen=True)
class Span:
    """The totals from `low` to `high`. None is an open end, as in "10+"."""

    low: int | None
    high: int | None

    def __contains__(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)


@dataclass(frozen=True)
class Row:
    # Plain text, one for each of the table's columns, without the range.
    cells: tuple[str, ...]
    # In a table that rolls, a row with none is never rolled.
    spans: tuple[Span, ...] = ()
    # The exact chance on an unmodified roll, such as "1/6".
    chance: str = ""
    line: int = 0


@dataclass(frozen=True)
class EntrySource:
    """Where a collection's row was read from: a place in the book, or a workshop's Markdown."""

    address: Annotated[str, Length(0, 1000)] = ""
    text: Annotated[str, Length(0, MAX_ENTRY_TEXT)] = ""


@dataclass(frozen=True)
class Table:
    """A table that rolls has a `die`. One without is looked up by its first column."""

    id: Annotated[str, Length(0, 200)]
    title: str
    die: Annotated[str, Length(0, 500)]
    columns: Annotated[tuple[str, ...], Length(1, 100)]
    rows: Annotated[tuple[Row, ...], Length(1, MAX_ROWS)]
    # Where its header stands, for messages.
    file: str = ""
    line: int = 0
    # A collection has one for each row.
    entries: Annotated[tuple[EntrySource, ...], Length(0, MAX_ROWS)] = ()

    def entry_of(self, row: int) -> EntrySource | None:
        """An edited copy of a collection no longer has them."""
        return self.entries[row] if len(self.entries) == len(self.rows) else None

    def validate(self) -> None:
        if any(len(row.cells) != len(self.columns) for row in self.rows):
            raise Refusal(
                tr("Every row of {title} must have a cell for each column.", title=self.title)
            )

    def column(self, name: str) -> int | None:
        return self._columns.get(_name_key(name))

    def cell(self, row: Row, column: str) -> str:
        """A row's text under a heading, or nothing where the table lacks that column."""
        at = self.column(column)
        return "" if at is None else row.cells[at]

    def named_row(self, name: str) -> Row | None:
        return self._rows.get(_name_key(name))

    # Built backwards, so that the first of two with one name is the one found.
    @cached_property
    def _columns(self) -> dict[str, int]:
        return {_name_key(name): at for at, name in reversed([*enumerate(self.columns)])}

    @cached_property
    def _rows(self) -> dict[str, Row]:
        return {_name_key(row.cells[0]): row for row in reversed(self.rows)}
