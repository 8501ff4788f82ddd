"""A character in a tracker, whose values there are the sheet's own.

The copy keeps them as they last were, for a link, and for when the character has gone.
"""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.values import Value
from hexmark.book.turn import OtherTools, Turn
from hexmark.tools.blocks.by_reference import character, set_values
from hexmark.tools.blocks.playing.copies import NAME, CopyRun, only, standings
from hexmark.tools.blocks.playing.loading import Loaded, held_by, log
from hexmark.tools.blocks.playing.saved import BlockState, Copy, restored
from hexmark.tools.blocks.playing.tracker_actions import copy_in
from hexmark.tools.blocks.playing.turns import with_one_acting


def in_common(tracker: Definition, sheet: CopyRun) -> list[str]:
    """Its place in the order, and whose turn it is, belong to the fight."""
    apart = standings(tracker) | sheet.unsent
    return [
        key
        for key, mine in tracker.settings.items()
        if (theirs := sheet.definition.settings.get(key)) and key not in apart
        if not mine.marks & {"shared", "order"}
        if mine.kind == theirs.kind or (mine.limits and theirs.limits)
    ]


def sheet_of(copy: Copy, block: Loaded, campaign: OtherTools | None) -> CopyRun | None:
    if not (copy.origin and copy.origin.character):
        return None
    return character(campaign, block.book, copy.origin.source, copy.origin.character)


def _as_the_sheet_has_it(copy: Copy, block: Loaded, campaign: OtherTools | None) -> Copy:
    if not copy.origin or not (sheet := sheet_of(copy, block, campaign)):
        return copy
    keys, settings = in_common(block.definition, sheet), sheet.definition.settings
    # One with no name yet goes by its sheet's title.
    keys = [key for key in keys if key != block.definition.key_for(NAME) or sheet.names[key].text]
    limits = {key: sheet.limits(settings[key]) for key in keys if settings[key].limits}
    values = only(copy.values, keys, wanted=False) + held_by(sheet, dict.fromkeys(keys, "value"))
    now = replace(
        copy,
        name=sheet.name,
        values=values,
        tainted=tuple(sorted({*copy.tainted, *(sheet.secrets & {*keys})})),
        origin=replace(copy.origin, limits=limits),
    )
    return copy if now == copy else now


def up_to_date(state: BlockState, block: Loaded, campaign: OtherTools | None) -> BlockState:
    state = with_one_acting(state, block)
    if not any(each.stands_for for each in state.copies):
        return state
    copies = tuple(_as_the_sheet_has_it(each, block, campaign) for each in state.copies)
    return replace(state, copies=copies)


def tell_the_sheets(before: BlockState, after: BlockState, block: Loaded, turn: Turn) -> None:
    """Of what an action has changed."""
    earlier = {each.stands_for: each for each in before.copies if each.stands_for}
    changes, told = [], dict[int, list[str]]()
    for copy in after.copies if earlier else ():
        old = earlier.get(copy.stands_for)
        if old and copy.origin and old != copy and (sheet := sheet_of(copy, block, turn.campaign)):
            keys = told[copy.id] = in_common(block.definition, sheet)
            was, now = (restored(only(each.values, keys), block.book) for each in (old, copy))
            changed = {k: v for k, v in now.items() if k in was and v.text != was[k].text}
            changes.append((copy.origin, changed))

    def own(state: BlockState) -> object:
        copies = (state.common, *state.copies)
        return [{*only(each.values, told.get(each.id, ()), wanted=False)} for each in copies]

    alone = bool(changes) and own(before) == own(after)
    for origin, changed in changes:
        set_values(turn, origin.source, origin.character, changed, alone=alone)


def nudge_on_sheet(
    state: BlockState, turn: Turn, block: Loaded, *, copy: int, name: str, by: int
) -> BlockState:
    """A number that only the character's sheet has. The tracker's Undo takes it back."""
    sheet = sheet_of(copy_in(state, copy), block, turn.campaign)
    setting = sheet.definition.settings.get(key_of(name)) if sheet else None
    if not (sheet and setting and setting.limits):
        raise Refusal(tr("That character is no longer here."))
    was = sheet.names[setting.key]
    now = sheet.within_limits(setting, Value(str(was.least + by)))
    if now.text == was.text:
        raise Refusal(tr("{name} stops at {number}.", name=setting.name, number=now.text))
    log(turn, f"{sheet.name}: {setting.name} {was.text} → {now.text}.")
    set_values(turn, sheet.definition.source.id, sheet.copy.uid, {setting.key: now}, alone=True)
    return state
