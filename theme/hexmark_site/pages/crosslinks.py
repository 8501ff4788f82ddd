"""Turns links between Markdown files into links between pages, and finds the dead ones."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape, unescape
from urllib.parse import quote, unquote, urlsplit

from hexmark.core.errors import Fault
from hexmark_site.pages.sources import Source

_ADDRESS = re.compile(r"""(<(?:a|img)\s(?:[^>]*?\s)?(?:href|src)=)(["'])(.*?)\2""")
_PELICAN_PREFIX = re.compile(r"^\{(?:filename|static|attach)\}")
_ID = re.compile(r"""<\w[^>]*?\s(?:id|name)=["']([^"']+)""")


def ids_in(html: str) -> set[str]:
    return {unescape(each) for each in _ID.findall(html)}


@dataclass(frozen=True)
class Jump:
    """A link to a place in a page, which can be checked only once every page is set."""

    source: Source
    written: str
    url: str
    fragment: str


@dataclass
class Crosslinks:
    # The address of each published file, by its path in the content folder.
    addresses: Mapping[str, str]
    faults: list[Fault]
    jumps: list[Jump] = field(default_factory=list)

    def rewrite(self, html: str, source: Source) -> str:
        def rewritten(match: re.Match[str]) -> str:
            return f'{match[1]}"{escape(self._resolve(unescape(match[3]), source, match[1]))}"'

        return _ADDRESS.sub(rewritten, html)

    def _resolve(self, written: str, source: Source, tag: str) -> str:
        def fault(cause: str) -> str:
            self.faults.append(Fault(source.file, source.line_of(written), cause))
            return written

        try:
            link = urlsplit(_PELICAN_PREFIX.sub("", written))
        except ValueError:
            return fault(f"Dead link: {written} is not an address.")
        if link.scheme or link.netloc:
            if tag.startswith("<img") and link.scheme != "data":
                return fault(f"Put the picture {written} beside the page: the site works offline.")
            return written
        url = self._url(unquote(link.path), source) if link.path else source.url
        if url is None:
            return fault(f"Dead link: there is no page or file at {written}.")
        if link.fragment:
            self.jumps.append(Jump(source, written, url, link.fragment))
        fragment = f"#{link.fragment}" if link.fragment else ""
        return (source.root + quote(url) if link.path else "") + fragment

    def _url(self, path: str, source: Source) -> str | None:
        """A link may name a file, as on GitHub, or a page's address."""
        for base in (source.path.parent.as_posix(), source.url):
            joined = posixpath.normpath(
                posixpath.join("/x", base, path) if path[0] != "/" else f"/x{path}"
            )
            if joined != "/x" and not joined.startswith("/x/"):
                continue
            inside = joined[len("/x/") :]
            if inside in self.addresses:
                return self.addresses[inside]
            if (url := f"{inside}/".lstrip("/")) in self.addresses.values():
                return url
        return None

    def dead_anchors(self, ids: Mapping[str, set[str]]) -> Iterator[Fault]:
        for jump in self.jumps:
            if (
                jump.url in ids
                and "=" not in jump.fragment
                and unquote(jump.fragment) not in ids[jump.url]
            ):
                cause = f"Dead link: the page has no anchor for {jump.written}."
                yield Fault(jump.source.file, jump.source.line_of(jump.written), cause)
