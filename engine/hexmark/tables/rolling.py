"""Rolls on a table, working out the dice and the calls in its cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.dice.notation import roll_total
from hexmark.dice.notation.prose import total_as_written
from hexmark.dice.notation.roll import roll_expression
from hexmark.dice.source import Dice
from hexmark.tables.cell_text import Piece, name_and_column, pieces_of
from hexmark.tables.first_reading import CELL_PART, first_pieces_of
from hexmark.tables.library import Library
from hexmark.tables.model import Row, Table, slug
from hexmark.tables.repeats import Used, rows_instead
from hexmark.tables.stand_ins import columns_to_show, with_extras

MAX_DEPTH = 20
# Each table rolled and each die in a cell is a step.
MAX_STEPS = 2000
MAX_TEXT = 10_000
# Fewer characters than this turn up in other rows by chance.
_SHORTEST_PHRASE = 12


@dataclass(frozen=True)
class TableResult:
    table: Table
    total: int
    index: int
    cells: tuple[str, ...]
    # The first cell, or the one asked for.
    text: str
    # Whether no row holds the modified total, so that the nearest was used.
    clamped: bool = False

    def __getitem__(self, column: str) -> str:
        at = self.table.column(column)
        return "" if at is None else self.cells[at]

    def in_full(self, book: Library) -> str:
        """The text of a whole row, with any columns of a stand-in that the tools do not know."""
        return with_extras(self.table, self.cells, columns_to_show(self.table, book))


def row_summary(cells: Sequence[tuple[str, str]]) -> str:
    """A whole row on one line, from each column's name and text."""
    if len(cells) == 1:
        return cells[0][1]
    return " · ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)


def index_for(table: Table, total: int) -> int | None:
    """The place of the row that holds this total, if one does."""
    holders = (at for at, row in enumerate(table.rows) for span in row.spans if total in span)
    return next(holders, None)


def row_for(table: Table, total: int) -> Row:
    """The row for a total. Past the ends of the table, that is the nearest."""
    return table.rows[nearest_index(table, total, 0)]


def nearest_index(table: Table, total: int, modifier: int) -> int:
    index = index_for(table, total)
    return _nearest(table, total, modifier) if index is None else index


def roll_table(
    table: Table,
    book: Library,
    dice: Dice,
    *,
    modifier: int = 0,
    column: str = "",
    label: str = "",
    met: str = "",
    used: Used | None = None,
) -> TableResult:
    """With `column`, the other cells are left as they are written.

    `label` is what a player with real dice is asked for, in place of the table's title.
    `met` is the text of earlier results: a call that repeats one of them is rolled once more.
    A row that is `used`, in this table or one that it calls, gives way to one that is not, unless
    real dice chose it.
    """
    return _Roller(book, dice, met, used).roll(table, modifier, column, 0, label)


def result_at(table: Table, total: int, book: Library, dice: Dice) -> TableResult:
    """The result for a total that was rolled elsewhere."""
    index = index_for(table, total)
    if index is None:
        raise Refusal(
            tr("The total {total} is outside the table: no row of it holds {total}.", total=total)
        )
    roller = _Roller(book, dice)
    cells = tuple(roller.work_out(cell, table, 0) for cell in table.rows[index].cells)
    return TableResult(table, total, index, cells, cells[0])


def called_table(name: str, column: str, book: Library) -> Table:
    """The table that `[[name: column]]` rolls."""
    table = book.find(name) or book.find(slug(name))
    if table is None:
        raise Refusal(tr("There is no table called {name}.", name=name))
    _require_die(table)
    if column and table.column(column) is None:
        raise Refusal(
            tr("The table {name} has no column called {column}.", name=name, column=column)
        )
    return table


def _require_die(table: Table) -> None:
    if not table.die:
        raise Refusal(
            tr(
                "The table {title} has no die, so it cannot be rolled.",
                title=table.id or table.title,
            )
        )


def _nearest(table: Table, total: int, modifier: int) -> int:
    """Between rows, as at 17 on a d66, go on the way that the modifier pushed."""
    ends = [
        ((end - total) * modifier < 0, abs(end - total), at)
        for at, row in enumerate(table.rows)
        for span in row.spans
        for end in (span.low, span.high)
        if end is not None
    ]
    if not ends:
        raise Refusal(tr("No row of {title} has a range.", title=table.title))
    return min(ends)[2]


class _Roller:
    def __init__(self, book: Library, dice: Dice, met: str = "", used: Used | None = None) -> None:
        self.used = used
        self.book = book
        self.dice = dice
        self.met = met
        self.steps = 0
        self.characters = 0

    def spend(self, table: Table, steps: int, characters: int = 0) -> None:
        self.steps += steps
        self.characters += characters
        if self.steps > MAX_STEPS:
            raise Refusal(
                tr(
                    "{title} needs more than the limit of {most} rolls.",
                    title=table.title,
                    most=figure(MAX_STEPS),
                )
            )
        if self.characters > MAX_TEXT:
            raise Refusal(
                tr(
                    "{title} gives more than the limit of {most} characters.",
                    title=table.title,
                    most=figure(MAX_TEXT),
                )
            )

    def roll(
        self, table: Table, modifier: int, column: str, depth: int, label: str = ""
    ) -> TableResult:
        _require_die(table)
        if depth > MAX_DEPTH:
            raise Refusal(
                tr(
                    "{title} is nested more than the limit of {most} levels.",
                    title=table.title,
                    most=MAX_DEPTH,
                )
            )
        label = label or table.title or table.die
        asked = table.column(column) if column else 0
        total, index, clamped = self.find_unused_row(table, modifier, label, asked or 0)
        if depth and self.repeats(table.rows[index], asked or 0):
            total, index, clamped = self.find_row(
                table, modifier, tr("{label}, as that repeats", label=label)
            )
        whole_row = not column and not depth
        shown = columns_to_show(table, self.book) if depth and not column else [asked or 0]
        cells = tuple(
            self.work_out(cell, table, depth)
            if whole_row or (asked is not None and at in shown)
            else cell
            for at, cell in enumerate(table.rows[index].cells)
        )
        text = "" if asked is None else with_extras(table, cells, shown)
        return TableResult(table, total, index, cells, text, clamped)

    def find_row(self, table: Table, modifier: int, label: str) -> tuple[int, int, bool]:
        self.spend(table, 1)
        total = roll_total(table.die, self.dice, label) + modifier
        held = index_for(table, total)
        return total, _nearest(table, total, modifier) if held is None else held, held is None

    def find_unused_row(
        self, table: Table, modifier: int, label: str, column: int
    ) -> tuple[int, int, bool]:
        mark = self.dice.mark()
        found = self.find_row(table, modifier, label)
        wanted = rows_instead(table, found[1], column, self.used) if self.used else []
        for _ in range(MAX_STEPS if wanted else 0):
            if found[1] in wanted or not (dice := self.dice.taking_back(mark)):
                break
            found = _Roller(self.book, dice).find_row(table, modifier, label)
        return found

    def repeats(self, row: Row, column: int) -> bool:
        """A row of several totals is meant to recur. Any other is known by its longest phrase."""
        if not self.met or len(row.spans) != 1 or row.spans[0].low != row.spans[0].high:
            return False
        phrase = max(CELL_PART.sub("\n", row.cells[column]).split("\n"), key=len).strip()
        return len(phrase) >= _SHORTEST_PHRASE and phrase in self.met

    def work_out(self, cell: str, table: Table, depth: int) -> str:
        self.spend(table, 0, len(cell))
        pieces = first_pieces_of(cell) if self.book.first_reading else pieces_of(cell)
        return "".join([self.piece(each, table, depth) for each in pieces])

    def piece(self, piece: Piece, table: Table, depth: int) -> str:
        kind, text = piece
        if kind == "dice":
            label = f"{table.title}: {text}" if table.title else text
            outcome = roll_expression(text, self.dice, label)
            self.spend(table, len(outcome.roll.faces))
            return total_as_written(outcome.text, text)
        if kind == "call" and not self.book.is_plain_call(text):
            text, work = self.book.work_out(text, self.dice, depth)
            self.spend(table, 1 + work // 25, len(text))
        elif kind == "call":
            name, column = name_and_column(text)
            return self.roll(called_table(name, column, self.book), 0, column, depth + 1).text
        return text
