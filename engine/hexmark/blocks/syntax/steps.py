"""The steps that bullets are read into, and those that the interpreter adds round them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hexmark.blocks.syntax.expressions import (
    Node,
)
from hexmark.blocks.syntax.settings import Setting
from hexmark.tables.model import Span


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


def keys_set(steps: Iterable[Step]) -> set[str]:
    return {each.key for each in all_steps(steps) if isinstance(each, Set)}
