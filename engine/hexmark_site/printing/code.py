"""Writes Typst code. Any plain string becomes a literal, so an author's text is never run."""

import re
from collections.abc import Iterable, Mapping

import segno

_UNSAFE = re.compile('["\\\\\x00-\x1f\x7f\x85\u2028\u2029]')


class Code(str):
    """What is Typst already."""


def literal(value: object) -> str:
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        return '"' + _UNSAFE.sub(lambda mark: f"\\u{{{ord(mark[0]):x}}}", value) + '"'
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(round(value, 2))
    if isinstance(value, Mapping):
        pairs = (f"{literal(key)}:{literal(each)}" for key, each in value.items())
        return f"({','.join(pairs) or ':'})"
    assert isinstance(value, Iterable)
    return f"({''.join(f'{literal(each)},' for each in value)})"


def call(function: str, /, *values: object, **named: object) -> Code:
    options = (f"{name.replace('_', '-')}:{literal(each)}" for name, each in named.items())
    return Code(f"{function.replace('_', '-')}({','.join((*map(literal, values), *options))})")


def joined(parts: Iterable[str]) -> Code:
    """As content."""
    return Code(f"[{''.join(f'#{literal(part)};' for part in parts if part)}]")


def points(length: float) -> Code:
    return Code(f"{length:.2f}pt")


def qr_code(address: str) -> Code:
    drawing = segno.make(address, micro=False).svg_inline(border=0, omitsize=True)
    return call("bytes", drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1))
