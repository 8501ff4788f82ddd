"""Turns dice with numbers to be filled in, such as (Level)d6, into plain notation."""

import re
from collections.abc import Iterable

from hexmark.dice.letters import d_pattern

# What stands before its d, and what after.
_POOL = (
    r"(?<![0-9])(?P<count>[0-9]*|\(-[0-9]+\))\s{0,20}",
    r"(?P<sides>[0-9]+|[%fs]|\(-?[0-9]+\))"
    r"(?P<rest>(?:(?!x\s*[0-9(])[a-z!]+[0-9]*|\s*[<>=]+\s*[0-9]+)*)",
)
_KEEP = re.compile(r"(k[hl]?|d[hl]?)([0-9]*)", re.IGNORECASE)


def filled_in(parts: Iterable[str | int]) -> str:
    """No dice total 0, and a pool that is smaller than the number to keep is kept whole."""
    text, filled = "", False
    for part in parts:
        if isinstance(part, int):
            # d(66) has 66 faces, and d66 is two d6.
            bracketed = part < 0 or (
                part in (0, 66, 666) and re.match(f"(?i){d_pattern()}", text[-1:])
            )
            text += f"({part})" if bracketed or text.rstrip()[-1:].isdigit() else str(part)
            filled = True
        else:
            text += part
    pool = d_pattern().join(_POOL)
    return re.sub(pool, _possible, text, flags=re.IGNORECASE) if filled else text


def _possible(pool: re.Match[str]) -> str:
    count, sides = int(pool["count"].strip("()") or 1), pool["sides"].strip("()")
    if count < 1 or sides == "0" or sides[0] == "-":
        return "0"
    rest = pool["rest"]
    if keep := _KEEP.search(rest):
        number, keeps = int(keep[2] or 1), keep[1][0] in "kK"
        if number == 0 if keeps else number >= count:
            return "0"
        if keeps and number > count:
            rest = rest[: keep.start()] + rest[keep.end() :]
    return f"{pool['count']}d{pool['sides']}{rest}"
