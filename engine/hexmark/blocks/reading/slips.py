"""Spots a step that reads well enough, but will not do what its author meant."""

import re
from collections.abc import Mapping

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.names import Scope
from hexmark.blocks.reading.texts import read_expression
from hexmark.blocks.syntax.expressions import (
    Column,
    Constant,
    Dice,
    Name,
    Node,
    Number,
    Operation,
    Text,
)
from hexmark.blocks.syntax.settings import Setting

_WORDLIKE = ("and", "or", "not", "is", "has")
_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_BRACED_COUNT = re.compile(r"\{\{([^{}]{1,60})\}\}(d[0-9]+)")

_SINGLY_BRACED = re.compile(r"(?<!\{)\{([^{}.]{1,60})(\.[^{}]{1,60})?\}(?!\})")
_SIGNED = re.compile(r"([+-]) ?([0-9]{1,9})")


def singly_braced(text: str, scope: Scope) -> str:
    for found in _SINGLY_BRACED.finditer(re.sub("`[^`]*+`", "", text)):
        if key_of(found[1]) in scope.names:
            return f"{found[0]} is shown as it is written. To fill it in, write {{{found[0]}}}."
    return ""


def sets_for_adding(text: str, setting: Setting | None) -> str:
    """ "Food: +2" looks like a gain. "Food: -1" is a slip only if food cannot be below 0."""
    if not (setting and setting.limits and (signed := _SIGNED.fullmatch(text))):
        return ""
    low = setting.limits[0]
    if signed[1] == "-" and not (isinstance(low, Constant) and low.value.least >= 0):
        return ""
    change = f"{{{{{setting.name} {signed[1]} {signed[2]}}}}}"
    return f"This sets {setting.name} to {text}. To change it by that much, write {change}."


def unbraced(text: str, read: Node, key: str, setting: Setting | None, scope: Scope) -> str:
    """Refuses what must be a slip, and gives a warning for what may be one."""
    if dice := _BRACED_COUNT.fullmatch(text):
        return f"This gives words, and rolls nothing. To roll, write ({dice[1]}){dice[2]}."
    if not isinstance(read, Constant | Text) and not (isinstance(read, Dice) and read.among_words):
        return ""
    try:
        meant = read_expression(text, scope)
    except Refusal:
        return ""
    nodes = meant.within
    needs_number = bool(setting and setting.kind in ("number", "clock"))
    works = isinstance(meant, Column) or any(
        isinstance(each, Operation) and each.name not in _WORDLIKE for each in nodes
    )
    if not any(isinstance(each, Name | Number) for each in nodes) or not (works or needs_number):
        return ""
    bare = text.replace("{{", "").replace("}}", "")
    mend = f"To work it out, write {{{{{bare}}}}}."
    # "Grit +1" and "{{HP}}/{{Max HP}}" may well be meant as words.
    if "{{" in text or "[[" in text:
        if needs_number:
            raise Refusal(f"This gives words, not a number. {mend}")
        return ""
    if needs_number or key in meant.reads or re.search(r"\s\S\s|[(.]", text):
        raise Refusal(
            f"“{text}” lacks its braces. {mend} To keep it as words, put it in backticks."
        )
    return f"“{text}” is shown as it is written. {mend}"


def _as_written(node: Node) -> str:
    """A number or a quoted text, or else nothing."""
    if isinstance(node, Constant):
        text = node.value.text
        return text if node.value.is_number else "" if text in ("yes", "no", "") else f'"{text}"'
    if isinstance(node, Operation) and node.name == "-":
        low, high = map(_as_written, node.operands)
        return f"{low * (low != '0')}-{high}" if low.isdigit() and high.isdigit() else ""
    return ""


def check_comparison(node: Operation, names: Mapping[str, str]) -> None:
    """Refuses "Roll = 1 or 2" and "Roll = 1-3", which hold whatever is rolled, or never."""

    def subject(test: Operation) -> str:
        first = test.operands[0]
        return names.get(first.key, "…") if isinstance(first, Name) else "…"

    if node.name in ("=", "!="):
        span = re.fullmatch("([0-9]+)-([0-9]+)", _as_written(node.operands[1]))
        if span and int(span[1]) < int(span[2]):
            mend = f"{'not ' * (node.name == '!=')}{subject(node)} is {span[0]}"
            raise Refusal(
                f"After {node.name}, {span[0]} is a subtraction. For a range, write “{mend}”."
            )
    if node.name not in ("and", "or"):
        return
    for alone in filter(None, map(_as_written, node.operands)):
        tests = (e for e in node.within if isinstance(e, Operation) and e.name in _COMPARISONS)
        mend = "Compare it with something."
        if (test := next(tests, None)) and (other := _as_written(test.operands[1])):
            start = f"{subject(test)} {test.name}"
            mend = f"Write “{start} {other} {node.name} {start} {alone}”."
        raise Refusal(f"Beside “{node.name}”, {alone} is compared with nothing. {mend}")
