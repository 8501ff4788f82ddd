"""What a chapter requires of the rulebook, so that a bad edit is caught before anyone plays."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from hexmark.base.errors import Fault, Refusal
from hexmark.base.wording import whole_number
from hexmark.book.rulebook import Rulebook
from hexmark.tables.model import Row, Table, same_name

# Raises a Refusal if a cell's text will not do.
CellCheck = Callable[[str], object]


@dataclass(frozen=True)
class Need:
    table: str
    rolls: bool = True
    # Columns that it must have, with the check for each cell. Leave out optional ones.
    columns: Mapping[str, CellCheck] = field(default_factory=dict)
    # Rows that it must have, by their first cell, with the check for the cell beside it.
    rows: Mapping[str, CellCheck] = field(default_factory=dict)
    # A check of the table as a whole, made once its cells have passed.
    whole: Callable[[Table, Rulebook], object] | None = None


def number_from(low: int, high: int) -> CellCheck:
    def check(text: str) -> None:
        if not low <= whole_number(text) <= high:
            raise Refusal(f"{text} is not from {low} to {high}.")

    return check


def one_of(*choices: str) -> CellCheck:
    def check(text: str) -> None:
        if not any(same_name(text, choice) for choice in choices):
            raise Refusal(f"“{text}” is not one of: {', '.join(choices)}.")

    return check


def unmet(needs: Iterable[Need], book: Rulebook) -> Iterator[Fault]:
    for need in needs:
        table = book.find(need.table)
        if table is None:
            yield Fault("", 0, f"The tools need a table with the id {need.table}.")
        elif faults := list(_cell_faults(need, table)):
            yield from faults
        elif need.whole:
            try:
                need.whole(table, book)
            except Refusal as refusal:
                yield Fault(table.file, table.line, f"{table.id}: {refusal.reason}")


def _cell_faults(need: Need, table: Table) -> Iterator[Fault]:
    def lacks(what: str) -> Fault:
        return Fault(table.file, table.line, f"{table.id} needs {what}.")

    cells: list[tuple[Row, str, str, CellCheck]] = []
    if need.rolls and not table.die:
        yield lacks("a die in its header")
    for name, check in need.columns.items():
        if table.column(name) is None:
            yield lacks(f"a column called {name}")
        else:
            cells += [(row, name, table.cell(row, name), check) for row in table.rows]
    for name, check in need.rows.items():
        row = table.named_row(name)
        if row is None or len(row.cells) == 1:
            yield lacks(f"a row called {name}, with its value beside it")
        else:
            cells.append((row, name, row.cells[1], check))
    for row, name, text, check in cells:
        try:
            check(text)
        except Refusal as refusal:
            yield Fault(table.file, row.line, f"{table.id}, {name}: {refusal.reason}")
