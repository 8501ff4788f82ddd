"""Takes out an author's comments before anything reads the page, so that none is published."""

import re
from collections.abc import Callable

from hexmark_site.pages.code import code_masked, fence_at, margin_of

_OPENER = re.compile(r"%%|<!--|\{::comment\}|\{/\*|\{%-? ?comment ?-?%\}")
_CLOSERS = {
    "%%": re.compile(r"%%"),
    "<!": re.compile(r"-->"),
    "{:": re.compile(r"\{:/(?:comment)?\}"),
    "{/": re.compile(r"\*/\}"),
    "{%": re.compile(r"\{%-? ?endcomment ?-?%\}"),
}
_TABLE_ID = re.compile(r"<!--\s*+table\s*+:", re.IGNORECASE)


def without_comments(lines: list[str], warn: Callable[[int, str], None]) -> list[str]:
    """Every line keeps its number."""
    return _Stripper(lines, warn).run()


class _Stripper:
    def __init__(self, lines: list[str], warn: Callable[[int, str], None]) -> None:
        self._lines, self._warn = list(lines), warn
        self._never_closed: set[str] = set()

    def run(self) -> list[str]:
        at = column = 0
        while at < len(self._lines):
            fence = None if column else fence_at(self._lines, at)
            at, column = (fence.last + 1, 0) if fence else self._strip(at, column)
        return self._lines

    def _strip(self, at: int, column: int) -> tuple[int, int]:
        """Strips a line from this column, and gives the place at which to carry on."""
        line = self._lines[at]
        masked = " " * column + code_masked(line[column:])
        kept, done = [], 0
        while opener := _OPENER.search(masked, column):
            column = opener.end()
            end = None if _TABLE_ID.match(line, opener.start()) else self._end(opener, at)
            if end is None:
                continue
            kept.append(line[done : opener.start()])
            last, column = end
            if last > at:
                self._lines[at] = "".join(kept)
                return last, self._blank(at, last, column)
            done = column
        if kept:
            self._lines[at] = "".join((*kept, line[done:]))
        return at + 1, 0

    def _end(self, opener: re.Match[str], at: int) -> tuple[int, int] | None:
        kind, column = opener[0][:2], opener.end()
        if kind in self._never_closed:
            return None
        for last in range(at, len(self._lines)):
            if closer := _CLOSERS[kind].search(self._lines[last], column):
                return last, closer.end()
            column = 0
        self._never_closed.add(kind)
        # Obsidian hides the rest of the note, so its author may be counting on that.
        if kind == "%%" and not opener.string[: opener.start()][-1:].isalnum():
            self._warn(at + 1, "This %% is never closed, so the rest of the page is a comment.")
            return len(self._lines) - 1, len(self._lines[-1])
        return None

    def _blank(self, first: int, last: int, column: int) -> int:
        """Empties the lines after the first, but for the marks that hold a quote together."""
        margin = margin_of(self._lines[first]) if ">" in margin_of(self._lines[first]) else ""
        rest = self._lines[last][column:].lstrip()
        self._lines[first + 1 : last + 1] = [margin[:200]] * (last - first)
        self._lines[last] += rest
        return len(self._lines[last]) - len(rest)
