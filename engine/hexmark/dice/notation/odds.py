"""The exact odds of an expression."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language, tr
from hexmark.dice.notation.groups import group_spread
from hexmark.dice.notation.parse import parse
from hexmark.dice.notation.pools import pool_spread
from hexmark.dice.notation.spread import Budget, Spread, combine, gathered
from hexmark.dice.notation.tree import FIELD, Absolute, Group, Node, Pool

# Explosions are followed about twice as far at each attempt, until the totals left out are rare.
_ATTEMPTS = 7
_NEGLIGIBLE = Fraction(1, 1000)


@dataclass(frozen=True)
class Odds:
    # In rising order of total. For symbol dice, a total is how many show one chosen face.
    ways: Mapping[int, int]
    out_of: int
    # Exploding dice have no last total. Those not listed are all above the rest, or all below
    # where the exploding dice are subtracted.
    more_is_below: bool = False

    @cached_property
    def chances(self) -> Mapping[int, Fraction]:
        return {total: Fraction(ways, self.out_of) for total, ways in self.ways.items()}

    @cached_property
    def more(self) -> Fraction:
        """The chance of a total beyond those listed."""
        return 1 - Fraction(sum(self.ways.values()), self.out_of)

    @cached_property
    def _running(self) -> tuple[list[int], list[int]]:
        return list(self.ways), list(accumulate(self.ways.values(), initial=0))

    def reaches(self, total: int) -> bool:
        """Whether the chance of this total is known."""
        totals = self._running[0]
        return not self.more or (total >= totals[0] if self.more_is_below else total <= totals[-1])

    def between(self, low: float, high: float) -> Fraction:
        """The chance of these totals. An infinite end takes in those beyond the list."""
        totals, sums = self._running
        ways = sums[bisect_right(totals, high)] - sums[bisect_left(totals, low)]
        if math.isinf(low if self.more_is_below else high):
            ways += self.out_of - sums[-1]
        return Fraction(max(ways, 0), self.out_of)


@cached_by_language(16)
def odds_of(expression: str) -> Odds:
    return next(odds for odds in odds_in_steps(expression) if odds)


def odds_in_steps(expression: str, reach: int | None = None) -> Iterator[Odds | None]:
    """Gives None after every few milliseconds of work, and at last the odds.

    Explosions are followed as far as the total `reach`, if the budget allows.
    """
    node, budget = parse(expression), Budget()
    best: Odds | None = None
    for attempt in range(_ATTEMPTS):
        try:
            spread = yield from _spread(node, budget)
        except Refusal:
            if not attempt:
                raise
            break
        best = _listed(spread) or best
        # A tail with two ends vanishes once the explosions are followed far enough.
        if not spread.tail or spread.tail == (-math.inf, math.inf):
            break
        enough = best and best.more < _NEGLIGIBLE and (reach is None or best.reaches(reach))
        if enough and math.inf in map(abs, spread.tail):
            break
        budget.rare **= 2
    if best is None:
        raise Refusal(tr("These dice explode in a way that has no exact list of odds."), FIELD)
    yield best


def _listed(spread: Spread) -> Odds | None:
    """The totals that the tail cannot reach, if they all lie to one side of it."""
    totals = sorted(spread.ways)
    below = False
    if spread.tail:
        lower = [total for total in totals if total < spread.tail[0]]
        higher = [total for total in totals if total > spread.tail[1]]
        if bool(lower) == bool(higher):
            return None
        totals, below = lower or higher, bool(higher)
    return Odds({total: spread.ways[total] for total in totals}, spread.out_of, below)


def _spread(node: Node, budget: Budget) -> Generator[None, None, Spread]:
    if isinstance(node, int):
        return Spread({node: 1}, 1)
    if isinstance(node, Pool):
        return (yield from pool_spread(node, budget))
    if isinstance(node, Absolute):
        spread = yield from _spread(node.inner, budget)
        sizes = (
            ((max(low, -high, 0), max(-low, high)), ways) for (low, high), ways in spread.outcomes()
        )
        return gathered(sizes, spread.out_of)
    if isinstance(node, Group):
        members = []
        for member in node.members:
            members.append((yield from _spread(member, budget)))
        return (yield from group_spread(node, members, budget))
    spread = yield from _spread(node.first, budget)
    for sign, operand in node.rest:
        right = yield from _spread(operand, budget)
        spread = yield from combine(sign, spread, right, budget)
    return spread
