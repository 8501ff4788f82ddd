"""Cells in rows, as every format is first read, and how a die and its ranges sit among them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from hexmark.dice.letters import with_d
from hexmark.tables.model import Span, same_name
from hexmark.tables.plain import plain_text
from hexmark.tables.ranges import is_date, spans_in

ROLLER_MARK = re.compile(r"^`?dice(?:-mod|[-+])?:\s*+|`$", re.IGNORECASE)
RANGE_HEADING = re.compile(
    r"(?:die |dice )?(?:roll|range)s?|die|dice|total"
    r"|(?:würfel)?wurf|würfel|jet(?: de dés?)?|dés?|tirada|dados?|rzut",
    re.IGNORECASE,
)

_SPACED_SIGN = re.compile(r"(?:(?<!\s)\s++)?([-+−–])\s*+(?=[0-9]|d[0-9])")
_POOL = r"(?:[0-9]*+d(?:[0-9]++|%)|[0-9]++d[fs])(?:[kd][hl][0-9]*+)?"
_HEADER_DIE = re.compile(
    rf"(?:(?<![\w#])(?<![0-9][.,]){_POOL}(?:(?: ?[+−×x*] ?|[-–])(?:{_POOL}|[0-9]++)){{0,50}}"
    r"(?![\w%]|[.,][0-9])|\bdF\b)!?",
    re.IGNORECASE,
)
_CODE = re.compile("`[^`]*`")


@dataclass(frozen=True)
class GridLine:
    number: int
    cells: tuple[str, ...]
    # Where the first cell does not say it all: the totals, and the cells to print in its place.
    spans: tuple[Span, ...] | None = None
    keys: tuple[str, ...] = ()

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    header: GridLine
    body: tuple[GridLine, ...]
    title: str = ""
    id: str = ""
    # Whether the cells are Markdown, rather than plain text.
    marked: bool = False
    # Its die, once that is known. The first column then holds the ranges.
    die: str = ""
    # Which of several columns of ranges this is, where they share their results.
    region: str = ""

    @property
    def width(self) -> int:
        return len(self.header.cells)

    def plain(self, cell: str) -> str:
        return plain_text(cell) if self.marked else cell

    def column(self, at: int) -> list[str]:
        return [self.plain(line.cells[at]) for line in self.body if at < len(line.cells)]

    def die_at(self, at: int) -> str:
        return die_in(self.plain(self.header.cells[at]))

    def holds_ranges(self, at: int) -> bool:
        """Whether most of a column does, so that one slip does not change how it is read."""
        cells = [cell for cell in self.column(at) if cell]
        return 2 * sum(map(is_range, cells)) > len(cells)

    def with_columns(self, order: Sequence[int]) -> "Grid":
        def pick(line: GridLine) -> GridLine:
            return GridLine(line.number, (*map(line.cell, order), *line.cells[self.width :]))

        return replace(self, header=pick(self.header), body=tuple(map(pick, self.body)))

    def in_order(self) -> "Grid":
        def lowest(line: GridLine) -> float:
            cell = self.plain(line.cells[0])
            spans = spans_in(cell, 100 if cell == "00" else None)
            return math.inf if not spans else -math.inf if spans[0].low is None else spans[0].low

        return replace(self, body=tuple(sorted(self.body, key=lowest)))

    def with_first(self, first: int) -> "Grid":
        return self.with_columns([first, *(at for at in range(self.width) if at != first)])


def die_in(heading: str) -> str:
    """The die that a heading names: "Roll (D4)" names d4. Code names none."""
    found = _HEADER_DIE.search(_SPACED_SIGN.sub(r"\1", with_d(_CODE.sub("", heading))))
    return found[0].lower().replace("df", "dF") if found and found[0][-1] not in "sS" else ""


def plain_die(sides: int) -> str:
    # A d66 is read as two digits, so a die of 66 faces is written d066.
    return f"d0{sides}" if sides in (66, 666) else f"d{sides}"


def without_die(heading: str) -> str:
    die = _HEADER_DIE.search(with_d(heading))
    return (heading[: die.start()] + heading[die.end() :] if die else heading).strip()


def is_range(cell: str) -> bool:
    """A range that has become a date counts, so that it is reported as one."""
    return bool(spans_in(cell)) or is_date(cell)


def die_column(grid: Grid) -> int | None:
    """The first, or else the only one that names a die and holds ranges."""
    named = [at for at in range(grid.width) if grid.die_at(at)]
    if named[:1] == [0]:
        return 0
    alone = len(named) == 1 and len(grid.body) > 1
    return named[0] if alone and grid.holds_ranges(named[0]) else None


def unfolded(grid: Grid) -> Grid:
    """A table set in several runs side by side, to save paper, as one long run."""
    size = next((size for size in range(2, grid.width // 2 + 1) if _folds_at(grid, size)), 0)
    if not size:
        return grid
    runs = [
        GridLine(
            line.number, line.cells[start : start + size if start + size < grid.width else None]
        )
        for start in range(0, grid.width, size)
        for line in grid.body
    ]
    header = GridLine(grid.header.number, grid.header.cells[:size])
    body = tuple(line for line in runs if any(line.cells))
    return replace(grid, header=header, body=body).in_order()


def _folds_at(grid: Grid, size: int) -> bool:
    heads = [ROLLER_MARK.sub("", grid.plain(head)) for head in grid.header.cells]
    starts = range(0, grid.width, size)

    def heads_ranges(head: str) -> bool:
        same_die = die_in(head) and die_in(head) == die_in(heads[0])
        return bool(
            not head or same_name(head, heads[0]) or same_die or RANGE_HEADING.fullmatch(head)
        )

    if grid.width % size or not all(
        heads_ranges(heads[at]) and grid.holds_ranges(at) for at in starts
    ):
        return False
    runs = [[span for cell in grid.column(at) for span in spans_in(cell, 100)] for at in starts]
    if any(one == other for one, other in pairwise(runs)):
        return False
    if heads[size] and all(same_name(head, heads[at % size]) for at, head in enumerate(heads)):
        return True
    # With no headings to say so, each run must rise and carry on from the last (36, 41 on a d66).
    lows = [[span.low or 0 for span in run] for run in runs]
    return all(low == sorted(low) for low in lows) and all(
        bool(one and other) and (one[0].low or 0) < (other[0].low or 0) <= (one[-1].high or 0) + 5
        for one, other in pairwise(runs)
    )
