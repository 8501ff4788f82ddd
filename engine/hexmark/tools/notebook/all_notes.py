"""Gathers the notebook's own notes and those that the other tools hold."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.searching import Query
from hexmark.book.notes import Note, ToolNote
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import OtherTools
from hexmark.campaign.own_notes import Notebook
from hexmark.host.catalogue import block_in, catalogue_of
from hexmark.tables.block_source import BLOCK_TOOL

# What each tool's notes were when it last had this state and rulebook.
_remembered: dict[str, tuple[Any, Rulebook, list[ToolNote]]] = {}


def _of_tool(name: str, campaign: OtherTools, book: Rulebook) -> list[ToolNote]:
    """Each key and action is prefixed with the tool's name."""
    # A damaged save is reported when its tool is opened.
    with suppress(Refusal):
        if not (campaign.has_played(name) or name.startswith(BLOCK_TOOL)):
            return []
        if listed := (tool := catalogue_of(book).tool(name)).notes:
            state, last = campaign.played(tool.slice).state, _remembered.get(name)
            if not (last and last[0] is state and last[1] is book):
                notes = [
                    replace(
                        each,
                        key=f"{name}:{each.key}",
                        action=each.action and f"{name}:{each.action}",
                    )
                    for each in listed(state, book)
                ]
                last = _remembered[name] = (state, book, notes)
            return last[2]
    return []


def _holders(campaign: OtherTools, book: Rulebook) -> list[str]:
    blocks = filter(None, map(block_in, campaign.saved_slices()))
    return [*catalogue_of(book).names, *dict.fromkeys(BLOCK_TOOL + each for each in blocks)]


def all_notes(campaign: OtherTools, book: Rulebook) -> Iterator[ToolNote]:
    """The notebook's own come first, newest first."""
    notebook: Notebook = campaign.state_of("notebook")
    for key in reversed([*notebook.notes]):
        yield ToolNote(key, notebook.notes[key])
    for name in _holders(campaign, book):
        yield from _of_tool(name, campaign, book)


def count_notes(campaign: OtherTools, book: Rulebook) -> int:
    others = (len(_of_tool(name, campaign, book)) for name in _holders(campaign, book))
    return len(campaign.state_of("notebook").notes) + sum(others)


def note_at(key: str, campaign: OtherTools, book: Rulebook) -> ToolNote | None:
    tool, colon, _ = key.partition(":")
    if colon:
        if held := next((each for each in _of_tool(tool, campaign, book) if each.key == key), None):
            return held
        # A pin follows a note that has outlived its place.
        return next((each for each in all_notes(campaign, book) if each.note.was == key), None)
    note = campaign.state_of("notebook").notes.get(key)
    return ToolNote(key, note) if note else None


def words_of(note: Note) -> str:
    return f"{note.title} {note.source} {note.text}"


def matching(notes: Iterable[ToolNote], search: str) -> list[ToolNote]:
    if not search.strip():
        return [*notes]
    return Query(search).among(notes, lambda each: words_of(each.note))


def other_texts(campaign: OtherTools, book: Rulebook) -> Iterator[Note]:
    """What the tools that have been played hold besides notes, for Search."""
    catalogue = catalogue_of(book)
    for saved in campaign.saved_slices():
        name = BLOCK_TOOL + block_in(saved) if block_in(saved) else saved
        with suppress(Refusal):
            if catalogue.has_tool(name) and (texts := catalogue.tool(name).texts):
                yield from texts(campaign.state_of(name), book)
