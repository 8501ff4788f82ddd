"""Gives each generator, calculator and tracker its page, and checks them all."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from hexmark.api import OWN_DESKS
from hexmark.core.block_source import BlockSource
from hexmark.core.errors import Fault
from hexmark.core.rulebook import Rulebook
from hexmark.core.tables.calls import call_warnings
from hexmark.core.tables.model import slug
from hexmark.procedures.checking.block_faults import check_block
from hexmark.procedures.reading.definitions import definition_of
from hexmark.procedures.running.emphasis import plain
from hexmark.tools.catalogue import BLOCK_TOOL, catalogue_of
from hexmark.views.markdown import escape_markdown
from hexmark_site.book_folder import BookFolder
from hexmark_site.pages.sources import Source, parse_source
from hexmark_site.pages.supplied import mounted_tools

# Only the page that a block is written in can fill these in.
_LIVE = re.compile(r"\{\{|\[\[|!\[|<")


def tool_named(name: str, book: Rulebook) -> str:
    """What `/// tool | name` mounts. One of Hexmark's own tools keeps its name."""
    block_id = slug(name.removeprefix(BLOCK_TOOL))
    is_block = block_id in book.blocks or block_id in book.retired
    is_own = catalogue_of(book).has_tool(name) or name in OWN_DESKS
    return BLOCK_TOOL + block_id if is_block and not is_own else name


def with_block_pages(sources: Sequence[Source], book: Rulebook, folder: BookFolder) -> list[Source]:
    """Adds `tools/run/ID/` for each block, present or frozen, where its links lead."""
    pages = list(sources)
    places = {source.url: at for at, source in enumerate(pages)}
    homes = {block.id: source for source in sources for block in source.procedures}
    retired = {key: each.blocks[key] for key, each in book.retired.items()}
    for block_id, block in {**retired, **book.blocks}.items():
        name = BLOCK_TOOL + block_id
        mount = ("", f"/// tool | {name}", "///")
        if (at := places.get(f"tools/{name}/")) is None:
            pages.append(_page_for(block, mount, homes.get(block_id), book, folder))
        elif homes.get(block_id) is not sources[at] and not {name, block_id} & mounted_tools(
            pages[at]
        ):
            pages[at] = replace(pages[at], lines=(*pages[at].lines, *mount))
    return pages


def _page_for(
    block: BlockSource,
    mount: Sequence[str],
    home: Source | None,
    book: Rulebook,
    folder: BookFolder,
) -> Source:
    path = PurePosixPath(f"tools/run/{block.id}.md")
    lines = [*mount, ""]
    words = [each for each in definition_of(block, book).main.words if not _LIVE.search(each)]
    lines += [f"{escape_markdown(plain(each))}\n" for each in words]
    if home:
        address = f"/{home.url}#{block.id}-{block.kind}"
        lines.append(f"It is written in [{escape_markdown(home.title)}](<{address}>).")
    summary = plain(words[0])[:200] if words else f"A {block.kind}."
    source = parse_source("\n".join(lines), path, folder, [], [])
    return replace(
        source,
        title=block.title,
        summary=summary,
        metadata={"status": "hidden"},
        address=f"tools/run/{block.id}/",
        made=True,
    )


def check_blocks(
    book: Rulebook, broken: Container[str], faults: list[Fault], warnings: list[Fault]
) -> None:
    warnings += call_warnings(book)
    for block in book.blocks.values():
        found = check_block(block, book, broken)
        faults += found[0]
        warnings += found[1]
