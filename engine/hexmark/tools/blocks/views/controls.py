"""A value as the control that sets it."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from hexmark.base.errors import Refusal
from hexmark.blocks.reading.value_rows import MAX_SEGMENTS, options_of, table_of
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax import Setting
from hexmark.blocks.values import EMPTY

_CARDS_LISTED = 60


@dataclass(frozen=True)
class Control:
    name: str
    kind: str
    text: str
    number: int = 0
    low: int | None = None
    high: int | None = None
    # The choices, or the cards that are left in a deck.
    options: tuple[str, ...] = ()
    # Whether its highest is another name's, and so worth showing.
    shows_limit: bool = False

    @property
    def segments(self) -> tuple[str, ...]:
        return _segments(self.high or 1)


@cache
def _segments(count: int) -> tuple[str, ...]:
    """SVG paths, clockwise from the top of a circle of radius 20."""
    if count == 1:
        return ("M0-20A20 20 0 1 1 0 20 20 20 0 1 1 0-20",)
    turns = (2 * math.pi * at / count for at in range(count + 1))
    points = [
        f"{round(2000 * math.sin(turn)) / 100} {round(-2000 * math.cos(turn)) / 100}"
        for turn in turns
    ]
    return tuple(f"M0 0L{points[at]}A20 20 0 0 1 {points[at + 1]}Z" for at in range(count))


def control_for(setting: Setting, run: Run) -> Control:
    value = run.names.get(setting.key, EMPTY)
    control = Control(setting.name, setting.kind, value.text)
    with suppress(Refusal):
        if setting.limits:
            low, high = run.limits(setting)
            is_ring = setting.kind == "clock" and 0 < (high or 0) <= MAX_SEGMENTS
            kind = "clock" if is_ring else "number"
            return Control(
                setting.name, kind, value.text, value.least, low, high, (), bool(setting.limited_by)
            )
        if setting.kind == "choice":
            return replace(control, options=tuple(options_of(setting, run.book)))
        if setting.kind == "deck":
            left, size = (
                run.left_in(value, setting.table).each,
                len(table_of(setting.table, run.book).rows),
            )
            cards = tuple(each.text for each in left[:_CARDS_LISTED])
            return replace(control, number=len(left), high=size, options=cards)
    return control
