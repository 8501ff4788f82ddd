"""A table as one of the formats found it, before its die is settled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexmark.base.language import tr, tr_later
from hexmark.tables.dice_names import die_above
from hexmark.tables.grid import Grid, GridLine, die_in, without_die
from hexmark.tables.model import Span
from hexmark.tables.plain import plain_text

__all__ = [
    "Draft",
    "Text",
    "die_above",
    "either_header",
    "headless",
    "left_out",
    "starts_again",
    "title_in",
]

# A line of text, with its number.
Text = tuple[int, str]

_LONGEST_TITLE = 80
_STOP = re.compile(r"(?<!\.)\.$")
_ROLL_WORDS = re.compile(
    r"^roll(?: an?| on)?\s*+$|^dice:\s*+$|\(\s*+(?:roll)?\s*+\)|\[\s*+\]", re.IGNORECASE
)


@dataclass(frozen=True)
class Draft:
    grid: Grid
    # Whether the first column holds ranges.
    ranged: bool
    # The lines above it, which may give its title and its die.
    lead: tuple[str, ...] = ()
    # What had to be guessed, for the reader to check.
    notes: tuple[str, ...] = ()
    # The same with its first row taken the other way, where that may or may not be a header.
    otherwise: "Draft | None" = None

    def under(self, *lines: str) -> "Draft":
        otherwise = self.otherwise and self.otherwise.under(*lines)
        return replace(self, lead=(*filter(None, lines), *self.lead), otherwise=otherwise)

    def named(self, table_id: str) -> "Draft":
        grid = replace(self.grid, id=self.grid.id or table_id)
        return replace(self, grid=grid, otherwise=self.otherwise and self.otherwise.named(table_id))


def either_header(draft: Draft, *, likely: bool) -> Draft:
    """From a draft with no header, one that knows both readings of its first row."""
    grid = draft.grid
    if len(grid.body) < 2:
        return draft
    first, *rest = grid.body
    header = GridLine(first.number, tuple(first.cell(at) for at in range(grid.width)))
    lead = (*draft.lead, *header.cells) if grid.width == 1 else draft.lead
    headed = replace(draft, grid=replace(grid, header=header, body=tuple(rest)), lead=lead)
    return replace(headed, otherwise=draft) if likely else replace(draft, otherwise=headed)


def headless(body: Sequence[GridLine], *, marked: bool) -> Grid:
    width = max(len(line.cells) for line in body)
    return Grid(GridLine(body[0].number, ("",) * width), tuple(body), marked=marked)


def title_in(lead: Sequence[str]) -> str:
    """The first line that reads as a title, not as a sentence, less any die that it names."""
    for line in lead:
        title = _ROLL_WORDS.sub("", _once(without_die(plain_text(line)))).strip(" \t:#,;-–—+")
        if title and len(title) <= _LONGEST_TITLE and not _STOP.search(title):
            return " ".join(title.split())
    return ""


def _once(title: str) -> str:
    """Over a list in two halves, the title is there twice."""
    halves = title.split(die_in(title)) if die_in(title) else [title]
    return halves[0] if len({half.strip() for half in halves}) == 1 else title


def left_out(lines: Sequence[int]) -> tuple[str, ...]:
    if not lines:
        return ()
    if len(lines) == 1:
        return (tr("Line {line} has no number, and so no place in the table.", line=lines[0]),)
    note = tr_later("Lines {first} to {last} have no number, and so no place in the table.")
    return (tr(note, first=lines[0], last=lines[-1]),)


def starts_again(earlier: Sequence[tuple[Span, ...]], spans: tuple[Span, ...]) -> bool:
    """Whether a row goes back to totals that earlier rows hold, as a new table would."""
    ends = [end for span in spans for end in (span.low, span.high) if end is not None]
    return any(end in span for held in earlier for span in held for end in ends[:1])
