"""Lists the layouts that a grid may be in, besides a range and its results on each row."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from hexmark.base.language import tr
from hexmark.tables.assembly import MAX_COLUMNS
from hexmark.tables.dice_names import dice_heading, heads_rolls
from hexmark.tables.grid import Grid, is_range, unfolded
from hexmark.tables.layouts.crossed import uncrossed
from hexmark.tables.layouts.regions import by_region, by_situation
from hexmark.tables.layouts.sideways import turned
from hexmark.tables.layouts.two_columns import paired
from hexmark.tables.layouts.weights import by_weight


@dataclass(frozen=True)
class Layout:
    name: str
    # How it was read, for a preview to say.
    words: str
    # Ordinary tables, each with its ranges first.
    grids: Sequence[Grid]


def layouts_of(grid: Grid, lead: Sequence[str]) -> Iterator[Layout]:
    """The likeliest first."""
    if grid.width > MAX_COLUMNS + 1 or not grid.body:
        return
    readers: list[tuple[str, str, Callable[[Grid], list[Grid]]]] = [
        ("crossed", tr("It is a square, with a die for each side"), partial(uncrossed, lead=lead)),
        ("sideways", tr("The ranges run sideways"), turned),
        ("paired", tr("There are two columns of dice"), paired),
        ("folded", tr("It is one list, set in runs side by side"), _unfolded),
        ("weights", tr("The rows have weights"), by_weight),
        ("regions", tr("Each column of ranges is a table"), by_region),
        ("across", tr("Each row of ranges is a table"), partial(by_situation, lead=lead)),
    ]
    for name, words, read in readers:
        if grids := read(grid):
            yield Layout(name, words, grids)


def _unfolded(grid: Grid) -> list[Grid]:
    return [long] if (long := unfolded(grid)) is not grid else []


def with_true_header(grid: Grid) -> Grid:
    """Markdown demands a header, so people leave it blank and write theirs in the first row."""
    if any(grid.header.cells) or len(grid.body) < 2:
        return grid
    first = grid.body[0]
    corner = grid.plain(first.cells[0])
    bold = all(cell.startswith(("**", "__", "<b>", "<strong>")) for cell in first.cells if cell)
    named = heads_rolls(corner) or dice_heading(corner)
    over_ranges = named and is_range(grid.plain(grid.body[1].cells[0]))
    if is_range(corner) or not (bold or over_ranges):
        return grid
    cells = tuple(first.cell(at) for at in range(grid.width))
    return replace(grid, header=replace(first, cells=cells), body=grid.body[1:])
