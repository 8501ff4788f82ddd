"""A square of results, with one die down its side and another along its top."""

from collections.abc import Sequence
from dataclasses import replace

from hexmark.tables.dice_names import dice_in, die_if_any, heads_rolls, naming_line
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.model import Span
from hexmark.tables.ranges import range_text, spans_in
from hexmark.tables.two_dice import DicePair, can_pair

_D66 = DicePair("d6", "d6")


def uncrossed(grid: Grid, lead: Sequence[str]) -> list[Grid]:
    corner, *top = map(grid.plain, grid.header.cells)
    side = grid.column(0)
    if min(len(top), len(side)) < 2 or not all(map(spans_in, (*top, *side))):
        return []
    named = dice_in(corner) or dice_in(naming_line(lead))
    if not named and not heads_rolls(corner):
        return []
    if len(top) == len(side) == 10 and (squares := _percentile(side, top, named)):
        return [_flattened(grid, "d100", squares)]
    # The tens of a d66 may be written out: 10, 20, 30.
    if side == [str(tens) for tens in range(10, 70, 10)]:
        side = [cell[0] for cell in side]
    pair = DicePair(die_if_any(side), die_if_any(top))
    agreed = {pair.first, pair.second} >= set(named) or (
        pair == _D66 and named[0] in ("d66", "2d6")
    )
    if not (agreed and (named or pair == _D66) and can_pair(pair.first) and can_pair(pair.second)):
        return []
    squares = [
        [pair.spans(pair.read(row, 0), pair.read(column, 1)) for column in top] for row in side
    ]
    return [_flattened(grid, "d66" if pair == _D66 else pair.die, squares)]


Squares = list[list[tuple[Span, ...]]]


def _percentile(side: Sequence[str], top: Sequence[str], named: Sequence[str]) -> Squares:
    """Tens down the side, as 0 to 9, 00 to 90 or 1–10 to 91–100, and units along the top."""
    tens, units = ([spans_in(cell)[0].low or 0 for cell in cells] for cells in (side, top))
    percent = bool({"d100", "d%"} & set(named))
    if tens == list(range(1, 100, 10)):
        tens, units = [each - 1 for each in tens], list(range(1, 11))
    elif max(tens) <= 10:
        if not percent and (named or 0 not in tens):
            return []
        tens, units = [each % 10 * 10 for each in tens], [each % 10 for each in units]
    totals = [[(ten + unit) % 100 or 100 for unit in units] for ten in tens]
    if len({total for row in totals for total in row}) < 100:
        return []
    return [[(Span(total, total),) for total in row] for row in totals]


def _flattened(grid: Grid, die: str, squares: Squares) -> Grid:
    body = [
        GridLine(line.number, (range_text(spans), line.cell(at)), spans)
        for line, row in zip(grid.body, squares, strict=True)
        for at, spans in enumerate(row, 1)
    ]
    body.sort(key=lambda line: line.spans[0].low or 0 if line.spans else 0)
    return replace(grid, header=GridLine(grid.header.number, (die, "")), body=tuple(body), die=die)
