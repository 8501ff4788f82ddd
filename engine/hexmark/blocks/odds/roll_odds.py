"""The ways that dice and tables can fall, told apart only as far as the steps can tell them."""

import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement

from hexmark.base.errors import Refusal
from hexmark.blocks.odds.outcomes import MAX_ODDS_WORK, Explorer, Options
from hexmark.blocks.running.chance import roll_value, row_ways
from hexmark.blocks.values import Unknowable, Value
from hexmark.dice.notation import odds_of, parse
from hexmark.dice.notation.odds import odds_in_steps
from hexmark.dice.notation.tree import Pool, is_symbols, parts_of
from hexmark.dice.source import Dice, Die
from hexmark.dice.streams import Stream
from hexmark.tables.model import Span, Table
from hexmark.tables.rolling import nearest_index

# What may be asked of a roll: "total", "highest", "lowest", "faces" or a count of some ranges.
Question = str | tuple[Span, ...]
Questions = frozenset[Question]
TOTAL: Questions = frozenset({"total"})
EVERYTHING: Questions = frozenset({"total", "faces"})
_STEPS_AT_ONCE = 2500


class EveryChance:
    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        # What will be asked of the next roll.
        self.questions = TOTAL

    def roll(self, notation: str, place: str, label: str) -> Value:
        explorer, questions = self.explorer, self.questions
        options = explorer.answer((notation, questions), lambda: _rolls(notation, questions))
        if not options:
            options = explorer.outcomes(notation, lambda: _die_by_die(notation, explorer))
        return explorer.choose(options)

    def row(
        self, table: Table, modifier: int, taken: Collection[int], place: str, label: str
    ) -> int | None:
        key = (table.id, modifier, frozenset(taken))
        rows = self.explorer.answer(key, lambda: self._rows(table, modifier, taken))
        return self.explorer.choose(rows) if rows else None

    def _rows(self, table: Table, modifier: int, taken: Collection[int]) -> Iterator[Options[int]]:
        odds = odds_of(table.die)
        self.explorer.spend(len(odds.ways) * (1 + len(table.rows) // 20))
        beyond = nearest_index(table, max(odds.ways) + 1 + modifier, modifier)
        if odds.more and (odds.more_is_below or beyond != nearest_index(table, 10**9, modifier)):
            raise Unknowable
        left = {at: ways for at, ways in row_ways(table, modifier).items() if at not in taken}
        out_of = sum(left.values())
        yield [(at, Fraction(ways, out_of)) for at, ways in left.items()]

    def pick(self, count: int, place: str, label: str) -> int:
        even = self.explorer.answer(count, lambda: iter([_evenly(range(count))]))
        return self.explorer.choose(even)


def _evenly(faces: range) -> Options[int]:
    if len(faces) > MAX_ODDS_WORK // 10:
        raise Unknowable
    each = Fraction(1, len(faces))
    return [(face, each) for face in faces]


def _rolls(notation: str, questions: Questions) -> Iterator[Options[Value] | None]:
    """Ends with no options if there is no quick way to them."""
    try:
        node = parse(notation)
        pools = [each for each in parts_of(node) if isinstance(each, Pool)]
        if is_symbols(node) or "faces" in questions or not pools:
            yield []
        elif questions <= TOTAL:
            yield from _totals(notation)
        elif len(pools) == 1 and _is_simple(pools[0]):
            asked = questions if node is pools[0] else questions | TOTAL
            yield from _pool(notation, pools[0], asked)
    except Refusal:
        pass  # Die by die, a roll that is refused is an outcome like any other.
    yield []


def _is_simple(pool: Pool) -> bool:
    limited = pool.least is not None or pool.most is not None
    return pool.digits == 1 and not (pool.explodes or pool.rerolls or limited)


def _totals(notation: str) -> Iterator[Options[Value] | None]:
    for odds in odds_in_steps(notation):
        if odds is None:
            yield None
        elif odds.more and odds.more_is_below:
            raise Unknowable
        else:
            options = [(Value(str(total)), chance) for total, chance in odds.chances.items()]
            beyond = (Value(str(max(odds.ways) + 1), or_more=True), odds.more)
            yield [each for each in (*options, beyond) if each[1]]


def _pool(notation: str, pool: Pool, questions: Questions) -> Iterator[Options[Value] | None]:
    """Goes through the faces, best first, deciding how many dice show each.

    Rolls that answer every question alike are merged, and one of them stands for the rest.
    """
    counts = [each for each in questions if isinstance(each, tuple)]
    faces = sorted(pool.die.faces, reverse=not pool.keeps_lowest)
    first, last = ("lowest", "highest") if pool.keeps_lowest else ("highest", "lowest")
    # By dice decided, total, first and last face kept, and counts: the ways, and one such roll.
    states: dict[tuple[int, int, int, int, tuple[int, ...]], tuple[int, tuple[int, ...]]]
    states = {(0, 0, 0, 0, (0,) * len(counts)): (1, ())}
    steps, start, stop = 0, pool.skip, pool.skip + pool.keep
    for face in faces:
        worth = (pool.tally.score(face) if pool.tally else face) * ("total" in questions)
        hits = [any(face in span for span in spans) for spans in counts]
        before, states = states, {}
        for (decided, total, top, bottom, counted), (ways, roll) in before.items():
            left = pool.count - decided
            for showing in (left,) if face == faces[-1] else range(left + 1):
                kept = max(0, min(decided + showing, stop) - max(decided, start))
                key = (
                    decided + showing,
                    total + kept * worth,
                    face if kept and decided <= start and first in questions else top,
                    face if kept and last in questions else bottom,
                    tuple([n + kept * hit for n, hit in zip(counted, hits, strict=True)]),
                )
                so_far, example = states.get(key) or (0, roll + (face,) * showing)
                states[key] = (so_far + ways * math.comb(left, showing), example)
            steps += 1 if face == faces[-1] else (left + 1) * (1 + pool.count // 100)
            if steps > _STEPS_AT_ONCE:
                steps = 0
                yield None
    options = []
    for ways, roll in states.values():
        value = roll_value(notation, Dice(Stream(), roll), "")
        options.append((value, Fraction(ways, len(faces) ** pool.count)))
        if len(options) * pool.count % 600 < pool.count:
            yield None
    yield options


class _EveryDie(Dice):
    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer

    def roll(self, label: str, *dice: Die) -> tuple[int, ...]:
        # A pool's first throw has no label here, and the order of its dice does not matter.
        if label or len(set(dice)) != 1 or dice[0].kind == "symbol":
            return tuple(self.explorer.choose(_evenly(die.faces)) for die in dice)
        return self.explorer.choose(
            self.explorer.answer(dice, lambda: _handfuls(dice[0], len(dice)))
        )


def _handfuls(die: Die, count: int) -> Iterator[Options[tuple[int, ...]]]:
    if math.comb(die.sides + count - 1, count) * count > MAX_ODDS_WORK // 10:
        raise Unknowable
    orders, out_of = math.factorial(count), die.sides**count
    yield [
        (
            faces,
            Fraction(
                orders // math.prod(math.factorial(faces.count(f)) for f in set(faces)), out_of
            ),
        )
        for faces in combinations_with_replacement(die.faces, count)
    ]


def _die_by_die(notation: str, explorer: Explorer) -> Value:
    pools = [each for each in parts_of(parse(notation)) if isinstance(each, Pool)]
    for pool in pools:
        if (pool.explosion and not pool.explosion.once) or (pool.rerolls and not pool.rerolls_once):
            raise Unknowable
        explorer.spend(pool.count + pool.die.sides // 10)
    value = roll_value(notation, _EveryDie(explorer), "")
    return value._replace(faces=tuple(sorted(value.faces or ())))
