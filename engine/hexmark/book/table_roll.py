"""A roll on a table, saved and shared as a result that outlives the table."""

from dataclasses import dataclass, replace
from typing import Annotated

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Between, Length
from hexmark.book.journal import Entry
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.dice.source import Roll
from hexmark.tables.columns import roll_column, roll_columns
from hexmark.tables.model import MAX_ROWS, Table
from hexmark.tables.rolling import TableResult, row_for, row_summary
from hexmark.tables.two_dice import die_label, total_label

Modifier = Annotated[int, Between(-9999, 9999)]
RowIndex = Annotated[int, Between(0, MAX_ROWS - 1)]
ColumnIndex = Annotated[int, Between(0, 99)]


@dataclass(frozen=True)
class ColumnRoll:
    total: int
    row: RowIndex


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
    # One for each column, where they did not all come of the one roll.
    apart: Annotated[tuple[ColumnRoll, ...], Length(0, 100)] = ()

    def validate(self) -> None:
        if self.apart and len(self.apart) != len(self.cells):
            raise Refusal(tr("A table rolled once a column needs a total for each."))

    @property
    def formula(self) -> str:
        sign, die = "−" if self.modifier < 0 else "+", die_label(self.die)
        return f"{die} {sign} {abs(self.modifier)}" if self.modifier else die

    @property
    def totals(self) -> str:
        totals = [each.total for each in self.apart] or [self.total]
        return " · ".join(total_label(self.die, total) for total in totals)

    @property
    def to_send(self) -> object:
        """What a page gives back, to have one column rolled again."""
        return to_data(replace(self, rolls=()))

    @property
    def landing(self) -> str:
        return tr("{total}, so the nearest row", total=self.totals) if self.clamped else self.totals

    @property
    def entry(self) -> Entry:
        dice = tr("{dice} for each column", dice=self.formula) if self.apart else self.formula
        return self.told(f"{dice} = {self.landing}")

    def told(self, how: str) -> Entry:
        # An id too long for a journal line is of no printed table, so it would link to nothing.
        rule = self.table if len(self.table) <= 80 else ""
        return Entry(f"{self.title} ({how}): {row_summary(self.cells)}", rule, self.rolls)

    def lit_rows(self, row: int | None) -> list[int | None]:
        """For each column, the place of the row that it came from."""
        return [each.row for each in self.apart] or [row] * len(self.cells)


def roll_on(
    table: Table, book: Rulebook, turn: Turn, modifier: int, *, apart: bool = False
) -> tuple[TableRoll, int]:
    """Roll and log, once for each column if `apart`. Also gives the place of the first row hit."""
    first, *others = results = roll_columns(table, book, turn.dice, modifier, apart=apart)
    texts = [each.text for each in results] if others else first.cells
    rolled = TableRoll(
        table.id,
        table.title,
        table.die,
        modifier,
        first.total,
        any(each.clamped for each in results),
        tuple(zip(table.columns, texts, strict=True)),
        turn.dice.take_rolls(),
        tuple(map(_column_roll, results)) if others else (),
    )
    turn.entries.append(rolled.entry)
    return rolled, first.index


def roll_again(
    table: Table, book: Rulebook, turn: Turn, earlier: TableRoll | None, column: int
) -> TableRoll:
    """An earlier roll on this table, with one of its columns rolled afresh."""
    if earlier is None or earlier.table != table.id:
        raise Refusal(tr("Roll {title} first.", title=table.title))
    if tuple(name for name, _ in earlier.cells) != table.columns or column >= len(table.columns):
        raise Refusal(tr("{title} has changed since. Roll all of it again.", title=table.title))
    result = roll_column(table, column, book, turn.dice, earlier.modifier)
    whole = ColumnRoll(earlier.total, table.rows.index(row_for(table, earlier.total)))
    cells, apart = [*earlier.cells], [*earlier.apart] or [whole] * len(earlier.cells)
    name = table.columns[column]
    cells[column], apart[column] = (name, result.text), _column_roll(result)
    rolled = replace(
        earlier,
        total=apart[0].total,
        clamped=result.clamped,
        cells=tuple(cells),
        rolls=turn.dice.take_rolls(),
        apart=tuple(apart),
    )
    how = f"{rolled.formula} = {total_label(table.die, result.total)}"
    turn.entries.append(
        rolled.told(tr("{name} again, {how}", name=name or tr("one column"), how=how))
    )
    return rolled


def _column_roll(result: TableResult) -> ColumnRoll:
    return ColumnRoll(result.total, result.index)
