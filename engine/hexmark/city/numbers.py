"""The chapter's numbers, as the rulebook in force gives them."""

from typing import Annotated

from hexmark.core.rulebook import Rulebook
from hexmark.core.shapes import Between
from hexmark.core.wording import counted

NUMBERS = "city-numbers"

MOST = 99
Count = Annotated[int, Between(0, MOST)]
Level = Annotated[int, Between(0, MOST)]
Day = Annotated[int, Between(1, 1_000_000)]


def number(book: Rulebook, name: str) -> int:
    return book.number(NUMBERS, name)


def in_shifts(count: int) -> str:
    return counted(count, "Shift")
