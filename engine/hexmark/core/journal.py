"""What the rules say happened."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.core.dice import Roll
from hexmark.core.shapes import Length


@dataclass(frozen=True)
class Entry:
    """One line of the journal: plain text, the id of its rule, and the dice behind it."""

    text: str
    rule: Annotated[str, Length(0, 80)] = ""
    rolls: tuple[Roll, ...] = ()
