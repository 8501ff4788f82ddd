"""Play that was saved under a block's old id, and the block that it may belong to now."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr, trn
from hexmark.base.wording import all_of, key_of
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import MAX_CARDS, MAX_COPIES, BlockState
from hexmark.tools.blocks.playing.turns import acting_keys, waiting


def might_be_for(stray: BlockState, block: Loaded) -> bool:
    """Whether it has this kind of play, with a name in common or with no names at all."""
    if stray.example or block.kind == "move":
        return False
    if block.keeps_copies:
        held = [each for copy in (stray.common, *stray.copies) for each in copy.values]
        if not stray.copies and (stray.cards or not held):
            return False
    else:
        held = [*stray.common.values, *(each for card in stray.cards for each in card.parts)]
        if stray.copies or not held:
            return False
    names = {key_of(each.name) for each in held if not each.depth}
    return not names or bool(names & block.definition.names.keys())


def described(stray: BlockState) -> str:
    if names := [each.name for each in stray.copies]:
        return all_of(
            [*names[:3], tr("{count} more", count=len(names) - 3)] if names[4:] else names
        )
    return trn("{n} card", "{n} cards", len(stray.cards)) if stray.cards else tr("its values")


def with_copies_of(mine: BlockState, theirs: BlockState) -> BlockState:
    mine = replace(mine, copies=(), example=False) if mine.example else mine
    if len(mine.copies) + len(theirs.copies) > MAX_COPIES:
        raise Refusal(
            tr("A tracker holds at most {most} copies. Remove some first.", most=figure(MAX_COPIES))
        )
    first = max((each.id for each in mine.copies), default=0) + 1
    # No character joins twice, and it is still the turn of whoever was acting.
    joined = {each.stands_for for each in mine.copies} - {""}
    new = tuple(each for each in theirs.copies if each.stands_for not in joined)
    new = waiting(new) if any(map(acting_keys, mine.copies)) else new
    added = (replace(each, id=number) for number, each in enumerate(new, first))
    return replace(mine, copies=(*mine.copies, *added))


def joined(mine: BlockState, stray: BlockState) -> BlockState:
    """The stray's values win, and its cards come first."""
    seeds = {each.seed for each in stray.cards}
    cards = (*stray.cards, *(each for each in mine.cards if each.seed not in seeds))
    return replace(
        with_copies_of(mine, stray),
        common=stray.common if stray.common.values else mine.common,
        cards=cards[:MAX_CARDS],
        handout=None,
    )
