"""The nodes that a text or a sum is read into."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hexmark.blocks.values import Value
from hexmark.tables.model import Span

# The key under which a tracker holds a result as an earlier press left it.
LAST = "last:"


class Node:
    @property
    def children(self) -> Iterator["Node"]:
        for held in map(self.__getattribute__, getattr(self, "__match_args__", ())):
            for each in held if type(held) is tuple else (held,):
                if isinstance(each, Node):
                    yield each

    @cached_property
    def within(self) -> tuple["Node", ...]:
        """Itself and all below it, from the left."""
        return (self, *(each for child in self.children for each in child.within))

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset(each.key for each in self.within if isinstance(each, Name))


@dataclass(frozen=True, eq=False)
class Constant(Node):
    value: Value


@dataclass(frozen=True, eq=False)
class Name(Node):
    key: str
    # The table of the deck that it names, if it does.
    deck: str = ""


@dataclass(frozen=True, eq=False)
class Chosen(Name):
    """A choice whose every option names a number, which it stands for in a sum."""

    options: "tuple[Name | Number, ...]" = ()


@dataclass(frozen=True, eq=False)
class Number(Node):
    """One of the book's numbers."""

    key: str


@dataclass(frozen=True, eq=False)
class Dice(Node):
    """Notation, with an expression wherever a number is to be filled in."""

    parts: tuple[str | Node, ...]
    among_words: bool = False


@dataclass(frozen=True, eq=False)
class Column(Node):
    of: Node
    name: str


@dataclass(frozen=True, eq=False)
class Operation(Node):
    """An operator or a function. "is" and "count" may have ranges."""

    name: str
    operands: tuple[Node, ...]
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True, eq=False)
class Article(Node):
    written: str


@dataclass(frozen=True, eq=False)
class Text(Node):
    parts: tuple[str | Node, ...]


@dataclass(frozen=True, eq=False)
class Call(Node):
    """Rolls or looks up a table, draws from a deck, or runs a generator."""

    name: Node
    column: Node
    # Tells it from the other calls in its text.
    number: int
    modifier: Node | None = None
    at: tuple[Node, ...] = ()
    deck: Name | None = None


@dataclass(frozen=True, eq=False)
class Several(Node):
    count: Node
    call: Call
    different: bool


@dataclass(frozen=True, eq=False)
class OneOf(Node):
    options: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Form(Node):
    """A [[ ]] that reads as a form, unless the book has a table of that very name."""

    name: str
    column: str
    number: int
    # None if it cannot be read as a form, for the reason given.
    meaning: Node | None
    cause: str = ""

    @property
    def written(self) -> str:
        return f"{self.name}: {self.column}" if self.column else self.name


@dataclass(frozen=True, eq=False)
class Items(Node):
    """What a list is set to. Each part gives an item, or several if it is a list itself."""

    parts: tuple[Node, ...]


def uses_chance(node: Node) -> bool:
    return isinstance(node, Dice | OneOf) or (isinstance(node, Call) and not node.at)
