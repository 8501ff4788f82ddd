"""What an expression is parsed into, and what its operators mean."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from hexmark.core.dice import Die
from hexmark.core.errors import Refusal

MAX_TOTAL = 10**15
# The input that a refusal is shown beside.
FIELD = "expression"


@dataclass(frozen=True)
class Pool:
    """Like dice, added up. Fewer than `count` are kept by "kh", "kl", "dh" and "dl"."""

    count: int
    die: Die
    keep: int
    keeps_lowest: bool = False
    explodes: bool = False
    # How many dice are read as the digits of one number: 2 for a d66.
    digits: int = 1

    @property
    def is_plain(self) -> bool:
        """Its total is the sum of its faces, as for nearly every table's die."""
        return self.keep == self.count and self.digits == 1 and not self.explodes


@dataclass(frozen=True)
class Chain:
    """Operators of one precedence, worked from the left."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node = int | Pool | Chain

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


def calculate(sign: str, left: int, right: int) -> int:
    """Division rounds down."""
    if sign == "/" and right == 0:
        raise Refusal("This divides by zero.", FIELD)
    result = _OPERATIONS[sign](left, right)
    if abs(result) > MAX_TOTAL:
        raise Refusal(f"A total may be at most {MAX_TOTAL:,}.", FIELD)
    return result


def is_symbols(node: Node) -> bool:
    return isinstance(node, Pool) and node.die.kind == "symbol"
