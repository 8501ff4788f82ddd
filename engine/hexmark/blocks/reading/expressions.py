"""Reads an expression.

either  = both {"or" both}
both    = test {"and" test}
test    = "not" test | sum [comparison sum | "has" sum | "is" ranges]
sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = {"+" | "-"} atom {"." column}
atom    = dice | number | "text" | [[form]] | function "(" … ")" | name | "(" either ")"
"""

import re
from collections.abc import Callable

from hexmark.base.errors import Refusal
from hexmark.blocks.limits import MAX_EXPRESSION, MAX_NESTING, MAX_OPERATORS
from hexmark.blocks.names import LETTER, Scope, longest_known, suggestion
from hexmark.blocks.reading.pool_text import filled_in
from hexmark.blocks.syntax.expressions import (
    LAST,
    Chosen,
    Column,
    Constant,
    Dice,
    Name,
    Node,
    Number,
    Operation,
)
from hexmark.blocks.values import Value
from hexmark.dice.letters import d_pattern
from hexmark.dice.notation import parse
from hexmark.tables.cell_text import ANY_CALL
from hexmark.tables.model import Span
from hexmark.tables.ranges import read_range

# Reads what stands between [[ and ]], or between quotation marks.
ReadText = Callable[[str, Scope], Node]

_SPELLINGS = {"−": "-", "–": "-", "×": "*", "x": "*", "÷": "/", "==": "=", "<>": "!="}
_SPELLINGS |= {"≠": "!=", "≤": "<=", "≥": ">="}
_END = rf"(?!{LETTER})"
_COMPARISON = "[<>!=]=|<>|[<>=≠≤≥]"
_FUNCTION = r"(highest|lowest|count|total|last|min|max|capital)\s*\("
_OPEN = r"\(|\{\{"
# Those that need no comparison, which here always compares totals.
_MODIFIER = r"k[hl]?|d[hl]|d(?=[0-9])|r[ro]?(?:[<>]=?)?(?=[0-9(])|!!?p?(?!=)|m(?:in|ax)(?=[0-9(])"
_RANGE = r"-?[0-9]+(?:\+| ?(?:[-–]|to) ?-?[0-9]+| or (?:more|less|higher|lower|fewer)\b)?"
_RANGES = rf"{_RANGE}(?:(?: ?, ?(?:or )?| or ){_RANGE}(?![0-9d]|\s*[-+*/<>=!]))*"
_WORDS = rf"{LETTER}+(?: (?!(?:and|or|is|has|x){_END}){LETTER}+)*"


def _d() -> str:
    return rf"{d_pattern()}(?=[0-9%(]|\{{\{{|[fs]\b)"


class ExpressionReader:
    def __init__(self, text: str, scope: Scope, read_text: ReadText) -> None:
        if len(text) > MAX_EXPRESSION:
            raise Refusal(f"An expression may have at most {MAX_EXPRESSION} characters.")
        self.text, self.scope, self.read_text = text, scope, read_text
        self.at = self.depth = self.operators = 0
        # Among a function's arguments, the comma of 1,000 parts two numbers.
        self.in_function = False

    def whole(self) -> Node:
        node = self.either()
        if rest := self.rest():
            if re.match(_d(), rest):
                raise Refusal(f"Put the number of dice in brackets, as in (Level){rest[:4]}.")
            if re.match(r"\.[0-9]", rest):
                raise Refusal("Use whole numbers: × 1.5 is * 3 / 2.")
            raise Refusal(
                f"Expected an operator such as + or =, not “{rest[:20]}”. "
                "Put words outside the {{ }}, and text to compare in quotes."
            )
        return node

    def rest(self) -> str:
        rest = self.text[self.at :].lstrip()
        self.at = len(self.text) - len(rest)
        return rest

    def take(self, pattern: str, *, spaced: bool = True) -> re.Match[str] | None:
        if spaced:
            self.rest()
        if match := re.compile(pattern, re.IGNORECASE).match(self.text, self.at):
            self.at = match.end()
        return match

    def operation(self, name: str, *operands: Node, spans: tuple[Span, ...] = ()) -> Node:
        self.operators += 1
        if self.operators > MAX_OPERATORS:
            raise Refusal(f"An expression may have at most {MAX_OPERATORS} operators.")
        return Operation(_SPELLINGS.get(name.lower(), name.lower()), operands, spans)

    def chain(self, signs: str, operand: Callable[[], Node]) -> Node:
        node = operand()
        while sign := self.take(signs):
            node = self.operation(sign[0], node, operand())
        return node

    def either(self) -> Node:
        return self.chain(f"or{_END}", lambda: self.chain(f"and{_END}", self.test))

    def test(self) -> Node:
        negations = 0
        while self.rest() and not self.known()[0] and self.take(f"not{_END}"):
            negations += 1
        node = self.sum()
        if sign := self.take(_COMPARISON):
            node = self.operation(sign[0], node, self.sum())
            if self.take(_COMPARISON):
                raise Refusal(
                    "Compare two things at a time: write “A is 4-9”, or join two with “and”."
                )
        elif self.take(f"has{_END}"):
            node = self.operation("has", node, self.sum())
        elif self.take(f"is{_END}"):
            node = self.operation("is", node, spans=self.ranges())
        for _ in range(negations):
            node = self.operation("not", node)
        return node

    def ranges(self) -> tuple[Span, ...]:
        if not (written := self.take(_RANGES)):
            raise Refusal('Expected a range such as 3-5 or 8+. To compare text, write = "text".')
        return read_range(written[0], None)

    def sum(self) -> Node:
        return self.chain("[-+−–]", lambda: self.chain(r"[*/×÷]|x(?=[\s0-9(])", self.signed))

    def signed(self) -> Node:
        negative = False
        while sign := self.take("[-+−–]"):
            negative ^= sign[0] != "+"
        node = self.atom()
        while self.take(rf"\.(?![0-9])(?={LETTER})", spaced=False):
            self.operation(".")
            node = Column(node, self.column())
        return self.operation("-", Constant(Value("0")), node) if negative else node

    def column(self) -> str:
        start = self.at
        self.take(_WORDS)
        self.at = max(self.at, longest_known(self.text, start, self.scope.vocabulary.columns)[1])
        return self.text[start : self.at]

    def known(self) -> tuple[str, int]:
        return longest_known(self.text, self.at, self.scope.names, self.scope.vocabulary.numbers)

    def atom(self) -> Node:
        if function := self.take(_FUNCTION):
            return self.function(function[1].lower())
        key, end = self.known()
        if key and not (key == "d" and self.text[end : end + 1] in ("(", "%")):
            self.at = end
            if options := self.scope.choices.get(key):
                return Chosen(key, options=tuple(map(self.named, options)))
            return self.named(key)
        if count := self.take(rf"[0-9]*(?={_d()})"):
            return self.dice(count[0])
        commas = "" if self.in_function else "(?:,[0-9]{3}(?![0-9]))*"
        if constant := self.take(rf"[0-9]{{1,15}}{commas}(?![0-9])|(?:yes|no){_END}"):
            return Constant(Value(constant[0].lower().replace(",", "")))
        if quoted := self.take(r'["“”]([^"“”]*)["“”]'):
            braced = "{{" in quoted[1]
            return self.read_text(quoted[1], self.scope) if braced else Constant(Value(quoted[1]))
        if call := self.take(ANY_CALL):
            return self.read_text(call[0], self.scope)
        if bracket := self.take(_OPEN):
            inner = self.bracketed(bracket[0])
            return self.dice(inner) if self.take(f"(?={_d()})", spaced=False) else inner
        raise self.unknown()

    def named(self, key: str) -> Name | Number:
        return Name(key, self.scope.decks.get(key, "")) if key in self.scope.names else Number(key)

    def unknown(self) -> Refusal:
        before = self.text[: self.at].rstrip()
        if before.endswith("=") and (sign := self.rest()[:1]) in ("<", ">"):
            return Refusal(f"Write {sign}=, with the = last.")
        if not (words := self.take(_WORDS)):
            found = f"not “{self.rest()[:20]}”" if self.rest() else "but it ends there"
            return Refusal(f'Expected a number, a name, dice or "text", {found}.')
        name = words[0][:60]
        mend = suggestion(name, self.scope.names.values())
        if before.endswith(("=", " has")):
            mend += f' If it is text, put it in quotes: "{name}".'
        elif self.rest().startswith("("):
            mend = " The functions are highest, lowest, count, total, last, min, max and capital."
        elif not self.scope.in_block:
            mend = " A table's cell can name only the book's numbers."
        mend = mend or f" Add it to the values, or work it out first: “- {name}: …”."
        return Refusal(f"Nothing is called “{name}”.{mend}")

    def nested(self, read: Callable[[], Node], *, in_function: bool) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Refusal(f"Brackets may go at most {MAX_NESTING} levels deep.")
        was, self.in_function = self.in_function, in_function
        node = read()
        self.depth, self.in_function = self.depth - 1, was
        return node

    def close(self, bracket: str) -> None:
        if not self.take(re.escape(bracket)):
            found = f" before “{self.rest()[:20]}”" if self.rest() else ""
            raise Refusal(f"A closing {bracket} is missing{found}.")

    def bracketed(self, bracket: str) -> Node:
        node = self.nested(self.either, in_function=False)
        self.close(")" if bracket == "(" else "}}")
        return node

    def dice(self, count: str | Node) -> Node:
        parts = [count]
        while word := self.take(_d() if len(parts) == 1 else _MODIFIER, spaced=False):
            if bracket := self.take(_OPEN, spaced=False):
                parts += [word[0], self.bracketed(bracket[0])]
            else:
                number = self.take("[0-9]+|[%fs]" if len(parts) == 1 else "[0-9]+", spaced=False)
                parts.append(word[0] + (number[0] if number else ""))
        parse(filled_in(each if isinstance(each, str) else 2 for each in parts))
        return Dice(tuple(parts))

    def function(self, name: str) -> Node:
        operands = [self.nested(self.either, in_function=True)]
        spans = self.ranges() if name == "count" and self.take(",") else ()
        while self.take(","):
            operands.append(self.nested(self.either, in_function=True))
        self.close(")")
        if (len(operands) > 1) != (name in ("min", "max")):
            wanted = "one thing" if len(operands) > 1 else f"two or more things: {name}(A, B)"
            raise Refusal(f"{name}() takes {wanted}.")
        if name != "last":
            return self.operation(name, *operands, spans=spans)
        if not isinstance(operands[0], Name) or operands[0].key.startswith(LAST):
            raise Refusal("last() takes the name of a result, as in last(Roll).")
        return Name(LAST + operands[0].key)
