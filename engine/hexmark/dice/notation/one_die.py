"""The exact spread of one die of a pool, with its rerolls and explosions."""

import math
from collections import Counter
from collections.abc import Generator
from itertools import product

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.dice.notation.spread import Budget, Spread, combine
from hexmark.dice.notation.tree import FIELD, Pool


def explosion_orders(count: int, exploding: int, sides: int, budget: Budget) -> list[int]:
    """The orders in which 0, 1, 2… explosions can fall, as far as they are worth following."""
    orders = [1]
    counted, out_of = (sides - exploding) ** count, sides**count
    endings = counted
    while (out_of - counted) * budget.rare > out_of:
        budget.spend(1 + out_of.bit_length() // 256)
        orders.append(orders[-1] * (count + len(orders) - 1) // len(orders))
        endings *= exploding
        counted, out_of = counted * sides + orders[-1] * endings, out_of * sides
    return orders


def one_die(pool: Pool, budget: Budget) -> Generator[None, None, Spread]:
    """Its value, or its score where each face is counted. A tail lies above every total."""
    budget.spend(pool.die.sides, pool.die.sides)
    if pool.digits > 1:
        rolls = product(pool.die.faces, repeat=pool.digits)
        numbers = {int("".join(map(str, digits))): 1 for digits in rolls}
        return Spread(numbers, len(numbers))
    ended, live = _throw(pool, extra=False)
    if not live.ways or not pool.explosion:
        return ended
    ends, goes_on = _throw(pool, extra=True)
    if min(goes_on.ways, default=1) < 0:
        raise Refusal(tr("These dice explode in a way that has no exact list of odds."), FIELD)
    exploding, fewest = sum(goes_on.ways.values()), min(ends.ways)
    levels = len(explosion_orders(pool.count, exploding, ends.out_of, budget))
    levels += pool.keep if pool.keep < pool.count else 0
    # It is followed until some total is exact, and a compounded die until its score is settled.
    settled = [] if not pool.tally or pool.counts_each_face else pool.tally.turns
    needed = max([min(ended.ways, default=min(live.ways) + fewest) + 1, *settled])
    ways, level = Counter(ended.ways), 1
    while live.ways and (level < levels or not exploding or min(live.ways) + fewest < needed):
        ending = yield from combine("+", live, ends, budget)
        budget.spend(len(ways) * (1 + ending.out_of.bit_length() // 1024), len(ways))
        ways = Counter({total: each * ends.out_of for total, each in ways.items()})
        ways.update(ending.ways)
        live = yield from combine("+", live, goes_on, budget)
        level += 1
        if level % 16 == 0:
            yield
    if not live.ways:
        return Spread(dict(ways), live.out_of)
    deeper = min(live.ways) + fewest
    exact = {total: each for total, each in ways.items() if total < deeper}
    return Spread(exact, live.out_of, (deeper, math.inf))


def _throw(pool: Pool, *, extra: bool) -> tuple[Spread, Spread]:
    """What one throw adds, after rerolls: where it ends the die, and where it explodes."""
    explosion, sides = pool.explosion, pool.die.sides
    rerolled = pool.rerolls.count_on(pool.die)
    may_explode = explosion.on if explosion and not (extra and explosion.once) else ()
    ends, explodes = Counter[int](), Counter[int]()
    for face in pool.die.faces:
        stands = face not in pool.rerolls
        ways = stands * sides + rerolled if pool.rerolls_once else int(stands)
        worth = pool.worth(face, extra=extra)
        if pool.tally and pool.counts_each_face:
            worth = pool.tally.score(worth)
        # An extra die that adds nothing and explodes might as well have been rolled again.
        if ways and not (extra and face in may_explode and worth == 0):
            (explodes if face in may_explode else ends)[worth] += ways
    out_of = ends.total() + explodes.total()
    return Spread(dict(ends), out_of), Spread(dict(explodes), out_of)
