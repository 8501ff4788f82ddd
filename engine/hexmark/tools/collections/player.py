"""Plays a collection. A book's is drawn once, by the builder, and the workshop mounts its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.slices import Slice
from hexmark.host.contract import Player, Tool
from hexmark.host.drawing.scene import Scene
from hexmark.tables.block_source import BLOCK_TOOL, BlockSource
from hexmark.tables.model import Table
from hexmark.tools.collections.listing import listing_of


@dataclass(frozen=True)
class Nothing:
    """A list has no play to save, and its filter is in the address."""


def _table(block_id: str, book: Rulebook) -> Table:
    table = book.tables.get(block_id) or book.workshop_tables.get(block_id)
    if not table or not table.entries:
        raise Refusal(
            tr("The collection {block_id} is off until its faults are mended.", block_id=block_id)
        )
    return table


def _slice(block_id: str) -> Slice[Nothing]:
    return Slice(f"collections.{block_id}", Nothing, lambda _turn, _seed: Nothing(), block=block_id)


@lru_cache(maxsize=64)
def _tool(block_id: str, title: str) -> Tool[Nothing, Nothing]:
    def context(scene: Scene[Nothing, Nothing]) -> Mapping[str, object]:
        return {"listing": listing_of(_table(block_id, scene.book), scene.book)}

    return Tool(
        name=BLOCK_TOOL + block_id,
        title=title,
        slice=_slice(block_id),
        view_type=Nothing,
        actions={},
        context=context,
        links=(),
        shares=lambda _scene: (),
        pinned=context,
        rolls_dice=False,
        template="collections",
    )


def _report(block: BlockSource, book: Rulebook, _seed: str) -> tuple[list[dict[str, str]], str]:
    table = _table(block.id, book)
    entries = [dict(zip(table.columns, row.cells, strict=True)) for row in table.rows]
    lines = (" · ".join(f"{k}: {text}" for k, text in each.items() if text) for each in entries)
    return entries, "\n".join(lines)


# Its faults are found as its entries are read.
PLAYER = Player(
    tool=_tool,
    slice=_slice,
    check=lambda _block, _book, _broken: ([], []),
    calls=lambda _block, _book: (),
    report=_report,
)
