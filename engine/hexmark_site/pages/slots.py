"""Stands finished HTML in a page's text, where Markdown will leave it alone."""

import re

from hexmark_site.pages.code import margin_of

# Unicode keeps these for a program's own use, and `printable` takes them out of what is read.
_OPEN, _CLOSE, LINK_MARK = "\ufdd0", "\ufdd1", "\ufdd2"
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff\ufdd0-\ufdef]")
_SLOT = re.compile(rf"<p(?: [^<>]*+)?>{_OPEN}(\d+){_CLOSE}\s*+</p>|{_OPEN}(\d+){_CLOSE}")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


class Slots:
    """A page's lines, each of which keeps its number however many it comes to hold."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        self.lines = list(lines)
        self._html: list[str] = []

    def hold(self, html: str) -> str:
        self._html.append(str(html))
        return f"{_OPEN}{len(self._html) - 1}{_CLOSE}"

    def put(self, first: int, last: int, html: str) -> None:
        """In place of these lines, and inside whatever quote or list they are in."""
        margin = margin_of(self.lines[first - 1])
        self.lines[first - 1 : last] = [margin.rstrip()] * (last - first + 1)
        self.lines[first - 1] = f"{margin}\n{margin}{self.hold(html)}\n{margin}"

    def filled(self, html: str) -> str:
        return _SLOT.sub(lambda slot: self._html[int(slot[1] or slot[2])], html)

    @staticmethod
    def emptied(html: str) -> str:
        return _SLOT.sub("", html)
