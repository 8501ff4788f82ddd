"""The pages that every site has, which the builder supplies where the content has none."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hexmark.base.language import tr
from hexmark_site.features import supplied_pages
from hexmark_site.reading.old_site import OldSite
from hexmark_site.reading.sources import Source, made_page
from hexmark_site.reading.titles import heading_words, name_as_title
from hexmark_site.translating.pages import translated_page

_NO_NAMES = ("home", "index", "welcome", "introduction", "overview")


def mount(name: str) -> str:
    return f"/// tool | {name}\n///"


def mounting(page: Source, name: str) -> Source:
    """The author had the tool's address first, so their page and the tool share it."""
    return replace(page, document=page.document.followed_by(mount(name)))


def with_supplied_pages(
    sources: Sequence[Source], tools: Iterable[str], site: OldSite
) -> list[Source]:
    """Adds a home page, and a page for each of these tools, where its shared links lead."""
    pages = list(sources)
    places = {source.url: at for at, source in enumerate(pages)}
    for name in tools:
        if (at := places.get(f"tools/{name}/")) is None:
            at = len(pages)
            pages.append(_starter_page(name, site, mount(name)))
        if name not in pages[at].mounted_tools:
            pages[at] = mounting(pages[at], name)
    if "tools/" not in places:
        pages.append(_starter_page("index", site, ""))
    if "" in places:
        pages[places[""]] = _with_the_book_s_name(pages[places[""]], site)
    else:
        home, title = made_page("", "index.md", site), site.title or name_as_title(site.name)
        pages.append(replace(home, title=title, summary=tr("A rulebook you can play from.")))
    # An old address gives way to a page that is really there.
    urls = {page.url for page in pages}
    return [
        replace(page, old_urls=tuple(url for url in page.old_urls if url not in urls))
        if page.old_urls
        else page
        for page in pages
    ]


def _with_the_book_s_name(home: Source, site: OldSite) -> Source:
    """The home page's title names the site, but other generators keep that name elsewhere."""
    if home.setting("title") and home.title.lower() not in _NO_NAMES:
        return home
    titles = (site.title, home.title, heading_words(home.heading), name_as_title(site.name))
    named = (title for title in titles if title and title.lower() not in _NO_NAMES)
    return replace(home, title=next(named, home.title))


def _starter_page(name: str, site: OldSite, otherwise: str) -> Source:
    file = supplied_pages().get(name)
    text = translated_page(file.read_text(encoding="utf-8")) if file else otherwise
    return made_page(text, f"tools/{name}.md", site)
