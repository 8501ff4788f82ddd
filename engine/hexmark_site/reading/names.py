"""Names that must differ, and anchors that must be matched however they are spelt."""

import unicodedata
from collections.abc import Iterable


def block_anchor(block_id: str) -> str:
    """For Obsidian's `^id`."""
    return f"block-{block_id.lower()}"


def loosely(anchor: str) -> str:
    """What is left alike of the anchors that different generators make of one heading."""
    written = block_anchor(anchor[1:]) if anchor.startswith("^") else anchor
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", written.casefold())))


class Names:
    """Hands out names, numbering one that has been given already."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self._numbers: dict[str, int] = {}

    def fresh(self, stem: str) -> str:
        name = stem
        while name in self.taken:
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            name = f"{stem}-{self._numbers[stem]}"
        self.taken.add(name)
        return name

    def claim(self, *names: str) -> list[str]:
        """Those of these that were free."""
        free = [name for name in dict.fromkeys(names) if name and name not in self.taken]
        self.taken.update(free)
        return free
