"""A move in its own page: for the reader's present character, or for numbers that it asks for."""

from contextlib import suppress

from hexmark.base.errors import Refusal
from hexmark.host.drawing.later import Later
from hexmark.tools.blocks.playing.characters import characters, present
from hexmark.tools.blocks.playing.copies import CopyRun
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.playing.sheet_actions import needed_for, stand_in
from hexmark.tools.blocks.playing.standing import standing
from hexmark.tools.blocks.playing.tracker_actions import answers
from hexmark.tools.blocks.views.card_view import card_view
from hexmark.tools.blocks.views.explanation import explanation
from hexmark.tools.blocks.views.pressing import asking, is_open_to, question_for
from hexmark.tools.blocks.views.view import BlockView


def _stand_in(sheet: Loaded, typed: dict[str, str]) -> CopyRun:
    """A number that does not fit is left out until the move is rolled, which refuses it."""
    fitting: dict[str, str] = {}
    with suppress(Refusal):
        return stand_in(sheet, typed)
    for key, text in typed.items():
        with suppress(Refusal):
            stand_in(sheet, fitting | {key: text})
            fitting[key] = text
    return stand_in(sheet, fitting)


def move_context(
    state: BlockState, view: BlockView, block: Loaded, later: Later
) -> dict[str, object]:
    sheet, move = block.home, block.definition.buttons[0]
    character = present(state) if characters(state) else None
    needed = [] if character else needed_for(move, sheet.definition, None)
    if character:
        run = standing(sheet, state.common, character)
    else:
        run = _stand_in(sheet, answers(needed, view.numbers))
    last = (character or state.common).outcome
    card = last if last and last.button == move.title else None
    opened = asking(move, run, sheet, view.asked, later, card)
    chosen = answers(move.settings, opened.answers)
    used = needed_for(move, sheet.definition, chosen)
    return {
        "sheet": sheet.definition.source,
        "copy": character.id if character else 0,
        "owner": run.name if character else "",
        "is_open": not character or is_open_to(run, move),
        "asking": opened,
        "numbers": [(question_for(each, run), each in used) for each in needed],
        "outcome": card and card_view(card, sheet, opened.bands),
        "steps": explanation(block, card) if view.how else [],
    }
