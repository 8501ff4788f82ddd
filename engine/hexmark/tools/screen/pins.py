"""The GM's screen: what is pinned to it, and in what order."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.book.journal import Entry
from hexmark.book.table_roll import Modifier, roll_on
from hexmark.book.turn import Turn
from hexmark.dice.notation.roll import roll_expression

MAX_PINS = 60
PinKind = Literal["rule", "table", "dice", "tool", "note"]
Reference = Annotated[str, Length(1, 500)]
Title = Annotated[str, Length(0, 200)]


@dataclass(frozen=True)
class Pin:
    kind: PinKind
    # A rule's id or address, a table's id, dice, a tool's name, or a note's key.
    ref: Reference
    title: Title = ""
    # What it last rolled.
    result: Entry | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.ref}"

    @property
    def name(self) -> str:
        return self.title or self.ref


@dataclass(frozen=True)
class Screen:
    pins: Annotated[tuple[Pin, ...], Length(0, MAX_PINS)] = ()

    def place_of(self, key: str) -> int:
        for at, pin in enumerate(self.pins):
            if pin.key == key:
                return at
        raise Refusal(tr("That is no longer on the screen."))


def with_pin(state: Screen, turn: Turn, pin: Pin) -> Screen:
    if any(each.key == pin.key for each in state.pins):
        raise Refusal(tr("{name} is on the screen already.", name=pin.name))
    if len(state.pins) == MAX_PINS:
        raise Refusal(
            tr("The screen holds at most {most} pins. Take one off first.", most=MAX_PINS)
        )
    turn.log(tr("{name} is on the screen.", name=pin.name), working=True)
    return Screen((*state.pins, pin))


def pin(state: Screen, turn: Turn, *, kind: PinKind, ref: Reference, title: Title = "") -> Screen:
    return with_pin(state, turn, Pin(kind, ref, title))


def unpin(state: Screen, turn: Turn, *, key: str) -> Screen:
    turn.log(
        tr("{name} is off the screen.", name=state.pins[state.place_of(key)].name), working=True
    )
    return Screen(tuple(each for each in state.pins if each.key != key))


def move(state: Screen, turn: Turn, *, key: str, to: Literal["up", "down", "top"]) -> Screen:
    pins, at = list(state.pins), state.place_of(key)
    place = {"up": at - 1, "down": at + 1, "top": 0}[to]
    if place == at or not 0 <= place < len(pins):
        raise Refusal(
            tr("{name} is last already.", name=pins[at].name)
            if to == "down"
            else tr("{name} is first already.", name=pins[at].name)
        )
    pins.insert(place, pins.pop(at))
    turn.log(
        tr(
            "{name} is number {place} of {all}.",
            name=pins[place].name,
            place=place + 1,
            all=len(pins),
        ),
        working=True,
    )
    return Screen(tuple(pins))


def roll_pin(pin: Pin, turn: Turn, modifier: int = 0) -> Entry:
    """Rolls dice, or a table as the campaign has it, and logs the result."""
    if pin.kind == "table":
        return roll_on(turn.book.table(pin.ref), turn.book, turn, modifier)[0].entry
    turn.log(f"{pin.ref}: {roll_expression(pin.ref, turn.dice, pin.ref).text}")
    return turn.entries[-1]


def roll(state: Screen, turn: Turn, *, key: str, modifier: Modifier | None = None) -> Screen:
    pins, at = list(state.pins), state.place_of(key)
    pins[at] = replace(pins[at], result=roll_pin(pins[at], turn, modifier or 0))
    return Screen(tuple(pins))


def roll_found(state: Screen, turn: Turn, *, kind: PinKind, ref: Reference) -> Screen:
    """Rolls something that Search has found, pinned or not."""
    roll_pin(Pin(kind, ref), turn)
    return state
