"""A generator, calculator or tracker as it was written. `blocks` reads and runs it."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from hexmark.base.shapes import Length

BlockKind = Literal["generator", "calculator", "tracker"]
BLOCK_KINDS: tuple[BlockKind, ...] = get_args(BlockKind)
MAX_ID = 80
MAX_SOURCE = 50_000


@dataclass(frozen=True)
class BlockSource:
    id: Annotated[str, Length(1, MAX_ID)]
    kind: BlockKind
    title: Annotated[str, Length(1, 200)]
    # The lines between the two /// marks.
    text: Annotated[str, Length(0, MAX_SOURCE)]
    # Where the first mark stands, for messages.
    file: str = ""
    line: int = 0
