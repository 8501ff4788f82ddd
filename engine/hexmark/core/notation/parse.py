"""Reads dice notation.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = {"+" | "-"} (pool | number | "(" sum ")")
pool    = [count] "d" (sides | "%" | "F" | "s") ["!"] [("kh" | "kl" | "dh" | "dl") [count]]
"""

import re
from collections.abc import Callable
from functools import lru_cache

from hexmark.core.dice import FATE_DIE, SYMBOL_DIE, Die
from hexmark.core.errors import Refusal
from hexmark.core.notation.tree import FIELD, MAX_TOTAL, Chain, Node, Pool, calculate, is_symbols

MAX_LENGTH = 500
MAX_DICE = 1000
MAX_BRACKETS = 20
MAX_SIDES = 1_000_000

# Each character stands for one, so positions hold.
_SPELLINGS = str.maketrans("−–—‒‑×xX·÷＋", "-----****/+")
_SYMBOL_WORDS = re.compile(r"\s*([0-9]*)\s*symbols?(?:\s+(?:die|dice))?\s*", re.IGNORECASE)
_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(r"[0-9]+")
_POOL = re.compile(r"([0-9]*)\s*[dD]\s*([0-9]+|[%fFsS])?")
_EXPLODE = re.compile("!")
_KEEP = re.compile(r"([kK][hHlL]?|[dD][hHlL])([0-9]*)")
_SUM_SIGN = re.compile(r"[+-]")
_PRODUCT_SIGN = re.compile(r"[*/]")
_OPEN = re.compile(r"\(")
_CLOSE = re.compile(r"\)")
_NAMED_DICE = {
    "%": (Die(100), 1),
    "00": (Die(100), 1),
    "f": (FATE_DIE, 1),
    "s": (SYMBOL_DIE, 1),
    "66": (Die(6), 2),
    "666": (Die(6), 3),
}


@lru_cache(maxsize=256)
def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"An expression may have at most {MAX_LENGTH} characters.", FIELD)
    if not text.strip():
        raise Refusal("Give some dice, such as 2d6+1.", FIELD)
    if words := _SYMBOL_WORDS.fullmatch(text):
        text = f"{words[1]}ds"
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self.written = text
        self.text = text.translate(_SPELLINGS)
        self.at = 0
        self.dice = 0
        self.depth = 0
        self.symbols_at: int | None = None

    def whole(self) -> Node:
        node = self.sum()
        if self.at < len(self.text):
            raise self.unexpected("+, −, × or /")
        if self.symbols_at is not None and not is_symbols(node):
            raise self.refusal("Symbol dice have no total, so roll them alone", self.symbols_at)
        return node

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if space := _SPACE.match(self.text, self.at):
            self.at = space.end()
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def refusal(self, cause: str, at: int) -> Refusal:
        return Refusal(f"{cause} (at character {at + 1}).", FIELD)

    def unexpected(self, wanted: str) -> Refusal:
        if found := self.written[self.at :].split():
            return self.refusal(f"Expected {wanted}, not “{found[0][:12]}”", self.at)
        return self.refusal(f"It ends early: expected {wanted}", self.at)

    def sum(self) -> Node:
        return self.chain(_SUM_SIGN, lambda: self.chain(_PRODUCT_SIGN, self.signed))

    def chain(self, signs: re.Pattern[str], operand: Callable[[], Node]) -> Node:
        first = operand()
        rest: list[tuple[str, Node]] = []
        while sign := self.take(signs):
            right = operand()
            if sign[0] == "/" and right == 0:
                raise self.refusal("This divides by zero", sign.start())
            if not rest and isinstance(first, int) and isinstance(right, int):
                first = calculate(sign[0], first, right)
            else:
                rest.append((sign[0], right))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        negative = False
        while sign := self.take(_SUM_SIGN):
            negative ^= sign[0] == "-"
        node = self.atom()
        if not negative:
            return node
        return -node if isinstance(node, int) else Chain(0, (("-", node),))

    def atom(self) -> Node:
        if match := self.take(_POOL):
            return self.pool(match)
        if match := self.take(_NUMBER):
            if int(match[0]) > MAX_TOTAL:
                raise self.refusal(f"A number may be at most {MAX_TOTAL:,}", match.start())
            return int(match[0])
        if not self.take(_OPEN):
            raise self.unexpected("a number or dice such as 2d6")
        self.depth += 1
        if self.depth > MAX_BRACKETS:
            raise self.refusal(f"Brackets may go at most {MAX_BRACKETS} levels deep", self.at - 1)
        node = self.sum()
        if not self.take(_CLOSE):
            raise self.unexpected("a closing bracket")
        self.depth -= 1
        return node

    def pool(self, match: re.Match[str]) -> Pool:
        at, count = match.start(), int(match[1] or 1)
        if match[2] is None:
            raise self.unexpected("the number of faces after “d”")
        die, digits = _NAMED_DICE.get(match[2].lower()) or (self.die(int(match[2]), at), 1)
        self.dice += count * digits
        if not count:
            raise self.refusal("Roll at least one die", at)
        if self.dice > MAX_DICE:
            raise self.refusal(f"Too many dice: the limit is {MAX_DICE:,}", at)
        if die.kind == "symbol":
            self.symbols_at = at
        explodes, keep = self.take(_EXPLODE), self.take(_KEEP)
        explodes = explodes or self.take(_EXPLODE)
        if explodes and (die.kind != "number" or digits > 1):
            raise self.refusal("Only ordinary numbered dice explode here", explodes.start())
        if explodes and die.sides == 1:
            raise self.refusal("An exploding d1 never ends", explodes.start())
        if keep and die.kind == "symbol":
            raise self.refusal("Symbols have no highest or lowest", keep.start())
        kept, lowest = self.kept(keep, count) if keep else (count, False)
        return Pool(count, die, kept, lowest, bool(explodes), digits)

    def die(self, sides: int, at: int) -> Die:
        if not 1 <= sides <= MAX_SIDES:
            raise self.refusal(f"A die has from 1 to {MAX_SIDES:,} faces", at)
        return Die(sides)

    def kept(self, match: re.Match[str], count: int) -> tuple[int, bool]:
        """How many dice are kept, and whether they are the lowest."""
        how, number = match[1].lower(), int(match[2] or 1)
        kept = number if how[0] == "k" else count - number
        if not 1 <= kept <= count:
            verb = "keep" if how[0] == "k" else "drop"
            dice = "1 die" if count == 1 else f"{count} dice"
            raise self.refusal(f"You cannot {verb} {number} of {dice}", match.start())
        return kept, how in ("kl", "dh")
