"""Checks that a table's rows share out its die's totals, and gives each row its chance."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hexmark.base.language import tr, tr_later
from hexmark.base.wording import all_of
from hexmark.dice.letters import as_spoken
from hexmark.dice.notation import Odds
from hexmark.tables.model import Row, Span
from hexmark.tables.ranges import range_text

_BEFORE = tr_later("Gap before the row {row}: {die} can roll {totals}, which no row holds.")
_AFTER = tr_later("Gap after the row {row}: {die} can roll {totals}, which no row holds.")


@dataclass(frozen=True)
class _Stretch:
    low: float
    high: float
    row: Row


def _ends(span: Span) -> tuple[float, float]:
    return (
        -math.inf if span.low is None else span.low,
        math.inf if span.high is None else span.high,
    )


def _text(low: float, high: float) -> str:
    return range_text([Span(*(None if math.isinf(end) else int(end) for end in (low, high)))])


class Coverage:
    def __init__(self, die: str, odds: Odds) -> None:
        self.die, self.odds = die, odds
        self.totals: list[float] = [*odds.ways]
        if odds.more:
            # Only an open-ended row can hold the totals beyond those listed.
            self.totals = sorted([*self.totals, -math.inf if odds.more_is_below else math.inf])

    def _within(self, low: float, high: float) -> slice:
        return slice(bisect_left(self.totals, low), bisect_right(self.totals, high))

    def chance(self, spans: Sequence[Span]) -> str:
        held = [self.odds.between(*_ends(span)) for span in spans]
        return str(sum(held[1:], held[0])) if held else "0"

    def faults(self, rows: Sequence[Row]) -> list[tuple[int, str]]:
        """The line and the cause of every overlap, gap and row that cannot be rolled."""
        stretches = [_Stretch(*_ends(span), row) for row in rows for span in row.spans]
        if not stretches:
            return [(rows[0].line, tr("No row has a number or a range."))]
        stretches.sort(key=lambda each: (each.low, each.high))
        return [*self._overlaps_and_gaps(stretches), *self._unreachable(stretches)]

    def _overlaps_and_gaps(self, stretches: Sequence[_Stretch]) -> Iterator[tuple[int, str]]:
        furthest = stretches[0]
        yield from self._gap(0, bisect_left(self.totals, furthest.low), _BEFORE, furthest.row)
        for each in stretches[1:]:
            if each.low <= furthest.high:
                shared = _text(each.low, min(each.high, furthest.high))
                both = all_of([range_text(furthest.row.spans), range_text(each.row.spans)])
                yield (
                    each.row.line,
                    tr("Overlap: the rows {both} both hold {shared}.", both=both, shared=shared),
                )
            start, stop = (
                bisect_right(self.totals, furthest.high),
                bisect_left(self.totals, each.low),
            )
            yield from self._gap(start, stop, _BEFORE, each.row)
            if each.high > furthest.high:
                furthest = each
        start = bisect_right(self.totals, furthest.high)
        yield from self._gap(start, len(self.totals), _AFTER, furthest.row)

    def _gap(self, start: int, stop: int, gap: str, row: Row) -> Iterator[tuple[int, str]]:
        if start < stop:
            low, high = self.totals[start], self.totals[stop - 1]
            missed = (
                tr("the furthest totals") if low in (math.inf, -high) and math.isinf(low) else ""
            )
            yield (
                row.line,
                tr(
                    gap,
                    row=range_text(row.spans),
                    die=as_spoken(self.die),
                    totals=missed or _text(low, high),
                ),
            )

    def _unreachable(self, stretches: Sequence[_Stretch]) -> Iterator[tuple[int, str]]:
        """Rows may run past the die, for modified rolls, if they go on unbroken to an open end."""
        least, most = self.totals[0], self.totals[-1]
        floor, ceiling = least, most
        for each in stretches:
            if each.low <= ceiling + 1:
                ceiling = max(ceiling, each.high)
        for each in reversed(stretches):
            if each.high >= floor - 1:
                floor = min(floor, each.low)
        for each in stretches:
            above, below = each.high > most, each.low < least
            if above or below:
                if (not above or ceiling == math.inf) and (not below or floor == -math.inf):
                    continue
            elif self.totals[self._within(each.low, each.high)]:
                continue
            beyond = _text(
                max(each.low, most + 1) if above and not below else each.low,
                min(each.high, least - 1) if below and not above else each.high,
            )
            yield (
                each.row.line,
                tr(
                    "Unreachable: the row {row} holds {beyond}, which {die} cannot roll (it "
                    "gives {totals}).",
                    row=range_text(each.row.spans),
                    beyond=beyond,
                    die=as_spoken(self.die),
                    totals=_text(least, most),
                ),
            )
