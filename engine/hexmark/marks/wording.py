"""Small turns of phrase that the chapter's messages share."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def marks_of(count: int, pool: str) -> str:
    return counted(count, "HD mark") if pool == "HD" else f"{counted(count, 'mark')} from {pool}"
