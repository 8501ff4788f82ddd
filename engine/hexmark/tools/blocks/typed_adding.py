"""Adds what has been typed in a tracker's **Add** box."""

from contextlib import suppress
from typing import Annotated

from hexmark.base.codec import arguments_for
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.blocks.musters import groups_in
from hexmark.book.turn import Turn
from hexmark.tools.blocks.fights import adding
from hexmark.tools.blocks.playing import tracker_actions
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.views.offers import offers_for


def add_typed(
    state: BlockState, turn: Turn, block: Loaded, *, finding: Annotated[str, Length(0, 500)] = ""
) -> BlockState:
    """Those that it names, or else the first that is offered for it."""
    groups = None
    with suppress(Refusal):
        groups = groups_in(finding, block.definition.source, block.book)
    if groups:
        return adding.muster(state, turn, block, who=finding)
    campaign = None if block.definition.sheet else turn.campaign
    offers = offers_for(state, block, campaign, finding)
    if not offers.typed:
        raise Refusal(tr("Type a name, or tap one below."), "finding")
    first = next(iter(offers.found), offers.typed)
    action = getattr(tracker_actions if first.action == "add" else adding, first.action)
    after: BlockState = action(state, turn, block, **arguments_for(action, first.arguments))
    return after
