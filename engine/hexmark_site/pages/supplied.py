"""The pages that every site has, which the builder supplies where the content has none."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from hexmark_site.book_folder import BookFolder
from hexmark_site.pages.blocks import find_blocks
from hexmark_site.pages.contents_page import contents_page
from hexmark_site.pages.sources import Source, parse_source
from hexmark_site.pages.titles import heading_words, name_as_title
from hexmark_site.paths import STARTER

_NO_NAMES = ("home", "index", "welcome", "introduction", "overview")


def mounted_tools(source: Source) -> set[str]:
    return {block.title for block in find_blocks(source, []) if block.kind == "tool"}


def with_supplied_pages(
    sources: Sequence[Source], tools: Iterable[str], folder: BookFolder
) -> list[Source]:
    """Adds a home page, and a page for each of these tools, where its shared links lead."""
    pages = list(sources)
    places = {source.url: at for at, source in enumerate(pages)}
    for name in tools:
        block = ("", f"/// tool | {name}", "///")
        if (at := places.get(f"tools/{name}/")) is None:
            pages.append(_starter_page(name, folder, "\n".join(block)))
        elif name not in mounted_tools(pages[at]):
            # The author had this address first, so their page and the tool share it.
            pages[at] = replace(pages[at], lines=(*pages[at].lines, *block))
    if "tools/" not in places:
        pages.append(_starter_page("index", folder, ""))
    if "" in places:
        pages[places[""]] = _with_the_book_s_name(pages[places[""]], folder)
    else:
        pages.append(_made("index.md", contents_page(pages, folder), folder))
    # An old address gives way to a page that is really there.
    urls = {page.url for page in pages}
    return [
        replace(page, old_urls=tuple(url for url in page.old_urls if url not in urls))
        for page in pages
    ]


def _with_the_book_s_name(home: Source, folder: BookFolder) -> Source:
    """The home page's title names the site, but other generators keep that name elsewhere."""
    if home.setting("title") and home.title.lower() not in _NO_NAMES:
        return home
    titles = (folder.title, home.title, heading_words(home.heading), name_as_title(folder.name))
    named = (title for title in titles if title and title.lower() not in _NO_NAMES)
    return replace(home, title=next(named, home.title))


def _starter_page(name: str, folder: BookFolder, otherwise: str) -> Source:
    file = STARTER / "tools" / f"{name}.md"
    text = file.read_text(encoding="utf-8") if file.is_file() else otherwise
    return _made(f"tools/{name}.md", text, folder)


def _made(path: str, text: str, folder: BookFolder) -> Source:
    source = parse_source(text, PurePosixPath(path), folder, [], [])
    return replace(source, made=True)
