"""Offers a block the saves that a change of title left behind, and moves them to it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.blocks.reading.kin import belongs_to_one
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import OtherTools, Turn
from hexmark.host.catalogue import catalogue_of
from hexmark.tools.blocks import SAVED_AS
from hexmark.tools.blocks.playing.characters import identified, on_belongings
from hexmark.tools.blocks.playing.loading import Loaded, loaded, log
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.strays import described, joined, might_be_for

BLOCK_SLICE = f"{SAVED_AS}."


def printed_strays(campaign: OtherTools | None, book: Rulebook) -> dict[str, BlockState]:
    """By id, the saves of blocks that have gone or joined a sheet, unless another took them."""
    names = [n for n in (campaign.saved_slices() if campaign else ()) if n.startswith(BLOCK_SLICE)]
    ids = [name.removeprefix(BLOCK_SLICE) for name in names]
    in_use = {key for key in ids if key in book.blocks and not belongs_to_one(book.blocks[key])}
    if not campaign or {*ids} <= in_use:
        return {}
    saves: dict[str, BlockState] = {}
    for block_id, name in zip(ids, names, strict=True):
        # A damaged save is reported on its own page, and stops no other.
        with suppress(Refusal):
            saves[block_id] = campaign.played(catalogue_of(book).slice(name)).state
    taken = {old for new, each in saves.items() for old in each.moved_from if old != new}
    return {key: each for key, each in saves.items() if key not in (*in_use, *taken)}


def offers(
    strays: Mapping[str, BlockState], play: BlockState, block: Loaded
) -> list[tuple[str, str]]:
    """The old id of each, and what it holds."""
    return [
        (key, described(each))
        for key, each in strays.items()
        if not block.retired and key not in play.declined and might_be_for(each, block)
        if key == block.id or not block.book.find_block(key)
        if play.copies or not block.definition.sheet
    ]


def moved(
    turn: Turn, stray: BlockState | None, old: str, mine: BlockState, to: Loaded
) -> BlockState:
    if stray is None or to.kind == "move":
        raise Refusal(tr("That save has been moved already."))
    log(
        turn,
        tr(
            "{title}: moved {stray} here from “{old}”.",
            title=to.title,
            stray=described(stray),
            old=old,
        ),
    )
    if to.definition.sheet:
        after = on_belongings(mine, to, "", lambda own: joined(own, stray))
    else:
        after = joined(mine, stray)
    return identified(after, turn.dice.stream) if to.home.kind == "sheet" else after


def move_printed(state: BlockState, turn: Turn, *, block: str, old: str) -> BlockState:
    """The old slice is left as it is, so that Undo here has only to offer it again."""
    stray = printed_strays(turn.campaign, turn.book).get(old)
    to = loaded(block, turn.book)
    played = to.definition.sheet or (
        turn.campaign and turn.campaign.has_played(BLOCK_SLICE + block)
    )
    mine = moved(turn, stray, old, state if played else BlockState(), to)
    return replace(mine, moved_from=(*mine.moved_from, old))


def decline(state: BlockState, turn: Turn, block: Loaded, *, old: str) -> BlockState:
    log(
        turn,
        tr("{title}: the save of “{old}” is left where it is.", title=block.title, old=old[:80]),
        working=True,
    )
    return replace(state, declined=(*state.declined, old[:80]))
