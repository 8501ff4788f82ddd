"""Whose turn it is: any copy with a choice that stands at Acting."""

from collections.abc import Iterable
from dataclasses import replace

from hexmark.base.wording import key_of, keys_for
from hexmark.tools.blocks.playing.saved import BlockState, Copy

_ACTING = "Acting"


def acting_keys(copy: Copy) -> list[str]:
    keys = (
        key_of(e.name)
        for e in copy.values
        if not e.depth and e.text.casefold() in keys_for(_ACTING)
    )
    return [key for key in keys if key not in keys_for("Name")]


def waiting(copies: Iterable[Copy]) -> tuple[Copy, ...]:
    """With none of them acting. A value that is missing takes its start."""

    def stood_down(copy: Copy) -> Copy:
        keys = acting_keys(copy)
        values = tuple(each for each in copy.values if each.depth or key_of(each.name) not in keys)
        return replace(copy, values=values) if keys else copy

    return tuple(map(stood_down, copies))


def handed_over(before: BlockState, after: BlockState) -> BlockState:
    """When a copy is set to Acting by hand, the one whose turn it was waits."""
    was, now = ({e.id for e in each.copies if acting_keys(e)} for each in (before, after))
    if len(was) != 1 or not now > was:
        return after
    return replace(after, copies=tuple(waiting([e])[0] if e.id in was else e for e in after.copies))
