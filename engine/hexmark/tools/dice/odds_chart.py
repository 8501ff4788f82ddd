"""An expression's odds as a chart that stays short however many totals there are."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, count, pairwise
from typing import Literal

from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language, spoken, tr
from hexmark.dice.notation.odds import Odds, odds_in_steps
from hexmark.host.drawing.later import Job, Later

Mode = Literal["equal", "least", "most"]

_MOST_ROWS = 40
_BANDS = 24
# Bands are sized to the likely totals. Each end rarer than one in this many is a single row.
_RARE = 2000


@dataclass(frozen=True)
class Bar:
    label: str
    chance: Fraction
    # The totals for which it is lit.
    low: int
    high: int


@dataclass(frozen=True)
class Chart:
    bars: tuple[Bar, ...] = ()
    grouped: bool = False
    lowest: str = ""
    highest: str = ""
    average: str = ""
    # The chances of exactly, at least and at most the target, if they are known.
    target: tuple[Fraction, Fraction, Fraction] | None = None
    # Why there is no chart.
    problem: str = ""


class _Counts:
    def __init__(self, odds: Odds) -> None:
        self.odds = odds
        self.totals = list(odds.ways)
        unlisted = odds.out_of - sum(odds.ways.values())
        self.open_below = bool(unlisted) and odds.more_is_below
        self.open_above = bool(unlisted) and not odds.more_is_below
        self.below = list(accumulate(odds.ways.values(), initial=unlisted * self.open_below))

    def at_most(self, total: int) -> Fraction:
        return Fraction(self.below[bisect_right(self.totals, total)], self.odds.out_of)

    def at_least(self, total: int) -> Fraction:
        return 1 - self.at_most(total - 1)

    def between(self, low: int, high: int) -> Fraction:
        return self.at_most(high) - self.at_most(low - 1)

    def bands(self, offset: int) -> list[tuple[int, int]]:
        """Runs of totals, each starting `offset` past a round number."""
        totals, rare = self.totals, self.odds.out_of // _RARE
        if len(totals) <= _MOST_ROWS:
            return [(total, total) for total in totals]
        first, last = (
            totals[min(max(bisect_left(self.below, ways) - 1, 0), len(totals) - 1)]
            for ways in (rare, self.odds.out_of - rare)
        )
        widths = (step * 10**power for power in count() for step in (1, 2, 5))
        width = next(each for each in widths if (last - first) // each < _BANDS)
        starts = range((first - offset) // width * width + offset + width, last + 1, width)
        edges = [totals[0], *starts, totals[-1] + 1]
        return [(low, high - 1) for low, high in pairwise(edges)]

    def bars(self, mode: Mode) -> list[Bar]:
        if mode == "least":
            return [Bar(_number(low), self.at_least(low), low, high) for low, high in self.bands(0)]
        if mode == "most":
            return [
                Bar(_number(high), self.at_most(high), low, high) for low, high in self.bands(1)
            ]
        bars = [Bar(_run(*band), self.between(*band), *band) for band in self.bands(1)]
        if self.open_above:
            bars.append(
                Bar(tr("Over {total}", total=_number(self.totals[-1])), self.odds.more, 1, 0)
            )
        if self.open_below:
            bars.insert(
                0, Bar(tr("Under {total}", total=_number(self.totals[0])), self.odds.more, 1, 0)
            )
        return bars

    def about(self, target: int) -> tuple[Fraction, Fraction, Fraction] | None:
        if not self.odds.reaches(target):
            return None
        return self.between(target, target), self.at_least(target), self.at_most(target)

    def average(self) -> str:
        """Unknown for exploding dice, whose totals are not all listed."""
        if self.open_above or self.open_below:
            return ""
        whole = sum(total * ways for total, ways in self.odds.ways.items())
        hundredths = round(Fraction(100 * whole, self.odds.out_of))
        units, rest = divmod(abs(hundredths), 100)
        return "−" * (hundredths < 0) + f"{units}.{rest:02}".rstrip("0").rstrip(".").replace(
            ".", spoken().decimal
        )


def _number(total: int) -> str:
    return str(total).replace("-", "−")


def _run(low: int, high: int) -> str:
    if low == high:
        return _number(low)
    return (
        tr("{low} to {high}", low=_number(low), high=_number(high)) if low < 0 else f"{low}–{high}"
    )


def _chart(odds: Odds, mode: Mode) -> Chart:
    counts = _Counts(odds)
    return Chart(
        tuple(counts.bars(mode)),
        len(counts.totals) > _MOST_ROWS,
        tr("No limit") if counts.open_below else _number(counts.totals[0]),
        tr("No limit") if counts.open_above else _number(counts.totals[-1]),
        counts.average(),
    )


def _odds_job(expression: str, reach: int | None = None) -> Job[Odds]:
    steps = odds_in_steps(expression, reach)
    while (odds := next(steps)) is None:
        yield
    return odds


def chart_job(expression: str, mode: Mode, target: int | None) -> Job[Chart]:
    try:
        odds = yield from _odds_job(expression)
    except Refusal as refusal:
        return Chart(problem=refusal.reason)
    chart = _chart(odds, mode)
    if target is None:
        return chart
    if not odds.reaches(target):
        odds = yield from _odds_job(expression, target)
    return replace(chart, target=_Counts(odds).about(target))


@cached_by_language(16)
def _at_once(expression: str, mode: Mode, target: int | None) -> Chart | None:
    try:
        next(chart_job(expression, mode, target))
    except StopIteration as stop:
        chart: Chart = stop.value
        return chart
    return None


def chart_for(expression: str, mode: Mode, target: int | None, later: Later) -> Chart | None:
    """Small sums are done at once, so that the chart does not blink at every tap."""
    return _at_once(expression, mode, target) or later(chart_job, expression, mode, target)
