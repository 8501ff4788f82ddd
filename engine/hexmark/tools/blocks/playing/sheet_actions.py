"""What a reader can do with a sheet, beyond what any tracker does."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.lineage import Uid
from hexmark.blocks.odds.slicing import sliced
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.dependencies import with_needs
from hexmark.blocks.running.script import button_named
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.syntax.steps import Start
from hexmark.book.turn import Turn
from hexmark.dice.seeds import fresh_seed
from hexmark.tools.blocks.playing.card_text import log_card
from hexmark.tools.blocks.playing.characters import character_in, with_values
from hexmark.tools.blocks.playing.copies import CopyRun
from hexmark.tools.blocks.playing.loading import Loaded, log
from hexmark.tools.blocks.playing.saved import BlockState, Copy, Held, restored
from hexmark.tools.blocks.playing.standing import standing
from hexmark.tools.blocks.playing.tracker_actions import (
    answers,
    outcome_of,
    with_copies,
    with_new_copy,
)


def play(state: BlockState, turn: Turn, block: Loaded, *, parts: tuple[Held, ...]) -> BlockState:
    """It is sent the card's parts, since that card may be a sample or have come in a link."""
    chance = SeededChance(turn.dice, fresh_seed(turn.dice.stream))
    state = with_new_copy(state, block, chance, filled=restored(parts, block.book))
    log(turn, tr("{name} has a sheet.", name=state.copies[-1].name))
    return replace(state, handout=None)


def choose(state: BlockState, turn: Turn, block: Loaded, *, copy: int) -> BlockState:
    chosen = next((each for each in state.copies if each.id == copy), None)
    if not chosen:
        raise Refusal(tr("That character is no longer here."))
    log(turn, tr("Now playing {name}.", name=chosen.name), working=True)
    return replace(state, playing=chosen.uid)


def take_values(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    *,
    uid: Uid,
    was: tuple[Held, ...],
    now: tuple[Held, ...],
) -> BlockState:
    """From another tool's press, or its Undo. If one has been changed since, they all stay."""
    character, old = character_in(state, uid), restored(was, block.book)
    run, names = standing(block, state.common, character), block.definition.names
    both = old.keys() & block.definition.settings.keys()
    values = {k: e for k, e in restored(now, block.book).items() if k in both}
    for key in (each for each in values if run.names[each].text != old[each].text):
        cause = tr(
            "{value} has changed on {name}’s sheet since, and stays as it is.",
            value=names[key],
            name=character.name,
        )
        raise Refusal(cause)
    changes = (f"{names[key]} {old[key].text} → {each.text}" for key, each in values.items())
    log(turn, f"{character.name}: {' · '.join(changes)}", working=True)
    return with_values(state, block, character, values)


def needed_for(
    button: Section, definition: Definition, asked: dict[str, str] | None
) -> list[Setting]:
    """The sheet's values that a move's results depend on, perhaps only for these answers."""
    steps = (*map(Start, button.settings), *button.steps)
    keys = {key for _, line in button.quote for key in line.reads}
    keys |= {
        key for flat in sliced(steps, [*button.results, *keys], given=asked) for key in flat.reads
    }
    on_show = keys & definition.main.results.keys()
    keys |= with_needs(definition, on_show, past=definition.settings)
    can_be_asked = (e for e in definition.main.settings if e.kind not in ("list", "deck"))
    return [each for each in can_be_asked if each.key in keys]


def stand_in(block: Loaded, given: dict[str, str]) -> CopyRun:
    """A character who is no one, with these values."""
    run = CopyRun(block, Copy(), Copy(1))
    run.given = given
    return run.started()


def try_move(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    *,
    button: str,
    asked: tuple[str, ...] = (),
    numbers: tuple[str, ...] = (),
) -> BlockState:
    """With no character, it rolls on the numbers that were typed, and marks no sheet."""
    move = replace(button_named(block.definition, button), condition=None)
    run = stand_in(block, answers(needed_for(move, block.definition, None), numbers))
    run.chance = SeededChance(turn.dice, fresh_seed(turn.dice.stream))
    run.given = answers(move.settings, asked)
    outcome = replace(outcome_of(run, block, move), remarks=())
    log_card(turn, block, outcome, move.title, move.title)
    return replace(state, common=replace(state.common, outcome=outcome))


def rehome(state: BlockState, turn: Turn, block: Loaded, *, old: str, to: str = "") -> BlockState:
    """Gives what a tracker that has gone left on the sheets to another, or with none removes it."""
    if to and block.relative(to) is block:
        raise Refusal(tr("That has been moved already."))
    changed = []
    for character in (each for each in state.copies if old in each.belongings):
        held = dict(character.belongings)
        left, kept = held.pop(old), held.get(to, ())
        first = max((each.id for each in kept), default=0)
        moved = (replace(e, id=e.id and e.id + first) for e in left if e.id or not kept)
        changed.append(replace(character, belongings=held | ({to: (*kept, *moved)} if to else {})))
    said = tr("{old} is now in {name}.", old=old[:80], name=block.relative(to).title)
    log(turn, said if to else tr("Removed what was left of {block}.", block=old[:80]))
    return with_copies(state, *changed)
