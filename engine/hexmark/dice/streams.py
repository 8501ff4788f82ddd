"""Seeded random streams. Shared links depend on these exact numbers, so they never change."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_SPAN = 1 << 64
_MASK = _SPAN - 1


class Stream:
    """SplitMix64, started from a name such as `Stream(seed, "layout", 3)`."""

    def __init__(self, *name: str | int) -> None:
        digest = blake2b("\x1f".join(map(str, name)).encode(), digest_size=8).digest()
        self._state = int.from_bytes(digest, "big")

    def _next(self) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound - 1`, each as likely as the next."""
        fair = _SPAN - _SPAN % bound
        while (drawn := self._next()) >= fair:
            pass
        return drawn % bound

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self._next() >> 11) / (1 << 53)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        pile = list(items)
        for top in range(len(pile) - 1, 0, -1):
            other = self.below(top + 1)
            pile[top], pile[other] = pile[other], pile[top]
        return pile
