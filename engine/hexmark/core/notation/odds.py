"""The exact odds of an expression."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from hexmark.core.errors import Refusal
from hexmark.core.notation.parse import parse
from hexmark.core.notation.pools import pool_spread
from hexmark.core.notation.spread import Budget, Spread, combine
from hexmark.core.notation.tree import FIELD, Node, Pool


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


@lru_cache(maxsize=16)
def odds_of(expression: str) -> Odds:
    return next(odds for odds in odds_in_steps(expression) if odds)


def odds_in_steps(expression: str) -> Iterator[Odds | None]:
    """Gives None after every few milliseconds of work, and at last the odds."""
    spread = yield from _spread(parse(expression), Budget())
    totals = sorted(spread.ways)
    below = False
    if spread.tail:
        lower = [total for total in totals if total < spread.tail[0]]
        higher = [total for total in totals if total > spread.tail[1]]
        if bool(lower) == bool(higher):
            raise Refusal("These dice explode in a way that has no exact list of odds.", FIELD)
        totals, below = lower or higher, bool(higher)
    yield Odds({total: spread.ways[total] for total in totals}, spread.out_of, below)


def _spread(node: Node, budget: Budget) -> Generator[None, None, Spread]:
    if isinstance(node, int):
        return Spread({node: 1}, 1)
    if isinstance(node, Pool):
        return (yield from pool_spread(node, budget))
    spread = yield from _spread(node.first, budget)
    for sign, operand in node.rest:
        right = yield from _spread(operand, budget)
        spread = yield from combine(sign, spread, right, budget)
    return spread
