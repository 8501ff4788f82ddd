"""A roll on a table, saved and shared as a result that outlives the table."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.core.dice import Roll
from hexmark.core.journal import Entry
from hexmark.core.rulebook import Rulebook
from hexmark.core.shapes import Between, Length
from hexmark.core.tables.model import MAX_ROWS, Table
from hexmark.core.tables.rolling import roll_table, row_summary
from hexmark.core.turn import Turn

Modifier = Annotated[int, Between(-9999, 9999)]
RowIndex = Annotated[int, Between(0, MAX_ROWS - 1)]


@dataclass(frozen=True)
class TableRoll:
    table: Annotated[str, Length(0, 200)]
    title: str
    die: str
    modifier: Modifier
    total: int
    # Whether no row held the total, so that the nearest was used.
    clamped: bool
    # Each column's name, and its text.
    cells: Annotated[tuple[tuple[str, str], ...], Length(1, 100)]
    rolls: tuple[Roll, ...]

    @property
    def formula(self) -> str:
        sign = "−" if self.modifier < 0 else "+"
        return f"{self.die} {sign} {abs(self.modifier)}" if self.modifier else self.die

    @property
    def entry(self) -> Entry:
        nearest = ", so the nearest row" if self.clamped else ""
        how = f"{self.formula} = {self.total}{nearest}"
        # An id too long for a journal line is of no printed table, so it would link to nothing.
        rule = self.table if len(self.table) <= 80 else ""
        return Entry(f"{self.title} ({how}): {row_summary(self.cells)}", rule, self.rolls)


def roll_on(table: Table, book: Rulebook, turn: Turn, modifier: int) -> tuple[TableRoll, int]:
    """Roll and log. Also gives the place of the row that was hit."""
    result = roll_table(table, book, turn.dice, modifier=modifier)
    cells = tuple(zip(table.columns, result.cells, strict=True))
    rolls = turn.dice.take_rolls()
    rolled = TableRoll(
        table.id, table.title, table.die, modifier, result.total, result.clamped, cells, rolls
    )
    turn.entries.append(rolled.entry)
    return rolled, result.index
