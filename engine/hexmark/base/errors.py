"""The ways in which the engine says no."""

from collections.abc import Iterable
from dataclasses import dataclass


class Refusal(Exception):
    """Something illegal was asked, and nothing has changed.

    `reason` is a sentence a player can act on. `field` names the input at fault, if one is.
    """

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field


@dataclass(frozen=True, order=True)
class Fault:
    """Something wrong at one line of a text."""

    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        if self.file:
            return f"{self.file}:{self.line}: {self.cause}"
        return f"Line {self.line}: {self.cause}" if self.line else self.cause


class Faults(Refusal):
    """A refusal that lists everything wrong with a text at once."""

    def __init__(self, faults: Iterable[Fault], field: str = "") -> None:
        self.faults = tuple(faults)
        super().__init__(" ".join(map(str, self.faults)), field)
