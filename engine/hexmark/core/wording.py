"""Counts and lists, as a sentence would have them."""

from collections.abc import Iterable


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = [*map(str, items)] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final
