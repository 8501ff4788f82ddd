"""Joining, leaving and sitting out, for any game that has a party."""

from collections.abc import Sequence
from typing import TypeVar

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import Named, require_room, without
from hexmark.book.turn import Turn

M = TypeVar("M", bound=Named)


def joined(
    party: Sequence[M], member: M, turn: Turn, rule: str, *, most: int, field: str = ""
) -> tuple[M, ...]:
    require_room(party, most, field=field)
    turn.tell(f"{member.name} joins the party.", rule)
    return (*party, member)


def left(party: Sequence[M], place: int, turn: Turn, rule: str) -> tuple[M, ...]:
    if len(party) == 1:
        raise Refusal("A party needs at least one member.")
    turn.tell(f"{party[place].name} leaves the party.", rule)
    return without(party, place)


def tell_sitting_out(member: Named, turn: Turn, rule: str, *, out: bool) -> None:
    turn.tell(f"{member.name} {'sits out' if out else 'is back'}.", rule)
