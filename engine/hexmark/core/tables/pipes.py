"""Finds the pipe tables of a Markdown text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hexmark.core.tables.grid import Grid, Line
from hexmark.core.tables.plain import plain_text

ID_COMMENT = re.compile(r"\s*+<!--\s*+table\s*+:\s*+(\S.*?)(?<!\s)\s*+-->\s*+", re.IGNORECASE)
HEADING = re.compile(r" {0,3}#{1,6}\s++(.*?)(?:(?<!\s)|$)(?:\s++#++|\s++\{[^{}]*+\})?\s*+")
HOUSE = re.compile(r"/{3,}+\s*+house\s*+\|\s*+((?:.*\S)?)\s*+")
FENCE_MARKS = r"(`{3,}+(?=[^`]*+$)|~{3,}+)"
FENCE = re.compile(rf"\s*+{FENCE_MARKS}")
# Obsidian's name for the table or list above it.
BLOCK_ID = re.compile(r"\s*+\|?\s*+\^([\w-]{1,200}+)[\s|]*+")
_RULE_CELL = re.compile(r":?[-–—]++:?")
_CELL_PART = re.compile(r"\\.|`[^`]*+`|\[\[[^\[\]]*+\]\]|[^|\\`\[]++|.")
_BRACES = re.compile(r"\{[^{}]*+\}")
_QUOTE_MARKS = re.compile(r"(?:\s*+> ?)*+")
# What an indented table may stand under, without being code.
_CONTAINER = re.compile(r"(?:!!!|\?\?\?\+?|===|[-*+]|[0-9]{1,9}[.)])\s")
_UNDERLINE = re.compile(r" {0,3}(?:=++|-{2,}+)\s*+")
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


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))


def split_row(line: str) -> tuple[str, ...]:
    """A pipe that is escaped, in code or in [[ ]] divides nothing."""
    text = line.strip()
    if "\\" in text or "`" in text or "[[" in text:
        parts: list[list[str]] = [[]]
        for part in _CELL_PART.findall(text):
            if part == "|":
                parts.append([])
            else:
                parts[-1].append(part)
        cells = ["".join(each) for each in parts]
    else:
        cells = text.split("|")
    start, stop = int(text.startswith("|")), len(cells) - (len(cells) > 1 and not cells[-1])
    return tuple(cell.strip() for cell in cells[start:stop])


def is_rule(line: str) -> bool:
    """Whether this is the line of dashes under a header."""
    return "|" in line and "-" in line and all(map(_RULE_CELL.fullmatch, split_row(line) or [""]))


def pipe_tables(lines: Sequence[str]) -> Iterator[PipeTable]:
    """All outside code, each titled by its house block or by the heading above."""
    bare = [line[marks.end() :] if (marks := _QUOTE_MARKS.match(line)) else line for line in lines]
    headings: dict[int, str] = {}
    lead: list[str] = []
    house = fence = hashed = ""
    follows_on = contained = False
    at = 0
    while at < len(lines):
        line = bare[at]
        marks, indented = FENCE.match(line), line.startswith(("    ", "\t"))
        if fence:
            if marks and marks[1].startswith(fence) and not line[marks.end() :].strip():
                fence = ""
            elif line.strip():
                lead.append("…")
        elif marks:
            fence = marks[1]
        elif line.startswith("///"):
            block = HOUSE.fullmatch(line)
            house, lead, follows_on = block[1] if block else "", [], False
        elif (
            "|" in line and (contained or not indented) and is_rule("".join(bare[at + 1 : at + 2]))
        ):
            above = (*map(plain_text, (*headings.values(), *filter(None, [house]))),)
            table = _read_table(bare, at, "".join(above[-1:]))
            table = replace(table, former_title=plain_text(house or hashed))
            nested = indented or line != lines[at]
            yield replace(
                table, headings=above, lead=(*lead,), follows_on=follows_on, nested=nested
            )
            at, lead, follows_on = table.last_line - 1, [], True
        elif heading := _heading_at(lines, at):
            headings = {level: text for level, text in headings.items() if level < heading[0]}
            headings[heading[0]] = heading[1]
            lead, follows_on = [], False
            hashed = heading[1] if line.lstrip().startswith("#") else hashed
        elif not _NO_WORDS.fullmatch(line):
            lead.append(line.strip())
        contained = _still_contained(line, contained)
        at += 1


def _still_contained(line: str, contained: bool) -> bool:
    """Whether what is indented after this line belongs to a list item or a note."""
    if not line.strip() or (contained and line[0] in " \t"):
        return contained
    return not line.startswith(("    ", "\t")) and bool(_CONTAINER.match(line.lstrip()))


def _heading_at(lines: Sequence[str], at: int) -> tuple[int, str] | None:
    """Its level and its words."""
    line, under = lines[at], "".join(lines[at + 1 : at + 2])
    if title := HEADING.fullmatch(line):
        return line.split()[0].count("#"), title[1]
    starts = line[:1].isalnum() and (not at or not lines[at - 1].strip())
    return (
        (1 if "=" in under else 2, line.strip()) if starts and _UNDERLINE.fullmatch(under) else None
    )


def _read_table(lines: Sequence[str], top: int, title: str) -> PipeTable:
    end = top + 2
    while end < len(lines) and "|" in lines[end] and not lines[end].startswith(("///", "# ", "##")):
        end += 1
    header = Line(top + 1, split_row(lines[top]))
    body = (Line(at + 1, rejoined(lines[at], len(header.cells))) for at in range(top + 2, end))
    above = top - 1
    while above > 0 and not lines[above].strip():
        above -= 1
    comment = ID_COMMENT.fullmatch(lines[above]) if above >= 0 else None
    rows = tuple(line for line in body if any(line.cells))
    grid = Grid(header, rows, title, comment[1] if comment else "", marked=True)
    block = BLOCK_ID.fullmatch(next(filter(str.strip, lines[end : end + 2]), ""))
    return PipeTable((above if comment else top) + 1, end, grid, block=block[1] if block else "")


def rejoined(line: str, width: int) -> tuple[str, ...]:
    """A row's cells. If it has too many, the pipes of a choice such as {red|blue} divide none."""
    cells = split_row(line)
    if len(cells) <= width or "{" not in line:
        return cells
    return split_row(_BRACES.sub(lambda choice: re.sub(r"\\?\|", r"\\|", choice[0]), line))
