"""Reads dice notation. Spaces may stand between any two parts, and a label after any term.

test    = sum [comparison sum]
sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = {"+" | "-"} (pool | group | number | "(" test ")" | function "(" test {"," test} ")")
pool    = [count] "d" (sides | "%" | "F" | "s") {modifier}
group   = "{" test {"," test} "}" {modifier}
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language, figure, tr
from hexmark.base.wording import one_of
from hexmark.dice.letters import d_pattern
from hexmark.dice.notation.labels import Labels
from hexmark.dice.notation.modifiers import COMPARISON, Modifiers, compared
from hexmark.dice.notation.scanner import FUNCTION, TIMES, Scanner
from hexmark.dice.notation.tree import (
    DIVIDE_NEAREST,
    DIVIDE_UP,
    FIELD,
    Absolute,
    Chain,
    Group,
    Node,
    Pool,
    Tally,
    calculate,
    is_symbols,
    parts_of,
)
from hexmark.dice.source import FATE_DIE, SYMBOL_DIE, Die

MAX_LENGTH = 500
MAX_DICE = 1000
MAX_BRACKETS = 20
MAX_SIDES = 1_000_000

_SYMBOL_WORDS = re.compile(r"(?:([0-9]+)\s*)?symbols?(?:\s+(?:die|dice))?", re.IGNORECASE)
# What a chat window wants typed first.
_COMMAND = re.compile(r"(?:[/!](?:gm|[bsg])?r(?:oll)?|roll)\s")
_INLINE = re.compile(r"\[\[(?=[^\[\]]*\]\]\s*$)")
_INLINE_END = re.compile(r"\]\]")
# The d of "+2 damage" starts no dice.
_D = r"d(?![^\W\d_fs])"
_COUNTED_D = re.compile(rf"(?:([0-9]+)\s*)?{_D}")
_SIDES = re.compile(r"[0-9]+|[%fs]")
_SUM_SIGN = re.compile(r"[+-]")
_PRODUCT_SIGN = re.compile(rf"\*|//?|{TIMES}")
_FUNCTION = re.compile(FUNCTION)
_OPEN = re.compile(r"[({]")
_CLOSE = {"(": re.compile(r"\)"), "{": re.compile(r"\}")}
_COMMA = re.compile(",")
_KEEPING = re.compile(r"(?:k[hl]?|d[hl]?)(?![a-z])")
_DECIMAL = re.compile(r"(?<=[0-9])[.,][0-9]")
_ROUNDINGS = {"floor": "/", "ceil": DIVIDE_UP, "round": DIVIDE_NEAREST}
_NAMED_DICE = {
    "%": (Die(100), 1),
    "00": (Die(100), 1),
    "f": (FATE_DIE, 1),
    "s": (SYMBOL_DIE, 1),
    "66": (Die(6), 2),
    "666": (Die(6), 3),
}


@dataclass(frozen=True)
class Expression:
    node: Node
    labels: tuple[str, ...] = ()
    # Whether it is notation and nothing else.
    is_bare: bool = True


@cached_by_language(256)
def read_expression(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise Refusal(
            tr("An expression may have at most {most} characters.", most=MAX_LENGTH), FIELD
        )
    if not text.strip():
        raise Refusal(tr("Give some dice, such as 2d6+1."), FIELD)
    if words := _SYMBOL_WORDS.fullmatch(text.strip()):
        text = f"{words[1] or ''}ds"
    return _Parser(text).whole()


def parse(text: str) -> Node:
    return read_expression(text).node


def is_dice(text: str) -> bool:
    """Whether a text is wholly notation, with a die in it: not "12", nor "2d6 goblins"."""
    try:
        expression = read_expression(text)
    except Refusal:
        return False
    return expression.is_bare and any(isinstance(part, Pool) for part in parts_of(expression.node))


class _Parser(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.labels = Labels(self)
        self.dice = 0
        self.depth = 0
        self.divisions = 0
        # Sums of plain numbers are done as they are read, unless a function will round them.
        self.rounding = 0
        self.symbols_at: int | None = None

    def whole(self) -> Expression:
        inline, command = self.take(_INLINE), self.take(_COMMAND)
        node = self.test()
        if inline and not self.take(_INLINE_END):
            raise self.unexpected("]]")
        if self.peek(_DECIMAL):
            raise self.refusal(tr("Use whole numbers: ×1.5 is ×3/2"), self.at)
        if self.at < len(self.text):
            raise self.unexpected(one_of("+−×/"))
        if self.symbols_at is not None and not is_symbols(node):
            raise self.refusal(tr("Symbol dice have no total, so roll them alone"), self.symbols_at)
        labels, advantage = self.labels.found, self.labels.advantage
        if advantage:
            node = self.with_advantage(node, *advantage)
        bare = not (inline or command or labels or advantage)
        return Expression(node, tuple(filter(None, labels)), bare)

    def with_advantage(self, node: Node, at: int, lowest: bool) -> Node:
        if isinstance(node, Chain):
            return replace(node, first=self.with_advantage(node.first, at, lowest))
        if not isinstance(node, Pool) or node.count > 1 or is_symbols(node):
            raise self.refusal(tr("Advantage needs one die to start with, as in d20+5"), at)
        self.count_dice(node.digits, at)
        return replace(node, count=2, keeps_lowest=lowest)

    def test(self) -> Node:
        node = self.sum()
        if not (sign := self.take(COMPARISON)):
            return node
        target = self.sum()
        if not isinstance(target, int):
            node, target = Chain(node, (("-", target),)), 0
        return Group((node,), 1, tally=Tally(compared(sign[0], target)))

    def sum(self) -> Node:
        return self.chain(_SUM_SIGN, lambda: self.chain(_PRODUCT_SIGN, self.signed))

    def chain(self, signs: re.Pattern[str], operand: Callable[[], Node]) -> Node:
        first = operand()
        rest: list[tuple[str, Node]] = []
        while match := self.take(signs):
            sign, right = match[0][0].replace("x", "*"), operand()
            if sign == "/" and right == 0:
                raise self.refusal(tr("This divides by zero"), match.start())
            self.divisions += sign == "/"
            waits = rest or (self.rounding and sign == "/")
            if not waits and isinstance(first, int) and isinstance(right, int):
                first = calculate(sign, first, right)
            else:
                rest.append((sign, right))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        negative = False
        self.labels.bracketed()
        while sign := self.take(_SUM_SIGN):
            negative ^= sign[0] == "-"
        node = self.atom()
        self.labels.after_term()
        if not negative:
            return node
        return -node if isinstance(node, int) else Chain(0, (("-", node),))

    def atom(self) -> Node:
        self.expect_dice()
        if match := self.take(_COUNTED_D):
            return self.pool(int(match[1] or 1), match.start())
        # Within brackets, a comma divides the members of a group.
        if (number := self.number(commas=not self.depth)) is not None:
            return number
        if match := self.take(_FUNCTION):
            return self.function(match[1], match.start())
        if not (match := self.take(_OPEN)):
            raise self.unexpected(tr("a number or dice such as 2d6"))
        members = self.members(match[0])
        if match[0] == "{" or len(members) > 1:
            return self.group(members)
        if self.take(re.compile(rf"{d_pattern()}(?=\s*[0-9%(]|[fs]\b)")):
            return self.pool(self.fixed(members, match.start()), match.start())
        return members[0]

    def members(self, bracket: str) -> tuple[Node, ...]:
        self.depth += 1
        if self.depth > MAX_BRACKETS:
            raise self.refusal(
                tr("Brackets may go at most {most} levels deep", most=MAX_BRACKETS), self.at - 1
            )
        members = [self.test()]
        while self.take(_COMMA):
            if re.match("0[0-9]", self.text[self.at :]):
                raise self.refusal(tr("Within brackets, write numbers with no commas"), self.at - 1)
            members.append(self.test())
        if not self.take(_CLOSE[bracket]):
            raise self.unexpected(tr("a closing bracket"))
        self.depth -= 1
        return tuple(members)

    def fixed(self, members: tuple[Node, ...], at: int) -> int:
        if len(members) > 1 or not isinstance(members[0], int):
            raise self.refusal(tr("The number of dice and of faces cannot be rolled for"), at)
        return members[0]

    def group(self, members: tuple[Node, ...]) -> Node:
        # In Roll20, {2d6+d8}kh2 chooses among the three dice.
        if len(members) == 1 and self.peek(_KEEPING):
            members = _single_dice(members[0]) or members
        return Modifiers(self, len(members)).group(members)

    def function(self, name: str, at: int) -> Node:
        before = self.divisions
        self.rounding += name in _ROUNDINGS
        members = self.members("(")
        self.rounding -= name in _ROUNDINGS
        if (name in ("min", "max")) != (len(members) > 1):
            if len(members) > 1:
                raise self.refusal(tr("{name}() takes one value", name=name), at)
            raise self.refusal(
                tr("{name}() takes two or more, as in {name}(d6, d8)", name=name), at
            )
        node = members[0]
        if len(members) > 1:
            return Group(members, 1, name == "min")
        if name == "abs":
            return Absolute(node)
        divisions, self.divisions = self.divisions - before, before
        if not divisions:
            return node
        if divisions > 1 or not isinstance(node, Chain) or node.rest[-1][0] != "/":
            cause = tr("{name}() rounds one division, done last: {name}((d6+1)/2)", name=name)
            raise self.refusal(cause, at)
        return Chain(node.first, (*node.rest[:-1], (_ROUNDINGS[name], node.rest[-1][1])))

    def pool(self, count: int, at: int) -> Pool:
        if sides := self.take(_SIDES):
            die, digits = _NAMED_DICE.get(sides[0]) or (self.die(int(sides[0]), at), 1)
        elif self.peek(_OPEN) and self.text[self.at] == "(":
            self.at += 1
            die, digits = self.die(self.fixed(self.members("("), at), at), 1
        else:
            raise self.unexpected(tr("the number of faces after “d”"))
        if count < 1:
            raise self.refusal(tr("Roll at least one die"), at)
        self.count_dice(count * digits, at)
        if die.kind == "symbol":
            self.symbols_at = at
        return Modifiers(self, count, die, digits).pool(die)

    def count_dice(self, more: int, at: int) -> None:
        self.dice += more
        if self.dice > MAX_DICE:
            raise self.refusal(tr("Too many dice: the limit is {most}", most=figure(MAX_DICE)), at)

    def die(self, sides: int, at: int) -> Die:
        if not 1 <= sides <= MAX_SIDES:
            raise self.refusal(tr("A die has from 1 to {most} faces", most=figure(MAX_SIDES)), at)
        return Die(sides)


def _single_dice(node: Node) -> tuple[Node, ...]:
    """Each die of a sum of whole pools, or nothing if it is anything else."""
    terms = [("+", node.first), *node.rest] if isinstance(node, Chain) else [("+", node)]
    dice: list[Node] = []
    for sign, term in terms:
        if sign != "+" or not isinstance(term, Pool) or term.keep < term.count:
            return ()
        dice += [replace(term, count=1, keep=1)] * term.count
    return tuple(dice)
