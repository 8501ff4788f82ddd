"""Counts of the ways to reach each total, and the arithmetic on them."""

import math
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.dice.notation.tree import DIVIDE_NEAREST, DIVIDE_UP, FIELD, calculate

MAX_TOTALS = 20_000
MAX_STEPS = 3_000_000
# A few milliseconds of work.
STEPS_AT_ONCE = 4000
# Explosions are first followed until what is left is rarer than one in this many.
RARE = 10_000

# The least and the greatest of some totals. Either may be infinite.
Bounds = tuple[float, float]


@dataclass(frozen=True)
class Spread:
    ways: dict[int, int]
    out_of: int
    # Exploding dice are followed only so far. The rolls left uncounted lie within these bounds.
    tail: Bounds | None = None

    @property
    def bounds(self) -> Bounds:
        ends = [min(self.ways), max(self.ways), *(self.tail or ())]
        return min(ends), max(ends)

    def outcomes(self) -> Iterator[tuple[Bounds, int]]:
        """Each total as bounds that meet, and then the tail, with their ways."""
        yield from (((total, total), ways) for total, ways in self.ways.items())
        if self.tail:
            yield self.tail, self.out_of - sum(self.ways.values())


def gathered(outcomes: Iterable[tuple[Bounds, int]], out_of: int) -> Spread:
    """Where bounds meet, the total is known, however far the dice went on exploding."""
    ways = Counter[int]()
    ends: list[float] = []
    for (low, high), its_ways in outcomes:
        if low == high:
            ways[calculate("+", int(low), 0)] += its_ways
        else:
            ends += (low, high)
    return Spread(dict(ways), out_of, (min(ends), max(ends)) if ends else None)


class Budget:
    """Work is paid for before it is done, so that too large a sum is refused at once."""

    def __init__(self) -> None:
        self._steps = 0
        self.rare = RARE

    def spend(self, steps: int, totals: int = 0) -> None:
        self._steps += steps
        if totals > MAX_TOTALS:
            raise Refusal(
                tr("Exact odds are limited to {most} different totals.", most=figure(MAX_TOTALS)),
                FIELD,
            )
        if self._steps > MAX_STEPS:
            raise Refusal(
                tr(
                    "Exact odds are limited to {most} steps, and these would take more. "
                    "Try fewer or smaller dice.",
                    most=figure(MAX_STEPS),
                ),
                FIELD,
            )


def combine(
    sign: str, left: Spread, right: Spread, budget: Budget
) -> Generator[None, None, Spread]:
    if sign[0] == "/" and 0 in right.ways:
        raise Refusal(tr("This can divide by zero, so it has no odds."), FIELD)
    out_of = left.out_of * right.out_of
    budget.spend(len(left.ways) * len(right.ways) * (1 + out_of.bit_length() // 256))
    ways: dict[int, int] = {}
    done = 0
    for one, its_ways in left.ways.items():
        for other, other_ways in right.ways.items():
            total = calculate(sign, one, other)
            ways[total] = ways.get(total, 0) + its_ways * other_ways
        budget.spend(0, len(ways))
        done += len(right.ways)
        if done > STEPS_AT_ONCE:
            done = 0
            yield
    if not left.tail and not right.tail:
        return Spread(ways, out_of)
    lefts, rights = list(left.outcomes()), list(right.outcomes())
    pairs = [(one, rights[-1]) for one in lefts if right.tail]
    pairs += [(lefts[-1], other) for other in rights[: len(right.ways)] if left.tail]
    tails = ((_reach(sign, one[0], other[0]), one[1] * other[1]) for one, other in pairs)
    return gathered([*Spread(ways, out_of).outcomes(), *tails], out_of)


def _reach(sign: str, left: Bounds, right: Bounds) -> Bounds:
    if sign[0] == "/" and right[0] <= 0 <= right[1]:
        return -math.inf, math.inf
    corners = [_at_limit(sign, one, other) for one in left for other in right]
    return min(corners), max(corners)


def _at_limit(sign: str, one: float, other: float) -> float:
    if sign in "+-":
        result = one + other if sign == "+" else one - other
        # Opposite infinities: other corners already reach both ends.
        return one if math.isnan(result) else result
    if sign == "*":
        return one * other if one and other else 0
    if math.isinf(one):
        return one * math.copysign(1, other)
    if sign == DIVIDE_NEAREST:
        return 0 if math.isinf(other) else (2 * one + other) // (2 * other)
    return -(-one // other) if sign == DIVIDE_UP else one // other
