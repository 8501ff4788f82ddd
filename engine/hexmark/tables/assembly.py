"""Turns a grid into a table, or into the list of what is wrong with it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import figure, tr
from hexmark.dice.notation import odds_of
from hexmark.tables.coverage import Coverage
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.model import MAX_ROWS, Row, Table
from hexmark.tables.ranges import read_range

MAX_COLUMNS = 100
MAX_CELL = 5000

Cause = tuple[int, str]


@dataclass(frozen=True)
class Choice:
    """The reading that was taken, and the others: the words for each, and what asks for it."""

    taken: str
    others: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Found:
    """A table in a text. Lines count from 1, and include a comment that gives its id."""

    first_line: int
    last_line: int
    # The cells as they are written, with the range first: one row for each of the table's,
    # less any that a page prints further down.
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    # None if it has faults.
    table: Table | None
    faults: tuple[Fault, ...] = ()
    title: str = ""
    id: str = ""
    # What had to be guessed in reading it, and what could not be carried over.
    notes: tuple[str, ...] = ()
    # How many of a row's first cells say when it is rolled.
    keys: int = 1
    # Whether nothing but its numbers told which die to roll.
    die_is_implied: bool = False
    # Where the text could be read in more ways than one.
    choices: tuple[Choice, ...] = ()
    # On a page: it is one more column of ranges in the table before it, and is not printed again.
    shares_rows: bool = False
    # Its results head the printed columns, so no printed row is one of its own.
    across: bool = False
    # Its Obsidian block id.
    block: str = ""
    # For a page's table with a die in its header, the name that its id has always been made from.
    former_name: str = ""
    # Why it does not roll, though it looks as if it should.
    warnings: tuple[Fault, ...] = ()
    # On a page, the plain table to fall back on, unless a die in its header demands a roll.
    as_printed: "Found | None" = None

    def unrolled(self, cause: str = "") -> "Found":
        plain = self.as_printed or self
        if not cause or not plain.table:
            return plain
        warning = Fault(plain.table.file, plain.table.line, f"This table does not roll. {cause}")
        return replace(plain, warnings=(*plain.warnings, warning))


def assemble(grid: Grid, die: str, file: str) -> Found:
    """With a die, the grid's first column holds the ranges. Without, it is a lookup table."""
    width, skip = grid.width, 1 if die else 0
    # Too many rows are refused without being read.
    body = grid.body if len(grid.body) <= MAX_ROWS else grid.body[:1]
    written = [(*line.cells, *[""] * width)[:width] for line in body]

    def plain(cells: Iterable[str]) -> tuple[str, ...]:
        # Backticks keep dice from being rolled, so a lookup table has no use for them.
        return tuple(
            grid.plain(cell) if die else grid.plain(cell).replace("`", "") for cell in cells
        )

    def printed(line: GridLine, cells: tuple[str, ...]) -> tuple[str, ...]:
        return (*line.keys, *cells[1:]) if line.keys else cells

    rows = [Row(plain(cells), line=line.number) for cells, line in zip(written, body, strict=True)]
    causes = list(_shape_faults(grid, width - skip))
    if die and rows and body is grid.body:
        rows, range_faults = _with_ranges(rows, die, grid)
        causes += range_faults
    columns = tuple(name.replace("`", "") for name in plain(grid.header.cells[skip:]))
    title = grid.title or (columns[0] if columns else "")
    table = Table(grid.id, title, die, columns, tuple(rows), file, grid.header.number)
    faults = tuple(Fault(file, line, cause) for line, cause in sorted(causes))
    lines = [line.number for line in (grid.header, *grid.body)]
    return Found(
        min(lines),
        max(lines),
        printed(grid.header, grid.header.cells),
        tuple(map(printed, body, written)),
        None if faults else table,
        faults,
        title,
        grid.id,
        keys=len(grid.header.keys) or 1,
    )


def _shape_faults(grid: Grid, columns: int) -> Iterator[Cause]:
    top = grid.header.number
    if not grid.body:
        yield top, tr("This table has a header but no rows.")
    if len(grid.body) > MAX_ROWS:
        yield (
            top,
            tr(
                "A table may have at most {most} rows; this has {count}.",
                most=figure(MAX_ROWS),
                count=figure(len(grid.body)),
            ),
        )
    if not 1 <= columns <= MAX_COLUMNS:
        yield top, tr("A table needs from 1 to {most} columns of results.", most=MAX_COLUMNS)
    if len(grid.id) > 200:
        yield top, tr("A table's id may have at most 200 characters.")
    for line in (grid.header, *grid.body[:MAX_ROWS]):
        if spare := next(filter(None, line.cells[grid.width :]), ""):
            mend = (
                tr("Write a | in a cell as \\|.")
                if grid.marked
                else tr("Put quotes round the cell.")
            )
            yield (
                line.number,
                tr(
                    "“{spare}” is beyond the header's last column. {mend}",
                    spare=spare[:40],
                    mend=mend,
                ),
            )
        if any(len(cell) > MAX_CELL for cell in line.cells):
            yield (
                line.number,
                tr("A cell may have at most {most} characters.", most=figure(MAX_CELL)),
            )


def _with_ranges(rows: list[Row], die: str, grid: Grid) -> tuple[list[Row], list[Cause]]:
    try:
        odds = odds_of(die)
    except Refusal as refusal:
        return rows, [
            (
                grid.header.number,
                tr("The die {die} cannot be used. {reason}", die=die[:40], reason=refusal.reason),
            )
        ]
    coverage = Coverage(die, odds)
    top = max(odds.ways) if min(odds.ways) == 1 else None
    read, causes = [], []
    for row, line in zip(rows, grid.body, strict=True):
        try:
            spans = read_range(row.cells[0], top) if line.spans is None else line.spans
        except Refusal as refusal:
            causes.append((row.line, refusal.reason))
        else:
            read.append(
                replace(row, cells=row.cells[1:], spans=spans, chance=coverage.chance(spans))
            )
    # A range that cannot be read would show again as a gap.
    return read, causes or coverage.faults(read)
