"""Turns a printed generator, calculator or tracker into a tool, called `run/ID`."""

from collections.abc import Mapping
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.book.notes import Note
from hexmark.book.turn import Turn
from hexmark.campaign.slices import Slice
from hexmark.host.contract import Tool
from hexmark.host.drawing.scene import Scene
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tools.blocks.actions import actions_for, texts_in
from hexmark.tools.blocks.fights.joining import up_to_date
from hexmark.tools.blocks.links import links_for, shares_of, ways_to_keep
from hexmark.tools.blocks.party.anatomy import stamped
from hexmark.tools.blocks.playing.loading import Loaded, loaded
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.seeding import sample_of
from hexmark.tools.blocks.strays import BLOCK_SLICE, move_printed, offers, printed_strays
from hexmark.tools.blocks.views.block_view import block_context, shown_context
from hexmark.tools.blocks.views.view import BlockView

PASSING = (
    *("editing", "asking", "asked", "item", "more", "players", "printing", "blank", "played"),
    *("opened", "adding", "finding"),
)
BlockScene = Scene[BlockState, BlockView]


def block_slice(block_id: str) -> Slice[BlockState]:
    def sample(turn: Turn, seed: str) -> BlockState:
        try:
            return sample_of(loaded(block_id, turn.book), seed)
        except Refusal:
            return BlockState()

    return Slice(
        BLOCK_SLICE + block_id,
        BlockState,
        sample,
        apart=("copies",),
        block=block_id,
        identity="seed",
        stamp=stamped,
    )


@lru_cache(maxsize=64)
def block_tool(block_id: str, title: str) -> Tool[BlockState, BlockView]:
    """It reads the block from the rulebook in force, which for a link may be an older edition."""

    def context(scene: BlockScene) -> Mapping[str, object]:
        state, block = scene.state, loaded(block_id, scene.book)
        offered = offers(printed_strays(scene.campaign, scene.book), state, block)
        view, later = scene.view, scene.later
        return {"b": block_context(state, view, block, later, offered, scene.campaign, scene.utc)}

    def as_it_stands(scene: BlockScene) -> tuple[BlockState, BlockView, Loaded]:
        block = loaded(block_id, scene.book)
        return up_to_date(scene.state, block, scene.campaign), scene.view, block

    def move_here(state: BlockState, turn: Turn, *, block: str = "", old: str) -> BlockState:
        return move_printed(state, turn, block=block_id, old=old)

    def shown(scene: BlockScene) -> Mapping[str, object] | None:
        return shown_context(scene.state, scene.view, loaded(block_id, scene.book), scene.campaign)

    return Tool(
        name=BLOCK_TOOL + block_id,
        title=title,
        slice=block_slice(block_id),
        view_type=BlockView,
        actions={**actions_for(block_id), "move_here": move_here},
        context=context,
        links=links_for(block_id),
        shares=lambda scene: shares_of(*as_it_stands(scene), scene.postmark),
        for_players=lambda state, view: bool(state.handout or view.players),
        keeps=ways_to_keep,
        texts=lambda state, _book: texts_in(
            state, Note(title, "", "card", BLOCK_TOOL + block_id, title)
        ),
        pinned=context,
        shown=shown,
        passing=PASSING,
        rerolls=("reroll",),
        template="blocks",
    )
