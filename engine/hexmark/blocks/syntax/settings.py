"""A row of a table of values, as it is read."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from hexmark.blocks.syntax.expressions import (
    Node,
)

ValueKind = Literal["number", "clock", "choice", "switch", "text", "deck", "list"]
# Starts the key of a pool's maximum, which is a value of its own.
MAXIMUM = "max "


@dataclass(frozen=True, eq=False)
class Setting:
    """A value. Those that one row names have the same line."""

    line: int
    key: str
    name: str
    kind: ValueKind
    start: Node | None = None
    # The lowest and the highest, of a number or a clock.
    limits: tuple[Node, ...] = ()
    options: tuple[str, ...] = ()
    table: str = ""
    marks: frozenset[str] = frozenset()
    look: Literal["", "pool", "maximum", "boxes", "long"] = ""
    ticks_a_box: int = 1
    # A list's slots.
    room: Node | None = None
    caption: str = ""

    @cached_property
    def limited_by(self) -> frozenset[str]:
        return frozenset(key for limit in self.limits for key in limit.reads)
