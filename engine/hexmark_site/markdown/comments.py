"""Cuts out comments, and HTML that is marked as hidden, before anything else reads the page."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from markdown_it.token import Token

from hexmark_site.markdown.code_spans import TICKS, span_end
from hexmark_site.markdown.parser import parse_blocks
from hexmark_site.markdown.rules.state import lines_of
from hexmark_site.markdown.trees import VOID

# Other programs run fences in these languages, so their authors never see them as code.
PROGRAMS = ("dataview", "dataviewjs", "mermaid", "query", "tasks", "base", "leaflet", "statblock")

_HIDING = r"""\shidden(?![\w-])|display\s*+:\s*+none|visibility\s*+:\s*+(?:hidden|collapse)"""
_IN_TAG = r"""(?:[^<>"']|"[^"<]*+"|'[^'<]*+')"""
_OPENER = re.compile(
    # An empty comment parts two lists, and another kind names a table.
    r"%%|<!--(?!\s*+-->|\s*+table\s*+:\s*+[^\s<>][^<>\n]{0,200}?-->)|\{::comment\}|\{/\*|\{>>"
    r"|\{%-?\s*+comment\s*+-?%\}|\[(?://|comment)\]: *+(?:#|<>)"
    rf"|<(?P<tag>[a-z][\w-]*+)(?=[\s>]){_IN_TAG}*+>|{TICKS}",
    re.IGNORECASE,
)
_WORDS_IN_TAG = re.compile(
    r"""(?<![\w-])(?!style)[\w-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+')""", re.IGNORECASE
)
# A group holds whatever opens another of the same kind, which must be closed first.
_CLOSERS = {
    "%%": r"%%",
    "<!": r"-->|(<!--)",
    "{:": r"\{:/(?:comment)?\}",
    "{/": r"\*/\}",
    "{>": r"<<\}",
    "{%": r"\{%-?\s*+endcomment\s*+-?%\}|(\{%-?\s*+comment\b)",
}


@dataclass
class Cut:
    """A page without its comments. Every line keeps its number."""

    lines: list[str]
    tokens: list[Token] = field(default_factory=list)
    # The lines, from 0, that lost something.
    commented: set[int] = field(default_factory=set)
    # What was cut, without its marks.
    comments: list[str] = field(default_factory=list)
    # Each is a line and a cause. From a doubt on, the whole page has been cut.
    doubts: list[tuple[int, str]] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)


def without_comments(lines: Sequence[str]) -> Cut:
    """A comment may hold half of a fence, so what is left is parsed again until none is found."""
    cut, count = Cut(list(lines)), -1
    while count < len(cut.comments):
        count, cut.tokens = len(cut.comments), parse_blocks(cut.lines, cut.commented)
        _Pass(cut).run()
    return cut


class _Pass:
    def __init__(self, cut: Cut) -> None:
        self._cut, self._text = cut, "\n".join(cut.lines)
        self._starts = [0, *accumulate(len(line) + 1 for line in cut.lines)]
        # The block that each line is in, where that tells what is code.
        self._blocks = {
            line: token
            for token in cut.tokens
            if token.type in ("fence", "inline", "html_block", "table")
            for line in lines_of(token)
        }

    def run(self) -> None:
        spans: list[tuple[int, int, str]] = []
        at = code_until = 0
        while opener := _OPENER.search(self._text, at):
            at, line = opener.end(), self._line(opener.start())
            block = self._blocks.get(line)
            if block and block.meta.get("closed") and block.meta["language"] not in PROGRAMS:
                at = self._starts[lines_of(block).stop]
            elif opener["ticks"] and at > code_until:
                code_until = self._code_end(opener, block)
                # Backticks on different lines may be strays, so they shield no comment.
                at = code_until if code_until and self._line(code_until) == line else at
            elif opener["tag"] and not _hides(opener):
                at = opener.end("tag")
            elif opener[0][0] not in "\\`":
                span = self._span(opener, block)
                while spans and spans[-1][1] > span[0]:
                    span = min(spans.pop()[0], span[0]), *span[1:]
                spans.append(span)
                at = span[1]
                if "\n" in span[2] and re.search("```|~~~", span[2]):
                    break
        for span in reversed(spans):
            self._blank(*span)

    def _line(self, offset: int) -> int:
        return bisect(self._starts, offset) - 1

    def _code_end(self, ticks: re.Match[str], block: Token | None) -> int:
        if block and block.type in ("html_block", "fence"):
            return 0
        in_text = block and block.type == "inline"
        end = lines_of(block).stop if block and in_text else self._line(ticks.start()) + 1
        return span_end(self._text, ticks, self._starts[end])

    def _span(self, opener: re.Match[str], block: Token | None) -> tuple[int, int, str]:
        """Where it starts and ends, and what it says."""
        text, start, tag = self._text, opener.start(), (opener["tag"] or "").lower()
        line = self._line(start)
        if tag in VOID or (tag and opener[0].endswith("/>") and tag not in ("div", "p", "span")):
            return start, opener.end(), opener[0]
        if opener[0][0] == "[" or (block and block.meta.get("language") == "mermaid"):
            return start, (end := self._starts[line + 1] - 1), text[opener.end() : end]
        closers = rf"</{tag}\s*+>|(<{tag}(?=[\s>]))" if tag else _CLOSERS[opener[0][:2]]
        depth = 1
        for mark in re.compile(closers, re.IGNORECASE).finditer(text, opener.end()):
            if not (depth := depth + (1 if mark.lastindex else -1)):
                if mark[0] == "%%" and self._opens_another(opener, mark):
                    return self._doubt(start, "This %% comment seems to have another inside it.")
                return start, mark.end(), text[opener.end() : mark.start()]
        if opener[0] != "%%":
            return self._doubt(start, f"This {opener[0][:60]} is never closed.")
        if self._cut.comments or text.count("%%", 0, start) or text[:start][-1:].strip():
            cause = "A %% on this page is never closed. (To show the marks, write %\\%.)"
            return self._doubt(self._first_percent_mark(start), cause)
        # Obsidian hides the rest of the note, and its author may be counting on that.
        cause = "This %% is never closed, so the rest of the page is a comment."
        self._cut.warnings.append((line + 1, cause))
        return start, len(text), text[opener.end() :]

    def _opens_another(self, opener: re.Match[str], closer: re.Match[str]) -> bool:
        """As the first of a pair does, in the middle of a comment of several lines."""
        first, last = self._line(opener.start()), self._line(closer.start())
        return first < last and self._cut.lines[last].count("%%") % 2 == 0

    def _first_percent_mark(self, unclosed: int) -> int:
        """With one mark too few, any of the page's comments may be paired wrongly."""
        earlier = self._starts[min(self._cut.commented)] if self._cut.commented else unclosed
        return min(earlier, self._text.find("%%"))

    def _doubt(self, start: int, cause: str) -> tuple[int, int, str]:
        self._cut.doubts.append(
            (self._line(start) + 1, f"{cause} The rest of the page is withheld.")
        )
        return start, len(self._text), self._text[start:]

    def _blank(self, start: int, end: int, said: str) -> None:
        """Empties the lines after its first, but for the marks that hold a quote together."""
        lines, first, last = self._cut.lines, self._line(start), self._line(end)
        before = lines[first][: start - self._starts[first]]
        after = lines[last][end - self._starts[last] :]
        if first == last:
            lines[first] = before + after
        else:
            margin = before[: len(before) - len(before.lstrip(" \t>"))][:200]
            lines[first : last + 1] = [before, *[margin * (">" in margin)] * (last - first)]
            lines[last] += after.lstrip()
        self._cut.comments.append(said)
        self._cut.commented.update(range(first, last + 1))


def _hides(tag: re.Match[str]) -> bool:
    """Of its attributes' values only the style counts, as a picture may show "a hidden door"."""
    bare = _WORDS_IN_TAG.sub(lambda attribute: attribute[0].partition("=")[0], tag[0])
    return bool(re.search(_HIDING, bare, re.IGNORECASE)) or tag["tag"].lower() == "template"
