"""Each pipe table of a page, with the headings and words that may say how it is rolled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.page_parts import PagePart
from hexmark.tables.pipes import BLOCK_ID, HOUSE, ID_COMMENT, rejoined, split_row
from hexmark.tables.plain import plain_text

_NO_WORDS = re.compile(r"(?:<[^<>]*+>|\{:?[^{}]*+\}|&nbsp;|[\s`~\\_*=-]|\^[\w-]++)*+")


@dataclass(frozen=True)
class PipeTable:
    first_line: int
    last_line: int
    grid: Grid
    # The headings that it stands under, the outermost first.
    headings: tuple[str, ...] = ()
    # The lines of words since the last heading or table.
    lead: tuple[str, ...] = ()
    # Whether no heading stands between it and the table before.
    follows_on: bool = False
    block: str = ""
    # Whether it is in a quote, a list or a note.
    nested: bool = False
    # Its title in release 1.0.0, which knew no underlined headings.
    former_title: str = ""
    # Whether its rows are rolled as part of an earlier table.
    is_continuation: bool = False

    @property
    def above(self) -> tuple[str, ...]:
        """The lines that may say how it is rolled."""
        return (*self.headings[-1:], *self.lead[-2:])


def pipe_tables(parts: Sequence[PagePart]) -> Iterator[PipeTable]:
    """Each is titled by its house block or by the heading above."""
    headings: dict[int, str] = {}
    lead: list[str] = []
    house = hashed = ""
    follows_on = False
    for at, part in enumerate(parts):
        if part.kind == "table":
            above = (*map(plain_text, (*headings.values(), *filter(None, [house]))),)
            yield replace(
                _read_table(parts, at, "".join(above[-1:])),
                headings=above,
                lead=(*lead,),
                follows_on=follows_on,
                former_title=plain_text(house or hashed),
            )
            lead, follows_on = [], True
        elif part.kind == "mark":
            block = HOUSE.fullmatch(part.text)
            house, lead, follows_on = block[1] if block else "", [], False
        elif part.kind == "heading":
            headings = {level: text for level, text in headings.items() if level < part.level}
            headings[part.level] = part.text
            lead, follows_on = [], False
            hashed = hashed if part.underlined else part.text
        elif part.kind == "code":
            lead += ["…"] * min(2, part.last_line - part.line - 1)
        elif not _NO_WORDS.fullmatch(part.text):
            lead.append(part.text)


def _read_table(parts: Sequence[PagePart], at: int, title: str) -> PipeTable:
    part = parts[at]
    header = GridLine(part.line, split_row(part.rows[0][1]))
    body = (GridLine(number, rejoined(text, len(header.cells))) for number, text in part.rows[2:])
    comment = ID_COMMENT.fullmatch(parts[at - 1].text) if at else None
    rows = tuple(line for line in body if any(line.cells))
    grid = Grid(header, rows, title, comment[1] if comment else "", marked=True)
    below = (each.text for each in parts[at + 1 : at + 2] if each.line <= part.last_line + 2)
    block = BLOCK_ID.fullmatch("".join(below))
    first = parts[at - 1].line if comment else part.line
    named = block[1] if block else ""
    return PipeTable(first, part.last_line, grid, block=named, nested=part.nested)
