"""A pool: some dice of one size, such as 2d6."""

import re
from dataclasses import dataclass
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Between, Length

MAX_DICE = 20
MAX_SIDES = 20

Faces = Annotated[tuple[Annotated[int, Between(1, MAX_SIDES)], ...], Length(0, MAX_DICE)]

_WRITTEN = re.compile(r"([0-9]{0,6})\s*d\s*([0-9]{1,6})", re.IGNORECASE)


@dataclass(frozen=True)
class Pool:
    count: Annotated[int, Between(1, MAX_DICE)]
    sides: Annotated[int, Between(2, MAX_SIDES)]

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def maximum(self) -> int:
        """The combined maximum."""
        return self.count * self.sides


def read_pool(text: str, field: str = "") -> Pool:
    written = _WRITTEN.fullmatch(text.strip())
    if not written:
        raise Refusal("Write dice as a number and a size, such as 2d6.", field)
    pool = Pool(int(written[1] or 1), int(written[2]))
    if not 1 <= pool.count <= MAX_DICE:
        raise Refusal(f"A pool holds from 1 to {MAX_DICE} dice.", field)
    if not 2 <= pool.sides <= MAX_SIDES:
        raise Refusal(f"A pool's dice have from 2 to {MAX_SIDES} sides.", field)
    return pool


def read_die(text: str, field: str = "") -> Pool:
    pool = read_pool(text, field)
    if pool.count != 1:
        raise Refusal("Give a single die, such as d6.", field)
    return pool
