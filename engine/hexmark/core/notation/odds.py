"""The exact odds of an expression."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from hexmark.core.errors import Refusal
from hexmark.core.notation.parse import parse
from hexmark.core.notation.pools import pool_spread
from hexmark.core.notation.spread import Budget, Spread, combine
from hexmark.core.notation.tree import FIELD, Node, Pool


@dataclass(frozen=True)
class Odds:
    # In rising order of total. For symbol dice, a total is how many show one chosen face.
    chances: Mapping[int, Fraction]
    # Exploding dice have no last total. This is the chance of one beyond those listed:
    # above them, or below them where the exploding dice are subtracted.
    more: Fraction = Fraction(0)
    more_is_below: bool = False


@lru_cache(maxsize=32)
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
    chances = {}
    for at, total in enumerate(totals, 1):
        chances[total] = Fraction(spread.ways[total], spread.out_of)
        if at % 200 == 0:
            yield None
    listed = sum(spread.ways[total] for total in totals)
    yield Odds(chances, 1 - Fraction(listed, spread.out_of), below)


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
