"""The call that adds creatures to a tracker: `[[fight with 3 Rat, d4 Heron]]`."""

import re
from typing import NamedTuple

FIGHT = "fight"
MUSTER = re.compile(r"\s*+([^:\[\]|#]{1,80}?)\s++with\s++([^\[\]]{1,500}+)", re.IGNORECASE)


class Muster(NamedTuple):
    tracker: str
    # Who is added, which is also how the call reads.
    words: str
