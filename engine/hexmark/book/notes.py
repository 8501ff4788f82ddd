"""What goes into the campaign's notebook."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from hexmark.base.own_pictures import OwnPicture
from hexmark.base.shapes import Length

MAX_PICTURES = 12
NoteKind = Literal["note", "card", "person", "place"]
NoteText = Annotated[str, Length(0, 100_000)]


@dataclass(frozen=True)
class Note:
    title: Annotated[str, Length(0, 200)]
    # Light Markdown: emphasis, headings, lists and quotes.
    text: NoteText
    kind: NoteKind = "note"
    # The way back to where it came from: a tool, its words for the place, and its view's fields.
    tool: str = ""
    source: str = ""
    view: Mapping[str, str] = field(default_factory=dict)
    # What players may be shown of it, where that is less than the text.
    for_players: NoteText | None = None
    # For one written in the journal: whether the players' Recap has it.
    in_recap: bool = False
    # For one whose place has gone: the key that it had while its tool held it.
    was: str = ""
    pictures: Annotated[tuple[OwnPicture, ...], Length(0, MAX_PICTURES)] = ()


@dataclass(frozen=True)
class ToolNote:
    """A note on a place, such as a room. Its tool holds it for as long as the place lasts."""

    # Unlike any other in its tool, and the same for as long as the note lasts.
    key: str
    note: Note
    # The action that rewrites it: its name, its other arguments, and the one that takes the text.
    # Empty text removes it.
    action: str = ""
    args: Mapping[str, object] = field(default_factory=dict)
    text_argument: str = "text"
    # The other actions that are meant to change it. If any else loses it, the notebook takes it.
    changed_by: tuple[str, ...] = ()
