"""Small turns of phrase for the journal."""

from collections.abc import Iterable

from hexmark.core.symbols import Symbol
from hexmark.core.wording import listed


def spelt(symbols: Iterable[Symbol]) -> str:
    return listed(symbol.label for symbol in symbols)
