"""The notebook's own notes: those written in it, and the cards kept from other tools."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.base.own_pictures import own_picture
from hexmark.base.shapes import Between, Length
from hexmark.book.journal import NOTE
from hexmark.book.notes import MAX_PICTURES, Note, NoteText
from hexmark.book.turn import Turn
from hexmark.campaign.slices import Slice

MAX_NOTES = 10_000
Title = Annotated[str, Length(0, 200)]


@dataclass(frozen=True)
class Notebook:
    # By number, oldest first.
    notes: Mapping[str, Note] = field(default_factory=dict)
    made: Annotated[int, Between(0, 99_999_999)] = 0


NOTEBOOK = Slice("notebook", Notebook, lambda _turn, _seed: Notebook(), apart=("notes",))


def name_of(note: Note) -> str:
    if note.title:
        return note.title
    if note.pictures and not note.text:
        return tr("A picture")
    words = " ".join(note.text.split("\n", 1)[0].strip("#*_>- ").split())
    return words if len(words) <= 40 else f"{words[:39]}…"


def journal_note(text: str, at: str, *, in_recap: bool = False) -> Note:
    source, view = tr("Journal, {date}", date=at[:10]), {"source": NOTE}
    return Note("", text, tool="journal", source=source, view=view, in_recap=in_recap)


def with_notes(state: Notebook, notes: Sequence[Note]) -> Notebook:
    if len(state.notes) + len(notes) > MAX_NOTES:
        raise Refusal(
            tr("A notebook holds at most {most} notes. Remove some first.", most=figure(MAX_NOTES))
        )
    # Undo winds the count back, past notes that have come from elsewhere since.
    made = max([state.made, *(int(key) for key in state.notes if key.isdecimal())])
    added = {str(number): note for number, note in enumerate(notes, made + 1)}
    return Notebook({**state.notes, **added}, made + len(notes))


def without(state: Notebook, *keys: str) -> Notebook:
    return replace(state, notes={at: note for at, note in state.notes.items() if at not in keys})


def _found(state: Notebook, key: str) -> Note:
    if key not in state.notes:
        raise Refusal(tr("That note has been removed."))
    return state.notes[key]


def _with_pictures(note: Note, added: str, dropped: Sequence[str] = ()) -> Note:
    kept = [each for each in note.pictures if each.name not in (*dropped, added)]
    kept += [own_picture(added)] if added else []
    if len(kept) > MAX_PICTURES:
        raise Refusal(tr("A note holds at most {most} pictures.", most=MAX_PICTURES), "picture")
    return replace(note, pictures=tuple(kept))


def _written(note: Note, title: str, text: str) -> Note:
    if not (title.strip() or text.strip() or note.pictures):
        raise Refusal(tr("Write something first."), "text")
    return replace(note, title=title.strip(), text=text.strip())


def add(
    state: Notebook, turn: Turn, *, text: NoteText, title: Title = "", picture: str = ""
) -> Notebook:
    note = _written(_with_pictures(Note("", ""), picture), title, text)
    turn.log(tr("Noted: {name}", name=name_of(note)), working=True)
    return with_notes(state, [note])


def rewrite(
    state: Notebook,
    turn: Turn,
    *,
    key: str,
    text: NoteText,
    title: Title = "",
    for_players: NoteText | None = None,
    picture: str = "",
    dropped: tuple[str, ...] = (),
) -> Notebook:
    note = _written(_with_pictures(_found(state, key), picture, dropped), title, text)
    if note.for_players is not None:
        note = replace(note, for_players=(for_players or "").strip())
    turn.log(tr("Note rewritten: {name}", name=name_of(note)), working=True)
    return replace(state, notes={**state.notes, key: note})


def remove(state: Notebook, turn: Turn, *, key: str) -> Notebook:
    turn.log(tr("Note removed: {name}", name=name_of(_found(state, key))), working=True)
    return without(state, key)
