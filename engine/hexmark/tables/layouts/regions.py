"""One list of results, with a column of ranges for each region, season or level."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from hexmark.base.language import tr
from hexmark.tables.dice_names import die_above, heads_rolls
from hexmark.tables.grid import Grid, GridLine, die_in, without_die
from hexmark.tables.ranges import follows, is_never, spans_in


def by_region(grid: Grid) -> list[Grid]:
    """A table for each, in which the rows that it lacks are never rolled."""
    places = [at for at in range(grid.width) if _shares_out(grid, at)]
    heads = [grid.plain(grid.header.cells[at]) for at in places]
    if not 2 <= len(places) < grid.width or places[-1] - places[0] >= len(places):
        return []
    # "d6, Rank, Result" is a table with numbers in it, but "d6, d8, Result" is two.
    unnamed = [heads_rolls(head) or not without_die(head) for head in heads]
    if len(set(heads)) < len(heads) or (any(unnamed) and not all(map(die_in, heads))):
        return []
    if len({tuple(grid.column(at)) for at in places}) == 1:
        return []
    results = [at for at in range(grid.width) if at not in places]
    regions = []
    for at, head in zip(places, heads, strict=True):
        part = grid.with_columns([at, *results])
        body = (
            GridLine(line.number, (line.cells[0] or "–", *line.cells[1:])) for line in part.body
        )
        name = without_die(head).replace("()", "").strip(" ,:") or head
        regions.append(replace(part, body=tuple(body), region=name))
    return regions


def by_situation(grid: Grid, lead: Sequence[str]) -> list[Grid]:
    """The same on its side: results along the top, and a row of ranges for each situation."""
    heads = [grid.plain(cell) for cell in (*grid.header.cells, *grid.column(0))]
    if not die_above(lead) or grid.width < 3 or any(map(spans_in, heads)):
        return []
    lines = (grid.header, *grid.body)
    top, *body = (
        GridLine(grid.header.number, tuple(line.cell(at) for line in lines))
        for at in range(grid.width)
    )
    header = replace(top, cells=(tr("Result"), *top.cells[1:]))
    regions = by_region(replace(grid, header=header, body=tuple(body)))
    return regions if len(regions) == len(grid.body) else []


def _shares_out(grid: Grid, at: int) -> bool:
    """Whether a column's ranges start low and run on from each other, in whatever order."""
    cells = [cell for cell in grid.column(at) if cell and not is_never(cell)]
    if not cells or not all(map(spans_in, cells)):
        return False
    cells.sort(key=lambda cell: spans_in(cell, 100)[0].low or 0)
    first = spans_in(cells[0], 100)[0]
    if len(cells) == 1 and first.low == first.high:
        return False
    breaks = sum(not follows(*pair) for pair in pairwise(cells))
    # In a long column one break is a slip, which is better reported than read another way.
    return (first.low or 0) in (0, 1, 2, 3, 11) and breaks <= (len(cells) > 5)
