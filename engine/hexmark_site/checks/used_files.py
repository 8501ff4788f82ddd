"""Chooses the pictures and other files that are published: only those that the book uses."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote, unquote

from hexmark.base.errors import Fault, Refusal
from hexmark_site.checks.safe_files import safe_to_publish
from hexmark_site.reading.addresses import RESERVED
from hexmark_site.reading.folder import shown_path
from hexmark_site.reading.publishable import Publishable
from hexmark_site.reading.sources import Source

_USE_OTHERS = (".css", ".html", ".htm")
_COMMENT = re.compile(r"/\*.*?\*/|<!--.*?-->", re.DOTALL)
_ADDRESS = re.compile(
    r"""(?:url\(|@import|\b(?:src|href)\s*+=)\s*+(?:"([^"?#]*+)|'([^'?#]*+)|(?!url\()([^\s()>?#]++))"""
)


def used_files(
    public: Publishable, linked: Iterable[str], sources: Sequence[Source], warnings: list[Fault]
) -> tuple[dict[str, bytes], dict[str, str]]:
    """What to publish at each address, and the reason for each file that is withheld."""
    owners = {source.url: source.path.as_posix() for source in sources}
    published, refused = dict[str, bytes](), dict[str, str]()
    waiting = sorted({*linked, *public.always})
    while waiting:
        if (url := waiting.pop()) in published or url in refused or url not in public.files:
            continue
        taken = owners.get(url.removesuffix("index.html")) or owners.get(f"{url}/")
        try:
            if owner := "the site itself" if url.split("/")[0] in RESERVED else taken:
                raise Refusal(f"its address, /{url}, is taken by {owner}. Rename it")
            published[url] = safe_to_publish(public.files[url])
            waiting += _named_in(url, published[url])
        except Refusal as refusal:
            refused[url] = refusal.reason.partition(". ")[0]
            cause = f"This file is withheld, as {refusal.reason}."
            warnings.append(Fault(shown_path(public.files[url]), 1, cause))
    unused = {url: "no published page uses it" for url in public.files if url not in published}
    return dict(sorted(published.items())), unused | refused


def at_new_addresses(files: Mapping[str, bytes], moved: Mapping[str, str]) -> dict[str, bytes]:
    """A stylesheet or a web page is told where the files that it names have gone."""

    def retold(url: str, content: bytes) -> bytes:
        def address(found: re.Match[str]) -> str:
            if (old := _path(url, found)) not in moved:
                return found[0]
            new = posixpath.relpath(moved[old], posixpath.dirname(moved.get(url, url)) or ".")
            return found[0].removesuffix("".join(found.groups(""))) + quote(new)

        text = content.decode(errors="surrogateescape")
        return _ADDRESS.sub(address, text).encode(errors="surrogateescape")

    return {
        moved.get(url, url): retold(url, each) if url.lower().endswith(_USE_OTHERS) else each
        for url, each in files.items()
    }


def _path(url: str, address: re.Match[str]) -> str:
    path = posixpath.join(posixpath.dirname(url), unquote("".join(address.groups(""))))
    return posixpath.normpath(path).lstrip("/")


def _named_in(url: str, content: bytes) -> Iterator[str]:
    if url.lower().endswith(_USE_OTHERS):
        for found in _ADDRESS.finditer(_COMMENT.sub("", content.decode(errors="replace"))):
            yield _path(url, found)
