"""Puts in the files that a page includes, as MkDocs, Jekyll, Docsify and mdBook would."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hexmark.base.errors import Fault, Refusal
from hexmark_site.markdown.comments import without_comments
from hexmark_site.markdown.document import Document, printable
from hexmark_site.reading.folder import shown_path
from hexmark_site.reading.private_marks import stray_settings

_SCISSORS = r"-++8<-++"
_INCLUDE = re.compile(
    rf"""{_SCISSORS} ++["']([^"']++)["']"""
    r"""|\{%-? *+include(?:_relative)? ++["']?(\S+?\.md)["']? *+-?%\}"""
    r"""|\[[^\[\]]*+\]\(([^()\s]++) ++["']:include[^()]*+\)|\{\{ ?#include ++([^{}\s]++) ?\}\}"""
)
_MARK = re.compile(
    rf"{_SCISSORS} ++\[ *+(start|end) *+: *+([\w-]++) *+\]|ANCHOR(_END)?: *+([\w-]++)"
)
_MOST_LINES, _MOST_FILES, _DEEPEST = 200_000, 1000, 20

# Given a name and the file that names it, gives a file and its lines, with its front matter blank.
# Its refusal's reason can follow the name.
Fetch = Callable[[str, Path], tuple[Path, Sequence[str]]]


@dataclass
class Splicer:
    """Each file loses its comments first, so that no mark in one can open up another's."""

    fetch: Fetch
    faults: list[Fault]
    warnings: list[Fault]
    comments: list[str]
    uncut: list[str]
    lines: list[str] = field(default_factory=list)
    # The file and the line that each came from.
    origins: list[tuple[str, int]] = field(default_factory=list)
    _files: int = 0

    def add(self, written: Sequence[str], trail: list[Path], part: str = "", pad: str = "") -> None:
        """`trail` ends with this file, after those that led to it."""
        file, cut = shown_path(trail[-1]), without_comments([*map(printable, written)])
        prose, listing = Document(cut.lines, cut.tokens).prose, False
        if trail[1:] and any(stray_settings(prose)):
            raise Refusal("may be private")
        wanted = _part(written, part)
        self.faults += (Fault(file, *each) for each in cut.doubts)
        self.warnings += (Fault(file, *each) for each in cut.warnings)
        self.comments += cut.comments
        self.uncut += (written[at] for at in sorted(cut.commented))
        for at in wanted:
            line, text = cut.lines[at], prose.get(at + 1, "").strip()
            found = _INCLUDE.fullmatch(text)
            if re.fullmatch(_SCISSORS, text):
                listing = not listing
            elif found or (listing and text and text[0] != ";"):
                margin = pad + line[: len(line) - len(line.lstrip())]
                self._include("".join(found.groups("")) if found else text, trail, at, margin)
            elif not (
                _MARK.search(text) or (text and listing) or (at in cut.commented and not line)
            ):
                self.lines.append(pad + line if line else "")
                self.origins.append((file, at + 1))

    def _include(self, written: str, trail: list[Path], at: int, pad: str) -> None:
        name, _, part = written.partition(":")
        file, self._files = shown_path(trail[-1]), self._files + 1
        try:
            if self._files > _MOST_FILES or len(self.lines) > _MOST_LINES or trail[_DEEPEST:]:
                raise Refusal("would make this page too long")
            path, lines = self.fetch(name, trail[-1])
            if path.resolve() in (each.resolve() for each in trail):
                self.faults.append(Fault(file, at + 1, f"“{name}” would be shown inside itself."))
            else:
                self.add(lines, [*trail, path], part, pad)
        except Refusal as refusal:
            cause = f"The snippet “{written}” {refusal.reason}, so it is left out."
            self.warnings.append(Fault(file, at + 1, cause))


def may_have_snippets(lines: Sequence[str]) -> bool:
    texts = (line.strip() for line in lines if "8<-" in line or "include" in line)
    return any(_INCLUDE.fullmatch(text) or re.match(_SCISSORS, text) for text in texts)


def _part(lines: Sequence[str], part: str) -> Sequence[int]:
    """By the numbers of its first and last lines, or between two marks of its name."""
    if numbers := re.fullmatch(r"([0-9]{0,9}):?([0-9]{0,9})", part):
        return range(len(lines))[max(int(numbers[1] or 1) - 1, 0) : int(numbers[2] or len(lines))]
    if len(marks := [*_marks(lines, part)]) < 2:
        raise Refusal("names a part that is not marked")
    return range(marks[0] + 1, marks[1])


def _marks(lines: Sequence[str], name: str) -> Iterator[int]:
    found = enumerate(map(_MARK.search, lines))
    return (at for at, mark in found if mark and name in (mark[2], mark[4]))
