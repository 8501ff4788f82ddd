"""Offers a block the saves that a change of title left behind, and moves them to it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import OtherTools, Turn
from hexmark.host.catalogue import catalogue_of
from hexmark.tools.blocks import SAVED_AS
from hexmark.tools.blocks.playing.loading import Loaded, loaded, log
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.strays import described, joined, might_be_for

BLOCK_SLICE = f"{SAVED_AS}."


def printed_strays(campaign: OtherTools | None, book: Rulebook) -> dict[str, BlockState]:
    """By id, the saves of blocks that the book no longer has, unless another has taken them."""
    names = [n for n in (campaign.saved_slices() if campaign else ()) if n.startswith(BLOCK_SLICE)]
    ids = [name.removeprefix(BLOCK_SLICE) for name in names]
    if not campaign or {*ids} <= book.blocks.keys():
        return {}
    saves: dict[str, BlockState] = {}
    for block_id, name in zip(ids, names, strict=True):
        # A damaged save is reported on its own page, and stops no other.
        with suppress(Refusal):
            saves[block_id] = campaign.played(catalogue_of(book).slice(name)).state
    taken = {old for new, each in saves.items() for old in each.moved_from if old != new}
    return {key: each for key, each in saves.items() if key not in (*book.blocks, *taken)}


def offers(
    strays: Mapping[str, BlockState], play: BlockState, block: Loaded
) -> list[tuple[str, str]]:
    """The old id of each, and what it holds."""
    return [
        (key, described(each))
        for key, each in strays.items()
        if not block.retired and key not in play.declined and might_be_for(each, block)
    ]


def moved(
    turn: Turn, stray: BlockState | None, old: str, mine: BlockState, to: Loaded
) -> BlockState:
    if stray is None:
        raise Refusal("That save has been moved already.")
    log(turn, f"{to.title}: moved {described(stray)} here from “{old}”.")
    return joined(mine, stray)


def move_printed(state: BlockState, turn: Turn, *, block: str, old: str) -> BlockState:
    """The old slice is left as it is, so that Undo here has only to offer it again."""
    stray = printed_strays(turn.campaign, turn.book).get(old)
    played = turn.campaign and turn.campaign.has_played(BLOCK_SLICE + block)
    mine = moved(turn, stray, old, state if played else BlockState(), loaded(block, turn.book))
    return replace(mine, moved_from=(*mine.moved_from, old))


def decline(state: BlockState, turn: Turn, block: Loaded, *, old: str) -> BlockState:
    log(turn, f"{block.title}: the save of “{old[:80]}” is left where it is.", working=True)
    return replace(state, declined=(*state.declined, old[:80]))
