"""The faces of the symbol die."""

from enum import StrEnum


class Symbol(StrEnum):
    """In the order that stands for 1 to 6 on an ordinary d6."""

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


SYMBOLS = tuple(Symbol)
