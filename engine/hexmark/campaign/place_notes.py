"""Notes on places: the notebook takes those that outlive their place."""

from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from hexmark.base.codec import to_json
from hexmark.book.notes import Note, ToolNote
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.own_notes import without
from hexmark.campaign.slices import Slice
from hexmark.tables.block_source import BLOCK_TOOL


def _tool_name(of: Slice[Any]) -> str:
    return BLOCK_TOOL + of.block if of.block else of.name


def _notes(campaign: Campaign, name: str, state: object = None) -> dict[str, ToolNote]:
    """In that state of the tool's, or else as it stands."""
    if not (campaign.tools.has_tool(name) and (listed := campaign.tools.tool(name).notes)):
        return {}
    return {each.key: each for each in listed(state or campaign.state_of(name), campaign.printed)}


def writes_a_note(before: Campaign, state: object, of: Slice[Any], action: str) -> bool:
    sides = (_notes(before, _tool_name(of), each) for each in (state, None))
    return bool(action) and any(each.action == action for side in sides for each in side.values())


def _lost(before: Campaign, after: Campaign, name: str) -> list[ToolNote]:
    """The notes whose words are no longer in their place."""
    old = _notes(before, name)
    new = {key: each.note.text for key, each in _notes(after, name).items()} if old else {}
    return [each for key, each in old.items() if new.get(key) != each.note.text]


def stranded(name: str, key: str, note: Note) -> Note:
    return replace(note, tool="", view={}, was=f"{name}:{key}")


def _swept_away(before: Campaign, after: Campaign, of: Slice[Any], action: str) -> list[Note]:
    name = _tool_name(of)
    return [
        stranded(name, each.key, each.note)
        for each in _lost(before, after, name)
        if action not in (each.action, *each.changed_by)
    ]


def rescuing(before: Campaign, after: Campaign, of: Slice[Any], action: str) -> Campaign:
    """After an action, with the notes that it lost by the way in the notebook."""
    return after.noting(_swept_away(before, after, of, action))


def giving_back(done: Campaign, undone: Campaign, of: Slice[Any], action: str) -> Campaign:
    """After an undo, without the notebook's copies of the notes that are in place again."""
    if not (back := _swept_away(undone, done, of, action)):
        return undone
    notebook = undone.notebook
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


def mark_of(campaign: Campaign, of: Slice[Any], *, forward: bool) -> int:
    return crc32(campaign.records.get(campaign.next_step(of, forward=forward), "").encode())


def edit_between(before: Campaign, after: Campaign, of: Slice[Any]) -> Elsewhere | None:
    name = _tool_name(of)
    if not (old := next(iter(_lost(before, after, name)), None)):
        return None
    new, mark = _notes(after, name).get(old.key), mark_of(after, of, forward=False)
    args, text = to_json(old.args), new.note.text if new else ""
    return Elsewhere(name, old.key, old.action, args, old.text_argument, old.note, text, mark)


def text_today(campaign: Campaign, edit: Elsewhere) -> str:
    found = _notes(campaign, edit.tool).get(edit.key)
    return found.note.text if found else ""
