"""The one source of chance: seeded, or fed with the faces of real dice."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.features import declared_symbols
from hexmark.base.language import tr
from hexmark.base.shapes import Between, Length
from hexmark.dice.letters import as_spoken
from hexmark.dice.streams import Stream


@dataclass(frozen=True)
class Die:
    sides: Annotated[int, Between(1, 1_000_000)]
    kind: Literal["number", "symbol", "fate"] = "number"
    # Tells apart dice rolled together. "X" and "Y" are drawn in two colours.
    tag: Annotated[str, Length(0, 40)] = ""

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.kind == "fate" else range(1, self.sides + 1)

    @property
    def name(self) -> str:
        if self.kind == "number":
            return as_spoken(f"d{self.sides}")
        return tr("Fate die") if self.kind == "fate" else tr("symbol die")

    @property
    def symbols(self) -> Sequence[str]:
        """The names of its faces. On a site with no game that names them, they are numbers."""
        return declared_symbols() if self.kind == "symbol" else ()

    def read(self, face: int) -> str:
        """A face as a person would say it."""
        return self.symbols[face - 1].title() if self.symbols else str(face)


SYMBOL_DIE = Die(6, "symbol")
FATE_DIE = Die(3, "fate")


@dataclass(frozen=True)
class Roll:
    """Dice as they fell, for the journal to show."""

    label: str
    dice: tuple[Die, ...]
    faces: tuple[int, ...]

    def validate(self) -> None:
        if len(self.dice) != len(self.faces):
            raise Refusal("A roll must have one face for each die.")
        for die, face in zip(self.dice, self.faces, strict=True):
            if face not in die.faces:
                raise Refusal(tr("{face} is not on a {die}.", face=face, die=die.name), "dice")


class NeedDice(Exception):
    """The typed dice ran out. Ask for these, then send the action again with the longer list."""

    def __init__(self, label: str, dice: tuple[Die, ...]) -> None:
        super().__init__(label)
        self.label = label
        self.dice = dice


@dataclass
class _Tray:
    """What all the streams of one action share."""

    typed: deque[int | None]
    ask: bool
    rolls: list[Roll] = field(default_factory=list)
    # How many faces of real dice have been used.
    given: int = 0


class Dice:
    """Rolls dice and remembers them.

    `typed` faces are used first, and a None among them is rolled from the stream. When they run
    out, the source raises NeedDice if `ask` is set, and otherwise carries on from the stream.
    """

    def __init__(
        self, stream: Stream, typed: Sequence[int | None] = (), *, ask: bool = False
    ) -> None:
        # For chance that no one rolls at a table: a shuffle, the place of a door.
        self.stream = stream
        self._tray = _Tray(deque(typed), ask)

    def using(self, stream: Stream) -> "Dice":
        """The same typed faces and the same record, over a named stream."""
        other = Dice(stream)
        other._tray = self._tray
        return other

    def roll(self, label: str, *dice: Die) -> tuple[int, ...]:
        """Roll dice together. The label is what a player is asked for: "Wren's Body"."""
        tray = self._tray
        if tray.ask and len(tray.typed) < len(dice):
            raise NeedDice(label, dice[len(tray.typed) :])
        faces = []
        for die in dice:
            # Drawn even when typed, so that typing one die never shifts the others.
            drawn = self.stream.choice(die.faces)
            typed = tray.typed.popleft() if tray.typed else None
            if typed == 0 and die.sides == 100:
                typed = 100  # Percentile dice show it as 00.
            faces.append(drawn if typed is None else typed)
            tray.given += typed is not None
        roll = Roll(label, dice, tuple(faces))
        roll.validate()
        if dice:
            tray.rolls.append(roll)
        return roll.faces

    def mark(self) -> tuple[int, int]:
        """A moment for `taking_back` to return to."""
        return len(self._tray.rolls), self._tray.given

    def taking_back(self, mark: tuple[int, int]) -> "Dice | None":
        """Forget what was rolled since, and give dice that ask nobody. Real dice stand: None."""
        if self._tray.given > mark[1]:
            return None
        del self._tray.rolls[mark[0] :]
        other = Dice(self.stream)
        other._tray.rolls = self._tray.rolls
        return other

    def numbers(self, label: str, count: int, sides: int) -> tuple[int, ...]:
        return self.roll(label, *[Die(sides)] * count)

    def take_rolls(self) -> tuple[Roll, ...]:
        """Everything rolled since this was last called."""
        rolls = tuple(self._tray.rolls)
        self._tray.rolls.clear()
        return rolls

    def finish(self) -> None:
        """Refuse typed faces that nothing used."""
        if spare := len(self._tray.typed):
            raise Refusal(tr("Too many dice were given: {spare} left over.", spare=spare), "dice")


def read_faces(text: str) -> list[int]:
    """Faces as a person types them: "4, 3", or symbols by name."""
    named = {symbol: face for face, symbol in enumerate(SYMBOL_DIE.symbols, 1)}
    faces = []
    for word in text.lower().replace(",", " ").replace("\N{MINUS SIGN}", "-").split():
        try:
            faces.append(named.get(word) or int(word))
        except ValueError:
            raise Refusal(tr("“{word}” is not the face of a die.", word=word), "dice") from None
    return faces
