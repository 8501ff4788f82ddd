"""The exact spread of one pool of dice."""

import math
from collections import Counter
from collections.abc import Generator
from itertools import product

from hexmark.core.notation.spread import STEPS_AT_ONCE, Budget, Spread, combine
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
        return (yield from _kept(pool, budget))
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


def _kept(pool: Pool, budget: Budget) -> Generator[None, None, Spread]:
    sides, keep = pool.die.sides, pool.keep
    depth = len(_explosions(pool.count, sides)) + keep if pool.explodes else 1
    faces = sides**pool.digits * depth
    # Long numbers make each step dearer.
    length = 1 + pool.count * depth * sides.bit_length() // 512
    sums = faces * faces * (keep - 1) * keep * keep // 12
    budget.spend((sums + faces * keep * keep * length * 4) * length, faces * keep)
    # One face stands for every deeper explosion, so totals that it can be part of are not exact.
    deeper = sides * depth + 1
    if pool.explodes:
        one = {
            face: sides ** (depth - 1 - face // sides) for face in range(deeper) if face % sides
        } | {deeper: 1}
    else:
        rolls = product(pool.die.faces, repeat=pool.digits)
        one = {int("".join(map(str, digits))): 1 for digits in rolls}
    best_first = sorted(one.items(), reverse=not pool.keeps_lowest)
    ways = yield from _best(best_first, pool.count, keep)
    tail = (deeper + keep - 1, math.inf) if pool.explodes else None
    exact = {total: each for total, each in ways.items() if not tail or total < tail[0]}
    return Spread(exact, sum(ways.values()), tail)


def _best(
    faces: list[tuple[int, int]], count: int, keep: int
) -> Generator[None, None, dict[int, int]]:
    """Goes through the faces and their weights, best first, deciding how many dice show each."""
    # For each number of dice decided so far, the ways to reach each sum.
    partial = [Counter({0: 1}), *(Counter[int]() for _ in range(keep - 1))]
    whole = Counter[int]()
    worse = sum(weight for _, weight in faces)
    work = 0
    for face, weight in faces:
        worse -= weight
        for decided in reversed(range(keep)):
            sums, left, wanted = partial[decided], count - decided, keep - decided
            filling = (weight + worse) ** left
            for showing in range(wanted):
                choices = math.comb(left, showing) * weight**showing
                filling -= choices * worse ** (left - showing)
                if showing:
                    _add(partial[decided + showing], sums, face * showing, choices)
            _add(whole, sums, face * wanted, filling)
            work += (len(sums) + 4) * wanted
            if work > STEPS_AT_ONCE:
                work = 0
                yield
    return whole


def _add(into: Counter[int], sums: Counter[int], shift: int, times: int) -> None:
    for total, ways in sums.items():
        into[total + shift] += ways * times
