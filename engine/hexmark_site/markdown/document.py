"""A page's text, parsed. Tables, blocks, titles and the finished page are all read from this."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from markdown_it.token import Token

from hexmark.base.errors import Fault
from hexmark.tables.page_parts import PagePart, is_nested, prose_at, unquoted, words_at
from hexmark_site.markdown.comments import without_comments
from hexmark_site.markdown.packed_tokens import packed
from hexmark_site.markdown.parser import MAX_NESTING, parse_blocks
from hexmark_site.markdown.rules.own_blocks import PageBlock, paired
from hexmark_site.markdown.rules.state import lines_of
from hexmark_site.markdown.stat_blocks import StatBlock
from hexmark_site.markdown.templating import without_templating

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


@dataclass(frozen=True)
class Document:
    # Without comments, or the steps of its blocks. Each keeps its number.
    lines: Sequence[str] = ()
    tokens: Sequence[Token] = ()
    blocks: Sequence[PageBlock] = ()
    # That of the heading which has been taken out, to be its title.
    title_tag: str = ""

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Document, (self.lines, packed(self.tokens), self.blocks, self.title_tag)

    @property
    def fingerprinted(self) -> object:
        return self.lines, packed(self.tokens).packed[1], self.blocks, self.title_tag

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def fences(self) -> list[Token]:
        """Most pages have none, and their tokens need not be unpacked."""
        has_any = "```" in self.text or "~~~" in self.text
        return [each for each in self.tokens if each.type == "fence"] if has_any else []

    def followed_by(self, text: str) -> "Document":
        more = read_document([*[""] * len(self.lines), *text.split("\n")], "").document
        lines = (*self.lines, *more.lines[len(self.lines) :])
        return Document(
            lines, (*self.tokens, *more.tokens), (*self.blocks, *more.blocks), self.title_tag
        )

    def headings(self) -> Iterator[tuple[int, Token, str]]:
        """Each with its place among the tokens, and its text."""
        for at, token in enumerate(self.tokens):
            if token.type == "heading_open":
                yield at, token, self.tokens[at + 1].content

    @property
    def stat_blocks(self) -> list[StatBlock]:
        """Each with all that it inherits, once the book has been read."""
        fences = (each for each in self.fences if "fields" in each.meta)
        return [StatBlock(lines_of(each).start + 1, each.meta["fields"]) for each in fences]

    def without_heading(self, at: int) -> "Document":
        gone = lines_of(self.tokens[at])
        lines = ["" if number in gone else line for number, line in enumerate(self.lines)]
        return Document(
            lines, (*self.tokens[:at], *self.tokens[at + 3 :]), self.blocks, self.tokens[at].tag
        )

    @cached_property
    def parts(self) -> list[PagePart]:
        """As the engine wants them, to find the tables that roll."""
        found = {part.line - 1: part for part in filter(None, map(self._part, self.tokens))}
        parts, at = [], 0
        while at < len(self.lines):
            if at in found or unquoted(self.lines[at]).strip():
                parts.append(found.get(at) or words_at(self.lines, at))
            at = max(at + 1, parts[-1].last_line if parts else 0)
        return parts

    def _part(self, token: Token) -> PagePart | None:
        first, end = token.map or (0, 0)
        if token.type == "table":
            nested = is_nested(self.lines[first])
            return PagePart("table", first + 1, end, rows=tuple(token.meta["rows"]), nested=nested)
        if token.type == "mark":
            return PagePart("mark", first + 1, end, token.meta["text"])
        if token.type == "heading_open":
            return prose_at(self.lines, first)
        return PagePart("code", first + 1, end) if token.type == "fence" else None

    @cached_property
    def prose(self) -> dict[int, str]:
        """The lines that are in no fence, by their numbers."""
        code = {at for token in self.fences for at in lines_of(token)}
        return {at + 1: line for at, line in enumerate(self.lines) if line and at not in code}

    def line_of(self, text: str) -> int:
        """The line where this is written, for choice as a link's whole address."""
        whole, starts, numbers = self._searched
        for written in (f"({text})", text):
            if (at := whole.find(written)) >= 0 and numbers:
                return numbers[bisect(starts, at) - 1]
        return next((at for at, line in enumerate(self.lines, 1) if text in line), 1)

    @cached_property
    def _searched(self) -> tuple[str, list[int], list[int]]:
        lines = self.prose.values()
        return "\n".join(lines), [0, *accumulate(len(line) + 1 for line in lines)], [*self.prose]


@dataclass
class Reading:
    document: Document
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    # What was cut out, and the lines that it was cut from. Neither may be published.
    comments: list[str] = field(default_factory=list)
    uncut: list[str] = field(default_factory=list)


def read_document(
    written: Sequence[str], file: str, values: Mapping[str, str] | None = None
) -> Reading:
    """`values` has what other generators' tags may quote, such as `page.title`."""
    written = [*map(printable, written)]
    cut = without_comments(written)
    lines, tokens, faults = cut.lines, cut.tokens, [Fault(file, *each) for each in cut.doubts]
    steps = {at for token in tokens for at in token.meta.get("steps", ())}
    blocks = [*paired(tokens, file, [], [])]
    ours = {number for each in blocks for number in range(each.first_line, each.last_line)}
    prose = Document(lines, tokens).prose.items()
    theirs = (each for each in prose if each[0] not in ours and each[0] - 1 not in steps)
    if changed := without_templating(theirs, values or {}, lambda *said: cut.warnings.append(said)):
        lines = [changed.get(number, line) for number, line in enumerate(lines, 1)]
        tokens = parse_blocks(lines, cut.commented)
    if deep := next((each for each in tokens if each.level >= MAX_NESTING - 1), None):
        faults.append(Fault(file, lines_of(deep).start + 1, "This is nested too deeply."))
    shown = ["" if at in steps else line for at, line in enumerate(lines)]
    warnings = [Fault(file, *each) for each in cut.warnings]
    document = Document(shown, tokens, [*paired(tokens, file, faults, warnings)])
    uncut = [written[at] for at in sorted(cut.commented)]
    return Reading(document, faults, warnings, cut.comments, uncut)
