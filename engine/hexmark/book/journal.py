"""What the rules say happened."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.base.shapes import Length
from hexmark.dice.source import Roll

# The source of a journal line that the reader wrote.
NOTE = "note"
# Local time, as 2026-12-25T19:04.
Moment = Annotated[str, Length(0, 16)]


@dataclass(frozen=True)
class Entry:
    """One line of the journal: plain text, the id of its rule, and the dice behind it."""

    text: str
    rule: Annotated[str, Length(0, 80)] = ""
    rolls: tuple[Roll, ...] = ()
    # A step on the way to a result. The journal shows it with the dice, and not in the story.
    working: bool = False
    # Players are told only `for_players` of a secret line, which may be nothing.
    secret: bool = True
    for_players: str = ""
    # The id and version of the block that decided so. An edit to it may have made more secret.
    block: tuple[str, str] | None = None


@dataclass(frozen=True)
class Logged:
    """A journal entry, with where and when it was made."""

    slice: Annotated[str, Length(1, 100)]
    # The game day, or 0 where a tool has none.
    day: int
    at: Moment
    entry: Entry
    # Its action's place in the slice's undo history, from 1. An undo or redo has the negative.
    step: int = 0
    # For a line that the reader wrote: the key of the notebook's note, which has its text today.
    note: str = ""
    # Tells a redo's line from an undo's, in any language.
    redone: bool = False
