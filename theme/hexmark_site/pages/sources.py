"""Reads a Markdown file's address, title and other metadata."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import yaml

from hexmark.core.errors import Fault
from hexmark.core.tables.model import slug

EDITIONS_FOLDER = "editions"

_PELICAN_KEYS = "title|summary|order|slug|date|modified|status|authors?|tags|category|lang"
_PELICAN_START = re.compile(rf"(?:{_PELICAN_KEYS}):", re.IGNORECASE)
_PELICAN_LINE = re.compile(r"([\w-]+):\s*(.*)")
_HEADING = re.compile(r"(#{1,6})\s+(.*?)[\s#]*")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})")
_UNORDERED = 1000.0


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

    @property
    def url(self) -> str:
        parts = [*self.path.parent.parts, self.path.stem]
        if parts[-1].lower() == "index":
            parts.pop()
        return "".join(f"{slug(part) or 'page'}/" for part in parts)

    @property
    def root(self) -> str:
        """The way from this page back to the site's root."""
        return "../" * self.url.count("/") or "./"

    def line_of(self, text: str) -> int:
        return next((number for number, line in enumerate(self.lines, 1) if text in line), 1)


def content_files(content: Path) -> list[Path]:
    """Everything that is published: not dot-files, and not the frozen editions."""
    inside = (path.relative_to(content) for path in sorted(content.rglob("*")) if path.is_file())
    return [
        content / path
        for path in inside
        if path.parts[0] != EDITIONS_FOLDER and not any(part[0] == "." for part in path.parts)
    ]


def is_page(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() in (".md", ".markdown")


def outside_code(lines: tuple[str, ...] | list[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not in a code fence."""
    fence = ""
    for number, line in enumerate(lines, 1):
        mark = _FENCE.match(line)
        if fence:
            fence = "" if mark and mark[1].startswith(fence) else fence
        elif mark:
            fence = mark[1]
        else:
            yield number, line


def shown_path(path: Path) -> str:
    try:
        return path.resolve().relative_to(Path.cwd().resolve()).as_posix()
    except ValueError:
        return path.as_posix()


def read_source(path: Path, content: Path, faults: list[Fault]) -> Source:
    file = shown_path(path)
    lines = re.split(r"\r\n|\r|\n", _decoded(path.read_bytes()))
    metadata, taken = _metadata(lines, file, faults)
    lines[:taken] = [""] * taken
    heading = _take_heading(lines, titled=bool(metadata.get("title")))
    title = str(metadata.get("title") or heading or path.stem.replace("-", " ").capitalize())
    try:
        order = float(str(metadata.get("order", _UNORDERED)))
    except ValueError:
        order = _UNORDERED
        faults.append(Fault(file, 1, f"The order must be a number, not “{metadata['order']}”."))
    inside = PurePosixPath(path.relative_to(content).as_posix())
    summary = str(metadata.get("summary") or metadata.get("description") or "")
    return Source(file, inside, title, summary, order, metadata, tuple(lines))


def _decoded(raw: bytes) -> str:
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return raw.decode("utf-16", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def _metadata(lines: list[str], file: str, faults: list[Fault]) -> tuple[dict[str, object], int]:
    """The metadata, from YAML front matter or Pelican's header, and how many lines it took."""
    if lines[0].rstrip() == "---":
        ends = (at for at, line in enumerate(lines[1:], 1) if line.rstrip() in ("---", "..."))
        if (end := next(ends, None)) is None:
            faults.append(Fault(file, 1, "The front matter is never closed with ---."))
            return {}, 1
        try:
            # Everything is text, so that a page called "No" or "1.10" keeps its name.
            data = yaml.load("\n".join(lines[1:end]), yaml.BaseLoader) or {}
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 2 if error.problem_mark else 1
            cause = f"The front matter cannot be read: {error.problem}. Put quotes round the value."
            faults.append(Fault(file, line, cause))
            return {}, end + 1
        if not isinstance(data, dict):
            faults.append(Fault(file, 2, "The front matter must be lines of “name: value”."))
            return {}, end + 1
        return {str(key).lower(): value for key, value in data.items()}, end + 1
    metadata: dict[str, object] = {}
    taken = 0
    if _PELICAN_START.match(lines[0]):
        while taken < len(lines) and (pair := _PELICAN_LINE.fullmatch(lines[taken].rstrip())):
            metadata[pair[1].lower()] = pair[2]
            taken += 1
    return metadata, taken


def _take_heading(lines: list[str], *, titled: bool) -> str:
    """The first heading. One that opens the page as its title is removed: the theme sets that."""
    text = [(number - 1, line) for number, line in outside_code(lines) if line.strip()]
    for place, (at, line) in enumerate(text):
        underlined = at + 1 < len(lines) and re.fullmatch(r"=+\s*", lines[at + 1])
        heading = _HEADING.fullmatch(line)
        if heading or underlined:
            if place == 0 and (not titled or not heading or heading[1] == "#"):
                lines[at : at + 1 + bool(underlined)] = [""] * (1 + bool(underlined))
            return re.sub(r"[*`]", "", heading[2] if heading else line).strip()
    return ""
