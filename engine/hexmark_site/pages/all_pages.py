"""The one page that lists every other. The menu is filled from it, by menu.js."""

from collections.abc import Collection
from itertools import chain, count
from pathlib import PurePosixPath

from hexmark_site.compiler import Page
from hexmark_site.pages.first_views import site_renderer
from hexmark_site.pages.page_tree import PageTree
from hexmark_site.pages.sources import Source
from hexmark_site.pages.typesetting import SetPage


def all_pages(tree: PageTree, taken: Collection[str]) -> SetPage:
    """`taken` has the addresses of the pages and the paths of the files."""
    names = chain(["all-pages"], (f"all-pages-{number}" for number in count(2)))
    name = next(name for name in names if not any(each.partition("/")[0] == name for each in taken))
    path = PurePosixPath(f"{name}.md")
    source = Source(str(path), path, "All pages", "", 0, {"status": "hidden"}, (), made=True)
    html = site_renderer()("site/page-tree.html", {"tree": tree, "root": source.root})
    return SetPage(Page(source, [], []), html)
