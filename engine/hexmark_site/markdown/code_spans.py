"""Spares what stands between backticks."""

import re
from collections.abc import Callable

TICKS = r"\\[\\`]|(?P<ticks>`++)"


def span_end(text: str, ticks: re.Match[str], limit: int) -> int:
    """Where the code that these backticks open ends, or 0 if nothing closes it."""
    closer = re.compile(f"(?<!`){ticks[0]}(?!`)").search(text, ticks.end(), limit)
    return closer.end() if closer else 0


def sub_in_prose(
    pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str], text: str
) -> str:
    """As `pattern.sub`, but sparing what starts in a code span."""
    code, done = set[int](), 0
    for ticks in re.finditer(TICKS, text) if "`" in text else ():
        if ticks["ticks"] and ticks.start() >= done and (end := span_end(text, ticks, len(text))):
            code.update(range(ticks.start(), done := end))
    return pattern.sub(
        lambda found: found[0] if found.start() in code else replacement(found), text
    )
