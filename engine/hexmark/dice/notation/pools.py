"""The exact spread of one pool of dice."""

import math
from collections import Counter
from collections.abc import Generator

from hexmark.dice.notation.one_die import explosion_orders, one_die
from hexmark.dice.notation.spread import STEPS_AT_ONCE, Budget, Spread, combine
from hexmark.dice.notation.tree import Pool


def pool_spread(pool: Pool, budget: Budget) -> Generator[None, None, Spread]:
    """Symbol dice are counted by how many show any one chosen face."""
    count, sides = pool.count, pool.die.sides
    if pool.die.kind == "symbol":
        hits = range(count + 1)
        ways = {hit: math.comb(count, hit) * (sides - 1) ** (count - hit) for hit in hits}
        return Spread(ways, sides**count)
    if pool.keep < count:
        return (yield from _kept(pool, budget))
    if pool.changes_faces:
        return (yield from _added(pool, budget))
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


def _exploding(count: int, sides: int, budget: Budget) -> Generator[None, None, Spread]:
    """Some number of top faces, and then a lower face to end each die."""
    endings = _plain(count, range(1, sides), budget)
    orders = explosion_orders(count, 1, sides, budget)
    most = len(orders) - 1
    tops = {sides * number: ways * sides ** (most - number) for number, ways in enumerate(orders)}
    spread = yield from combine("+", Spread(tops, sides ** (count + most)), endings, budget)
    return Spread(spread.ways, sides ** (count + most), (sides * (most + 1) + count, math.inf))


def _scores(pool: Pool, one: Spread) -> list[tuple[int, int]]:
    """What each value of a die adds, and its ways, from the lowest. The last may be the tail."""
    values = sorted((int(low), ways) for (low, _), ways in one.outcomes())
    if pool.tally and not pool.counts_each_face:
        return [(pool.tally.score(value), ways) for value, ways in values]
    return values


def _added(pool: Pool, budget: Budget) -> Generator[None, None, Spread]:
    """The coefficients of P^count for any die P, by the same means as for a plain one."""
    one = yield from one_die(pool, budget)
    count, weights = pool.count, Counter[int]()
    for score, ways in _scores(pool, one):
        weights[score] += ways
    shared = math.gcd(*weights.values())
    least, each_out_of = min(weights), one.out_of // shared
    (_, first), *steps = sorted((score - least, ways // shared) for score, ways in weights.items())
    endless = bool(one.tail) and (pool.counts_each_face or not pool.tally)
    top = max(weights) - least - 1 if endless else count * (max(weights) - least)
    bits = each_out_of.bit_length()
    length = (1 + count * bits // 1024) * (1 + bits // 256)
    budget.spend(top * len(steps) * length * (count > 1), top + 1)
    sums = [first**count]
    for k in range(1, top + 1):
        if count == 1:
            sums.append(weights[least + k] // shared)
            continue
        terms = (((count + 1) * j - k) * ways * sums[k - j] for j, ways in steps if j <= k)
        sums.append(sum(terms) // (k * first))
        if k % (1 + STEPS_AT_ONCE // (len(steps) * length)) == 0:
            yield
    totals = {count * least + k: ways for k, ways in enumerate(sums) if ways}
    tail = (count * least + top + 1, math.inf) if endless else None
    return Spread(totals, each_out_of**count, tail)


def _kept(pool: Pool, budget: Budget) -> Generator[None, None, Spread]:
    one = yield from one_die(pool, budget)
    scores, decided = _scores(pool, one), pool.skip + pool.keep
    faces = len(one.ways)
    # Long numbers make each step dearer.
    length = 1 + pool.count * one.out_of.bit_length() // 512
    width = 2 if pool.tally else faces
    sums = faces * width * (pool.keep - 1) * decided * decided // 12
    budget.spend((sums + faces * decided * decided * length * 4) * length, width * pool.keep)
    best_first = scores if pool.keeps_lowest else scores[::-1]
    ways = yield from _best(best_first, pool.count, decided, pool.skip)
    # One value stands for every deeper explosion, so totals that it can be part of are not exact.
    inexact = math.inf
    if one.tail and not pool.tally:
        inexact = scores[-1][0] + (pool.keep - 1) * scores[0][0]
    exact = {total: each for total, each in ways.items() if each and total < inexact}
    return Spread(exact, sum(ways.values()), None if math.isinf(inexact) else (inexact, math.inf))


def _best(
    faces: list[tuple[int, int]], count: int, keep: int, skip: int
) -> Generator[None, None, dict[int, int]]:
    """Goes through the faces and their weights, best first, deciding how many dice show each.

    The best `keep` are decided, and all but the first `skip` of those are added up.
    """
    # For each number of dice decided so far, the ways to reach each sum.
    partial = [Counter({0: 1}), *(Counter[int]() for _ in range(keep - 1))]
    whole = Counter[int]()
    worse = sum(weight for _, weight in faces)
    work = 0
    for face, weight in faces:
        worse -= weight
        for decided in reversed(range(keep)):
            sums, left, wanted = partial[decided], count - decided, keep - decided
            passed = max(0, skip - decided)
            filling = (weight + worse) ** left
            for showing in range(wanted):
                choices = math.comb(left, showing) * weight**showing
                filling -= choices * worse ** (left - showing)
                if showing:
                    added = face * max(0, showing - passed)
                    _add(partial[decided + showing], sums, added, choices)
            _add(whole, sums, face * (wanted - passed), filling)
            work += (len(sums) + 4) * wanted
            if work > STEPS_AT_ONCE:
                work = 0
                yield
    return whole


def _add(into: Counter[int], sums: Counter[int], shift: int, times: int) -> None:
    for total, ways in sums.items():
        into[total + shift] += ways * times
