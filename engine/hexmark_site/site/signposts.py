"""What one page shows of the others. Its template sees no more of the tree than this."""

from dataclasses import dataclass
from typing import NamedTuple

from hexmark_site.compiling.page_tree import Branch, PageTree
from hexmark_site.rendering.rendered_page import RenderedPage


class Signpost(NamedTuple):
    title: str
    url: str
    name: str = ""
    is_page: bool = True
    children: tuple["Signpost", ...] = ()


@dataclass(frozen=True)
class Signposts:
    trail: list[Signpost]
    siblings: list[Signpost]
    neighbours: list[Signpost | None]
    # For a home page that lists them.
    chapters: list[Signpost]


def signpost(branch: Branch, *, with_children: bool = False) -> Signpost:
    children = tuple(map(signpost, branch.children)) if with_children else ()
    return Signpost(branch.title, branch.url, branch.name, bool(branch.page), children)


def signposts(page: RenderedPage, tree: PageTree) -> Signposts:
    source = page.source
    return Signposts(
        [*map(signpost, tree.trail(source))],
        [*map(signpost, tree.siblings(source))] if tree.in_sections else [],
        [Signpost(each.title, each.url) if each else None for each in tree.neighbours(source)],
        [signpost(each, with_children=True) for each in tree.branches] if page.outline else [],
    )
