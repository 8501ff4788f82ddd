"""Rolls an expression."""

from dataclasses import dataclass, field
from typing import Annotated

from hexmark.core.dice import Dice, Die, Roll
from hexmark.core.errors import Refusal
from hexmark.core.notation.parse import parse
from hexmark.core.notation.tree import FIELD, Node, Pool, calculate, is_symbols
from hexmark.core.shapes import Length

_PLACES = ("hundreds", "tens", "units")


@dataclass(frozen=True)
class Outcome:
    # None for symbol dice.
    total: int | None
    # Every die in the order rolled, labelled with the expression.
    roll: Roll
    # The places in `roll` of the dice that did not count.
    dropped: Annotated[tuple[int, ...], Length(0, 10_000)] = ()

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
    return Outcome(None if is_symbols(node) else total, roll, tuple(sorted(roller.dropped)))


def roll_total(expression: str, dice: Dice, label: str) -> int:
    node = parse(expression)
    if is_symbols(node):
        raise Refusal("Symbol dice have no total: use numbered dice here.", FIELD)
    if isinstance(node, Pool) and node.is_plain:
        return sum(dice.roll(label, *[node.die] * node.count))
    return _Roller(dice, label).total(node)


@dataclass
class _Roller:
    source: Dice
    label: str
    dice: list[Die] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)

    def total(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Pool):
            return self.pool(node)
        total = self.total(node.first)
        for sign, operand in node.rest:
            total = calculate(sign, total, self.total(operand))
        return total

    def throw(self, label: str, dice: list[Die]) -> range:
        """Roll these, and give their places among all the faces."""
        start = len(self.faces)
        self.faces += self.source.roll(label, *dice)
        self.dice += dice
        return range(start, len(self.faces))

    def pool(self, pool: Pool) -> int:
        width = pool.digits
        one = [pool.die]
        if width > 1:
            one = [Die(pool.die.sides, tag=place) for place in _PLACES[-width:]]
        places = self.throw(self.label, one * pool.count)
        # A die and its explosions, or the digits of a d66, are kept or dropped as one.
        groups = [list(places[at : at + width]) for at in range(0, len(places), width)]
        if pool.explodes:
            self.explode(groups, pool.die)

        def value(group: list[int]) -> int:
            faces = [self.faces[place] for place in group]
            return int("".join(map(str, faces))) if width > 1 else sum(faces)

        groups.sort(key=value, reverse=not pool.keeps_lowest)
        self.dropped += [place for group in groups[pool.keep :] for place in group]
        return sum(map(value, groups[: pool.keep]))

    def explode(self, groups: list[list[int]], die: Die) -> None:
        while groups := [group for group in groups if self.faces[group[-1]] == die.sides]:
            places = self.throw(f"{self.label}, exploding", [die] * len(groups))
            for group, place in zip(groups, places, strict=True):
                group.append(place)
