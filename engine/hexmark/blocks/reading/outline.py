"""Sorts a block's lines into paragraphs, rows of values, nested steps, quotes and headings."""

import re
from dataclasses import dataclass, field

from hexmark.base.wording import key_of
from hexmark.blocks.limits import MAX_NESTING, MAX_STEPS, MAX_VALUES
from hexmark.blocks.reading.options import options_in
from hexmark.blocks.reading.texts import outermost
from hexmark.tables.pipes import is_rule, split_row

_CAPTION = re.compile(r" *(\*\*|__)([^*_]{1,80}?):?\1:?")
_BULLET = re.compile(r"( *)(?:[-*+]|[0-9]{1,3}[.)])(?: +|$)")
# "-Roll: d4", or a word processor's bullet. A line in *italics* has a second star.
_NEAR_BULLET = re.compile(
    r" *(?:[-+]|\*(?!.*\S\*)|[0-9]{1,3}[.)]|[•◦‣–−] *)((?:\*\*)?[^\W\d][^:.]*:.*)"
)
_HEADING = re.compile(r" {0,3}#{1,6} ")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_VALUE_COLUMNS = ("value", "can be", "starts")


@dataclass
class Item:
    line: int
    indent: int
    text: str
    under: list["Item"] = field(default_factory=list)


def head_and_text(item: Item) -> tuple[str, str | None]:
    """What stands before a step's colon, and after it if it has one."""
    text = re.sub(r"^(\*\*[^*:]+):\*\*", r"\1**:", item.text)
    at = outermost(text).find(":")
    head, rest = (text, None) if at < 0 else (text[:at], text[at + 1 :].strip())
    return head.strip().removeprefix("**").removesuffix("**"), rest


@dataclass
class OutlinePart:
    """What stands before the first heading, or under one."""

    line: int
    title: str
    words: list[tuple[int, str]] = field(default_factory=list)
    # The lines of any other tables, which belong to the page.
    table_lines: list[int] = field(default_factory=list)
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    # The bold line over each row's table, by the row's line.
    captions: dict[int, str] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    quote: list[tuple[int, str]] = field(default_factory=list)


class Outline:
    def __init__(self, text: str) -> None:
        self.parts = [OutlinePart(0, "")]
        self.faults: list[tuple[int, str]] = []
        # Lines that were meant as steps, and are not.
        self.slips: list[tuple[int, str]] = []
        # Every step, with how deep it stands.
        self.steps: list[tuple[Item, int]] = []
        self.open: list[Item] = []
        # What the line above was, and so what a line that follows it may go on with.
        self.above = ""
        # That of the table being read, and the last line with anything on it.
        self.caption, self.last_line = "", 0
        bare = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        lines = [line.expandtabs(4).replace("\xa0", " ").rstrip() for line in bare.split("\n")]
        self.options = options_in(lines)
        opening = {line for line, _ in self.options.values()}
        for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
            if number not in opening:
                self.above = self.sort(number, line, below)
                self.last_line = number if line else self.last_line
            if len(self.steps) > MAX_STEPS:
                self.faults.append((number, f"A block may have at most {MAX_STEPS} steps."))
                break

    def sort(self, number: int, line: str, below: str) -> str:
        part, text = self.parts[-1], line.strip()
        if bullet := _BULLET.match(line):
            self.step(Item(number, len(bullet[1]), line[bullet.end() :]))
            return "step"
        if (near := _NEAR_BULLET.fullmatch(line)) and "|" not in text:
            cause = f"A step starts with a hyphen and a space: “- {near[1][:40]}”."
            self.slips.append((number, cause))
        if text.startswith(">"):
            if part.quote and self.above != "quote":
                part.quote.append((number, ""))
            part.quote.append((number, text[1:].strip()))
            return "quote"
        if _HEADING.match(line):
            self.parts.append(OutlinePart(number, text.strip("#*_ ")))
            self.open = []
            return ""
        if "|" in text and (self.above in ("values", "table") or is_rule(below)):
            return self.row(number, text)
        if text and self.above == "step":
            self.open[-1].text += f" {text}"
        elif text and self.above == "quote":
            part.quote.append((number, text))
        else:
            part.words.append((number, line))
            return ""
        return self.above

    def row(self, number: int, text: str) -> str:
        part, cells = self.parts[-1], [cell.replace("\\|", "|") for cell in split_row(text)]
        if self.above == "values":
            if len(part.rows) == MAX_VALUES:
                self.faults.append((number, f"A block may have at most {MAX_VALUES} values."))
            if not is_rule(text) and any(cells) and len(part.rows) <= MAX_VALUES:
                part.rows.append((number, [*cells, "", ""][:3]))
                part.captions[number] = self.caption
            return "values"
        headings = tuple(key_of(cell.strip("*_")) for cell in cells)
        if self.above != "table" and ("can be" in headings or headings[:1] == ("value",)):
            if headings not in (_VALUE_COLUMNS, _VALUE_COLUMNS[:2]):
                self.faults.append((number, "Head a table of values | Value | Can be | Starts |."))
            self.caption = self.take_caption(part)
            return "values"
        part.table_lines.append(number)
        return "table"

    def take_caption(self, part: OutlinePart) -> str:
        bold = _CAPTION.fullmatch(dict(part.words).get(self.last_line, ""))
        if part.line or not bold:
            return ""
        part.words = [each for each in part.words if each[0] != self.last_line]
        return bold[2].strip()

    def step(self, item: Item) -> None:
        # One stray space does not nest a step.
        while self.open and item.indent < self.open[-1].indent + 2:
            self.open.pop()
        if len(self.open) > MAX_NESTING:
            self.faults.append((item.line, f"Steps may nest at most {MAX_NESTING} levels deep."))
            self.open.pop()
        (self.open[-1].under if self.open else self.parts[-1].items).append(item)
        self.steps.append((item, len(self.open)))
        self.open.append(item)
