"""A page as its element tree, from which the site's HTML, its search list and print are made."""

from dataclasses import dataclass, field
from functools import cached_property
from xml.etree.ElementTree import Element

from markupsafe import Markup

from hexmark.tables.block_source import BLOCK_TOOL
from hexmark_site.markdown.trees import DRAWN, html_of, text_of
from hexmark_site.reading.sources import Source
from hexmark_site.rendering.packed_tree import PackedTree


@dataclass
class RenderedPage:
    source: Source
    body: PackedTree
    summary: str = ""
    subtitle: str = ""
    # By each table's anchor.
    table_titles: dict[str, str] = field(default_factory=dict)
    # A home page's. With an outline, it lists the book's contents, and these headings of each page.
    cover: Element | None = None
    outline: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    @property
    def tree(self) -> Element:
        return self.body.unpacked()

    def loose(self, tag: str) -> list[Element]:
        """Its links, pictures or tools, which alone can still be changed."""
        return [each for each in self.body.loose.values() if each.tag == tag]

    @property
    def tools(self) -> list[str]:
        return [name for each in self.loose(DRAWN) if (name := each.get("tool"))]

    @property
    def contents(self) -> list[tuple[str, str]]:
        return [(each.attrib["id"], text_of(each)) for each in self.tree.iter("h2")]

    @cached_property
    def columns(self) -> tuple[Markup, Markup, Markup]:
        """The text before the first tool, that tool, and the rest, so that it can stand beside."""
        parts = [*self.tree]
        at = next((at for at, part in enumerate(parts) if self._stands_beside(part)), len(parts))
        before, tool, after = map(html_of, (parts[:at], parts[at : at + 1], parts[at + 1 :]))
        return Markup(before), Markup(tool), Markup(after)

    @property
    def html(self) -> str:
        return "".join(self.columns)

    def _stands_beside(self, part: Element) -> bool:
        """A generator stays where it was written, except on a tool's own page."""
        name = part.get("tool", "") if part.tag == DRAWN else ""
        return bool(name) and (
            self.source.url.startswith("tools/") or not name.startswith(BLOCK_TOOL)
        )
