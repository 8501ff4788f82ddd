"""M2, and its exact odds."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from hexmark.games.marks.rules.pool import Pool


def recover(hp: int, hit_dice: Pool, rolled: int, gain: int) -> int:
    """M2: take a higher roll, else gain a little, up to the combined maximum."""
    return rolled if rolled > hp else min(hp + gain, hit_dice.maximum)


@lru_cache(maxsize=16)
def _ways(pool: Pool) -> tuple[int, ...]:
    """How many ways the pool can make each total, from 0 to its maximum."""
    ways = [1]
    for _ in range(pool.count):
        below = [0, *accumulate(ways + [0] * (pool.sides - 1))]
        ways = [below[total] - below[max(0, total - pool.sides)] for total in range(len(below))]
    return tuple(ways)


def rest_odds(hp: int, hit_dice: Pool, gain: int) -> dict[int, Fraction]:
    """The chance of each new HP, lowest first."""
    outcomes: Counter[int] = Counter()
    for rolled, ways in enumerate(_ways(hit_dice)):
        outcomes[recover(hp, hit_dice, rolled, gain)] += ways
    every = outcomes.total()
    return {new: Fraction(ways, every) for new, ways in sorted(outcomes.items()) if ways}


@lru_cache(maxsize=16)
def rests_to_full(hp: int, hit_dice: Pool, gain: int) -> Fraction:
    """The expected number of rests until HP is at the combined maximum.

    Works down from full. The answer for each HP is kept as a whole number, multiplied by
    `every ** (full - hp)`, since reducing a fraction at each step is a hundred times slower.
    """
    ways, full = _ways(hit_dice), hit_dice.maximum
    every = low_ways = sum(ways)
    scaled = {full: 0}
    scale, after_high = 1, 0
    for now in range(full - 1, hp - 1, -1):
        scale *= every
        low_ways -= ways[now + 1]
        after_high = after_high * every + ways[now + 1] * scaled[now + 1]
        low_hp = recover(now, hit_dice, now, gain)
        after_low = low_ways * scaled[low_hp] * every ** (low_hp - now - 1)
        scaled[now] = scale + after_high + after_low
    return Fraction(scaled[hp], scale)
