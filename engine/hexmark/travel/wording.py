"""Small turns of phrase for the journal."""

from collections.abc import Iterable

from hexmark.core.symbols import Symbol


def listed(items: Iterable[str]) -> str:
    *first, last = [*items] or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def spelt(symbols: Iterable[Symbol]) -> str:
    return listed(symbol.label for symbol in symbols)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
