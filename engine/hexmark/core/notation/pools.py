"""The exact spread of one pool of dice."""

import math
from collections.abc import Generator
from itertools import product

from hexmark.core.notation.spread import Budget, Spread, combine
from hexmark.core.notation.tree import Pool

# Explosions are followed until what is left is rarer than one in this many.
_RARE = 10_000


def pool_spread(pool: Pool, budget: Budget) -> Generator[None, None, Spread]:
    """Symbol dice are counted by how many show any one chosen face."""
    count, sides = pool.count, pool.die.sides
    if pool.die.kind == "symbol":
        hits = range(count + 1)
        ways = {hit: math.comb(count, hit) * (sides - 1) ** (count - hit) for hit in hits}
        return Spread(ways, sides**count)
    if pool.keep < count:
        return _kept(pool, budget)
    if pool.explodes:
        return (yield from _exploding(count, sides, budget))
    if pool.digits == 1:
        return _plain(count, pool.die.faces, budget)
    spread = Spread({0: 1}, 1)
    for place in range(pool.digits):
        digit = _plain(count, pool.die.faces, budget)
        scaled = {total * 10**place: ways for total, ways in digit.ways.items()}
        spread = yield from combine("+", spread, Spread(scaled, digit.out_of), budget)
    return spread


def _plain(count: int, faces: range, budget: Budget) -> Spread:
    """The coefficients of P = (1 + x + … + x^(sides − 1))^count, one step each.

    The recurrence equates coefficients in P′/P, written with P = ((1 − x^sides)/(1 − x))^count.
    """
    sides = len(faces)
    top = count * (sides - 1)
    budget.spend(4 * top, top + 1)
    ways = {0: 1}
    for k in range(1, top + 1):
        ways[k] = (
            (count + k - 1) * ways[k - 1]
            - (count * sides + sides - k) * ways.get(k - sides, 0)
            + (top + sides + 1 - k) * ways.get(k - sides - 1, 0)
        ) // k
    return Spread({count * faces[0] + k: each for k, each in ways.items()}, sides**count)


def _explosions(count: int, sides: int) -> list[int]:
    """The orders in which 0, 1, 2… explosions can fall, as far as they are worth following."""
    orders = [1]
    counted, out_of = (sides - 1) ** count, sides**count
    endings = counted
    while (out_of - counted) * _RARE > out_of:
        orders.append(math.comb(count + len(orders) - 1, len(orders)))
        counted, out_of = counted * sides + orders[-1] * endings, out_of * sides
    return orders


def _exploding(count: int, sides: int, budget: Budget) -> Generator[None, None, Spread]:
    """Some number of top faces, and then a lower face to end each die."""
    endings = _plain(count, range(1, sides), budget)
    orders = _explosions(count, sides)
    most = len(orders) - 1
    tops = {sides * number: ways * sides ** (most - number) for number, ways in enumerate(orders)}
    spread = yield from combine("+", Spread(tops, sides ** (count + most)), endings, budget)
    return Spread(spread.ways, sides ** (count + most), (sides * (most + 1) + count, math.inf))


def _kept(pool: Pool, budget: Budget) -> Spread:
    sides, keep = pool.die.sides, pool.keep
    depth = len(_explosions(pool.count, sides)) + keep if pool.explodes else 1
    faces = sides**pool.digits * depth
    budget.spend(faces * faces * keep**3 // 8 + faces * pool.count * (keep + 20), faces * keep)
    # One face stands for every deeper explosion, so totals that it can be part of are not exact.
    deeper = sides * depth + 1
    if pool.explodes:
        one = {
            face: sides ** (depth - 1 - face // sides) for face in range(deeper) if face % sides
        } | {deeper: 1}
    else:
        rolls = product(pool.die.faces, repeat=pool.digits)
        one = {int("".join(map(str, digits))): 1 for digits in rolls}

    import icepool

    dice = icepool.Die(one).pool(pool.count)
    kept = (dice.lowest(keep) if pool.keeps_lowest else dice.highest(keep)).sum()
    tail = (deeper + keep - 1, math.inf) if pool.explodes else None
    ways = {total: each for total, each in kept.items() if not tail or total < tail[0]}
    return Spread(ways, kept.denominator(), tail)
