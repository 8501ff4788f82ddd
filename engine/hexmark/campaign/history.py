"""Takes an action's result into a campaign, and undoes and redoes it. Notes follow along."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, Literal

from hexmark.base.codec import arguments_for, from_data, from_json, to_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.book.journal import Entry
from hexmark.book.turn import Errand, Turn
from hexmark.campaign import place_notes
from hexmark.campaign.campaign import Campaign, Played, step_record
from hexmark.campaign.patches import patched
from hexmark.campaign.place_notes import Elsewhere, mark_of, stranded, text_today
from hexmark.campaign.records import reading
from hexmark.campaign.slices import Slice
from hexmark.dice.source import Dice

# How much of a step could be undone or redone, where another tool has refused its share.
Extent = Literal["whole", "part", "none"]


def after(
    campaign: Campaign,
    of: Slice[Any],
    state: Any,
    entries: Sequence[Entry],
    at: str,
    *,
    latest: Sequence[Entry] = (),
    action: str = "",
    screen: Slice[Any] | None = None,
    errands: Sequence[Errand] = (),
) -> Campaign:
    """The campaign once an action has given this state. Its result is `latest`, if given.

    An edit to a note that was made on another tool's `screen` is a step there too.
    """
    if of.stamp:
        state = of.stamp(campaign.played(of).state, state, campaign.hand)
    step: dict[str, object] = {
        "label": entries[0].text if entries else tr("the last change"),
        "action": action,
    }
    step |= {"errands": [*map(asdict, errands)]} if errands else {}
    # A note is saved as the finger comes down elsewhere, so the result on show must not change.
    quiet = place_notes.writes_a_note(campaign, state, of, action)
    shown = campaign.played(of).latest if quiet else tuple(latest or entries)
    done = place_notes.rescuing(campaign, campaign.with_step(of, state, shown, step), of, action)
    if screen and (edit := place_notes.edit_between(campaign, done, of)):
        step["elsewhere"] = to_data(edit)
        done = done.with_step(screen, done.played(screen).state, (), step)
    return done.logging(of.name, of.day(state), entries, at, done.played(of).history.now)


def word_for(*, forward: bool, extent: Extent) -> str:
    if extent == "whole":
        return tr("Redone.") if forward else tr("Undone.")
    if extent == "part":
        return tr("Redone in part.") if forward else tr("Undone in part.")
    return tr("Not redone.") if forward else tr("Not undone.")


def stepped(
    campaign: Campaign, of: Slice[Any], *, forward: bool, at: str, extent: Extent = "whole"
) -> tuple[Campaign, str]:
    """The campaign after one redo or undo, and a line that says what it was."""
    before = campaign.played(of)
    was = before.history
    if was.now == (was.newest if forward else was.oldest):
        raise Refusal(
            tr("There is nothing to redo.") if forward else tr("There is nothing to undo.")
        )
    key = campaign.next_step(of, forward=forward)
    with reading(tr("That step of the undo history")):
        step = from_json(campaign.records[key])
        played = Played.from_data(of, patched(before.undoable(), step["patch"]))
        label = step["label"]
        line = tr("Redone: {label}", label=label) if forward else tr("Undone: {label}", label=label)
        if extent != "whole":
            line = f"{word_for(forward=forward, extent=extent)} {label}"
        edit = step.get("elsewhere") and from_data(Elsewhere, step["elsewhere"])
    played = replace(played, history=replace(was, now=was.now + (1 if forward else -1)))
    changed = campaign.with_played(of, played, {key: step_record(of, step, played, before)})
    if edit:
        changed, edit = _reversing(changed, edit, forward=forward, at=at)
        if key in changed.records:
            text = step_record(of, step | {"elsewhere": to_data(edit)}, played, before)
            changed = changed.with_played(of, changed.played(of), {key: text})
        return changed, line
    follow = place_notes.rescuing if forward else place_notes.giving_back
    changed = follow(campaign, changed, of, step.get("action", ""))
    # The journal strikes out only what was really taken back.
    number, day = 0 if extent == "none" else was.now + forward, of.day(played.state)
    return changed.logging(of.name, day, [Entry(line)], at, -number, redone=forward), line


def _reversing(
    campaign: Campaign, edit: Elsewhere, *, forward: bool, at: str
) -> tuple[Campaign, Elsewhere]:
    """Undo or redo that edit and nothing else, whatever has been played in its tool since."""
    tool = campaign.tools.tool(edit.tool)
    mark = 0
    if edit.mark and edit.mark == mark_of(campaign, tool.slice, forward=forward):
        done, _ = stepped(campaign, tool.slice, forward=forward, at=at)
        mark = mark_of(done, tool.slice, forward=not forward)
    elif text_today(campaign, edit) == edit.note.text:
        done = campaign
    else:
        # If its place has gone or been written on again, the words come back as a page.
        pages = [stranded(edit.tool, edit.key, edit.note)] if edit.note.text else []
        done = _rewritten(campaign, tool, edit, at) or campaign.noting(pages)
    return done, replace(
        edit, note=replace(edit.note, text=edit.text), text=edit.note.text, mark=mark
    )


def _rewritten(campaign: Campaign, tool: Any, edit: Elsewhere, at: str) -> Campaign | None:
    if text_today(campaign, edit) != edit.text:
        return None
    action, turn = tool.actions[edit.action], Turn(campaign.book, Dice(campaign.next_stream()))
    with suppress(Refusal):
        given = arguments_for(action, from_json(edit.args) | {edit.text_argument: edit.note.text})
        state = action(campaign.state_of(edit.tool), turn, **given)
        # Tried without the journal, which is added to in place.
        done = after(campaign, tool.slice, state, [], at, action=edit.action)
        return done if text_today(done, edit) == edit.note.text else None
    return None
