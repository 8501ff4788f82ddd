"""Rolls an expression."""

from dataclasses import dataclass, field
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr, tr_later
from hexmark.base.shapes import Length
from hexmark.dice.notation.parse import parse
from hexmark.dice.notation.tree import (
    FIELD,
    MAX_THROWS,
    Absolute,
    Group,
    Node,
    Pool,
    Tally,
    calculate,
    is_symbols,
)
from hexmark.dice.source import Dice, Die, Roll

_PLACES = (tr_later("hundreds"), tr_later("tens"), tr_later("units"))

Places = Annotated[tuple[int, ...], Length(0, MAX_THROWS)]


@dataclass(frozen=True)
class Outcome:
    # None for symbol dice.
    total: int | None
    # Every die in the order rolled, labelled with the expression.
    roll: Roll
    # The places in `roll` of the dice that did not count.
    dropped: Places = ()
    # Those of the dropped that were rolled again.
    rerolled: Places = ()
    # Where dice are counted and not added, those that scored.
    successes: Places = ()
    failures: Places = ()

    def fate(self, place: int) -> str:
        """What became of one die, in an English word, if it was not simply added."""
        fates = {
            tr_later("rerolled"): self.rerolled,
            tr_later("dropped"): self.dropped,
            tr_later("success"): self.successes,
            tr_later("failure"): self.failures,
        }
        return next((word for word, places in fates.items() if place in places), "")

    @property
    def faces(self) -> list[str]:
        return [die.read(face) for die, face in zip(self.roll.dice, self.roll.faces, strict=True)]

    @property
    def text(self) -> str:
        return ", ".join(self.faces) if self.total is None else str(self.total)


def roll_expression(expression: str, dice: Dice, label: str) -> Outcome:
    node = parse(expression)
    roller = _Roller(dice, label)
    total = roller.total(node)
    roll = Roll(" ".join(expression.split()), tuple(roller.dice), tuple(roller.faces))
    places = (
        roller.dropped | roller.rerolled,
        roller.rerolled,
        roller.scored[1],
        roller.scored[-1],
    )
    return Outcome(
        None if is_symbols(node) else total, roll, *(tuple(sorted(each)) for each in places)
    )


def roll_total(expression: str, dice: Dice, label: str) -> int:
    node = parse(expression)
    if is_symbols(node):
        raise Refusal(tr("Symbol dice have no total: use numbered dice here."), FIELD)
    if isinstance(node, Pool) and node.is_plain:
        return sum(dice.roll(label, *[node.die] * node.count))
    return _Roller(dice, label).total(node)


@dataclass
class _Value:
    """A number, and the places of the faces that made it."""

    number: int
    places: list[int]
    # Whether it is what one die came to, as against a total that no die of it passed or failed.
    is_die: bool = True


@dataclass
class _Roller:
    source: Dice
    label: str
    dice: list[Die] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    dropped: set[int] = field(default_factory=set)
    rerolled: set[int] = field(default_factory=set)
    scored: dict[int, set[int]] = field(default_factory=lambda: {1: set(), 0: set(), -1: set()})

    def total(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Pool):
            return self.added(self.kept(self.pool(node), node), node.tally)
        if isinstance(node, Group):
            members = [self.member(each) for each in node.members]
            return self.added(self.kept(members, node), node.tally)
        if isinstance(node, Absolute):
            return abs(self.total(node.inner))
        total = self.total(node.first)
        for sign, operand in node.rest:
            total = calculate(sign, total, self.total(operand))
        return total

    def member(self, node: Node) -> _Value:
        start = len(self.faces)
        is_die = isinstance(node, Pool) and node.keep == 1 and not node.tally
        return _Value(self.total(node), list(range(start, len(self.faces))), is_die)

    def kept(self, values: list[_Value], rule: Pool | Group) -> list[_Value]:
        if isinstance(rule, Pool) and rule.counts_each_face:
            return values
        values.sort(key=lambda value: value.number, reverse=not rule.keeps_lowest)
        stop = rule.skip + rule.keep
        for value in (*values[: rule.skip], *values[stop:]):
            self.dropped.update(value.places)
        return values[rule.skip : stop]

    def added(self, values: list[_Value], tally: Tally | None) -> int:
        total = 0
        for value in values:
            if tally and value.is_die:
                # A die scores once, however many faces it came to show.
                gone = (self.dropped, self.rerolled)
                first = next(at for at in value.places if all(at not in each for each in gone))
                self.scored[tally.score(value.number)].add(first)
            total = calculate("+", total, tally.score(value.number) if tally else value.number)
        return total

    def throw(self, label: str, dice: list[Die]) -> list[int]:
        """Roll these, and give their places among all the faces."""
        start = len(self.faces)
        if start + len(dice) > MAX_THROWS:
            raise Refusal(
                tr(
                    "These dice were still rolling at the limit of {most}.", most=figure(MAX_THROWS)
                ),
                FIELD,
            )
        self.faces += self.source.roll(label, *dice)
        self.dice += dice
        return list(range(start, len(self.faces)))

    def settled(self, label: str, pool: Pool, count: int) -> list[int]:
        """Throws dice and then their rerolls, a round at a time. Gives the places that stand."""
        places = self.throw(label, [pool.die] * count)
        again = list(range(count))
        while again := [at for at in again if self.faces[places[at]] in pool.rerolls]:
            fresh = self.throw(
                tr("{label}, rolled again", label=self.label), [pool.die] * len(again)
            )
            for at, place in zip(again, fresh, strict=True):
                self.rerolled.add(places[at])
                places[at] = place
            if pool.rerolls_once:
                break
        return places

    def pool(self, pool: Pool) -> list[_Value]:
        """A die and its explosions are one value, unless each is counted as a success."""
        if pool.digits > 1:
            return self.digits(pool)
        places = self.settled(self.label, pool, pool.count)
        values = [_Value(pool.worth(self.faces[place]), [place]) for place in places]
        explosion, live = pool.explosion, list(values)
        while explosion and (
            live := [value for value in live if self.faces[value.places[-1]] in explosion.on]
        ):
            places = self.settled(tr("{label}, exploding", label=self.label), pool, len(live))
            if pool.counts_each_face:
                live = [_Value(0, []) for _ in live]
                values += live
            for value, place in zip(live, places, strict=True):
                value.number += pool.worth(self.faces[place], extra=True)
                value.places.append(place)
            if explosion.once:
                break
        return values

    def digits(self, pool: Pool) -> list[_Value]:
        width = pool.digits
        one = [Die(pool.die.sides, tag=place) for place in _PLACES[-width:]]
        places = self.throw(self.label, one * pool.count)
        numbers = (places[at : at + width] for at in range(0, len(places), width))
        return [_Value(int("".join(str(self.faces[at]) for at in each)), each) for each in numbers]
