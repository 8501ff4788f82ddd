"""A page that has been read: its address, title, metadata and text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from hexmark.base.errors import Fault
from hexmark.base.language import tr
from hexmark.tables.block_source import BlockSource
from hexmark.tables.model import slug
from hexmark.tables.pipes import split_lines
from hexmark_site.markdown.document import Document, Reading, printable, read_document
from hexmark_site.reading.front_matter import FrontMatter, read_front_matter
from hexmark_site.reading.old_site import Habits, OldSite
from hexmark_site.reading.titles import heading_words, name_as_title, take_heading, unescaped

# A page of one of these names stands for its folder.
INDEX_NAMES = ("index", "readme", "_index")

UNORDERED = 1000.0


@dataclass(frozen=True)
class Heading:
    """In a list of contents: a page, by its path, or else only words."""

    place: int
    label: str
    path: str = ""


class Place(NamedTuple):
    """Where a page stands, which is all that finding its links' targets needs of it."""

    path: PurePosixPath
    url: str

    @property
    def root(self) -> str:
        """The way from this page back to the site's root."""
        return "../" * self.url.count("/") or "./"


@dataclass(frozen=True)
class Source:
    # As it is named in messages, and its path inside the content folder.
    file: str
    path: PurePosixPath
    title: str
    summary: str = ""
    order: float = UNORDERED
    metadata: Mapping[str, object] = field(default_factory=dict)
    document: Document = field(default_factory=Document)
    # Its address, where that is not the one that its path gives.
    address: str | None = None
    # Addresses that should lead here, each ending in "/" or ".html".
    old_urls: tuple[str, ...] = ()
    # Whether the builder supplied it, so that no file holds it.
    made: bool = False
    # The heading that was taken from its top, as it was written.
    heading: str = ""
    # The lines of its front matter, for messages about them.
    front_lines: Sequence[str] = ()
    # Its name in the book's own list of contents, and what it stands under there, from the top.
    label: str = ""
    under: tuple[Heading, ...] | None = None
    # The names and places that the book gives to its folders, by their paths.
    folders: Mapping[str, tuple[str, float]] = field(default_factory=dict)
    # Where each line came from, if snippets have been put in.
    origins: Sequence[tuple[str, int]] = ()

    @cached_property
    def url(self) -> str:
        return url_of(self.path) if self.address is None else self.address

    @cached_property
    def is_index(self) -> bool:
        """Whether it stands for its folder."""
        return self.path.stem.lower() == "index" or self.url == _folder_url(self.path)

    @cached_property
    def hidden(self) -> bool:
        """Whether it is published, but kept out of the menu."""
        return (
            self.setting("status").lower() == "hidden"
            or self.url == "404/"
            or any(self.says(name) for name in ("hidden", "nav_exclude", "unlisted", "bookhidden"))
        )

    def setting(self, name: str) -> str:
        value = self.metadata.get(name)
        return value.strip() if isinstance(value, str) else ""

    def settings(self, name: str) -> list[str]:
        """A list, which may be written as one line with commas."""
        value = self.metadata.get(name)
        values = value if isinstance(value, list) else self.setting(name).split(",")
        return [each.strip() for each in values if isinstance(each, str) and each.strip()]

    def says(self, name: str) -> bool:
        return self.setting(name).lower() in ("true", "yes")

    @property
    def place(self) -> Place:
        return Place(self.path, self.url)

    @property
    def root(self) -> str:
        return self.place.root

    @property
    def blocks(self) -> list[BlockSource]:
        """Its generators, calculators and trackers."""
        return [block.source for block in self.document.blocks if block.source]

    @property
    def mounted_tools(self) -> set[str]:
        return {block.title for block in self.document.blocks if block.kind == "tool"}

    def traced(self, fault: Fault) -> Fault:
        """At the file and the line where it was written."""
        origin = self.origins[fault.line - 1 : fault.line]
        return Fault(*origin[0], fault.cause) if origin else fault

    def fault_at(self, written: str, cause: str) -> Fault:
        return Fault(self.file, self.document.line_of(written), cause)


@cache
def url_of(path: PurePosixPath) -> str:
    parts = [*path.parent.parts, path.stem]
    if parts[-1].lower() == "index":
        parts.pop()
    return "".join(f"{slug(part) or 'page'}/" for part in parts)


@cache
def _folder_url(path: PurePosixPath) -> str:
    return url_of(path.parent / "index")


def made_page(text: str, path: str, site: OldSite) -> Source:
    lines = split_lines(text)
    source, _ = read_page(lines, read_front_matter(lines), path, site.shown(path), site.habits)
    return replace(source, made=True)


def read_page(
    lines: Sequence[str], front: FrontMatter, inside: str, file: str, site: Habits
) -> tuple[Source, Reading]:
    """`inside` is its path in the book, and `file` is what messages call it."""
    path = PurePosixPath(inside)
    texts = {name: value for name, value in front.metadata.items() if isinstance(value, str)}
    values = {"site.title": site.title} | {f"page.{name}": texts[name] for name in texts}
    body = front.blanked_in(lines)
    reading = read_document(body, file, {name: " ".join(values[name].split()) for name in values})
    # In a vault a note goes by its file's name, and a lesser heading is only its first section.
    titled = bool(texts.get("title")) or site.is_vault
    document, heading, taken_out = take_heading(reading.document, titled=titled)
    if texts.get("redirect_to", "").startswith("http"):
        link = f"<{texts['redirect_to'].split()[0]}>"
        document = document.followed_by(tr("This page is at {link}.", link=link))
    words = heading_words(heading) if taken_out or not site.is_vault else ""
    name = path.parent.name or site.name if path.stem.lower() in INDEX_NAMES else path.stem
    # Docusaurus leaves out the number that orders a file.
    name = re.sub(r"^\d++[-_. ]++(?=\D)", "", name) if site.docusaurus else name
    source = Source(
        file,
        path,
        unescaped(texts.get("title", "")) or words or name_as_title(printable(name)),
        texts.get("summary") or texts.get("description") or "",
        _order(front.metadata, file, reading.warnings),
        front.metadata,
        document,
        heading=heading if taken_out else "",
        front_lines=lines[: front.length],
    )
    return source, reading


def _order(metadata: Mapping[str, object], file: str, warnings: list[Fault]) -> float:
    for name in ("order", "nav_order", "sidebar_position", "weight"):
        if written := metadata.get(name):
            try:
                return float(str(written))
            except ValueError:
                if name == "order":
                    warnings.append(Fault(file, 1, f"The order must be a number, not “{written}”."))
    return UNORDERED
