"""A block as a seed makes it: for a link, a sample, or a tap on its name in the text."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.blocks.musters import sources_of
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.inputs import numbered_seeds
from hexmark.blocks.running.script import starting
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Section
from hexmark.book.turn import Turn
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tools.blocks.playing.card_text import log_card
from hexmark.tools.blocks.playing.cards import make_card, rolled_values
from hexmark.tools.blocks.playing.loading import Loaded, held_by
from hexmark.tools.blocks.playing.saved import BlockState, Copy
from hexmark.tools.blocks.playing.tracker_actions import after_press, with_new_copy


def from_seed(
    block: Loaded,
    turn: Turn,
    seed: str | None,
    count: int = 1,
    given: Mapping[str, str] | None = None,
    presses: Sequence[Section] = (),
) -> BlockState:
    """The same as `hexmark run` prints. With no seed, a calculator has not been rolled."""
    definition, given, state = block.definition, given or {}, BlockState()
    seeds = list(numbered_seeds("ember" if seed is None else seed, count))
    if block.keeps_copies:
        for each in seeds:
            state = with_new_copy(state, block, chance := SeededChance(turn.dice, each), "", given)
            for button in presses:
                state = after_press(state, turn, block, button, state.copies[-1].id, chance, given)
        return state
    run = Run(definition, block.book, SeededChance(Dice(Stream()), seeds[0]))
    run.given = given
    run.perform(starting(definition))
    keys = definition.settings if block.kind == "calculator" else given
    values = held_by(run, {key: "value" for key in keys if key not in rolled_values(definition)})
    state = BlockState(Copy(values=values))
    if block.kind == "calculator" and seed is None:
        return state
    cards = []
    for each in seeds:
        cards.append(make_card(block, turn.dice, each, {}, given=given))
        log_card(turn, block, cards[-1])
    return replace(state, cards=tuple(cards))


def sample_of(block: Loaded, seed: str) -> BlockState:
    """What is on show before anyone has played."""
    block = block.home
    if sources_of(block.definition.source, block.book):
        return BlockState()
    if block.kind != "calculator" and not block.definition.faults:
        with suppress(Refusal):
            state = from_seed(block, Turn(block.book, Dice(Stream())), seed)
            return replace(state, example=block.kind == "sheet")
    return BlockState()
