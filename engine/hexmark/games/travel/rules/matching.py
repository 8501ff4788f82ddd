"""Matching dice to symbols."""

from collections.abc import Iterable
from typing import Annotated

from hexmark.base.shapes import Length
from hexmark.games.travel import Symbol

MAX_SYMBOLS = 24

Faces = tuple[Symbol, ...]
Symbols = Annotated[Faces, Length(0, MAX_SYMBOLS)]


def without(symbols: Iterable[Symbol], taken: Iterable[Symbol]) -> Faces:
    """T13: each die cancels one symbol of its own face. Wyld is no wildcard."""
    left = list(symbols)
    for symbol in taken:
        if symbol in left:
            left.remove(symbol)
    return tuple(left)
