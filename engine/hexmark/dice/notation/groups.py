"""The exact spread of a group, from those of its members."""

import math
from collections import Counter
from collections.abc import Generator, Sequence

from hexmark.dice.notation.spread import STEPS_AT_ONCE, Bounds, Budget, Spread, combine, gathered
from hexmark.dice.notation.tree import Group, Tally

# The best so far, in order: as low as they may be, and as high. Only a tail makes these differ.
_Best = tuple[tuple[float, ...], tuple[float, ...]]


def group_spread(
    group: Group, members: Sequence[Spread], budget: Budget
) -> Generator[None, None, Spread]:
    if group.keep < len(members):
        return (yield from _kept(group, members, budget))
    spread = Spread({0: 1}, 1)
    for member in members:
        scores = ((_score(bounds, group.tally), ways) for bounds, ways in member.outcomes())
        spread = yield from combine("+", spread, gathered(scores, member.out_of), budget)
    return spread


def _score(bounds: Bounds, tally: Tally | None) -> Bounds:
    if tally is None:
        return bounds
    low, high = bounds
    tried = [low, *(turn for turn in tally.turns if low < turn <= high)]
    return min(map(tally.score, tried)), max(map(tally.score, tried))


def _kept(group: Group, members: Sequence[Spread], budget: Budget) -> Generator[None, None, Spread]:
    size, highest_first = group.skip + group.keep, not group.keeps_lowest

    def joined(best: tuple[float, ...], value: float) -> tuple[float, ...]:
        return tuple(sorted((*best, value), reverse=highest_first)[:size])

    states = Counter[_Best]({((), ()): 1})
    work = 0
    for member in members:
        outcomes = list(member.outcomes())
        cost = len(outcomes) * (3 + size // 4)
        budget.spend(len(states) * cost)
        before, states = states, Counter[_Best]()
        for (lows, highs), ways in before.items():
            for (low, high), its_ways in outcomes:
                states[joined(lows, low), joined(highs, high)] += ways * its_ways
            work += cost
            if work > STEPS_AT_ONCE:
                work = 0
                yield

    def added(best: _Best) -> Bounds:
        scores = [_score(each, group.tally) for each in zip(*best, strict=True)][group.skip :]
        return sum(low for low, _ in scores), sum(high for _, high in scores)

    out_of = math.prod(member.out_of for member in members)
    return gathered(((added(best), ways) for best, ways in states.items()), out_of)
