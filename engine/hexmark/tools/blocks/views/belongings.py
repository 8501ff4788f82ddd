"""The trackers that belong to a character, and a sheet as text."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from hexmark.blocks.musters import sources_of
from hexmark.blocks.running.emphasis import escaped
from hexmark.host.drawing.later import Later
from hexmark.tools.blocks.playing.characters import belongings_of, present
from hexmark.tools.blocks.playing.copies import CopyRun
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState, Copy
from hexmark.tools.blocks.playing.standing import standing
from hexmark.tools.blocks.views.controls import Control
from hexmark.tools.blocks.views.explanation import explanation
from hexmark.tools.blocks.views.offers import Offers, offers_for
from hexmark.tools.blocks.views.tracker_view import CopyView, copy_view, runs_of, tracker_markdown
from hexmark.tools.blocks.views.view import BlockView


@dataclass(frozen=True)
class Belongings:
    title: str
    # What names it, and its character, in each action.
    at: Mapping[str, str]
    common: CopyView
    copies: list[CopyView]
    pressed: int
    # The values of a new copy, for the room that paper leaves for one.
    empty: list[Control]
    # What its `from:` offers, while one is being added.
    offers: Offers | None


def belongings_view(owner: CopyRun, tracker: Loaded, view: BlockView, later: Later) -> Belongings:
    state, safe = belongings_of(owner, tracker), bool(owner.unsent)
    runs = runs_of(state, tracker)
    common, *copies = (copy_view(each, tracker, view, later, safe=safe) for each in runs)
    at = {"block": tracker.id, "character": owner.copy.uid}
    new = runs_of(replace(state, copies=(Copy(1),)), tracker)[1:] if view.printing else []
    empty = [
        e for run in new for e in copy_view(run, tracker, view).controls if e.look != "maximum"
    ]
    takes = view.editing == f"{tracker.id}:+" and sources_of(
        tracker.definition.source, tracker.book
    )
    offers = offers_for(state, tracker, None, view.finding) if takes else None
    return Belongings(tracker.title, at, common, copies, state.pressed, empty, offers)


def tracker_context(
    state: BlockState, view: BlockView, block: Loaded, later: Later
) -> dict[str, object]:
    """In its own page, a tracker shows the present character's copies."""
    character = present(state)
    owner = standing(block.home, state.common, character) if character else None
    return {
        "sheet": block.home.definition.source,
        "owner": owner and owner.name,
        "example": state.example,
        "belongings": owner and belongings_view(owner, block, view, later),
        "steps": explanation(block, None) if view.how else [],
    }


def sheet_markdown(state: BlockState, sheet: Loaded, *, for_players: bool) -> str:
    """The present character, with all that belongs to it."""
    if not (character := present(state)):
        return ""
    owner = standing(sheet, state.common, character)
    for_players |= bool(owner.unsent)
    texts = [tracker_markdown(replace(state, copies=(character,)), sheet, for_players=for_players)]
    for tracker in (each for each in sheet.trackers if each.id in character.belongings):
        text = tracker_markdown(belongings_of(owner, tracker), tracker, for_players=for_players)
        texts += [f"**{escaped(tracker.title)}**", text.replace("### ", "#### ")]
    return "\n\n".join(texts)[:100_000]
