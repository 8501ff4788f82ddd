"""Gives each page its address, and keeps the addresses that it had before."""

import posixpath
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from hexmark.base.errors import Fault
from hexmark.tables.model import slug
from hexmark_site.reading.names import Names
from hexmark_site.reading.sources import INDEX_NAMES, Source, url_of

# What the build itself writes at the site's root.
RESERVED = ("editions", "404.html", "sw.js", "manifest.webmanifest", "sitemap.xml", "licences.txt")


def with_addresses(
    sources: Sequence[Source], files: Collection[str], warnings: list[Fault]
) -> list[Source]:
    """`files` are the paths of the attachments. No page loses the address that its path gives."""
    owners = {url_of(source.path): source.path.as_posix() for source in sources}
    owners |= {name: file for file in files for name in (f"{file}/", _page_at(file))}

    def claim(url: str, source: Source) -> bool:
        mine = source.path.as_posix()
        return url.split("/")[0] not in RESERVED and owners.setdefault(url, mine) == mine

    def placed(source: Source) -> Source:
        if _is_fixed(source):
            return source
        if (asked := _asked_for(source)) is not None:
            if claim(asked, source):
                return replace(source, address=asked)
            owner = owners.get(asked, "the site itself")
            cause = f"The address /{asked} is taken by {owner}, so this page is at /{source.url}."
            warnings.append(Fault(source.file, 1, cause))
        return source

    def as_index(source: Source) -> Source:
        stands_in = source.path.stem.lower() in INDEX_NAMES and source.address is None
        if stands_in and claim(folder := url_of(source.path.parent / "index"), source):
            return replace(source, address=folder)
        return source

    def as_home(source: Source) -> Source:
        """A vault has no index, but often a note called Home."""
        is_home = source.says("dg-home") or str(source.path).lower().rpartition(".")[0] == "home"
        return replace(source, address="") if is_home and claim("", source) else source

    def with_old(source: Source) -> Source:
        former = dict.fromkeys(_former(source))
        old = tuple(url for url in former if url != source.url and claim(url, source))
        return replace(source, old_urls=old) if old else source

    moved = [*map(placed, sources)]
    return [*map(with_old, [*map(as_home, [*map(as_index, moved)])])]


def with_own_addresses(sources: Sequence[Source], warnings: list[Fault]) -> list[Source]:
    """A page whose address is taken is given another."""
    owners: dict[str, str] = {}
    wanted = Names(source.url.rstrip("/") for source in sources)
    placed = []
    for source in sources:
        reserved = source.url.split("/")[0] in RESERVED
        if owner := "the site itself" if reserved else owners.get(source.url):
            taken = f"Its address, /{source.url}, is taken by {owner}"
            stem = f"our-{source.url}" if reserved else source.url or "home"
            source = replace(source, address=f"{wanted.fresh(stem.rstrip('/'))}/")
            warnings.append(Fault(source.file, 1, f"{taken}, so it is at /{source.url}."))
        owners[source.url] = source.path.as_posix()
        placed.append(source)
    return placed


def _page_at(file: str) -> str:
    return file.removesuffix("index.html") if posixpath.basename(file) == "index.html" else file


def _is_fixed(source: Source) -> bool:
    """The home page stays at home, and a tool stays where its shared links lead."""
    return not source.url or (source.url.startswith("tools/") and bool(source.mounted_tools))


def _asked_for(source: Source) -> str | None:
    if permalink := _permalink(source):
        return _as_folder(_tidied(permalink))
    name = source.setting("slug")
    if name.startswith("/"):
        return _as_folder(_tidied(name))
    if not name or source.is_index or not slug(name):
        return None
    return url_of(source.path.parent / "index") + _as_folder(_tidied(name))


def _permalink(source: Source) -> str:
    """One with a colon is a pattern or another site's address."""
    written = source.setting("permalink") or source.setting("save_as")
    return "" if ":" in written else written


def _former(source: Source) -> Iterator[str]:
    yield url_of(source.path)
    for written in (_permalink(source), *source.settings("redirect_from")):
        if written and ":" not in written:
            yield _tidied(written)


def _tidied(written: str) -> str:
    """As an address that cannot leave the site, and that any file system can hold."""
    names = (
        "".join(each if each.isalnum() or each in "-_." else "-" for each in part).strip(".")[:60]
        for part in written.split("/")[:20]
    )
    path = _page_at("/".join(filter(None, names))).rstrip("/")
    return path if not path or path.endswith(".html") else f"{path}/"


def _as_folder(url: str) -> str:
    folder = f"{url.removesuffix('.html')}/" if url.endswith(".html") else url
    return "" if folder == "index/" else folder
