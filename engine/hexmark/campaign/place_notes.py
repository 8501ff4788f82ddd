"""Notes on places: the notebook takes those that outlive their place, and can undo its edits."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from zlib import crc32

from hexmark.base.codec import arguments_for, from_json, to_json
from hexmark.base.errors import Refusal
from hexmark.book.notes import Note, ToolNote
from hexmark.book.turn import Turn
from hexmark.campaign.own_notes import without
from hexmark.dice.source import Dice
from hexmark.host.catalogue import catalogue_of
from hexmark.host.contract import Slice, Tool
from hexmark.tables.block_source import BLOCK_TOOL

if TYPE_CHECKING:
    from hexmark.campaign.campaign import Campaign


def _tool_name(of: Slice[Any]) -> str:
    return BLOCK_TOOL + of.block if of.block else of.name


def _notes(campaign: "Campaign", name: str, state: object = None) -> dict[str, ToolNote]:
    """In that state of the tool's, or else as it stands."""
    catalogue = catalogue_of(campaign.printed)
    if not (catalogue.has_tool(name) and (listed := catalogue.tool(name).notes)):
        return {}
    return {each.key: each for each in listed(state or campaign.state_of(name), campaign.printed)}


def writes_a_note(before: "Campaign", state: object, of: Slice[Any], action: str) -> bool:
    sides = (_notes(before, _tool_name(of), each) for each in (state, None))
    return bool(action) and any(each.action == action for side in sides for each in side.values())


def _lost(before: "Campaign", after: "Campaign", name: str) -> list[ToolNote]:
    """The notes whose words are no longer in their place."""
    old = _notes(before, name)
    new = {key: each.note.text for key, each in _notes(after, name).items()} if old else {}
    return [each for key, each in old.items() if new.get(key) != each.note.text]


def _stranded(name: str, key: str, note: Note) -> Note:
    return replace(note, tool="", view={}, was=f"{name}:{key}")


def _swept_away(before: "Campaign", after: "Campaign", of: Slice[Any], action: str) -> list[Note]:
    name = _tool_name(of)
    return [
        _stranded(name, each.key, each.note)
        for each in _lost(before, after, name)
        if action not in (each.action, *each.changed_by)
    ]


def rescuing(before: "Campaign", after: "Campaign", of: Slice[Any], action: str) -> "Campaign":
    """After an action, with the notes that it lost by the way in the notebook."""
    return after.noting(_swept_away(before, after, of, action))


def giving_back(done: "Campaign", undone: "Campaign", of: Slice[Any], action: str) -> "Campaign":
    """After an undo, without the notebook's copies of the notes that are in place again."""
    if not (back := _swept_away(undone, done, of, action)):
        return undone
    notebook = undone.state_of("notebook")
    copies = {note.was: key for key, note in notebook.notes.items() if note.was and note in back}
    return undone.with_notebook(without(notebook, *copies.values())) if copies else undone


@dataclass(frozen=True)
class Elsewhere:
    """What an undo step holds of an edit to another tool's note."""

    tool: str
    key: str
    action: str
    # The action's other arguments as JSON, and the one that takes the text.
    args: str
    text_argument: str
    # The note to go back to, which may be empty, and the text that the edit left.
    note: Note
    text: str
    # Tells the tool's own step for the edit from any that has taken its place, or is 0.
    mark: int


def _mark(campaign: "Campaign", of: Slice[Any], *, forward: bool) -> int:
    return crc32(campaign.records.get(campaign.next_step(of, forward=forward), "").encode())


def edit_between(before: "Campaign", after: "Campaign", of: Slice[Any]) -> Elsewhere | None:
    name = _tool_name(of)
    if not (old := next(iter(_lost(before, after, name)), None)):
        return None
    new, mark = _notes(after, name).get(old.key), _mark(after, of, forward=False)
    args, text = to_json(old.args), new.note.text if new else ""
    return Elsewhere(name, old.key, old.action, args, old.text_argument, old.note, text, mark)


def reversing(
    campaign: "Campaign", edit: Elsewhere, *, forward: bool, at: str
) -> tuple["Campaign", Elsewhere]:
    """Undo or redo that edit and nothing else, whatever has been played in its tool since."""
    tool = catalogue_of(campaign.printed).tool(edit.tool)
    mark = 0
    if edit.mark and edit.mark == _mark(campaign, tool.slice, forward=forward):
        after, _ = campaign.stepped(tool.slice, forward=forward, at=at)
        mark = _mark(after, tool.slice, forward=not forward)
    elif _text(campaign, edit) == edit.note.text:
        after = campaign
    else:
        # If its place has gone or been written on again, the words come back as a page.
        pages = [_stranded(edit.tool, edit.key, edit.note)] if edit.note.text else []
        after = _rewritten(campaign, tool, edit, at) or campaign.noting(pages)
    return after, replace(
        edit, note=replace(edit.note, text=edit.text), text=edit.note.text, mark=mark
    )


def _text(campaign: "Campaign", edit: Elsewhere) -> str:
    found = _notes(campaign, edit.tool).get(edit.key)
    return found.note.text if found else ""


def _rewritten(
    campaign: "Campaign", tool: Tool[Any, Any], edit: Elsewhere, at: str
) -> "Campaign | None":
    if _text(campaign, edit) != edit.text:
        return None
    action, turn = tool.actions[edit.action], Turn(campaign.book, Dice(campaign.next_stream()))
    with suppress(Refusal):
        given = arguments_for(action, from_json(edit.args) | {edit.text_argument: edit.note.text})
        state = action(campaign.state_of(edit.tool), turn, **given)
        # Tried without the journal, which is added to in place.
        after = campaign.after(tool.slice, state, [], at, action=edit.action)
        return after if _text(after, edit) == edit.note.text else None
    return None
