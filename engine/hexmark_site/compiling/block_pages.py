"""Gives each of the author's blocks its page."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hexmark.base.escaping import escape_markdown
from hexmark.base.features import player_of
from hexmark.base.language import tr
from hexmark.blocks.running.emphasis import plain
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import catalogue_of
from hexmark.tables.block_source import BLOCK_TOOL, BlockSource
from hexmark.tables.model import slug
from hexmark_site.compiling.page import Page
from hexmark_site.compiling.supplied import mount, mounting
from hexmark_site.reading.old_site import OldSite
from hexmark_site.reading.sources import Source, made_page

# Only the page that a block is written in can fill these in.
_LIVE = re.compile(r"\{\{|\[\[|!\[|<")


def tool_named(name: str, book: Rulebook) -> str:
    """What `/// tool | name` mounts. One of Hexmark's own tools keeps its name."""
    block_id = slug(name.removeprefix(BLOCK_TOOL))
    is_block = block_id in book.blocks or block_id in book.retired
    is_own = name in catalogue_of(book).standing or catalogue_of(book).has_tool(name)
    return BLOCK_TOOL + block_id if is_block and not is_own else name


def with_block_pages(written: Sequence[Page], book: Rulebook, site: OldSite) -> list[Page]:
    """Adds `tools/run/ID/` for each block, present or frozen, where its links lead."""
    pages = {page.source.url: page for page in written}
    homes = {block.id: page.source for page in written for block in page.source.blocks}
    retired = {key: each.blocks[key] for key, each in book.retired.items()}
    for block_id, block in {**retired, **book.blocks}.items():
        name, home = BLOCK_TOOL + block_id, homes.get(block_id)
        if not (page := pages.get(url := f"tools/{name}/")):
            pages[url] = Page(_page_for(block, home, book, site))
        elif home is not page.source and not {name, block_id} & page.source.mounted_tools:
            pages[url] = replace(page, source=mounting(page.source, name))
    return [*pages.values()]


def _page_for(block: BlockSource, home: Source | None, book: Rulebook, site: OldSite) -> Source:
    lines = [mount(BLOCK_TOOL + block.id), ""]
    words = [each for each in player_of(block.kind).words(block, book) if not _LIVE.search(each)]
    lines += [f"{escape_markdown(plain(each))}\n" for each in words]
    if home and not home.made:
        address = f"/{home.url}#{block.id}-{block.kind}"
        link = f"[{escape_markdown(home.title)}](<{address}>)"
        lines.append(tr("It is written in {page}.", page=link))
    summary = plain(words[0])[:200] if words else tr("A {kind}.", kind=tr(block.kind))
    return replace(
        made_page("\n".join(lines), f"tools/run/{block.id}.md", site),
        title=block.title,
        summary=summary,
        # One that the book no longer has is reached only by its links.
        metadata={"status": "hidden", "search_exclude": "false" if home else "true"},
        address=f"tools/run/{block.id}/",
    )
