"""Finds the page or file that a link means, in whichever way its author's tools spelt it."""

import posixpath
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from hexmark.tables.model import slug
from hexmark_site.reading.folder import is_page
from hexmark_site.reading.sources import INDEX_NAMES, Place, Source

_PAGE_ENDING = re.compile(r"\.(?:md|mdx|markdown|html)$")
# Docusaurus leaves the number out of the address of "02-combat.md".
_NUMBERING = re.compile(r"(?<![^/])\d++[-_. ]++")


def _key(path: str) -> str:
    return _PAGE_ENDING.sub("", unicodedata.normalize("NFC", path).casefold().strip("/ "))


def _inside(folder: str, path: str) -> str | None:
    """The path from the site's root, unless it leads out of the site."""
    joined = posixpath.normpath(posixpath.join(folder, path).lstrip("/"))
    return None if joined.split("/")[0] == ".." else "" if joined == "." else joined


class Targets:
    def __init__(
        self, sources: Sequence[Source], files: Iterable[str], prefixes: Sequence[str] = ()
    ) -> None:
        # The address of each page and file, by its path in the content.
        self.addresses = addresses = {file: file for file in files}
        addresses |= {source.path.as_posix(): source.url for source in sources}
        self._prefixes = prefixes
        self._paths = {url: path for path, url in addresses.items()}
        self.pages = {source.url: source for source in sources}
        self._spellings: dict[str, str] = {}
        self._named: dict[str, list[str]] = {}
        made = {source.path.as_posix() for source in sources if source.made}
        for path in addresses:
            self._spellings.setdefault(_key(path), path)
            names = _key(path).split("/")
            for start in range(0 if path in made else len(names)):
                self._named.setdefault("/".join(names[start:]), []).append(path)
        self._titled: dict[str, list[str]] = {}
        for source in sources:
            path = source.path.as_posix()
            for spelling in _spellings_of(source):
                self._spellings.setdefault(_key(spelling), path)
            titles = (source.title, source.path.stem, *source.settings("aliases"))
            for title in () if source.made else dict.fromkeys(filter(None, map(slug, titles))):
                self._titled.setdefault(title, []).append(path)

    def linked(self, path: str, source: Source | Place) -> str | None:
        """The file that a Markdown link leads to. It may name that, as on GitHub, or an address."""
        places = [*self._places(path, source)]
        for inside in places:
            if inside in self.addresses:
                return inside
            if found := self._paths.get(f"{inside}/".lstrip("/")):
                return found
        spelt = (self._spellings.get(_key(inside)) for inside in places)
        return next(filter(None, spelt), None) or _nearest(self._named.get(_key(path)), source)

    def title_at(self, url: str) -> str:
        return self.pages[url].title

    def has_beside(self, path: str, source: Source | Place) -> bool:
        """Whether it is exactly a file's path, from that page's folder."""
        return _inside(source.path.parent.as_posix(), path) in self.addresses

    def named(self, name: str, source: Source | Place) -> str | None:
        """The file that a wikilink leads to: by the end of its path, or else by its title."""
        if name.startswith((".", "/")):
            return self.linked(name, source)
        found = _nearest(self._named.get(_key(name)) or self._titled.get(slug(name)), source)
        # The book may be one folder of the vault, from whose root the path starts.
        parts = _key(name).split("/")[-20:]
        inside = (self._spellings.get("/".join(parts[at:])) for at in range(1, len(parts) - 1))
        return found or next(filter(None, inside), None)

    def _places(self, path: str, source: Source | Place) -> Iterator[str]:
        pairs = [(source.path.parent.as_posix(), path), (source.url, path)]
        for prefix in self._prefixes:
            if f"{path}/".startswith(f"/{prefix}/"):
                pairs.append(("", path[len(prefix) + 1 :]))
        yield from (inside for pair in pairs if (inside := _inside(*pair)) is not None)


def withheld_targets(paths: Collection[str]) -> Targets:
    """Only their names, so that a link to one is not called a slip."""
    pages = [path for path in map(PurePosixPath, paths) if is_page(path)]
    return Targets([Source("", path, path.stem) for path in pages], paths)


def _spellings_of(source: Source) -> Iterator[str]:
    yield from (source.url, f"{source.url}index", *source.old_urls)
    yield _NUMBERING.sub("", source.path.as_posix())
    if source.path.stem.lower() in INDEX_NAMES:
        yield source.path.parent.as_posix()
    if name := source.setting("id"):
        yield f"{_NUMBERING.sub('', source.path.parent.as_posix())}/{name}".removeprefix("./")


def _nearest(paths: Sequence[str] | None, source: Source | Place) -> str | None:
    def distance(path: str) -> tuple[bool, int]:
        return PurePosixPath(path).parent != source.path.parent, path.count("/")

    return min(paths, key=distance) if paths else None
