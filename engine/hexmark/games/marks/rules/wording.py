"""Small turns of phrase that the chapter's messages share."""

from hexmark.base.wording import counted


def marks_of(count: int, pool: str) -> str:
    return counted(count, "HD mark") if pool == "HD" else f"{counted(count, 'mark')} from {pool}"
