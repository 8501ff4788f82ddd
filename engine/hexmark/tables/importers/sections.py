"""Cuts a text at its headings, and sets its pipe tables apart from what is round them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.importers.draft import Text
from hexmark.tables.layouts.continued import joined
from hexmark.tables.model import MAX_ROWS
from hexmark.tables.pipes import (
    BLOCK_ID,
    FENCE,
    HEADING,
    HOUSE,
    ID_COMMENT,
    is_rule,
    rejoined,
    split_lines,
    split_row,
)

MAX_LINES = 20_000
MAX_LINE = 10_000

_FRONT_MATTER = re.compile(
    r"\A\s*+---[ \t]*+\n(?=\s*+(?:#|[\w -]++:))"
    r"(?:(?:[\w -]++:.*+|[ \t#].*+|- .*+)?+\n)*+---[ \t]*+\n"
)
_CHOICE = re.compile(r"\{([^{}\[\]|,]++(?:\|[^{}\[\]|,]++)++)\}")
_NOTE_COMMENT = re.compile(r"(?<![\w%])%%(?:[^%]++|%(?!%))*+%%")
_UNDERLINE = re.compile(r"\s*+[-=_*+][-=_*+\s]{2,}+")
_QUOTE_MARK = re.compile(r"^(?:\s*+>(?:\s|$)(?!\s*+[0-9]++\s*+\|))++")
_SETEXT_TITLE = re.compile(r"[^\W\d](?:[^|\s,;]| (?! ))*+")
_FIRST_NUMBER = re.compile(r"\W{0,6}([0-9]{1,9})")
_CONTINUED = re.compile(r"\bcont(?:inued|['’]?d|\.)", re.IGNORECASE)
# A pipe that comes before anything else that could divide cells.
_PIPED = re.compile(r"(?:[^,;\t|{\[]*+|[-0-9,\s]*+(?<=\s))\|")
_INVISIBLE = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u00ad\u2060")
    | dict.fromkeys(map(chr, (*range(9), *range(14, 32))))
    | dict.fromkeys("\u00a0\u202f\u2009\u2007", " ")
    | dict.fromkeys("\u2028\u2029\x85\x0b\x0c", "\n")
)


@dataclass
class FileSection:
    heading: str = ""
    id: str = ""
    lines: list[Text] = field(default_factory=list)
    # The rows of a pipe table, which follows the lines.
    piped: list[Text] = field(default_factory=list)
    ruled: bool = False
    # The Obsidian block id that closes it.
    block: str = ""

    def records(self) -> list[GridLine]:
        width = len(split_row(self.piped[0][1]))

        def cells(line: str) -> tuple[str, ...]:
            if "{" in line and len(split_row(line)) > width:
                # Several tools write a choice as {red|blue}.
                line = _CHOICE.sub(lambda each: f"[[one of {each[1].replace('|', ', ')}]]", line)
            return rejoined(line, width) or ("",)

        return [GridLine(number, cells(line)) for number, line in self.piped]

    @property
    def longest_run(self) -> int:
        """A quick measure of its longest table: rising numbers, or unbroken lines with none."""
        longest = numbered = plain = last = 0
        for _, line in self.piped or self.lines:
            if start := _FIRST_NUMBER.match(line):
                numbered = numbered + 1 if int(start[1]) >= last else 1
                plain, last = 0, int(start[1])
            else:
                plain = plain + 1 if line.strip(" \t,;") and not line.endswith(":") else 0
            longest = max(longest, numbered, plain)
        return longest


def sections(text: str) -> Iterator[FileSection]:
    """A pipe table that goes on in a second block is one section."""
    held: FileSection | None = None
    for section in _blocks(text):
        if not (section.piped or section.heading or any(line for _, line in section.lines)):
            continue
        if held and (rows := _further_rows(held, section)):
            held.piped += rows
            held.block = section.block
            continue
        if held:
            yield held
        held = section
    if held:
        yield held


def _further_rows(first: FileSection, second: FileSection) -> list[Text]:
    apart = second.heading not in ("", first.heading) and not _CONTINUED.search(second.heading)
    if apart or second.id or first.block or not (first.piped and second.piped):
        return []
    top, *rows = replace(first, piped=[first.piped[0], *first.piped[1:][-1:]]).records()
    next_top, *more = replace(second, piped=second.piped[:2]).records()
    whole = joined(Grid(top, tuple(rows), marked=True), Grid(next_top, tuple(more), marked=True))
    return [each for each in second.piped if each[0] >= whole.body[1].number] if whole else []


def _blocks(text: str) -> Iterator[FileSection]:
    lines = _lines(text)
    written = [line for line in lines if line.strip() and not _is_decoration(line)]
    # With no line of dashes, pipes divide cells only if most lines have them.
    piped = any(map(is_rule, written)) or 2 * len(list(filter(_PIPED.match, written))) > len(
        written
    )
    section = FileSection()
    for number, line in enumerate(lines, 1):
        heading = HOUSE.fullmatch(line) or (HEADING.fullmatch(line) if "|" not in line else None)
        comment = ID_COMMENT.fullmatch(line)
        if heading and (line.startswith("##") or "\t" not in line.strip()):
            yield section
            section = FileSection(heading[1])
        elif block := BLOCK_ID.fullmatch(line):
            section.block = block[1]
            yield section
            section = FileSection()
        elif is_rule(line):
            if len(section.piped) > 1 and section.ruled and not _is_border(lines, number):
                header = section.piped.pop()
                yield section
                section = FileSection(piped=[header])
            section.ruled = True
        elif piped and "|" in line and split_row(f"a{line}a")[1:] and not line.startswith("///"):
            section.piped.append((number, line))
        elif comment or not _is_decoration(line):
            if section.piped and line.strip():
                yield section
                section = FileSection()
            section.id = comment[1] if comment else section.id
            if not (comment or section.piped):
                section.lines.append((number, line))
    yield section


def _lines(text: str) -> list[str]:
    lines = [line.rstrip(" ") for line in split_lines(text.translate(_INVISIBLE).rstrip())]
    if len(lines) > MAX_LINES:
        raise Refusal(
            tr(
                "A text may have at most {lines} lines, and a table {rows} rows.",
                lines=figure(MAX_LINES),
                rows=figure(MAX_ROWS),
            )
        )
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise Refusal(
                tr(
                    "Line {number} has more than the limit of {most} characters.",
                    number=number,
                    most=figure(MAX_LINE),
                )
            )
    text = "\n".join(lines)
    for hidden in (_FRONT_MATTER, _NOTE_COMMENT):
        text = hidden.sub(lambda match: "\n" * match[0].count("\n"), text)
    lines = [_QUOTE_MARK.sub("", line) if "|" in line else line for line in text.split("\n")]
    for at in range(1, len(lines)):
        above = lines[at - 1].strip()
        starts = at == 1 or not lines[at - 2].strip()
        if starts and _UNDERLINE.fullmatch(lines[at]) and _SETEXT_TITLE.fullmatch(above):
            lines[at - 1] = f"# {above}"
    return lines


def _is_decoration(line: str) -> bool:
    return bool(FENCE.match(line) or _UNDERLINE.fullmatch(line)) or line.startswith(("///", "<!--"))


def _is_border(lines: list[str], number: int) -> bool:
    """A line of dashes that only closes a row, not a header with a gap above it."""
    return number < 3 or "|" in lines[number - 3]
