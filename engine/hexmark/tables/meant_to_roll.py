"""Tells a page's dice tables from its levels and prices, where the header names no die."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from hexmark.base.errors import Refusal
from hexmark.tables.assembly import Found
from hexmark.tables.dice_names import (
    dice_heading,
    dice_in,
    die_above,
    heads_rolls,
    is_common,
    is_sentence,
    naming_line,
)
from hexmark.tables.fitting import numbered
from hexmark.tables.grid import RANGE_HEADING, Grid, is_range
from hexmark.tables.layouts.recognising import Layout, layouts_of, with_true_header
from hexmark.tables.layouts.weights import weight_column, weight_in
from hexmark.tables.piped import PipeTable
from hexmark.tables.two_dice import dice_pair

# Gives None if a table may roll. Otherwise a warning, which is empty if it never looked as if it
# should.
Judge = Callable[[Found], str | None]


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_SCALE = (
    "levels?|lvl|lv|xp|exp|experience|ranks?|tiers?|scores?|ratings?|steps?|stages?|phases?|"
    "days?|weeks?|months?|hours?|turns?|rounds?|years?|age|hd|hit dice|cr|dc|armou?r class|ac|"
    "distance|depth|size|str|dex|con|int|wis|cha|strength|chapter|page|players|qty|quantity"
)
_SCALE_COLUMN = _words(_SCALE)
_LEVEL_COLUMN = _words("xp|exp|experience|proficiency|advancement")
_LEVEL_TITLE = _words(
    "levels?|levell?ing|advancement|progression|experience|xp|ranks|tiers|steps|phases|sequence|"
    "procedure|contents|chapters|calendar|months|changelog"
)
_PRICES = _words("prices?|costs?|wages?|fees?|upkeep")
_CHANCE = _words("roll(?:s|ed)?|random(?:ly)?|loot|treasure|encounters?|oracle")
_RESULTS = _words("results?|outcomes?|encounters?|events?|weather")
_FIGURE = re.compile(r"[-+−–—]?[0-9.,/%+]*")
_MEND = "To roll it, put its die at the head of its first column, as in “d6”."


def readings_for(grid: Grid, piped: PipeTable, *, called: bool) -> Iterator[tuple[Layout, Judge]]:
    """Each way in which it might roll, the likeliest first."""
    grid, lead = with_true_header(grid), piped.above
    for layout in layouts_of(grid, lead):
        if layout.name != "weights" or _weighs_chances(grid, lead):
            yield layout, partial(_doubt, layout, grid, piped)
    if grid.width > 1 and is_range(grid.plain(grid.header.cells[0])):
        # The header is only the first row.
        header = replace(grid.header, cells=("",) * grid.width)
        grid = replace(grid, header=header, body=(grid.header, *grid.body))
    places = [
        at
        for at, head in enumerate(map(grid.plain, grid.header.cells))
        if (at == 0 or RANGE_HEADING.fullmatch(head) or dice_heading(head))
        and grid.holds_ranges(at)
    ]
    if places and grid.width > 1:
        layout = Layout("ranged", "", [grid.with_first(places[0])])
        yield layout, partial(_doubt, layout, grid, piped)
    elif rows := _unnumbered(grid, piped, called):
        yield Layout("unnumbered", "", [rows]), lambda _: None


def _unnumbered(grid: Grid, piped: PipeTable, called: bool) -> Grid | None:
    """A plain list rolls if a `dice:` span asks, or if its own title names a die of its size."""
    heads = [*map(grid.plain, grid.header.cells)]
    said = [line for line in piped.lead[-1:] if "roll" in line.lower() or not is_sentence(line)]
    named = die_above([*piped.headings[-1:], *said, *heads[: grid.width == 1]])
    called = called or bool(piped.block and grid.width == 1)
    if not called and (not named or _PRICES.search(" ".join(heads)) or len(grid.body) < 2):
        return None
    try:
        return numbered(grid, "" if called else named)
    except Refusal:
        return None


def _weighs_chances(grid: Grid, lead: tuple[str, ...]) -> bool:
    """A weight is as likely to be what a thing weighs, and a chance that of each row alone."""
    at, heads = weight_column(grid), " ".join(map(grid.plain, grid.header.cells))
    if at is None:
        return grid.width == 1
    if _PRICES.search(heads) or _SCALE_COLUMN.search(heads):
        return False
    if grid.plain(grid.header.cells[at]).lower().startswith("w"):
        return bool(_RESULTS.search(heads) or _CHANCE.search(" ".join(lead)))
    return sum(weight_in(cell) or 0 for cell in grid.column(at)) in (1, 100)


def _doubt(layout: Layout, grid: Grid, piped: PipeTable, found: Found) -> str | None:
    first, lead = layout.grids[0], piped.above
    keys = [grid.plain(key) for key in first.header.keys or first.header.cells[:1]]
    if layout.name == "crossed":
        keys = [grid.plain(grid.header.cells[0])]
    fault = "".join(each.cause for each in found.faults[:1]) or None
    if layout.name == "weights" or all(map(dice_heading, keys)):
        return fault
    # Range and Total also head distances and scores.
    headed = RANGE_HEADING.fullmatch(keys[0]) and keys[0].lower() not in ("range", "total")
    told = bool(headed or naming_line(lead))
    chancy = told or bool(_CHANCE.search(" ".join(lead)))
    if not headed and _is_a_scale(layout, grid, keys, "" if chancy else first.title, chancy):
        return ""
    named = layout.name not in ("regions", "across", "paired") and not all(map(heads_rolls, keys))
    if found.table is None:
        ranged = not all(cell.isdecimal() for cell in first.column(0))
        return fault if told or (ranged and not named and len(found.faults) < 3) else ""
    die, pair = found.table.die, dice_pair(found.table.die)
    guessed = found.die_is_implied or (pair and not told)
    usual = all(map(is_common, [pair.first, pair.second] if pair else [die]))
    if guessed and not usual and not any(die in dice_in(each) for each in piped.headings):
        return f"Its numbers fit a {die}, which is no common die. {_MEND}" if chancy else ""
    if named and (found.die_is_implied or not told):
        return _MEND if chancy else ""
    return None


def _is_a_scale(layout: Layout, grid: Grid, keys: list[str], title: str, chancy: bool) -> bool:
    """Whether it lists levels, prices or other figures, which merely happen to be numbered."""
    heads = " ".join(map(grid.plain, grid.header.cells))
    # "Level 1" may head a column of ranges, but "Level" heads a count of levels.
    counts = layout.name not in ("regions", "across") or all(map(str.isdecimal, grid.column(0)))
    if counts and any(map(_SCALE_COLUMN.search, keys)):
        return True
    if _LEVEL_COLUMN.search(heads) or _LEVEL_TITLE.search(title) or _PRICES.search(title):
        return True
    cells = (cell for line in layout.grids[0].body for cell in line.cells[1:])
    return not chancy and bool(_PRICES.search(heads) or all(map(_FIGURE.fullmatch, cells)))
