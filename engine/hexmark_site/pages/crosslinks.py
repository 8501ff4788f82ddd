"""Turns links between Markdown files into links between pages, and finds the dead ones."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from urllib.parse import quote, unquote, urlsplit

from hexmark.core.errors import Fault
from hexmark_site.book_folder import is_mdx
from hexmark_site.pages.anchors import ids_in, loosely
from hexmark_site.pages.first_reading import had_anchor, saw_link
from hexmark_site.pages.link_targets import Targets
from hexmark_site.pages.slots import LINK_MARK
from hexmark_site.pages.sources import Source
from hexmark_site.pages.tags import Tag, split_tags

__all__ = ["Crosslinks", "Jump", "ids_in"]

_LINKING = re.compile(r"<(?:a|img|audio|video|source|track|iframe|script|link)\s", re.IGNORECASE)
_PREFIX = re.compile(r"^(?:\{(?:filename|static|attach)\}|pathname://|@site/static)")
_MARKED = re.compile(rf"{LINK_MARK}(\d*+)")


@dataclass(frozen=True)
class Jump:
    """A link to a place in a page, which can be checked only once every page is set."""

    source: Source
    written: str
    url: str
    fragment: str
    # Whether a missing anchor is only worth a warning, wherever the link stands.
    forgiven: bool = False

    @property
    def must_work(self) -> bool:
        return not self.forgiven and saw_link(self.source, self.written)


@dataclass
class Crosslinks:
    """`rewrite` each page, then ask for the `dead_anchors`, then `finish` each page."""

    # The address of each published file, by its path in the content folder.
    addresses: Mapping[str, str]
    faults: list[Fault]
    jumps: list[Jump] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    targets: Targets = field(default_factory=lambda: Targets({}))
    drafts: Targets = field(default_factory=lambda: Targets({}))
    # The files that something links to.
    used: set[str] = field(default_factory=set)
    _landings: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.targets.addresses:
            self.targets = Targets(self.addresses)

    def rewrite(self, html: str, source: Source, forgiven: Collection[int] = ()) -> str:
        """A dead link on one of the `forgiven` lines gets a warning, and is no fault."""
        parts = split_tags(html)
        for at in range(1, len(parts), 2):
            if _LINKING.match(parts[at]) and LINK_MARK not in parts[at]:
                parts[at] = self._rewritten(Tag(parts[at]), source, forgiven)
        return "".join(parts)

    def address(self, source: Source, written: str, url: str, fragment: str = "") -> str:
        """For a link that the builder makes. If the anchor is missing, it leads to the page."""
        return self._marked(Jump(source, written, url, fragment, forgiven=True))

    def _marked(self, jump: Jump) -> str:
        self.jumps.append(jump)
        return f"{LINK_MARK}{len(self.jumps) - 1}"

    def _rewritten(self, tag: Tag, source: Source, forgiven: Collection[int]) -> str:
        name = "href" if tag.name in ("a", "link") else "src"
        written = tag.attributes.get(name)
        if not written:
            return tag.html

        jump = Jump(source, written, source.url, "")
        if forgiven and source.line_of(written) in forgiven:
            jump = replace(jump, forgiven=True)

        def dead(cause: str, *, mild: bool = False) -> str:
            listed = self.faults if not mild and jump.must_work else self.warnings
            listed.append(Fault(source.file, source.line_of(written), cause))
            return _when_dead(tag)

        try:
            link = urlsplit(_PREFIX.sub("", written))
        except ValueError:
            return dead(f"Dead link: {written} is not an address.")
        if link.scheme or link.netloc:
            if tag.name == "img" and link.scheme != "data":
                return dead(f"Put the picture {written} beside the page: the site works offline.")
            return tag.html
        url = source.url
        if link.path:
            path = unquote(link.path)
            if self.drafts.has_beside(path, source) or not (
                file := self.targets.linked(path, source)
            ):
                if self.drafts.linked(path, source):
                    return dead(f"{written} is a draft, so the link is shown as text.", mild=True)
                return dead(f"Dead link: there is no page or file at {written}.")
            self.used.add(file)
            url = self.addresses[file]
            jump = replace(jump, forgiven=jump.forgiven or is_mdx(path))
        jump = replace(jump, url=url, fragment=link.fragment)
        return tag.with_attributes(tag.attributes | {name: self._marked(jump)})

    def dead_anchors(self, ids: Mapping[str, set[str]]) -> Iterator[Fault]:
        alike: dict[str, dict[str, str]] = {}
        for number, jump in enumerate(self.jumps):
            wanted = unquote(jump.fragment)
            anchors = ids.get(jump.url)
            if not wanted or anchors is None or wanted in anchors or "=" in wanted:
                self._landings[number] = jump.fragment
                continue
            if jump.url not in alike:
                alike[jump.url] = {"top": ""} | {loosely(each): each for each in sorted(anchors)}
            if (found := alike[jump.url].get(loosely(wanted) or "-")) is not None:
                self._landings[number] = quote(found)
            # The way back from a footnote that nothing cites is not the author's link.
            elif not wanted.startswith("fnref"):
                cause = f"Dead link: the page has no anchor for {jump.written}."
                fault = Fault(jump.source.file, jump.source.line_of(jump.written), cause)
                page = self.targets.pages.get(jump.url)
                if not jump.must_work or (page and had_anchor(page, wanted)):
                    self._landings[number] = ""
                    self.warnings.append(fault)
                else:
                    yield fault

    def finish(self, html: str) -> str:
        """Writes each link's address. Of a dead link, only the text is left."""
        parts, in_dead_link = split_tags(html), False
        for at in range(1, len(parts), 2):
            if mark := _MARKED.search(parts[at]):
                address = self._address_of(int(mark[1])) if mark[1] else None
                in_dead_link = address is None
                parts[at] = "" if address is None else parts[at].replace(mark[0], escape(address))
            elif in_dead_link and parts[at].lower() == "</a>":
                parts[at], in_dead_link = "", False
        return "".join(parts)

    def _address_of(self, number: int) -> str | None:
        jump, fragment = self.jumps[number], self._landings.get(number)
        if fragment is None:
            return None
        if jump.written.startswith("#") and fragment:
            return f"#{fragment}"
        return jump.source.root + quote(jump.url) + (f"#{fragment}" if fragment else "")


def _when_dead(tag: Tag) -> str:
    if tag.name == "a":
        return f'<a href="{LINK_MARK}">'
    return escape(tag.attributes.get("alt", "")) if tag.name == "img" else tag.html
