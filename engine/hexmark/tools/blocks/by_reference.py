"""A character as another block sees and changes it, so that there is one HP: the sheet's."""

from collections.abc import Mapping
from contextlib import suppress

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.blocks.values import Value
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Errand, OtherTools, Turn
from hexmark.host.catalogue import catalogue_of
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tools.blocks.playing.characters import characters
from hexmark.tools.blocks.playing.copies import CopyRun
from hexmark.tools.blocks.playing.loading import Loaded, opened
from hexmark.tools.blocks.playing.saved import BlockState, Copy, flattened
from hexmark.tools.blocks.playing.standing import standing


def saved_play(
    campaign: OtherTools | None, book: Rulebook, sheet_id: str
) -> tuple[BlockState, Loaded]:
    if not campaign:
        raise Refusal(tr("That character is no longer here."))
    # A workshop's page takes its own blocks for the book's, which would be saved elsewhere.
    saved = campaign.played(catalogue_of(campaign.book).tool(BLOCK_TOOL + sheet_id).slice).state
    return opened(saved, sheet_id, book)


def party(campaign: OtherTools | None, book: Rulebook, sheet_id: str) -> list[Copy]:
    """A sheet's characters. None, if it has gone, has a fault or has a damaged save."""
    with suppress(Refusal):
        state, sheet = saved_play(campaign, book, sheet_id)
        return [each for each in characters(state) if each.uid and not sheet.definition.faults]
    return []


def character(
    campaign: OtherTools | None, book: Rulebook, sheet_id: str, uid: str
) -> CopyRun | None:
    """Its values are its `names`."""
    with suppress(Refusal):
        state, sheet = saved_play(campaign, book, sheet_id)
        for each in () if sheet.definition.faults else characters(state):
            if uid and each.uid == uid:
                return standing(sheet, state.common, each)
    return None


def set_values(
    turn: Turn, sheet_id: str, uid: str, values: Mapping[str, Value], *, alone: bool = False
) -> None:
    """Once for each character in an action, whose Undo takes this back too."""
    if not (run := character(turn.campaign, turn.book, sheet_id, uid)):
        return
    settings, before = run.definition.settings, dict(run.names)
    run.names |= {key: each for key, each in values.items() if key in settings}
    # What its limits make of them is what an Undo will look for.
    after = run.started().names
    changed = [key for key in settings if before[key].text != after[key].text]
    was, now = (
        [to_data(e) for key in changed for e in flattened(settings[key].name, names[key], run.book)]
        for names in (before, after)
    )
    if changed:
        do, undo = {"uid": uid, "was": was, "now": now}, {"uid": uid, "was": now, "now": was}
        turn.errands.append(Errand(BLOCK_TOOL + sheet_id, "take_values", do, undo, alone))
