"""What an expression is parsed into, and what its operators mean."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.dice.source import Die

MAX_TOTAL = 10**15
# With rerolls and explosions.
MAX_THROWS = 10_000
# The input that a refusal is shown beside.
FIELD = "expression"


@dataclass(frozen=True)
class Faces:
    """The faces that a rule picks out, as runs from low to high. An end may be infinite."""

    runs: tuple[tuple[float, float], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __contains__(self, face: float) -> bool:
        return any(low <= face <= high for low, high in self.runs)

    def __or__(self, other: "Faces") -> "Faces":
        runs: list[tuple[float, float]] = []
        for low, high in sorted((*self.runs, *other.runs)):
            if runs and low <= runs[-1][1] + 1:
                runs[-1] = (runs[-1][0], max(runs[-1][1], high))
            else:
                runs.append((low, high))
        return Faces(tuple(runs))

    def count_on(self, die: Die) -> int:
        least, most = die.faces[0], die.faces[-1]
        return sum(int(max(0, min(high, most) - max(low, least) + 1)) for low, high in self.runs)


@dataclass(frozen=True)
class Tally:
    """Counts successes, less failures, in place of adding up."""

    successes: Faces
    failures: Faces = Faces()

    def score(self, value: float) -> int:
        return (value in self.successes) - (value in self.failures)

    @property
    def turns(self) -> list[float]:
        """The values that may score differently from the one below."""
        runs = (*self.successes.runs, *self.failures.runs)
        return [end for low, high in runs for end in (low, high + 1) if math.isfinite(end)]


@dataclass(frozen=True)
class Explosion:
    on: Faces
    once: bool = False
    # Whether a die and its explosions are one number when successes are counted.
    compounds: bool = False
    # Whether each extra die counts one less.
    penetrates: bool = False


@dataclass(frozen=True)
class Pool:
    """Like dice. They are rolled again, exploded, limited, kept and counted, in that order."""

    count: int
    die: Die
    keep: int
    keeps_lowest: bool = False
    explodes: bool = False
    # How many dice are read as the digits of one number: 2 for a d66.
    digits: int = 1
    # How many of the best are passed over before any is kept.
    skip: int = 0
    rerolls: Faces = Faces()
    rerolls_once: bool = False
    # Given where they explode in any way but the usual one.
    unusual_explosion: Explosion | None = None
    # A face beyond one of these counts as it.
    least: int | None = None
    most: int | None = None
    tally: Tally | None = None

    @property
    def explosion(self) -> Explosion | None:
        if not self.explodes:
            return None
        return self.unusual_explosion or Explosion(Faces(((self.die.sides, self.die.sides),)))

    @property
    def changes_faces(self) -> bool:
        """Whether it does anything but explode as usual, keep and add."""
        limited = self.least is not None or self.most is not None
        return limited or bool(self.rerolls or self.unusual_explosion or self.tally)

    @property
    def is_plain(self) -> bool:
        """Its total is the sum of its faces, as for nearly every table's die."""
        whole = self.keep == self.count and self.digits == 1
        return whole and not self.explodes and not self.changes_faces

    @property
    def counts_each_face(self) -> bool:
        """Whether an explosion is a success or a failure of its own."""
        return bool(self.tally and self.explosion and not self.explosion.compounds)

    def worth(self, face: int, *, extra: bool = False) -> int:
        """What a face counts as. An `extra` one comes of an explosion."""
        face = face if self.least is None else max(face, self.least)
        face = face if self.most is None else min(face, self.most)
        return face - bool(extra and self.explosion and self.explosion.penetrates)


@dataclass(frozen=True)
class Group:
    """Totals that are kept and counted as a pool's dice are. So are min(), max() and a test."""

    members: tuple["Node", ...]
    keep: int
    keeps_lowest: bool = False
    skip: int = 0
    tally: Tally | None = None


@dataclass(frozen=True)
class Absolute:
    inner: "Node"


@dataclass(frozen=True)
class Chain:
    """Operators of one precedence, worked from the left."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node = int | Pool | Group | Absolute | Chain

# The signs of division that rounds up, and to the nearest with halves going up.
DIVIDE_UP, DIVIDE_NEAREST = "/up", "/nearest"

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    DIVIDE_UP: lambda left, right: -(-left // right),
    DIVIDE_NEAREST: lambda left, right: (2 * left + right) // (2 * right),
}


def calculate(sign: str, left: int, right: int) -> int:
    """Plain division rounds down."""
    if sign[0] == "/" and right == 0:
        raise Refusal(tr("This divides by zero."), FIELD)
    result = _OPERATIONS[sign](left, right)
    if abs(result) > MAX_TOTAL:
        raise Refusal(tr("A total may be at most {most}.", most=figure(MAX_TOTAL)), FIELD)
    return result


def is_symbols(node: Node) -> bool:
    return isinstance(node, Pool) and node.die.kind == "symbol"


def parts_of(node: Node) -> Iterator[Node]:
    """The node and all within it, from the left."""
    yield node
    inner: tuple[Node, ...] = ()
    if isinstance(node, Chain):
        inner = (node.first, *(operand for _, operand in node.rest))
    elif isinstance(node, Group):
        inner = node.members
    elif isinstance(node, Absolute):
        inner = (node.inner,)
    for each in inner:
        yield from parts_of(each)
