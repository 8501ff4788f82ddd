"""Where a run's chance comes from. Each place, such as a name, draws on a stream of its own."""

import re
from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import Protocol

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.blocks.limits import MAX_WORK
from hexmark.blocks.values import Value
from hexmark.dice.notation import odds_of, roll_total
from hexmark.dice.notation.roll import roll_expression
from hexmark.dice.source import FATE_DIE, SYMBOL_DIE, Dice, Die
from hexmark.dice.streams import Stream
from hexmark.tables.model import Table
from hexmark.tables.rolling import nearest_index

# Each die's size and then its face. Fate and symbol dice have their sizes negated.
Throws = tuple[int, ...]
_ODD_DICE = {-FATE_DIE.sides: FATE_DIE, -SYMBOL_DIE.sides: SYMBOL_DIE}
# After this many repeats, a different row is drawn from those that are left.
_TRIES = 6


class Chance(Protocol):
    def roll(self, notation: str, place: str, label: str) -> Value: ...

    def row(
        self, table: Table, modifier: int, taken: Collection[int], place: str, label: str
    ) -> int | None:
        """The place of a row that is not among those taken, if one can be rolled."""

    def pick(self, count: int, place: str, label: str) -> int:
        """From 0. With no label it is a shuffle, for which no one rolls a die."""


class NeedsChance(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("What is always on show cannot roll. Put this step under a button."))


class NoChance:
    def roll(self, notation: str, place: str, label: str) -> Value:
        if notation == "0":
            return Value("0", faces=())
        raise NeedsChance

    def row(
        self, table: Table, modifier: int, taken: Collection[int], place: str, label: str
    ) -> int | None:
        raise NeedsChance

    def pick(self, count: int, place: str, label: str) -> int:
        raise NeedsChance


def owner_of(place: str) -> str:
    """The name, or the condition, whose stream this is."""
    return re.split("[#/]", place, maxsplit=1)[0]


def dice_of(throws: Throws) -> list[tuple[Die, int]]:
    pairs = zip(throws[::2], throws[1::2], strict=False)
    dice = [(_ODD_DICE.get(size) or Die(size), face) for size, face in pairs]
    return [(die, face) for die, face in dice if face in die.faces]


def roll_value(notation: str, dice: Dice, label: str) -> Value:
    outcome = roll_expression(notation, dice, label)
    dropped = set(outcome.dropped)
    faces = (face for at, face in enumerate(outcome.roll.faces) if at not in dropped)
    return Value(outcome.text, faces=tuple(faces))


def row_ways(table: Table, modifier: int) -> Mapping[int, int]:
    """The ways in which each row can be rolled. An exploding die's rarest go to its last."""
    odds = odds_of(table.die)
    ways: dict[int, int] = {}
    beyond = odds.out_of - sum(odds.ways.values())
    totals = [*odds.ways.items(), (-(10**9) if odds.more_is_below else 10**9, beyond)]
    for total, each in totals:
        if each:
            index = nearest_index(table, total + modifier, modifier)
            ways[index] = ways.get(index, 0) + each
    return ways


class _Place(Dice):
    """The dice of one place: first those kept from an earlier run, and then fresh ones."""

    def __init__(self, fresh: Dice, kept: Throws, thrown: list[int]) -> None:
        self.stream, self.fresh, self.thrown = fresh.stream, fresh, thrown
        self.kept = list(zip(kept[::2], kept[1::2], strict=False))
        self.used: list[int] = []

    def reuse(self, die: Die) -> int | None:
        size = die.sides if die.kind == "number" else -die.sides
        if self.kept and self.kept[0][0] == size and self.kept[0][1] in die.faces:
            # Drawn all the same, so that the dice after it are those of its seed.
            self.stream.choice(die.faces)
            return self.kept.pop(0)[1]
        later = next((at for at, each in enumerate(self.kept[:50]) if each[0] == size), 0)
        del self.kept[:later]
        return self.reuse(die) if later else None

    def roll(self, label: str, *dice: Die) -> tuple[int, ...]:
        faces: list[int] = []
        while (
            self.kept
            and len(faces) < len(dice)
            and (face := self.reuse(dice[len(faces)])) is not None
        ):
            faces.append(face)
        faces += self.fresh.roll(label, *dice[len(faces) :])
        for die, face in zip(dice, faces, strict=True):
            throw = (die.sides if die.kind == "number" else -die.sides, face)
            self.used += throw
            self.thrown += throw
        return tuple(faces)

    def shuffle(self, count: int) -> int:
        face = self.reuse(Die(count)) or self.stream.below(count) + 1
        self.used += (count, face)
        return face - 1


class SeededChance:
    """Rolls through the reader's dice, and can replay the throws of an earlier run."""

    def __init__(self, dice: Dice, seed: str, kept: Mapping[str, Throws] | None = None) -> None:
        self.dice, self.seed, self.kept = dice, seed, kept or {}
        self.places: dict[str, _Place] = {}
        # Every die so far, in order.
        self.thrown: list[int] = []
        # The work of finding each row's chance.
        self.weighed = 0

    @property
    def throws(self) -> dict[str, Throws]:
        return {name: tuple(place.used) for name, place in self.places.items() if place.used}

    def at(self, place: str) -> _Place:
        if place not in self.places:
            fresh = self.dice.using(Stream(self.seed, "block", place))
            self.places[place] = _Place(fresh, self.kept.get(place, ()), self.thrown)
        return self.places[place]

    def roll(self, notation: str, place: str, label: str) -> Value:
        self.check_work()
        return roll_value(notation, self.at(place), label)

    def check_work(self) -> None:
        if len(self.thrown) // 2 + self.weighed > MAX_WORK:
            raise Refusal(
                tr(
                    "This needs more than the limit of {most} steps and dice.",
                    most=figure(MAX_WORK),
                )
            )

    def row(
        self, table: Table, modifier: int, taken: Collection[int], place: str, label: str
    ) -> int | None:
        dice = self.at(place)
        start = len(dice.used)
        for attempt in range(_TRIES):
            self.check_work()
            total = roll_total(
                table.die, dice, tr("{label}, as that repeats", label=label) if attempt else label
            )
            if (index := nearest_index(table, total + modifier, modifier)) not in taken:
                return index
            del dice.used[start:]
        self.weighed += len(odds_of(table.die).ways) * len(table.rows) // 500
        self.check_work()
        left = {at: ways for at, ways in row_ways(table, modifier).items() if at not in taken}
        drawn = (dice.shuffle(1_000_000) * sum(left.values())) // 1_000_000
        ends = zip(left, accumulate(left.values()), strict=True)
        return next((at for at, end in ends if drawn < end), None)

    def pick(self, count: int, place: str, label: str) -> int:
        dice = self.at(place)
        return dice.roll(label, Die(count))[0] - 1 if label else dice.shuffle(count)
