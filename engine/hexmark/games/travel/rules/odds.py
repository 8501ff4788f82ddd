"""One member's exact odds in a complex check."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from hexmark.base.errors import Refusal
from hexmark.games.travel import SYMBOLS, Symbol
from hexmark.games.travel.rules.matching import Faces, without

# Exact odds go up to this many dice, this large a pool and this many symbols.
ODDS_LIMIT = 12
PLAIN_FACES = tuple(symbol for symbol in SYMBOLS if symbol is not Symbol.WYLD)


class Throw(NamedTuple):
    """A roll about to be made: faces that are already settled, dice to roll, and the pool left."""

    fixed: Faces
    dice: int
    pool: int

    @property
    def ways(self) -> int:
        """How many ways the dice could fall if every possible one were rolled."""
        total: int = len(SYMBOLS) ** (self.dice + self.pool)
        return total

    def wyld_counts(self) -> Iterator[tuple[int, int, int]]:
        """Each possible count of Wylds, the count of other dice with it, and their weight.

        While the pool lasts each Wyld is rolled again, so the last die is a plain one. Once it
        is dry the number of dice is settled, and any of them may be the Wylds.
        """
        dice, pool = self.dice, self.pool
        if not dice:
            yield 0, 0, self.ways
            return
        for wylds in range(pool + 1):
            yield wylds, dice, comb(dice + wylds - 1, wylds) * len(SYMBOLS) ** (pool - wylds)
        for wylds in range(pool + 1, pool + dice + 1):
            yield wylds, dice + pool - wylds, comb(dice + pool, wylds)


def prepare(dice: int, pool: int, burns: Faces = (), joined: Faces = ()) -> Throw:
    """T15, T-j, T-g: a burned card fixes a die, and explodes if Wyld; Travel Dice never do."""
    explosions = min(burns.count(Symbol.WYLD), pool)
    return Throw(burns + joined, max(0, dice - len(burns)) + explosions, pool - explosions)


def check_limits(dice: int, pool: int, symbols: int) -> None:
    for count, what in ((dice, "{} dice"), (pool, "a pool of {}"), (symbols, "{} symbols")):
        if count > ODDS_LIMIT:
            raise Refusal(f"Exact odds go up to {what.format(ODDS_LIMIT)}.")


@lru_cache(maxsize=64)
def _plain_misses(wanted: tuple[int, ...], dice: int) -> list[Counter[int]]:
    """For each number of dice that show no Wyld, the ways to miss so many of the wanted faces."""
    unwanted = len(PLAIN_FACES) - len(wanted)
    table = [Counter({0: unwanted**used}) for used in range(dice + 1)]
    for count in wanted:
        earlier, table = table, [Counter() for _ in table]
        for used, row in enumerate(table):
            for showing in range(used + 1):
                orders, short = comb(used, showing), max(0, count - showing)
                for misses, ways in earlier[used - showing].items():
                    row[misses + short] += ways * orders
    return table


@lru_cache(maxsize=128)
def miss_odds(needed: Faces, throw: Throw) -> Mapping[int, Fraction]:
    """T13, T14: the chance of each number of unmatched symbols."""
    left = Counter(without(needed, throw.fixed))
    wylds_wanted = left.pop(Symbol.WYLD, 0)
    table = _plain_misses(tuple(sorted(left.values())), throw.dice)
    found: Counter[int] = Counter()
    for wylds, plain, weight in throw.wyld_counts():
        for misses, ways in table[plain].items():
            found[misses + max(0, wylds_wanted - wylds)] += weight * ways
    return {misses: Fraction(ways, throw.ways) for misses, ways in sorted(found.items()) if ways}
