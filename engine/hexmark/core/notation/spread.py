"""Counts of the ways to reach each total, and the arithmetic on them."""

import math
from collections.abc import Generator
from dataclasses import dataclass

from hexmark.core.errors import Refusal
from hexmark.core.notation.tree import FIELD, calculate

MAX_TOTALS = 20_000
MAX_STEPS = 3_000_000
# A few milliseconds of work.
STEPS_AT_ONCE = 4000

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


class Budget:
    """Work is paid for before it is done, so that too large a sum is refused at once."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int, totals: int = 0) -> None:
        self._steps += steps
        if totals > MAX_TOTALS:
            raise Refusal(f"Exact odds are limited to {MAX_TOTALS:,} different totals.", FIELD)
        if self._steps > MAX_STEPS:
            raise Refusal(
                f"Exact odds are limited to {MAX_STEPS:,} steps, and these would take more. "
                "Try fewer or smaller dice.",
                FIELD,
            )


def combine(
    sign: str, left: Spread, right: Spread, budget: Budget
) -> Generator[None, None, Spread]:
    if sign == "/" and 0 in right.ways:
        raise Refusal("This can divide by zero, so it has no odds.", FIELD)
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
    ends = [
        end
        for first, second in ((left.tail, right.bounds), (left.bounds, right.tail))
        if first and second
        for end in _reach(sign, first, second)
    ]
    return Spread(ways, out_of, (min(ends), max(ends)) if ends else None)


def _reach(sign: str, left: Bounds, right: Bounds) -> list[float]:
    """Results among which are the least and the greatest possible."""
    if sign == "/" and right[0] <= 0 <= right[1]:
        return [-math.inf, math.inf]
    return [_at_limit(sign, one, other) for one in left for other in right]


def _at_limit(sign: str, one: float, other: float) -> float:
    if sign in "+-":
        result = one + other if sign == "+" else one - other
        # Opposite infinities: other corners already reach both ends.
        return one if math.isnan(result) else result
    if sign == "*":
        return one * other if one and other else 0
    return one * math.copysign(1, other) if math.isinf(one) else one // other
