"""A page as a list of parts, which is all that its tables and blocks are found from.

The builder takes the parts from its Markdown parser. The browser has no such parser, so `scan`
finds them for the workshop, and a test holds the two to the same answer.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from hexmark.tables.pipes import FENCE_MARKS, HEADING, is_row, is_rule
from hexmark.tables.stacked import unstacked

_QUOTE_MARKS = re.compile(r"(?:\s*+> ?)*+")
# What an indented part may stand under, without being code.
_CONTAINER = re.compile(r"(?:!!!|\?\?\?\+?|===|[-*+]|[0-9]{1,9}[.)])\s")
# The marks of the quotes and items that a line is in, or opens.
_MARGIN = re.compile(r"(?:\s*+(?:>|(?:[-*+]|[0-9]{1,9}[.)])\s))*+\s*+")
_FENCE = re.compile(FENCE_MARKS)
_UNDERLINE = re.compile(r" {0,3}(?:=++|-{2,}+)\s*+")


@dataclass(frozen=True)
class PagePart:
    """One line, or a whole table or fence. A mark is a line that starts with ///."""

    kind: Literal["words", "code", "heading", "mark", "table"]
    line: int
    last_line: int
    text: str = ""
    # A heading's.
    level: int = 0
    # A table's lines, each with its number, from its header down.
    rows: tuple[tuple[int, str], ...] = ()
    # Whether it is quoted or indented.
    nested: bool = False
    underlined: bool = False


def unquoted(line: str) -> str:
    return line[marks.end() :] if (marks := _QUOTE_MARKS.match(line)) else line


def is_nested(line: str) -> bool:
    return line.startswith(("    ", "\t")) or line != unquoted(line)


def prose_at(lines: Sequence[str], at: int) -> PagePart:
    """A line of words, or a heading that may name the tables under it."""
    line, under = lines[at], "".join(lines[at + 1 : at + 2])
    if title := HEADING.fullmatch(line):
        return PagePart("heading", at + 1, at + 1, title[1], line.split()[0].count("#"))
    starts = line[:1].isalnum() and (not at or not lines[at - 1].strip())
    if starts and _UNDERLINE.fullmatch(under):
        level = 1 if "=" in under else 2
        return PagePart("heading", at + 1, at + 2, line.strip(), level, underlined=True)
    return words_at(lines, at)


def words_at(lines: Sequence[str], at: int) -> PagePart:
    return PagePart(
        "words", at + 1, at + 1, unquoted(lines[at]).strip(), nested=is_nested(lines[at])
    )


def scan(lines: Sequence[str]) -> Iterator[PagePart]:
    bare = [*(unquoted(line).strip() for line in lines), ""]
    at, contained = 0, False
    while at < len(lines):
        line = unquoted(lines[at])
        text = _MARGIN.sub("", line, count=1).rstrip()
        indented = line.startswith(("    ", "\t"))
        if text and not (contained and (line[0].isspace() or lines[at][0].isspace())):
            contained = not indented and bool(_CONTAINER.match(line.lstrip()))
        if indented and not contained:
            part = words_at(lines, at)
        elif fence := _FENCE.match(text):
            part = PagePart("code", at + 1, _fence_end(lines, at, fence[1], contained))
        elif text.startswith("///"):
            part = PagePart("mark", at + 1, at + 1, text)
        elif "|" in text and is_rule(bare[at + 1]):
            end = next(end for end in range(at + 2, len(bare)) if not is_row(bare[end]))
            # "- | A" opens an item only if the line of dashes is inside that.
            header = text if lines[at + 1].startswith((" ", ">")) else bare[at]
            rows = ((at + 1, header), *((row + 1, bare[row]) for row in range(at + 1, end)))
            *before, part = (
                PagePart("table", each[0][0], each[-1][0], rows=each, nested=is_nested(lines[at]))
                for each in unstacked(rows)
            )
            yield from before
        else:
            part = prose_at(lines, at)
        if bare[at]:
            yield part
        at = part.last_line


def _fence_end(lines: Sequence[str], at: int, marks: str, in_item: bool) -> int:
    """It ends with its closing marks, or with the quote or the item that it is in."""
    margin = lines[at].partition(marks)[0]
    for end in range(at + 1, len(lines)):
        line = unquoted(lines[end]) if ">" in margin else lines[end]
        if lines[end].count(">") < margin.count(">"):
            return end
        if in_item and margin and ">" not in margin and line[:1].strip():
            return end
        if line.strip().startswith(marks) and not line.strip().strip(marks[0]):
            return end + 1
    return len(lines)
