"""Overland travel on a hex map."""

from enum import StrEnum


class Symbol(StrEnum):
    """The faces of its die, in the order that stands for 1 to 6 on an ordinary d6."""

    SWORD = "sword"
    SHIELD = "shield"
    SUN = "sun"
    MOON = "moon"
    WYLD = "wyld"
    ROT = "rot"

    @property
    def label(self) -> str:
        return self.value.title()

    @property
    def face(self) -> int:
        return SYMBOLS.index(self) + 1


TITLE = "Overland"
SYMBOLS = tuple(Symbol)
OPTIONAL_COLUMNS = ("supply",)
