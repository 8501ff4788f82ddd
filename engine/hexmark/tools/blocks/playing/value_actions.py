"""Sets a value by hand, in a block of any kind."""

from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.base.wording import key_of
from hexmark.blocks.limits import MAX_TEXT
from hexmark.blocks.reading.value_rows import fitted
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.settings import MAXIMUM, Setting
from hexmark.blocks.values import Value, list_of
from hexmark.book.turn import Turn
from hexmark.tools.blocks.playing.card_actions import after_setting
from hexmark.tools.blocks.playing.cards import values_on_show
from hexmark.tools.blocks.playing.copies import CopyRun, only
from hexmark.tools.blocks.playing.loading import Loaded, held_by, log
from hexmark.tools.blocks.playing.saved import BlockState, restored
from hexmark.tools.blocks.playing.standing import standing
from hexmark.tools.blocks.playing.tracker_actions import copy_in, with_copies, within_shared_limits


def run_for(state: BlockState, block: Loaded, copy: int) -> Run:
    if block.keeps_copies:
        return standing(block, state.common, copy_in(state, copy))
    return values_on_show(state, block)


def set_text(
    state: BlockState,
    turn: Turn,
    block: Loaded,
    *,
    name: str,
    copy: int = 0,
    value: Annotated[str, Length(0, MAX_TEXT)],
) -> BlockState:
    setting, run = block.setting(name), run_for(state, block, copy)
    wanted, was = fitted(setting, Value(value.strip()), block.book), run.names[setting.key]
    old = run.text_before(setting.key) if isinstance(run, CopyRun) else was.text
    now = run.names[setting.key] = run.within_limits(setting, wanted)
    said = " → ".join(each.shown or tr("empty") for each in (Value(old), now))
    said = f"{setting.name} {said}."
    if setting.kind == "deck":
        said = tr("{name} is shuffled.", name=setting.name)
    elif now.text != wanted.text:
        if now.text == was.text:
            raise Refusal(tr("{name} stops at {number}.", name=setting.name, number=now.text))
        said = tr("{name} stops at {number}.", name=setting.name, number=now.text)
    elif setting.look == "long":
        said = tr("{name} is rewritten.", name=setting.name)
    if setting.look == "maximum" and not was.holds:
        run.names[setting.key.removeprefix(MAXIMUM)] = now
    return with_value(state, turn, block, run, setting, said)


def with_value(
    state: BlockState, turn: Turn, block: Loaded, run: Run, setting: Setting, said: str
) -> BlockState:
    """Saves what has just been put in the run's names."""
    if isinstance(run, CopyRun):
        log(turn, f"{run.copy.name or block.title}: {said}")
        run.outgrown.pop(setting.key, None)
        after = with_copies(state, run.started().saved(run.copy), run.saved(state.common))
        return within_shared_limits(state, after, run, block)
    log(turn, f"{block.title}: {said}", working=True)
    values = only(state.common.values, [setting.key], wanted=False) + held_by(
        run, {setting.key: "value"}
    )
    return after_setting(
        state, with_copies(state, replace(state.common, values=values)), turn, block, setting.key
    )


def set_number(
    state: BlockState, turn: Turn, block: Loaded, *, name: str, copy: int = 0, value: int
) -> BlockState:
    return set_text(state, turn, block, name=name, copy=copy, value=str(value))


def set_switch(
    state: BlockState, turn: Turn, block: Loaded, *, name: str, copy: int = 0, on: bool
) -> BlockState:
    return set_text(state, turn, block, name=name, copy=copy, value="yes" if on else "no")


def nudge(
    state: BlockState, turn: Turn, block: Loaded, *, name: str, copy: int = 0, by: int
) -> BlockState:
    now = run_for(state, block, copy).names[block.setting(name).key].number
    return set_number(state, turn, block, name=name, copy=copy, value=now + by)


def forget(state: BlockState, turn: Turn, block: Loaded, *, name: str, copy: int = 0) -> BlockState:
    """Lets go of a value that the block no longer has."""
    old = copy_in(state, copy)
    log(
        turn,
        tr(
            "{title}: the old value {name} is removed.",
            title=old.name or block.title,
            name=name[:60],
        ),
    )
    return with_copies(state, replace(old, values=only(old.values, [key_of(name)], wanted=False)))


def carry_over(
    state: BlockState, turn: Turn, block: Loaded, *, name: str, copy: int = 0, to: str
) -> BlockState:
    """Puts a value that the block no longer has into one that it has, as after a change of name."""
    if not to:
        raise Refusal(tr("Choose where to put it."), "to")
    old, setting, run = copy_in(state, copy), block.setting(to), run_for(state, block, copy)
    gone = {key_of(name), MAXIMUM + key_of(name)} - block.definition.settings.keys()
    held = restored(only(old.values, gone), block.book)
    if key_of(name) not in held:
        raise Refusal(tr("That has been moved already."))
    value = fitted(setting, held[key_of(name)], block.book)
    if setting.look == "pool":
        run.names[MAXIMUM + setting.key] = held.get(MAXIMUM + key_of(name), value)
    if setting.kind == "list":
        # What the list has only from its start would otherwise be there twice.
        saved = run.names[setting.key].each if only(old.values, [setting.key]) else ()
        value = list_of((*saved, *value.each))
    run.names[setting.key] = value
    said = tr("{old} is now in {name}.", old=name[:60], name=setting.name)
    state = with_value(state, turn, block, run, setting, said)
    new, used = copy_in(state, copy), gone if setting.look == "pool" else {key_of(name)}
    return with_copies(state, replace(new, values=only(new.values, used, wanted=False)))
