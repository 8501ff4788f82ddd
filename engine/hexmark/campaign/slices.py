"""The parts of a campaign, and what a campaign needs to know of the tools that play them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from hexmark.base.lineage import Hand
from hexmark.book.needs import Need
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn

S = TypeVar("S")


@dataclass(frozen=True)
class Overlay(Generic[S]):
    """How a slice changes the rulebook that all the campaign's tools play by."""

    lay: Callable[[S, Rulebook], Rulebook]
    # The parts of the state that `lay` reads. It is called again only when one has changed.
    reads: Callable[[S], tuple[object, ...]]
    # Whether to play on without it if its save is damaged.
    optional: bool = False


@dataclass(frozen=True)
class Slice(Generic[S]):
    """One part of a campaign, with an undo history of its own. Tools may share one."""

    name: str
    state_type: type[S]
    # The state before anyone has played, from a seed.
    sample: Callable[[Turn, str], S]
    needs: Sequence[Need] = ()
    # Its edition covers the tables whose ids start with one of these, and all that they call.
    table_prefixes: tuple[str, ...] = ()
    # The game day, by which the journal is grouped.
    day: Callable[[S], int] = lambda _state: 0
    # The state's fields that are long tuples or mappings of records, as "shelf" or "dungeon.key".
    # Each item is stored by itself.
    apart: tuple[str, ...] = ()
    # How many items of such a tuple go to a part.
    run: int = 1
    # Fields, however deep within those items, whose large records are stored by themselves too.
    nested: tuple[str, ...] = ()
    # The id of the author's block that it belongs to, which its edition covers.
    block: str = ""
    # A field, in records at any depth, that tells one thing from another, as a seed does. When it
    # changes, undo keeps that record whole, which is smaller than all that changed in it.
    identity: str = ""
    overlay: Overlay[S] | None = None
    # `stamp(before, after, hand)` has the characters in a new state note what was changed.
    stamp: Callable[[S, S, Hand], S] | None = None


class Tools(Protocol):
    """The tools of a printed rulebook. The host's `Catalogue` is one."""

    @property
    def book(self) -> Rulebook: ...

    def has_tool(self, name: str) -> bool: ...

    def tool(self, name: str) -> Any: ...

    def has_slice(self, name: str) -> bool: ...

    def slice(self, name: str) -> Slice[Any]: ...
