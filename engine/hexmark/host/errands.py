"""Carries out what an action changes in other tools, and takes it back with that action."""

from collections.abc import Sequence
from typing import Any

from hexmark.base.codec import arguments_for, from_json
from hexmark.base.errors import Refusal
from hexmark.book.turn import Errand, Turn
from hexmark.campaign import history
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.records import reading
from hexmark.campaign.slices import Slice
from hexmark.dice.source import Dice
from hexmark.host.catalogue import catalogue_of


def run_at_home(state: Any, turn: Turn, of: Slice[Any]) -> tuple[Any, list[Errand]]:
    """Those of a tool that shares this slice are part of its step. The rest are left."""
    left = []
    for errand in turn.errands:
        tool = catalogue_of(turn.book).tool(errand.tool)
        if tool.slice.name == of.name:
            action = tool.actions[errand.action]
            state = action(state, turn, **arguments_for(action, errand.do))
        else:
            left.append(errand)
    return state, left


def of_next_step(campaign: Campaign, of: Slice[Any], *, forward: bool) -> list[Errand]:
    with reading("That step of the undo history"):
        step = from_json(campaign.records.get(campaign.next_step(of, forward=forward), "{}"))
        return [Errand(**each) for each in step.get("errands", ())]


def run(
    campaign: Campaign, errands: Sequence[Errand], at: str, *, forward: bool = True
) -> tuple[Campaign, list[str]]:
    """Each is a step of its own tool, whatever has been played there since. Also any refusals."""
    refusals = []
    for errand in errands if forward else reversed(errands):
        turn = Turn(campaign.book, Dice(campaign.next_stream()), campaign=campaign)
        try:
            with reading("That step of the undo history"):
                tool = catalogue_of(campaign.book).tool(errand.tool)
                action = tool.actions[errand.action]
                given = arguments_for(action, errand.do if forward else errand.undo)
            state = action(campaign.played(tool.slice).state, turn, **given)
        except Refusal as refusal:
            refusals.append(refusal.reason)
        else:
            campaign = history.after(campaign, tool.slice, state, turn.entries, at)
    return campaign, refusals


def extent_of(errands: Sequence[Errand], refusals: Sequence[str]) -> history.Extent:
    if not refusals:
        return "whole"
    return "none" if len(refusals) == len(errands) and all(e.alone for e in errands) else "part"
