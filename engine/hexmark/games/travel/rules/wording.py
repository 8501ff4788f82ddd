"""Small turns of phrase for the journal."""

from collections.abc import Iterable

from hexmark.base.wording import listed
from hexmark.games.travel import Symbol


def spelt(symbols: Iterable[Symbol]) -> str:
    return listed(symbol.label for symbol in symbols)
