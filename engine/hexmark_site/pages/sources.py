"""Reads a Markdown file's address, title and other metadata."""

import re
from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path, PurePosixPath

from hexmark.core.block_source import BlockSource
from hexmark.core.errors import Fault
from hexmark.core.tables.model import slug
from hexmark.procedures.reading.finding import lifted_out
from hexmark_site.book_folder import EDITIONS_FOLDER, BookFolder, is_page
from hexmark_site.pages.code import outside_code
from hexmark_site.pages.dialects.comments import without_comments
from hexmark_site.pages.dialects.templating import without_templating
from hexmark_site.pages.front_matter import is_first_form, read_front_matter
from hexmark_site.pages.slots import printable
from hexmark_site.pages.titles import heading_words, name_as_title, take_heading

__all__ = [
    "EDITIONS_FOLDER",
    "INDEX_NAMES",
    "Source",
    "content_files",
    "is_page",
    "name_as_title",
    "outside_code",
    "parse_source",
    "read_source",
    "shown_path",
    "url_of",
]

# A page of one of these names stands for its folder.
INDEX_NAMES = ("index", "readme", "_index")

_UNORDERED = 1000.0
_YES, _NO = ("true", "yes"), ("false", "no")


@dataclass(frozen=True)
class Source:
    # As it is named in messages, and its path inside the content folder.
    file: str
    path: PurePosixPath
    title: str
    summary: str
    order: float
    metadata: Mapping[str, object]
    # With the metadata and title blanked, so that each line keeps its number.
    lines: tuple[str, ...]
    # Its address, where that is not the one that its path gives.
    address: str | None = None
    # Addresses that should lead here, each ending in "/" or ".html".
    old_urls: tuple[str, ...] = ()
    # Whether the builder supplied it, so that no file holds it.
    made: bool = False
    # The heading that was taken from its top, as it was written.
    heading: str = ""
    # The lines that held comments, which were once published, so that things may still name them.
    commented: str = ""
    # Its generators, calculators and trackers, whose steps have been blanked in `lines`.
    procedures: tuple[BlockSource, ...] = ()
    # Its lines before anything but the metadata was taken out.
    written: tuple[str, ...] = ()

    @cached_property
    def url(self) -> str:
        return url_of(self.path) if self.address is None else self.address

    @property
    def is_index(self) -> bool:
        """Whether it stands for its folder."""
        return self.path.stem.lower() == "index" or self.url == url_of(self.path.parent / "index")

    @property
    def draft(self) -> bool:
        return (
            self.setting("status").lower() in ("draft", "skip")
            or self._says("draft", _YES)
            or self._says("published", _NO)
            or self._says("publish", _NO)
        )

    @property
    def hidden(self) -> bool:
        """Whether it is published, but kept out of the menu."""
        return (
            self.setting("status").lower() == "hidden"
            or self.url == "404/"
            or any(self._says(name, _YES) for name in ("hidden", "nav_exclude", "unlisted"))
        )

    def setting(self, name: str) -> str:
        value = self.metadata.get(name)
        return value.strip() if isinstance(value, str) else ""

    def settings(self, name: str) -> list[str]:
        """A list, which may be written as one line with commas."""
        value = self.metadata.get(name)
        values = value if isinstance(value, list) else self.setting(name).split(",")
        return [each.strip() for each in values if isinstance(each, str) and each.strip()]

    def _says(self, name: str, words: tuple[str, ...]) -> bool:
        return self.setting(name).lower() in words

    @property
    def root(self) -> str:
        """The way from this page back to the site's root."""
        return "../" * self.url.count("/") or "./"

    def line_of(self, text: str) -> int:
        """The line where this is written, for choice as a link's whole address."""
        for written in (f"({text})", text):
            if (at := self._text.find(written)) >= 0:
                return bisect(self._line_starts, at)
        return 1

    @cached_property
    def _text(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines)]


def url_of(path: PurePosixPath) -> str:
    parts = [*path.parent.parts, path.stem]
    if parts[-1].lower() == "index":
        parts.pop()
    return "".join(f"{slug(part) or 'page'}/" for part in parts)


def content_files(content: Path) -> list[Path]:
    return BookFolder(content).files()


def shown_path(path: Path) -> str:
    try:
        return path.resolve().relative_to(Path.cwd().resolve()).as_posix()
    except ValueError:
        return path.as_posix()


def read_source(
    path: Path,
    content: Path,
    faults: list[Fault],
    warnings: list[Fault] | None = None,
    folder: BookFolder | None = None,
) -> Source:
    folder = folder or BookFolder(content)
    inside = PurePosixPath(path.relative_to(content).as_posix())
    found: tuple[list[Fault], list[Fault]] = [], []
    source = parse_source(_decoded(path.read_bytes()), inside, folder, *found)
    if not source.draft:
        faults += found[0]
        if warnings is not None:
            warnings += found[1]
    return source


def parse_source(
    text: str, path: PurePosixPath, folder: BookFolder, faults: list[Fault], warnings: list[Fault]
) -> Source:
    file = shown_path(folder.path / path)

    def warn(line: int, cause: str) -> None:
        warnings.append(Fault(file, line, cause))

    lines = re.split(r"\r\n|\r|\n", text)
    metadata, taken = read_front_matter(lines, file, faults)
    slips = faults if is_first_form(lines[0]) else warnings
    written = [""] * taken + [*map(printable, lines[taken:])]
    lines = without_comments(written, warn)
    commented = "\n".join(was * (was != now) for was, now in zip(written, lines, strict=True))
    lines, procedures = lifted_out(lines, file, faults)
    texts = {name: value for name, value in metadata.items() if isinstance(value, str)}
    values = {"site.title": folder.title} | {f"page.{name}": texts[name] for name in texts}
    lines = without_templating(
        lines, {name: " ".join(values[name].split()) for name in values}, warn
    )
    if texts.get("redirect_to", "").startswith("http"):
        lines += ["", f"This page is at <{texts['redirect_to'].split()[0]}>."]
    # In a vault a note goes by its file's name, and a lesser heading is only its first section.
    heading, taken_out = take_heading(lines, titled=bool(texts.get("title")) or folder.is_vault)
    words = heading_words(heading) if taken_out or not folder.is_vault else ""
    name = path.stem
    if name.lower() in INDEX_NAMES:
        name = path.parent.name or folder.name
    return Source(
        file,
        path,
        texts.get("title") or words or name_as_title(printable(name)),
        texts.get("summary") or texts.get("description") or "",
        _order(metadata, file, slips, folder.listed_order.get(path.as_posix(), _UNORDERED)),
        metadata,
        tuple(lines),
        heading=heading if taken_out else "",
        commented=commented.rstrip(),
        procedures=procedures,
        written=tuple(written),
    )


def _order(
    metadata: Mapping[str, object], file: str, faults: list[Fault], otherwise: float
) -> float:
    for name in ("order", "nav_order", "sidebar_position", "weight"):
        if written := metadata.get(name):
            try:
                return float(str(written))
            except ValueError:
                if name == "order":
                    faults.append(Fault(file, 1, f"The order must be a number, not “{written}”."))
    return otherwise


def _decoded(raw: bytes) -> str:
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return raw.decode("utf-16", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")
