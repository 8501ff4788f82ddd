"""Lists of named things, such as a party: finding one, changing it, and keeping names apart."""

import unicodedata
from collections.abc import Iterable, Sequence, Sized
from itertools import count
from typing import Protocol, TypeVar

from hexmark.base.errors import Refusal

# An action's target. A page sends `handle`'s answer; a program may send a place, counted from 0.
Who = int | str


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")


def name_key(name: str) -> str:
    """What is left of a name when its case and spacing are ignored."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def place_of(roster: Sequence[Named], who: Who, what: str = "member") -> int:
    """Where they are now. The exact spelling wins, as old saves may hold "bo" beside "Bo"."""
    if isinstance(who, str):
        for spelling in (str, str.strip, name_key):
            for place, each in enumerate(roster):
                if spelling(each.name) == spelling(who):
                    return place
        if not _is_number(who):
            raise Refusal(f"There is no {what} called {who.strip()} now.")
    if not 0 <= int(who) < len(roster):
        raise Refusal(f"There is no such {what}.")
    return int(who)


def handle(roster: Sequence[Named], place: int) -> Who:
    """What a button or a form sends to mean this one, wherever they have moved to by then."""
    name = roster[place].name
    if place_of(roster, name) != place:
        # An old save may hold one name twice.
        return place
    # The space stops a "2" who has left from being read as a place.
    return f"{name} " if _is_number(name) else name


def replaced(items: Sequence[T], place: int, *new: T) -> tuple[T, ...]:
    return (*items[:place], *new, *items[place + 1 :])


def without(items: Sequence[T], place: int) -> tuple[T, ...]:
    return replaced(items, place)


def own_name(name: str, roster: Sequence[Named], *, of: int | None = None) -> str:
    """The name, tidied, unless another has it. `of` is the place of the one being renamed."""
    if of is not None and name.strip() == roster[of].name.strip():
        return roster[of].name
    for place, each in enumerate(roster):
        if place != of and name_key(each.name) == name_key(name):
            raise Refusal(f"Someone in the party is already called {each.name}.", "name")
    return " ".join(name.split())


def unused_name(name: str, roster: Iterable[Named], longest: int) -> str:
    """The name itself if it is free, or else "Name 2", "Name 3" and so on."""
    taken = {name_key(each.name) for each in roster}
    if name_key(name) not in taken:
        return name
    numbered = (f"{name[: longest - len(str(n)) - 1].rstrip()} {n}" for n in count(2))
    return next(each for each in numbered if name_key(each) not in taken)


def require_room(roster: Sized, most: int, *, more: int = 1, field: str = "") -> None:
    if len(roster) + more > most:
        raise Refusal(f"A party has at most {most} members. Remove one to make room.", field)
