"""Chooses the pages to print, puts them in order, and says which of them start a new leaf."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from statistics import median
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree.ElementTree import Element

from hexmark.base.language import tr
from hexmark_site.checks.checked_book import CheckedBook
from hexmark_site.compiling.page_tree import TOOLS_FOLDER, Branch, PageTree
from hexmark_site.markdown.trees import BARE, element, text_of
from hexmark_site.reading.sources import Source
from hexmark_site.rendering.rendered_page import RenderedPage

# In letters. Pages that are mostly shorter than this run on, one after another.
_LEAF = 3500
# More pages side by side than this are entries, such as spells, and are found by the index.
_MOST_CHAPTERS = 30


@dataclass(eq=False)
class Unit:
    """A page, or a heading over pages."""

    title: str
    # "part", "chapter", "reference", "section" or "entry". The last two run on.
    rank: str
    depth: int
    source: Source | None = None
    tree: Element = field(default_factory=lambda: Element(BARE))
    subtitle: str = ""
    table_titles: dict[str, str] = field(default_factory=dict)

    @property
    def runs_on(self) -> bool:
        return self.rank in ("section", "entry")


def target_of(address: str, url: str) -> tuple[str, str] | None:
    """The page and anchor that a link on the page at `url` leads to, if it is within the site."""
    if (link := urlsplit(address)).scheme or link.netloc:
        return None
    return unquote(urljoin("/" + url, link.path))[1:] if link.path else url, unquote(link.fragment)


def units_of(checked: CheckedBook) -> list[Unit]:
    pages = {page.source.url: page for page in checked.pages if _is_printed(page)}
    tree = PageTree([page.source for page in pages.values()])
    # What only serves the tools comes after what is read.
    branches = sorted(tree.branches, key=lambda each: each.name == TOOLS_FOLDER)
    units = [*_units(branches, pages, 0, within_leaf=False)]
    if (home := pages.get("")) and _length(home):
        units.insert(0, _unit(tr("Introduction"), "chapter", 0, home))
    if hidden := _linked_hidden(units, pages):
        appendix = Branch(tr("Appendix"), children=[Branch(e.title, e) for e in hidden])
        units += _units([appendix], pages, 0, within_leaf=False)
    footer = (each.get("href", "") for each in checked.look.footer.iter("a"))
    for file, _ in filter(None, (target_of(each, "") for each in footer)):
        if file in checked.files and (file.endswith(".txt") or "." not in file):
            text = checked.files[file].decode("utf-8-sig", "replace").replace("\r\n", "\n")
            units.append(licence := Unit(tr("Licence"), "chapter", 0))
            licence.tree.extend(element("p", each) for each in text.split("\n\n"))
    return units


def _is_printed(page: RenderedPage) -> bool:
    source = page.source
    only_lists_tools = source.url == f"{TOOLS_FOLDER}/" and not text_of(page.tree)
    return not (
        source.made or only_lists_tools or source.setting("print").lower() in ("false", "no")
    )


def _length(page: RenderedPage) -> int:
    return sum(map(len, page.source.document.lines))


def _unit(title: str, rank: str, depth: int, page: RenderedPage) -> Unit:
    rank = "reference" if page.source.setting("layout").lower() == "reference" else rank
    tree = deepcopy(page.tree)
    return Unit(title, rank, depth, page.source, tree, page.subtitle, page.table_titles)


def _units(
    branches: Sequence[Branch], pages: dict[str, RenderedPage], depth: int, *, within_leaf: bool
) -> Iterator[Unit]:
    for branch, rank in zip(branches, _ranks(branches, pages, depth, within_leaf), strict=True):
        below = [*_units(branch.children, pages, depth + 1, within_leaf=rank != "chapter")]
        if branch.page:
            yield _unit(branch.title, rank, depth, pages[branch.page.url])
        else:
            yield Unit(branch.title, rank if below[0].runs_on else "part", depth)
        yield from below


def _ranks(
    branches: Sequence[Branch], pages: dict[str, RenderedPage], depth: int, within_leaf: bool
) -> list[str]:
    lengths = [_length(pages[each.page.url]) for each in branches if each.page] or [0]
    if len(branches) > _MOST_CHAPTERS and median(lengths) < 2 * _LEAF:
        rank = "entry"
    elif within_leaf or (depth and median(lengths) < _LEAF):
        rank = "section"
    else:
        rank = "chapter"
    over_pages = "section" if within_leaf else "chapter"
    return [over_pages if each.children else rank for each in branches]


def _linked_hidden(units: Sequence[Unit], pages: dict[str, RenderedPage]) -> list[Source]:
    """A page that is kept out of the menu is printed only if the reader is sent to it."""
    hidden = {url: page for url, page in pages.items() if url and page.source.hidden}
    found, waiting = [], [pages[each.source.url] for each in units if each.source]
    for page in waiting:
        for link in page.tree.iter("a") if hidden else ():
            target = target_of(link.get("href", ""), page.source.url)
            if target and (reached := hidden.pop(target[0], None)):
                found.append(reached.source)
                waiting.append(reached)
    return sorted(found, key=lambda each: (each.order, each.title.casefold()))
