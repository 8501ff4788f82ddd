"""The Fight, the clocks and the oracle, for a book that wants one and has not written its own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hexmark.base.language import tr
from hexmark.blocks.musters import HEALTH, fighters_in
from hexmark.book.rulebook import Rulebook
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tables.model import slug
from hexmark.tables.muster_calls import FIGHT
from hexmark_site.compiling.supplied import mount
from hexmark_site.paths import STARTER
from hexmark_site.reading.old_site import OldSite
from hexmark_site.reading.sources import Source, made_page
from hexmark_site.translating.pages import translated_page

STOCK = STARTER / "stock"


def mounted_stock(sources: Sequence[Source], site: OldSite) -> list[Source]:
    mounted = {slug(e.removeprefix(BLOCK_TOOL)) for page in sources for e in page.mounted_tools}
    wanted = mounted - {block.id for page in sources for block in page.blocks}
    names = sorted(each.stem for each in STOCK.glob("*.md") if each.stem in wanted)
    return [_stock_page(name, sources, site) for name in names]


def implied_pages(sources: Sequence[Source], book: Rulebook, site: OldSite) -> list[Source]:
    """A page for a list of stat blocks that nobody wrote, and a Fight for those who can fight."""
    urls = {page.url for page in sources}
    written = {block.id for page in sources for block in page.blocks}
    pages = [
        replace(
            made_page(mount(key), f"tools/{key}.md", site),
            title=block.title,
            summary=tr("Every stat block, in one list to filter and sort."),
        )
        for key, block in book.blocks.items()
        if key not in written and f"tools/{key}/" not in urls
    ]
    if fighters_in(book) and not book.answers_to(FIGHT):
        pages.append(_stock_page(FIGHT, sources, site))
    return pages


def _stock_page(name: str, sources: Sequence[Source], site: OldSite) -> Source:
    """If the author has a page at its usual address, it stands aside, out of the menu."""
    text = translated_page((STOCK / f"{name}.md").read_text(encoding="utf-8"))
    urls, blocks = {page.url for page in sources}, (e for page in sources for e in page.blocks)
    if any(each.kind == "sheet" and re.search(rf"\b{HEALTH}\b", each.text) for each in blocks):
        # A character joins a fight by the names that the two have in common.
        text = re.sub(rf"\b{re.escape(tr(HEALTH))}\b", HEALTH, text)
    if f"tools/{name}/" not in urls:
        return made_page(text, f"tools/{name}.md", site)
    folder = "stock/" if f"tools/{BLOCK_TOOL}{name}/" in urls else BLOCK_TOOL
    return replace(made_page(text, f"tools/{folder}{name}.md", site), metadata={"status": "hidden"})
