"""An author's block as it was written. The folder that `PLAYS` its kind reads and plays it."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.base.features import features_by_kind
from hexmark.base.shapes import Length

BLOCK_KINDS = tuple(features_by_kind())
# With its id, the name of a block's tool, and so the address of its page.
BLOCK_TOOL = "run/"
# The `file` of whatever is written in the workshop.
WORKSHOP_FILE = "page"
MAX_ID = 80
MAX_SOURCE = 50_000


@dataclass(frozen=True)
class BlockSource:
    id: Annotated[str, Length(1, MAX_ID)]
    kind: Annotated[str, Length(1, 40)]
    title: Annotated[str, Length(1, 200)]
    # The lines between the two /// marks.
    text: Annotated[str, Length(0, MAX_SOURCE)]
    # Where the first mark stands, for messages.
    file: str = ""
    line: int = 0

    @property
    def is_own(self) -> bool:
        return self.file == WORKSHOP_FILE
