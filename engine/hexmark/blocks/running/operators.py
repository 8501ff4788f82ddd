"""What each operator and function does with its values."""

import operator
from collections.abc import Callable, Sequence

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of
from hexmark.blocks.values import EMPTY, NO, YES, Unknowable, Value, in_english
from hexmark.dice.notation.tree import calculate
from hexmark.tables.model import Span

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def operate(name: str, values: Sequence[Value], spans: Sequence[Span]) -> Value:
    first = values[0]
    if name in ("+", "-", "*", "/"):
        return _arithmetic(name, first, values[1])
    if name in _COMPARISONS:
        return YES if _compare(name, first, values[1]) else NO
    if name == "is":
        return YES if _within(first, spans) else NO
    if name == "has":
        return YES if place_in(first.each, values[1]) is not None else NO
    if name == "not":
        return NO if first.holds else YES
    if name == "capital":
        return first._replace(text=first.text[:1].upper() + first.text[1:])
    if name in ("min", "max"):
        chosen = (min if name == "min" else max)(
            values, key=lambda each: (each.least, each.or_more)
        )
        or_more = chosen.or_more or (name == "max" and any(each.or_more for each in values))
        return Value(str(chosen.least), or_more=or_more)
    return _over_many(name, first, spans)


def place_in(items: Sequence[Value], wanted: Value) -> int | None:
    """That of the first item of this name."""
    key = key_of(wanted.text)
    return next((at for at, each in enumerate(items) if key_of(each.text) == key), None)


def _arithmetic(sign: str, left: Value, right: Value) -> Value:
    # A total with no upper end keeps none only while it is added to, or scaled up.
    other = right.least if sign == "+" else right.number
    if left.or_more and sign in "*/" and other < 1:
        raise Unknowable
    # The 2d6 of 2d6 + Bonus are still one roll.
    faces = left.faces if right.faces is None else (*(left.faces or ()), *right.faces)
    total = calculate(sign, left.least, other)
    return Value(str(total), faces=faces, or_more=left.or_more or right.or_more)


def _compare(sign: str, left: Value, right: Value) -> bool:
    numbers = (left.is_number and (right.is_number or not right.text)) or (
        right.is_number and not left.text
    )
    numbers |= any(a.is_number and b.amount is not None for a, b in ((left, right), (right, left)))
    if sign in ("=", "!=") and not numbers:
        one, other = in_english(key_of(left.text)), in_english(key_of(right.text))
        return (one == other or {one, other} == {"", "no"}) == (sign == "=")
    low, high = sorted((left, right), key=lambda each: (each.least, each.or_more))
    if low.or_more or (high.or_more and low.least == high.least):
        raise Unknowable
    return _COMPARISONS[sign](left.least, right.least)


def _within(value: Value, spans: Sequence[Span]) -> bool:
    total = value.least
    if not value.or_more:
        return any(total in span for span in spans)
    if any(span.high is None and total in span for span in spans):
        return True
    if any(span.high is None or span.high >= total for span in spans):
        raise Unknowable
    return False


def _over_many(name: str, value: Value, spans: Sequence[Span]) -> Value:
    """highest, lowest, count and total: over a roll's faces, or a list's items."""
    if name == "total":
        return Value(str(sum(item.number for item in value.each)))
    if value.or_more and value.faces is None:
        raise Unknowable
    if name == "count" and not spans and value.faces is None:
        return Value(str(len(value.each)))
    try:
        numbers = [item.number for item in value.each] if value.faces is None else value.faces
    except Refusal as refusal:
        raise Refusal(
            tr(
                "{name}() needs a roll, or a list of numbers. {reason}",
                name=name,
                reason=refusal.reason,
            )
        ) from None
    if name == "count":
        return Value(str(sum(not spans or any(n in span for span in spans) for n in numbers)))
    if not numbers:
        return EMPTY if value.faces is None else Value("0")
    return Value(str(max(numbers) if name == "highest" else min(numbers)))
