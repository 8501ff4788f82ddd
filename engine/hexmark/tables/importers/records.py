"""Finds the tables among rows of cells: their titles, headers, range columns and ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from hexmark.tables.assembly import MAX_COLUMNS
from hexmark.tables.dice_names import dice_heading
from hexmark.tables.grid import RANGE_HEADING, Grid, GridLine, is_range, unfolded, without_die
from hexmark.tables.importers.draft import Draft, either_header, headless, left_out, starts_again
from hexmark.tables.layouts.recognising import layouts_of
from hexmark.tables.plain import plain_text
from hexmark.tables.ranges import spans_in

_PAIRED_HEADINGS = re.compile(r"(?:min|low|from|start)\w*\|(?:max|high|to|end)\w*", re.IGNORECASE)

_FIGURE = re.compile(r"[-+−$£€]?d?[0-9]")


def _filled(line: GridLine) -> list[str]:
    return [cell for cell in line.cells if cell]


def _is_row(line: GridLine) -> bool:
    return is_range(plain_text(line.cells[0]))


def _is_header(line: GridLine) -> bool:
    first = plain_text(line.cells[0])
    return bool(dice_heading(first) or RANGE_HEADING.fullmatch(first)) and len(_filled(line)) > 1


def without_margin(records: Sequence[GridLine]) -> list[GridLine]:
    used = [at for line in records for at, cell in enumerate(line.cells) if cell]
    margin = min(used, default=0)
    return [GridLine(line.number, line.cells[margin:] or ("",)) for line in records]


def ranges_first(records: Sequence[GridLine]) -> list[GridLine]:
    lines = without_margin(records)
    first = _range_column(lines)
    if not first:
        return lines
    return [
        GridLine(line.number, (line.cells[first], *line.cells[:first], *line.cells[first + 1 :]))
        if len(line.cells) > first and len(_filled(line)) > 1
        else line
        for line in lines
    ]


def _range_column(lines: Sequence[GridLine]) -> int:
    for top, line in enumerate(lines[:10]):
        for at, cell in enumerate(map(plain_text, line.cells[:MAX_COLUMNS])):
            named = RANGE_HEADING.fullmatch(cell) or (len(cell) < 20 and dice_heading(cell))
            if named and Grid(line, tuple(lines[top + 1 :]), marked=True).holds_ranges(at):
                return at
        if len(_filled(line)) > 1 and _is_row(line):
            break
    return 0


def count_rows(records: Sequence[GridLine]) -> int:
    """How many have a range and a cell after it, or none if too few do to make a table."""
    wide = [line for line in records if len(line.cells) > 1 and any(line.cells)]
    rows = [line for line in wide if _is_row(line)]
    enough = 2 * len(rows) >= len(wide) or any(map(_is_header, wide))
    return len(rows) if enough and any(len(_filled(line)) > 1 for line in rows) else 0


def keyed_drafts(records: Sequence[GridLine], *, marked: bool) -> list[Draft]:
    """The tables among these, if something in them says how their rows are rolled."""
    lines = [line for line in without_margin(records) if any(line.cells)]
    top = next((at for at, line in enumerate(lines) if len(_filled(line)) > 1), len(lines))
    if lines[top + 1 :]:
        grid = Grid(lines[top], tuple(lines[top + 1 :]), marked=marked)
        grid = _without_gutters(
            headless(lines[top:], marked=marked) if _is_row(lines[top]) else grid
        )
        lead = tuple(_filled(line)[0] for line in lines[:top])
        # These layouts would be cut to pieces by looking for a range on each row.
        if any(layout.name != "folded" for layout in layouts_of(grid, lead)):
            return [Draft(grid, grid.holds_ranges(0), lead)]
    ordered = ranges_first(records)
    return list(ranged_drafts(ordered, marked=marked)) if count_rows(ordered) else []


def ranged_drafts(records: Sequence[GridLine], *, marked: bool) -> Iterator[Draft]:
    above: list[GridLine] = []
    body: list[GridLine] = []
    between: list[GridLine] = []
    for is_row, group in groupby(records, _is_row):
        if not is_row:
            between = list(group)
            continue
        rows = list(group)
        words = [line for line in between if any(line.cells)]
        if not body:
            above = words
        elif _begins_table(above, body, words, rows[0]):
            yield from _drafts(above, body, (), marked)
            above, body = words, []
        else:
            # A header may be repeated on each page. Anything else is a row that lacks its range.
            body += [line for line in words if not any(line.cells == top.cells for top in above)]
        body += rows
        between = []
    words = [line for line in between if any(line.cells)]
    remarks = [line for line in words if len(_filled(line)) == 1 and line.cells[0]]
    body += [line for line in words if line not in remarks]
    yield from _drafts(above, body, left_out([line.number for line in remarks]), marked)


def _begins_table(
    above: list[GridLine], body: list[GridLine], words: list[GridLine], row: GridLine
) -> bool:
    spans = spans_in(plain_text(row.cells[0]))
    if not words:
        unbroken = len(body) > 1 and body[-1].number - body[0].number == len(body) - 1
        return unbroken and starts_again([spans_in(plain_text(body[0].cells[0]))], spans)
    if _is_header(words[-1]) and not any(words[-1].cells == top.cells for top in above):
        return True
    return starts_again([spans_in(plain_text(line.cells[0])) for line in body], spans)


def _drafts(
    above: list[GridLine], body: list[GridLine], notes: tuple[str, ...], marked: bool
) -> Iterator[Draft]:
    # Rows whose range is missing or mistyped may come straight after the header.
    named = [at for at, line in enumerate(above) if _is_header(line)]
    wide = [at for at, line in enumerate(above) if any(line.cells[1:])]
    top = named[-1] if named else wide[-1] if wide else len(above)
    grid = headless(body, marked=marked)
    if top < len(above):
        strays = [line for line in above[top + 1 :] if any(line.cells[1:])]
        grid = replace(grid, header=above[top], body=(*strays, *body))
    lead = tuple(", ".join(_filled(line)) for line in above[:top])
    grid = _paired(_without_gutters(grid))
    for each in _side_by_side(grid) if unfolded(grid) is grid else [grid]:
        yield Draft(each, True, lead, notes)


def _without_gutters(grid: Grid) -> Grid:
    used = [at for at, head in enumerate(grid.header.cells) if head or any(grid.column(at))]
    return grid.with_columns(used)


def _paired(grid: Grid) -> Grid:
    """Columns such as Min and Max are the two ends of one range."""
    if not _PAIRED_HEADINGS.fullmatch("|".join(map(grid.plain, grid.header.cells[:2]))):
        return grid
    body = [
        GridLine(line.number, (" to ".join(filter(None, line.cells[:2])), *line.cells[2:]))
        for line in grid.body
    ]
    return replace(
        grid, header=GridLine(grid.header.number, ("", *grid.header.cells[2:])), body=(*body,)
    )


def _side_by_side(grid: Grid) -> Iterator[Grid]:
    """Each further column headed by a die alone, and holding ranges, starts another table."""
    starts = [
        at
        for at in range(2, grid.width - 1)
        if grid.die_at(at) and not without_die(grid.plain(grid.header.cells[at]))
        if grid.holds_ranges(at)
    ]
    for start, stop in pairwise([0, *starts, grid.width]):
        part = grid.with_columns(range(start, stop))
        yield replace(part, body=tuple(line for line in part.body if any(line.cells)))


def unranged_drafts(records: Sequence[GridLine], *, marked: bool) -> Iterator[Draft]:
    """Tables with no numbers: a header over rows, under a title if there are several."""
    blocks: list[list[GridLine]] = []
    for filled, group in groupby(records, lambda line: any(line.cells)):
        lines = list(group)
        titled = len(lines) > 2 and len(_filled(lines[0])) == 1 < len(_filled(lines[1]))
        if filled and (titled or not blocks):
            blocks.append(lines)
        elif filled:
            blocks[-1] += lines
    for lines in blocks:
        top = next((at for at, line in enumerate(lines) if len(_filled(line)) > 1), 0)
        lead = tuple(_filled(line)[0] for line in lines[:top])
        if _is_header(lines[top]) or not lines[top + 1 :]:
            grid = _without_gutters(Grid(lines[top], tuple(lines[top + 1 :]), marked=marked))
            yield Draft(grid, _is_header(lines[top]), lead)
        else:
            grid = _without_gutters(headless(lines[top:], marked=marked))
            # A column that has a figure in every row, even the first, has no heading.
            figures = (all(map(_FIGURE.match, grid.column(at))) for at in range(grid.width))
            yield either_header(Draft(grid, False, lead), likely=not any(figures))
