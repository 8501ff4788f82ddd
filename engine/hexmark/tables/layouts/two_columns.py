"""Two columns of dice: every pair written out, or a sub-table under each face of the first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexmark.tables.dice_names import dice_in, die_if_any
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.model import Span
from hexmark.tables.ranges import is_never, spans_in
from hexmark.tables.two_dice import DicePair, can_pair


@dataclass(frozen=True)
class Nesting:
    # The place of the second column of dice.
    inner: int
    # With whatever was left blank before that column filled in from above.
    body: Sequence[GridLine]


def _is_any(cell: str) -> bool:
    return is_never(cell) or cell.lower() in ("", "any", "all", "*")


def nesting_of(grid: Grid) -> Nesting | None:
    outer = [grid.plain(line.cells[0]) for line in grid.body]
    if not outer or not spans_in(outer[0]) or len({*outer} - {""}) == len(outer):
        return None
    if not all(spans_in(cell) for cell in outer if cell):
        return None

    def holds_faces(at: int) -> bool:
        cells = [cell for cell in grid.column(at) if not _is_any(cell)]
        return len(cells) > 1 and all(map(spans_in, cells))

    inner = [at for at in range(1, grid.width - 1) if at < 3 or grid.die_at(at) if holds_faces(at)]
    if not inner:
        return None
    at = next((at for at in inner if grid.die_at(at)), inner[0])
    body = [grid.body[0]]
    for line in grid.body[1:]:
        goes_on = line.cells[0] in ("", body[-1].cells[0])
        before = (line.cell(place) or body[-1].cell(place) * goes_on for place in range(at))
        body.append(GridLine(line.number, (*before, *line.cells[at:])))
    return Nesting(at, body)


def paired(grid: Grid) -> list[Grid]:
    if not (nesting := nesting_of(grid)):
        return []
    filled, at = replace(grid, body=tuple(nesting.body)), nesting.inner

    def die(place: int) -> str:
        named = dice_in(grid.plain(grid.header.cells[place]))
        return named[0] if named else die_if_any(filled.column(place))

    pair = DicePair(die(0), die(at))
    if not (can_pair(pair.first) and can_pair(pair.second)):
        return []
    body = []
    for line in filled.with_columns([0, at, *range(1, at), *range(at + 1, grid.width)]).body:
        first, second = map(grid.plain, line.cells[:2])
        # With no second number, the row holds whatever that die shows.
        spans = pair.spans(pair.read(first, 0), pair.read(second, 1) or [Span(None, None)])
        if not spans:
            return []
        body.append(GridLine(line.number, (first, *line.cells[2:]), spans, line.cells[:2]))
    heads = grid.header.cells
    header = GridLine(
        grid.header.number, (*heads[:at], *heads[at + 1 :]), keys=(heads[0], heads[at])
    )
    return [replace(grid, header=header, body=tuple(body), die=pair.die)]
