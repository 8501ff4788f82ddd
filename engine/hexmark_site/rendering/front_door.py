"""Gives the home page what a book's front has, where its author has not: a cover and contents."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from hexmark_site.rendering.crosslinks import Crosslinks, Link
from hexmark_site.rendering.rendered_page import RenderedPage

# In a book of so few pages, its chapters are their headings.
_FEW_PAGES = 3


def open_the_book(pages: Sequence[RenderedPage], cover: str, links: Crosslinks) -> None:
    """`cover` is the path of the book's cover picture, if it has one."""
    home = next(page for page in pages if not page.source.url)
    written = [page for page in pages if not (page.source.made or page is home)]
    linked = {link.url for link in links.links if not (link.host or link.source).url}
    if cover and cover not in linked:
        home.cover = Element("img", {"class": "cover", "alt": ""})
        links.links.append(Link(home.cover, "src", home.source, "cover", cover))
    lists_them = any(block.kind == "pages" for block in home.source.document.blocks)
    led_to = sum(page.source.url in linked for page in written)
    if not (lists_them or "sections" in home.source.metadata or 2 * led_to >= len(written)):
        few = len(written) <= _FEW_PAGES
        home.outline = {page.source.url: page.contents if few else [] for page in written}
