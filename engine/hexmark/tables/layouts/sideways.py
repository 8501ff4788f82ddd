"""Ranges that run along a row, with the results under them."""

from dataclasses import replace
from itertools import pairwise

from hexmark.tables.dice_names import dice_heading, heads_rolls
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.ranges import follows, spans_in


def turned(grid: Grid) -> list[Grid]:
    """A long one may go on in further bands, each under its own row of ranges."""
    lines = [line for line in (grid.header, *grid.body) if any(line.cells)]
    firsts = [grid.plain(line.cells[0]) for line in lines]
    if len(lines) < 2:
        return []
    start = 0 if spans_in(firsts[0]) else 1
    if start and not (heads_rolls(firsts[0]) or dice_heading(firsts[0])):
        return []

    def ranges(line: GridLine) -> list[str]:
        cells = [grid.plain(cell) for cell in line.cells[start:] if cell]
        in_a_run = all(map(spans_in, cells)) and all(follows(*pair) for pair in pairwise(cells))
        return cells if in_a_run else []

    downward = all(map(spans_in, firsts[start:])) and (
        start or len(lines) > 2 or follows(*firsts[:2])
    )
    if downward or len(ranges(lines[0])) < 2:
        return []
    bands = [[lines[0]]]
    for line in lines[1:]:
        if (
            len(bands[-1]) > 1
            and ranges(line)
            and follows(ranges(bands[-1][0])[-1], ranges(line)[0])
        ):
            bands.append([])
        bands[-1].append(line)
    if len({len(band) for band in bands}) > 1:
        return []
    header = tuple(line.cells[0] if start else "" for line in bands[0])
    body = [
        GridLine(band[1].number, tuple(line.cell(at) for line in band))
        for band in bands
        for at in range(start, max(len(line.cells) for line in band))
    ]
    body = [line for line in body if any(line.cells)]
    return [replace(grid, header=GridLine(grid.header.number, header), body=tuple(body))]
