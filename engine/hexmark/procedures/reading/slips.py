"""Spots a step that reads well enough, but will not do what its author meant."""

import re

from hexmark.core.errors import Refusal
from hexmark.procedures.names import Scope, key_of
from hexmark.procedures.reading.texts import read_expression
from hexmark.procedures.syntax import (
    Column,
    Constant,
    Dice,
    Name,
    Node,
    Number,
    Operation,
    Setting,
    Text,
)

_WORDLIKE = ("and", "or", "not", "is")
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
