"""Finds the pipe tables of a Markdown text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hexmark.core.tables.grid import Grid, Line
from hexmark.core.tables.plain import plain_text

ID_COMMENT = re.compile(r"\s*<!--\s*table\s*:\s*(\S.*?)\s*-->\s*", re.IGNORECASE)
HEADING = re.compile(r" {0,3}#{1,6}\s+(.*?)(?:\s+#+|\s+\{[^{}]*\})?\s*")
HOUSE = re.compile(r"/{3,}\s*house\s*\|\s*(.*?)\s*")
FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_RULE_CELL = re.compile(r":?[-–—]+:?")
_CELL_PART = re.compile(r"\\.|`[^`]*`|[^|\\`]+|.")


@dataclass(frozen=True)
class PipeTable:
    first_line: int
    last_line: int
    grid: Grid


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))


def split_row(line: str) -> tuple[str, ...]:
    """A pipe that is escaped, or in code, divides nothing."""
    text = line.strip()
    if "\\" in text or "`" in text:
        cells = [""]
        for part in _CELL_PART.findall(text):
            if part == "|":
                cells.append("")
            else:
                cells[-1] += part
    else:
        cells = text.split("|")
    start, stop = int(text.startswith("|")), len(cells) - (len(cells) > 1 and not cells[-1])
    return tuple(cell.strip() for cell in cells[start:stop])


def is_rule(line: str) -> bool:
    """Whether this is the line of dashes under a header."""
    return "|" in line and "-" in line and all(map(_RULE_CELL.fullmatch, split_row(line) or [""]))


def pipe_tables(lines: Sequence[str]) -> Iterator[PipeTable]:
    """All outside code, each titled by its house block or by the heading above."""
    heading = house = fence = ""
    at = 0
    while at < len(lines):
        line = lines[at]
        marks = FENCE.match(line)
        if fence:
            if marks and marks[1].startswith(fence) and not line[marks.end() :].strip():
                fence = ""
        elif marks:
            fence = marks[1]
        elif line.startswith("///"):
            block = HOUSE.fullmatch(line)
            house = block[1] if block else ""
        elif _starts_table(lines, at):
            table = _read_table(lines, at, plain_text(house or heading))
            yield table
            at = table.last_line - 1
        elif title := HEADING.fullmatch(line):
            heading = title[1]
        at += 1


def _starts_table(lines: Sequence[str], at: int) -> bool:
    line = lines[at]
    indented = line.startswith(("    ", "\t"))
    quoted = line.lstrip().startswith(">")
    return "|" in line and not (indented or quoted) and is_rule("".join(lines[at + 1 : at + 2]))


def _read_table(lines: Sequence[str], top: int, title: str) -> PipeTable:
    end = top + 2
    while end < len(lines) and "|" in lines[end] and not lines[end].startswith(("///", "# ", "##")):
        end += 1
    body = (Line(at + 1, split_row(lines[at])) for at in range(top + 2, end))
    above = top - 1
    while above > 0 and not lines[above].strip():
        above -= 1
    comment = ID_COMMENT.fullmatch(lines[above]) if above >= 0 else None
    grid = Grid(
        Line(top + 1, split_row(lines[top])),
        tuple(line for line in body if any(line.cells)),
        title,
        comment[1] if comment else "",
        marked=True,
    )
    return PipeTable((above if comment else top) + 1, end, grid)
