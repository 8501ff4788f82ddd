"""What is on show of a block, and is no part of its save."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.base.shapes import Between
from hexmark.tools.blocks.playing.item_actions import Spot


@dataclass(frozen=True)
class BlockView:
    # The seed of the card that is open, where there are several, and of one just made a character.
    card: str = ""
    played: str = ""
    # The part or the copy that is being edited, and the copy and button that are asking.
    editing: str = ""
    asking: str = ""
    # The answers so far, and the numbers typed for a move by a reader with no character.
    asked: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    # The item that is in hand, or the list that is being added to.
    item: Spot | None = None
    # The value on a sheet that was tapped, under which the answer goes.
    beside: str = ""
    # In a tracker of many: the row that is open, whether Add is, and what is typed there.
    opened: int = 0
    adding: bool = False
    finding: str = ""
    # Whether a sheet shows the whole party, and the character that Share is asked for.
    party: bool = False
    sending: int = 0
    how: bool = False
    # Whether the menu of rare actions is open.
    more: bool = False
    players: bool = False
    printing: bool = False
    blank: bool = False
    copies_page: Annotated[int, Between(0, 999)] = 0
