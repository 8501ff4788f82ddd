"""A table that stops at the foot of a page or column, and goes on in another block."""

from dataclasses import replace

from hexmark.tables.grid import Grid, is_range
from hexmark.tables.model import same_name
from hexmark.tables.ranges import follows


def joined(first: Grid, second: Grid) -> Grid | None:
    """The two as one, if the second takes up the numbers where the first left off."""
    if not first.body or first.width != second.width:
        return None
    heads = [*map(second.plain, second.header.cells)]
    # A block with no header of its own has a row in that place.
    rows = (second.header, *second.body) if is_range(heads[0]) else second.body
    same = all(map(same_name, map(first.plain, first.header.cells), heads))
    if not rows or not (same or is_range(heads[0]) or not any(heads)):
        return None
    if not follows(first.plain(first.body[-1].cells[0]), second.plain(rows[0].cells[0])):
        return None
    return replace(first, body=(*first.body, *rows))
