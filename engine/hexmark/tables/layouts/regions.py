"""One list of results, with a column of ranges for each region, season or level."""

from dataclasses import replace
from itertools import pairwise

from hexmark.tables.dice_names import heads_rolls
from hexmark.tables.grid import Grid, Line, die_in, without_die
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
        body = (Line(line.number, (line.cells[0] or "–", *line.cells[1:])) for line in part.body)
        name = without_die(head).replace("()", "").strip(" ,:") or head
        regions.append(replace(part, body=tuple(body), region=name))
    return regions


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
