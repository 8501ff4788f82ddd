"""The chapter's numbers, as the rulebook in force gives them."""

from typing import Annotated

from hexmark.base.shapes import Between
from hexmark.base.wording import counted
from hexmark.book.rulebook import Rulebook

NUMBERS = "city-numbers"

MOST = 99
Count = Annotated[int, Between(0, MOST)]
Level = Annotated[int, Between(0, MOST)]
Day = Annotated[int, Between(1, 1_000_000)]


def number(book: Rulebook, name: str) -> int:
    return book.number(NUMBERS, name)


def in_shifts(count: int) -> str:
    return counted(count, "Shift")
