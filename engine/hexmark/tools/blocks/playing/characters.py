"""A sheet's copies, which are characters: who they are, and what belongs to each."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from string import ascii_lowercase, digits
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of
from hexmark.blocks.values import Value
from hexmark.dice.streams import Stream
from hexmark.tools.blocks.playing.copies import CopyRun, lent_to, only
from hexmark.tools.blocks.playing.loading import Loaded, held_by
from hexmark.tools.blocks.playing.saved import Belonging, BlockState, Copy, grouped, restored
from hexmark.tools.blocks.playing.standing import standing
from hexmark.tools.blocks.playing.tracker_actions import with_copies

_UID_LENGTH = 8


def characters(state: BlockState) -> tuple[Copy, ...]:
    """The example that an unplayed sheet shows is no one."""
    return () if state.example else state.copies


def present(state: BlockState) -> Copy | None:
    """The character on show, which may be that example."""
    mine = (each for each in state.copies if each.uid == state.playing)
    return next(mine, state.copies[0] if state.copies else None)


def character_in(state: BlockState, uid: str) -> Copy:
    """One that has yet to be given an identity is the present one."""
    found = next((e for e in state.copies if e.uid == uid), None) if uid else present(state)
    if not found:
        raise Refusal(tr("That character is no longer here."))
    return found


def identified(state: BlockState, stream: Stream) -> BlockState:
    """With an identity of its own for every character, however it came."""
    seen, copies = {""}, []
    for copy in state.copies:
        uid = copy.uid
        while uid in seen:
            uid = "".join(stream.choice(ascii_lowercase + digits) for _ in range(_UID_LENGTH))
        seen.add(uid)
        copies.append(copy if uid == copy.uid else replace(copy, uid=uid))
    return replace(state, copies=tuple(copies), example=False)


def with_values(
    state: BlockState, sheet: Loaded, character: Copy, values: Mapping[str, Value]
) -> BlockState:
    """Each is kept within the sheet's limits."""
    run = standing(sheet, state.common, character)
    run.names |= {key: each._replace(secret=False) for key, each in values.items()}
    run.tainted |= {key for key, each in values.items() if each.secret}
    run.outgrown = {key: each for key, each in run.outgrown.items() if key not in values}
    return with_copies(state, run.started().saved(character), run.saved(state.common))


def _fields_of(copy: Belonging) -> dict[str, Any]:
    return {each.name: getattr(copy, each.name) for each in fields(Belonging)}


def belongings_of(owner: CopyRun, tracker: Loaded) -> BlockState:
    """As the save of a tracker by itself, whose shared values have what it needs of the sheet."""
    held = owner.copy.belongings.get(tracker.id, ())
    copies = [Copy(**_fields_of(each)) for each in held]
    common = next((each for each in copies if not each.id), Copy())
    keys = sorted(lent_to(tracker.definition))
    values = only(common.values, keys, wanted=False) + held_by(owner, dict.fromkeys(keys, "value"))
    return BlockState(
        replace(common, values=values),
        copies=tuple(each for each in copies if each.id),
        pressed=next((each.id for each in copies if each.outcome), 0),
    )


def on_belongings(
    state: BlockState, tracker: Loaded, uid: str, act: Callable[[BlockState], BlockState]
) -> BlockState:
    """Acts on a character's copies of a tracker, and gives the sheet what was set of its own."""
    character, lent = character_in(state, uid), lent_to(tracker.definition)
    before = belongings_of(standing(tracker.home, state.common, character), tracker)
    after = act(before)
    common = replace(after.common, values=only(after.common.values, lent, wanted=False))
    # Only the latest press is on show, which keeps a character small enough to send.
    copies = (*[common] * (common != Copy()), *after.copies)
    latest = (e if e.id == after.pressed else replace(e, outcome=None) for e in copies)
    held = tuple(Belonging(**_fields_of(each)) for each in latest)
    others = {key: each for key, each in character.belongings.items() if key != tracker.id}
    character = replace(character, belongings=others | ({tracker.id: held} if held else {}))
    was = grouped(before.common.values)
    changed = [
        each
        for group in grouped(after.common.values)
        if group not in was and key_of(group[0].name) in lent & tracker.definition.borrowed.keys()
        for each in group
    ]
    state = with_copies(state, character)
    return with_values(state, tracker.home, character, restored(changed, tracker.book))
