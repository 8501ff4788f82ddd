"""The whole party's risk in a forced march, with spares shared as well as they can be.

By Hall's theorem, the spares can keep everyone within the misses they can bear exactly when every
set of faces has enough: its spares must cover what each member misses in that set beyond what
they can bear. So a roll is a list of margins, one for each set, and the party's lists add up.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from operator import add
from typing import NamedTuple

from hexmark.dice.streams import Stream
from hexmark.games.travel import SYMBOLS, Symbol
from hexmark.games.travel.rules.matching import Faces
from hexmark.games.travel.rules.odds import PLAIN_FACES, Throw

STEP_BUDGET = 60_000
TRIALS = 4000
_STEPS_A_PAUSE = 400

Counts = tuple[int, ...]


class Marcher(NamedTuple):
    throw: Throw
    # How many symbols they can miss without the feared thing happening.
    bears: int


class Risk(NamedTuple):
    chance: Fraction
    exact: bool = True


class _Scorer:
    """Turns a roll into its margins."""

    def __init__(self, needed: Faces, marchers: Sequence[Marcher]) -> None:
        self.faces = [face for face in SYMBOLS if face in needed]
        self.wanted = [needed.count(face) for face in self.faces]
        # Where nobody can bear part of a loss, the faces have no bearing on each other.
        apart = all(not 0 < each.bears < len(needed) for each in marchers)
        places = range(len(self.faces))
        self.sets = [
            group
            for size in range(1, 2 if apart else len(places) + 1)
            for group in combinations(places, size)
        ]

    def margins(self, shown: Counts, bears: int) -> Counts:
        over = [count - wanted for count, wanted in zip(shown, self.wanted, strict=True)]
        if min(over) >= 0:
            return tuple(sum(over[at] for at in group) for group in self.sets)
        return tuple(min(0, bears + sum(min(0, over[at]) for at in group)) for group in self.sets)

    def count(self, faces: Sequence[Symbol]) -> Counts:
        return tuple(map(faces.count, self.faces))

    def outcomes(self, throw: Throw) -> Iterator[tuple[Counts, int]]:
        """Every way that the needed faces can show, with its weight."""
        plain = sum(face in PLAIN_FACES for face in self.faces)
        fixed = self.count(throw.fixed)
        for wylds, dice, weight in throw.wyld_counts():
            for spread, ways in _spreads(dice, plain, len(PLAIN_FACES) - plain):
                counts = iter(spread)
                rolled = (wylds if face is Symbol.WYLD else next(counts) for face in self.faces)
                yield tuple(map(add, fixed, rolled)), weight * ways


def _spreads(dice: int, faces: int, others: int) -> Iterator[tuple[Counts, int]]:
    if not faces:
        if ways := others**dice:
            yield (), ways
        return
    for showing in range(dice + 1):
        for rest, ways in _spreads(dice - showing, faces - 1, others):
            yield (showing, *rest), ways * comb(dice, showing)


def _exact(scorer: _Scorer, marchers: Sequence[Marcher]) -> Generator[None, None, Fraction]:
    """The chance that every margin holds. Yields once for each step of work."""
    tables = []
    for marcher in marchers:
        table: Counter[Counts] = Counter()
        for shown, ways in scorer.outcomes(marcher.throw):
            table[scorer.margins(shown, marcher.bears)] += ways
            yield
        tables.append(table)
    totals = Counter({(0,) * len(scorer.sets): 1})
    every_way = 1
    for done, table in enumerate(tables, 1):
        # More than the rest of the party could ever need is as good as enough.
        enough = [0] * len(scorer.sets)
        for later in tables[done:]:
            worst = map(min, zip(*later, strict=True))
            enough = [most + max(0, -least) for most, least in zip(enough, worst, strict=True)]
            yield
        earlier, totals = totals, Counter()
        for total, ways_so_far in earlier.items():
            for margins, ways in table.items():
                totals[tuple(map(min, map(add, total, margins), enough))] += ways_so_far * ways
                yield
        every_way *= sum(table.values())
    return Fraction(totals[(0,) * len(scorer.sets)], every_way)


def _throw_once(throw: Throw, stream: Stream) -> list[Symbol]:
    faces, dice, pool = list(throw.fixed), throw.dice, throw.pool
    while dice:
        faces.append(stream.choice(SYMBOLS))
        if faces[-1] is Symbol.WYLD and pool:
            pool -= 1
        else:
            dice -= 1
    return faces


def _estimate(scorer: _Scorer, marchers: Sequence[Marcher]) -> Generator[None, None, Fraction]:
    stream = Stream("party risk")
    known: dict[tuple[Counts, int], Counts] = {}
    trials_a_pause = max(1, _STEPS_A_PAUSE // sum(each.throw.dice + 1 for each in marchers))
    safe = 0
    for trial in range(TRIALS):
        rolls = [(scorer.count(_throw_once(each.throw, stream)), each.bears) for each in marchers]
        known.update({roll: scorer.margins(*roll) for roll in rolls if roll not in known})
        safe += min(map(sum, zip(*(known[roll] for roll in rolls), strict=True))) >= 0
        if not trial % trials_a_pause:
            yield
    return Fraction(safe, TRIALS)


def party_risk(needed: Faces, marchers: tuple[Marcher, ...]) -> Generator[None, None, Risk]:
    """The chance that someone misses more than they can bear. Yields every millisecond or so."""
    if all(each.bears >= len(needed) for each in marchers):
        return Risk(Fraction())
    scorer = _Scorer(needed, marchers)
    # A step takes longer the more sets it has to weigh.
    weight = 1 + len(scorer.sets) // 8
    steps = _exact(scorer, marchers)
    try:
        for step in range(STEP_BUDGET // weight):
            next(steps)
            if not step % (_STEPS_A_PAUSE // weight):
                yield
    except StopIteration as answer:
        return Risk(1 - answer.value)
    return Risk(1 - (yield from _estimate(scorer, marchers)), exact=False)
