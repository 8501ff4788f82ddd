"""A table as one of the formats found it, before its die is settled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hexmark.core.tables.grid import Grid, Line, die_in, without_die
from hexmark.core.tables.model import Span
from hexmark.core.tables.plain import plain_text

# A line of text, with its number.
Text = tuple[int, str]

_LONGEST_TITLE = 80
_ROLL_WORDS = re.compile(r"^roll(?: an?| on)?\s*$|\(\s*(?:roll)?\s*\)|\[\s*\]", re.IGNORECASE)


@dataclass(frozen=True)
class Draft:
    grid: Grid
    # Whether the first column holds ranges.
    ranged: bool
    # The lines above it, which may give its title and its die.
    lead: tuple[str, ...] = ()
    # What had to be guessed, for the reader to check.
    notes: tuple[str, ...] = ()


def headless(body: Sequence[Line], *, marked: bool) -> Grid:
    width = max(len(line.cells) for line in body)
    return Grid(Line(body[0].number, ("",) * width), tuple(body), marked=marked)


def title_in(lead: Sequence[str]) -> str:
    """The first line that reads as a title, not as a sentence, less any die that it names."""
    for line in lead:
        title = _ROLL_WORDS.sub("", without_die(plain_text(line))).strip(" \t:#,;-–—")
        if title and len(title) <= _LONGEST_TITLE and not title.endswith("."):
            return " ".join(title.split())
    return ""


def die_above(lead: Sequence[str]) -> str:
    """The nearest die named by a title, or by a sentence that says to roll it."""
    for line in map(plain_text, reversed(lead)):
        told = "roll" in line.lower() or not line.endswith(".")
        if told and (die := die_in(line)):
            return die
    return ""


def left_out(lines: Sequence[int]) -> tuple[str, ...]:
    if not lines:
        return ()
    which = f"Line {lines[0]} has" if len(lines) == 1 else f"Lines {lines[0]} to {lines[-1]} have"
    return (f"{which} no number, and so no place in the table.",)


def starts_again(earlier: Sequence[tuple[Span, ...]], spans: tuple[Span, ...]) -> bool:
    """Whether a row goes back to totals that earlier rows hold, as a new table would."""
    ends = [end for span in spans for end in (span.low, span.high) if end is not None]
    return any(end in span for held in earlier for span in held for end in ends[:1])
