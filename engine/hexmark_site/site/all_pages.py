"""The one page that lists every other. The menu is filled from it, by menu.js."""

from collections.abc import Collection
from itertools import chain, count
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from hexmark.base.language import tr
from hexmark_site.compiling.page_tree import PageTree
from hexmark_site.markdown.trees import BARE, drawn
from hexmark_site.reading.sources import Source
from hexmark_site.rendering.first_views import site_renderer
from hexmark_site.rendering.packed_tree import PackedTree
from hexmark_site.rendering.rendered_page import RenderedPage


def all_pages(tree: PageTree, taken: Collection[str]) -> RenderedPage:
    """`taken` has the addresses of the pages and the paths of the files."""
    names = chain(["all-pages"], (f"all-pages-{number}" for number in count(2)))
    name = next(name for name in names if not any(each.partition("/")[0] == name for each in taken))
    path = PurePosixPath(f"{name}.md")
    source = Source(str(path), path, tr("All pages"), metadata={"status": "hidden"}, made=True)
    html = site_renderer()("site/page-tree.html", {"tree": tree, "root": source.root})
    (root := Element(BARE)).append(drawn(html))
    return RenderedPage(source, PackedTree.of(root)[0])
