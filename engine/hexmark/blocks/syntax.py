"""What a block is read into. Names are held by their keys; lines count from the block's first."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from hexmark.base.wording import keys_for
from hexmark.blocks.values import Value
from hexmark.tables.block_source import BlockSource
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


ValueKind = Literal["number", "clock", "choice", "switch", "text", "deck", "list"]
# Starts the key of a pool's maximum, which is a value of its own.
MAXIMUM = "max "


@dataclass(frozen=True, eq=False)
class Setting:
    """A value. Those that one row names have the same line."""

    line: int
    key: str
    name: str
    kind: ValueKind
    start: Node | None = None
    # The lowest and the highest, of a number or a clock.
    limits: tuple[Node, ...] = ()
    options: tuple[str, ...] = ()
    table: str = ""
    marks: frozenset[str] = frozenset()
    look: Literal["", "pool", "maximum", "boxes", "long"] = ""
    ticks_a_box: int = 1
    # A list's slots.
    room: Node | None = None
    caption: str = ""

    @cached_property
    def limited_by(self) -> frozenset[str]:
        return frozenset(key for limit in self.limits for key in limit.reads)


@dataclass(frozen=True, eq=False)
class Set:
    line: int
    key: str
    name: str
    text: Node
    adds: bool = False
    # The value that it sets, if it is not a result.
    setting: Setting | None = None
    removes: bool = False

    @property
    def alters_list(self) -> bool:
        return self.adds or self.removes


@dataclass(frozen=True, eq=False)
class Branch:
    line: int
    # Names its stream, and its place among what depends on what.
    key: str
    condition: Node | None
    steps: tuple["Step", ...]


@dataclass(frozen=True, eq=False)
class If:
    branches: tuple[Branch, ...]


@dataclass(frozen=True, eq=False)
class Band(Branch):
    """Its first step sets the outcome to its words."""

    spans: tuple[Span, ...]
    words: str


@dataclass(frozen=True, eq=False)
class Bands(If):
    """Chooses by the total of the result so named."""

    name: str

    @property
    def bands(self) -> list[Band]:
        return [each for each in self.branches if isinstance(each, Band)]


@dataclass(frozen=True, eq=False)
class EachCopy:
    line: int
    steps: tuple["Step", ...]


@dataclass(frozen=True, eq=False)
class Refuse:
    line: int
    text: Node


@dataclass(frozen=True, eq=False)
class Start:
    """Gives a value its start, or fits what it already holds to its limits. No one writes this."""

    setting: Setting


@dataclass(frozen=True, eq=False)
class Show:
    """A tracker's step that is always on show: it has no chance, and a refusal stops only it."""

    steps: tuple["Step", ...]


@dataclass(frozen=True, eq=False)
class Forget:
    keys: frozenset[str]


@dataclass(frozen=True, eq=False)
class Adopt(Forget):
    """Leaves of a generator's card only what will fill a sheet's values."""


@dataclass(frozen=True, eq=False)
class Remember:
    """Keeps a result, if it was reached, for last()."""

    key: str


Step = Set | If | EachCopy | Refuse | Start | Show | Forget | Remember


def all_steps(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if isinstance(step, If):
            yield from all_steps(each for branch in step.branches for each in branch.steps)
        elif isinstance(step, EachCopy | Show):
            yield from all_steps(step.steps)


def nodes_of(step: Step) -> list[tuple[int, Node]]:
    """What a step itself works out, with its line."""
    if isinstance(step, Set | Refuse):
        return [(step.line, step.text)]
    if isinstance(step, If):
        return [(each.line, each.condition) for each in step.branches if each.condition]
    if isinstance(step, Start):
        setting = step.setting
        nodes = (*setting.limits, setting.room, setting.start)
        return [(setting.line, each) for each in nodes if each]
    return []


@dataclass(frozen=True, eq=False)
class Section:
    """What stands before the first heading, or under one."""

    line: int
    title: str
    words: tuple[str, ...]
    settings: tuple[Setting, ...]
    steps: tuple[Step, ...]
    quote: tuple[tuple[int, Text], ...]
    # The id of the move that it is, whose lines it then counts by, and that move's `if:`.
    move: str = ""
    condition: Node | None = None

    @cached_property
    def results(self) -> dict[str, str]:
        """The name of each as it is first written, by key."""
        sets = [each for each in all_steps(self.steps) if isinstance(each, Set)]
        results: dict[str, str] = {}
        for each in sets:
            if not each.setting:
                results.setdefault(each.key, each.name)
        return results

    @cached_property
    def nodes(self) -> list[tuple[int, Node]]:
        steps = all_steps((*map(Start, self.settings), *self.steps))
        shown = [(self.line, self.condition)] if self.condition else []
        return [*shown, *(each for step in steps for each in nodes_of(step)), *self.quote]


@dataclass(frozen=True, eq=False)
class Definition:
    source: BlockSource
    main: Section
    buttons: tuple[Section, ...] = ()
    hidden: frozenset[str] = frozenset()
    secret: frozenset[str] = frozenset()
    # Each with its line.
    faults: tuple[tuple[int, str], ...] = ()
    warnings: tuple[tuple[int, str], ...] = ()
    # Faults for the author, which do not stop a frozen edition from running as it did.
    slips: tuple[tuple[int, str], ...] = ()
    # The line, the depth and the words of each step, for a reader.
    written: tuple[tuple[int, int, str], ...] = field(default=(), repr=False)
    # The line and the text of each of its opening lines, such as `from:`.
    options: Mapping[str, tuple[int, str]] = field(default_factory=dict)
    # The generator that a sheet is `from:`, and the sheet that a move or a tracker is `for:`.
    generator: "Definition | None" = None
    sheet: "Definition | None" = None
    # Those of that sheet's values that a tracker has no name of its own in the way of.
    borrowed: Mapping[str, Setting] = field(default_factory=dict)

    @property
    def keeps_copies(self) -> bool:
        return self.source.kind not in ("generator", "calculator")

    @property
    def sections(self) -> tuple[Section, ...]:
        return (self.main, *self.buttons)

    def key_for(self, word: str) -> str:
        """Of its value or result that is called this, in English or in the book's language."""
        english, translated = keys_for(word)
        return translated if english not in self.names and translated in self.names else english

    @cached_property
    def settings(self) -> Mapping[str, Setting]:
        return {each.key: each for each in self.main.settings}

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Every value's and result's name as it is first written, by key."""
        names: dict[str, str] = {}
        for section in self.sections:
            own = {each.key: each.name for each in section.settings} | section.results
            names |= {key: name for key, name in own.items() if key not in names}
        return names
