"""The chapter's numbers, read from the rulebook."""

from enum import StrEnum

from hexmark.book.rulebook import Rulebook

NUMBERS = "travel-numbers"


class ApUse(StrEnum):
    """The four things on which AP is spent."""

    MOVE = "move"
    SCOUT = "scout"
    EXPLORE = "explore"
    SHORT_REST = "short-rest"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").capitalize()

    def cost(self, book: Rulebook) -> int:
        return number(book, f"{self.label} cost")


def number(book: Rulebook, name: str) -> int:
    return book.number(NUMBERS, name)
