"""A table read with two dice is an ordinary one, whose die makes them the digits of one total."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.dice.letters import as_spoken
from hexmark.tables.model import Row, Span, Table
from hexmark.tables.ranges import range_text, spans_in

_DIE = r"[1-9]?d(?!66)[1-9][0-9]{0,2}"
_PAIR = re.compile(rf"({_DIE})\*(10{{1,4}})\+({_DIE})")


def totals_of(die: str) -> range:
    count, _, sides = die.partition("d")
    return range(int(count or 1), int(count or 1) * int(sides) + 1)


def can_pair(die: str) -> bool:
    return bool(re.fullmatch(_DIE, die))


@dataclass(frozen=True)
class DicePair:
    first: str
    second: str

    @property
    def base(self) -> int:
        return int(10 ** len(str(totals_of(self.second)[-1])))

    @property
    def die(self) -> str:
        return f"{self.first}*{self.base}+{self.second}"

    def read(self, cell: str, which: int) -> tuple[Span, ...]:
        """A range on the first die (0) or the second (1), where a d10's 0 is its 10."""
        return spans_in(cell, totals_of(self.second if which else self.first)[-1])

    def spans(self, firsts: Iterable[Span], seconds: Sequence[Span]) -> tuple[Span, ...]:
        """The totals of a row that holds these on each die."""
        inner = [_closed(span, self.second) for span in seconds]
        return tuple(
            Span(face * self.base + each.start, face * self.base + each.stop - 1)
            for span in firsts
            for face in _closed(span, self.first)
            for each in inner
            if each
        )

    def keys(self, row: Row) -> tuple[str, str] | None:
        """What the row holds on each die, if it can be put that way."""
        firsts: list[Span] = []
        seconds: dict[Span, None] = {}
        for span in row.spans:
            face, low = divmod(span.low or 0, self.base)
            seconds[Span(low, (span.high or 0) % self.base)] = None
            if firsts and firsts[-1].high in (face - 1, face):
                firsts[-1] = Span(firsts[-1].low, face)
            else:
                firsts.append(Span(face, face))
        if len(firsts) * len(seconds) > len(row.spans):
            return None
        same = self.spans(firsts, [*seconds]) == row.spans
        return (range_text(firsts), range_text(seconds)) if same else None


def _closed(span: Span, die: str) -> range:
    totals = totals_of(die)
    low = totals.start if span.low is None else max(span.low, totals.start)
    return range(low, totals.stop if span.high is None else min(span.high + 1, totals.stop))


def dice_pair(die: str) -> DicePair | None:
    match = _PAIR.fullmatch(die)
    return pair if match and (pair := DicePair(match[1], match[3])).die == die else None


def die_label(die: str) -> str:
    return as_spoken(f"{pair.first}, {pair.second}" if (pair := dice_pair(die)) else die)


def total_label(die: str, total: int) -> str:
    return "{}, {}".format(*divmod(total, pair.base)) if (pair := dice_pair(die)) else str(total)


def total_at(table: Table, first: int, second: int) -> int:
    """The total for what each die shows. Past a die's ends, that is the nearest."""
    pair = DicePair("d6", "d6") if table.die in ("d66", "1d66") else dice_pair(table.die)
    if pair is None:
        raise Refusal(
            tr("{title} is not read with two dice, so it takes one number.", title=table.title)
        )

    def nearest(face: int, totals: range) -> int:
        return max(totals[0], min(face, totals[-1]))

    tens = nearest(first, totals_of(pair.first))
    return tens * pair.base + nearest(second, totals_of(pair.second))


def key_columns(table: Table, rows: Sequence[Row]) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The headings, and these rows' cells, that say when each is rolled: one for each die."""
    if not table.die:
        return (), [() for _ in rows]
    if pair := dice_pair(table.die):
        keys: list[tuple[str, ...]] = [each for row in rows if (each := pair.keys(row))]
        if len(keys) == len(rows):
            return (as_spoken(pair.first), as_spoken(pair.second)), keys
    return (as_spoken(table.die),), [(range_text(row.spans),) for row in rows]
