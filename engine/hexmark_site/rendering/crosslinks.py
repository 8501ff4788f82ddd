"""Turns links between Markdown files into links between pages, and finds the dead ones."""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from hexmark.base.errors import Fault
from hexmark_site.markdown.trees import BARE, become, element
from hexmark_site.reading.link_targets import Targets
from hexmark_site.reading.names import loosely
from hexmark_site.reading.sources import Source

_ADDRESSES = {"a": ["href"], "link": ["href"], "area": ["href"], "video": ["src", "poster"]}
_ADDRESSES |= {tag: ["src"] for tag in ("img", "audio", "source", "track", "iframe", "script")}
_PREFIX = re.compile(r"^(?:\{(?:filename|static|attach)\}|pathname://|@site/static)")


@dataclass(frozen=True)
class Link:
    """One within the site. Its anchor can be checked only once every page is rendered."""

    node: Element
    attribute: str
    source: Source
    written: str
    url: str
    fragment: str = ""
    # The page that it is on, if its own is embedded there.
    host: Source | None = None
    # For one within a block, whose lines the page does not have.
    line: int = 0


@dataclass
class Crosslinks:
    """`follow` each page's links, and then `finish` them all."""

    targets: Targets
    withheld: Targets
    warnings: list[Fault]
    links: list[Link] = field(default_factory=list)

    def follow(self, root: Element, source: Source) -> None:
        for node in [each for each in root.iter() if each.tag in _ADDRESSES]:
            for attribute in _ADDRESSES[node.tag]:
                if written := node.get(attribute):
                    self._follow(node, attribute, written, source)

    def _follow(self, node: Element, attribute: str, written: str, source: Source) -> None:
        def dead(cause: str) -> None:
            self.warnings.append(source.fault_at(written, cause))
            as_text(node, attribute)

        try:
            # Docsify writes its addresses as #/page?id=heading.
            link = urlsplit(_PREFIX.sub("", written.replace("#/", "/", written.startswith("#/"))))
        except ValueError:
            return dead(f"Dead link: {written} is not an address.")
        if link.scheme or link.netloc:
            if node.tag == "img" and link.scheme != "data":
                cause = f"The site works offline, so the picture {written} becomes a link."
                self.warnings.append(source.fault_at(written, f"{cause} Put it beside the page."))
                become(node, element("a", node.get("alt") or written, {"href": written}))
            return None
        if link.query.startswith("id=") and not link.fragment:
            link = link._replace(fragment=link.query[3:])
        path, url = unquote(link.path), source.url
        if path:
            file = (
                None
                if self.withheld.has_beside(path, source.place)
                else self.targets.linked(path, source.place)
            )
            if not file and self.withheld.linked(path, source.place):
                return dead(f"{written} is withheld, so the link is shown as text.")
            if not file:
                return dead(f"Dead link: there is no page or file at {written}.")
            url = self.targets.addresses[file]
        return self.links.append(Link(node, attribute, source, written, url, link.fragment))

    def rehome(self, start: int, host: Source) -> None:
        """The links from this one on are embedded in that page. Footnotes came with them."""
        self.links[start:] = [
            replace(link, host=host)
            for link in self.links[start:]
            if not link.node.get("class", "").startswith(("footnote-", "block-kind"))
        ]

    def finish(self, ids: Mapping[str, Set[str]], moved: Mapping[str, str]) -> None:
        """`ids` has the anchors of each page. A link to one that is missing leads to its page."""
        alike: dict[str, dict[str, str]] = {}
        for link in self.links:
            wanted, fragment = unquote(link.fragment), link.fragment
            if link.written == f"#{fragment}" and wanted not in ids.get(link.url, [wanted]):
                # Pandoc makes one document of a book's files.
                holders = [url for url, anchors in ids.items() if wanted in anchors]
                link = replace(link, url=holders[0]) if len(holders) == 1 else link
            if wanted and wanted not in ids.get(link.url, [wanted]) and "=" not in wanted:
                if link.url not in alike:
                    alike[link.url] = {"top": ""} | {loosely(e): e for e in sorted(ids[link.url])}
                if (found := alike[link.url].get(loosely(wanted) or "-")) is None:
                    cause = f"Dead link: the page has no anchor for {link.written}."
                    fault = link.source.fault_at(link.written, cause)
                    self.warnings.append(Fault(fault.file, link.line or fault.line, cause))
                if found is None and link.url == link.source.url:
                    as_text(link.node, link.attribute)
                    continue
                fragment = quote(found or "")
            page = (link.host or link.source).root + quote(moved.get(link.url, link.url))
            here = link.written[0] == "#" and link.url == link.source.url and not link.host
            page = "" if here and fragment else page
            link.node.set(link.attribute, f"{page}#{fragment}" if fragment else page)


def as_text(node: Element, attribute: str) -> None:
    """Of a dead link or picture, only the words are left."""
    if node.tag == "a":
        node.tag, node.attrib = BARE, {}
    elif node.tag == "img":
        become(node, element(BARE, node.get("alt", "")))
    else:
        node.attrib.pop(attribute, None)
