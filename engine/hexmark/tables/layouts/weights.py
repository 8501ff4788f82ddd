"""Rows that give their weights, in place of ranges."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.tables.dice_names import heads_rolls
from hexmark.tables.grid import Grid, GridLine, die_in, plain_die
from hexmark.tables.model import Span
from hexmark.tables.ranges import range_text

MAX_WEIGHT = 100_000

_HEADING = re.compile(
    r"(?:weight(?:ing)?s?|wt\.?|chances?|odds|probability|prob\.?|freq(?:uency)?|likelihood|%)"
    r"(?: ?\(?%\)?)?|percent(?:age)?|% chance",
    re.IGNORECASE,
)
_PERCENT = re.compile(r"([0-9]{1,2})%[-–: ]{1,3}+(.+)|(.+) \(([0-9]{1,2})%\)")
_TOTAL = re.compile("(?:grand )?(?:total|sum)s?:?", re.IGNORECASE)
_WEIGHT = re.compile(
    r"[x×]?(\d{1,6}(?:\.\d{1,4}|,\d{1,2})?)(?: ?[%x×]|(?:/| in |-in-)([1-9][0-9]{0,3}))?"
)


def weight_in(cell: str) -> Fraction | None:
    """As in "3", "12.5%" or "1 in 6"."""
    match = _WEIGHT.fullmatch(cell)
    return Fraction(match[1].replace(",", ".")) / int(match[2] or 1) if match else None


def weight_column(grid: Grid) -> int | None:
    named = (
        at for at, head in enumerate(grid.header.cells) if _HEADING.fullmatch(grid.plain(head))
    )
    return next(named, None)


def _percentages(grid: Grid) -> list[Grid]:
    """A list such as "75% Rain, 25% Fog", which must add up."""
    found = [_PERCENT.fullmatch(line.cells[0]) for line in grid.body]
    shares = [(int(each[1] or each[4]), each[2] or each[3]) for each in found if each]
    if grid.width > 1 or len(shares) < len(found) or sum(share for share, _ in shares) != 100:
        return []
    body = (
        GridLine(line.number, (words,)) for line, (_, words) in zip(grid.body, shares, strict=True)
    )
    return [weighted(replace(grid, body=tuple(body)), [share for share, _ in shares])]


def by_weight(grid: Grid) -> list[Grid]:
    """From a column headed Weight, Chance or the like, or from a ^3 after a row's words."""
    at = weight_column(grid)
    heads = [*map(grid.plain, grid.header.cells)]
    rolls = (place for place, head in enumerate(heads) if heads_rolls(head) or die_in(head))
    if any(map(grid.holds_ranges, rolls)):
        return []
    if at is not None and grid.width > 1:
        # A spreadsheet often adds them up.
        if any(_TOTAL.fullmatch(grid.plain(cell)) for cell in grid.body[-1].cells):
            grid = replace(grid, body=grid.body[:-1])
        weights = [weight_in(grid.plain(line.cell(at)) or "1") for line in grid.body]
        rest = grid.with_columns([place for place in range(grid.width) if place != at])
    elif shares := _percentages(grid):
        return shares
    else:
        cuts = [line.cells[0].rpartition("^") for line in grid.body]
        marked = [weight_in(weight.strip()) if words else None for words, _, weight in cuts]
        if not any(marked):
            return []
        weights = [Fraction(1) if weight is None else weight for weight in marked]
        body = (
            line if weight is None else GridLine(line.number, (cut[0].rstrip(), *line.cells[1:]))
            for line, cut, weight in zip(grid.body, cuts, marked, strict=True)
        )
        rest = replace(grid, body=tuple(body))
    known = [weight for weight in weights if weight is not None]
    try:
        return [weighted(rest, known)] if len(known) == len(weights) else []
    except Refusal:
        return []


def weighted(grid: Grid, weights: Sequence[Fraction | int]) -> Grid:
    """Gives a grid with no ranges the die that shares its totals out by these weights."""
    scale = math.lcm(*(weight.denominator for weight in weights))
    faces = [int(weight * scale) for weight in weights]
    if min(faces, default=0) < 0 or not 0 < sum(faces) <= MAX_WEIGHT:
        raise Refusal(
            tr(
                "As whole numbers, the weights must add up to between 1 and {most}.",
                most=figure(MAX_WEIGHT),
            )
        )
    body, total = [], 0
    for line, share in zip(grid.body, faces, strict=True):
        spans = [Span(total + 1, total + share)] if share else []
        body.append(GridLine(line.number, (range_text(spans), *line.cells)))
        total += share
    die = plain_die(total)
    header = GridLine(grid.header.number, (die, *grid.header.cells))
    return replace(grid, header=header, body=tuple(body), die=die)
