"""Gives headings their anchors: our own, and beside them those that GitHub would."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from html import escape

from hexmark.core.tables.model import slug
from hexmark_site.pages.search import plain_text
from hexmark_site.pages.tags import Tag, split_tags

_HEADING_TAG = re.compile(r"</?h[1-6][\s>]")


def ids_in(html: str) -> set[str]:
    tags = (Tag(tag) for tag in split_tags(html)[1::2] if "id=" in tag or "name=" in tag)
    return {each for tag in tags for name in ("id", "name") if (each := tag.attributes.get(name))}


def block_anchor(block_id: str) -> str:
    """For Obsidian's `^id`."""
    return f"block-{block_id.lower()}"


def loosely(anchor: str) -> str:
    """What is left alike of the anchors that different generators make of one heading."""
    written = block_anchor(anchor[1:]) if anchor.startswith("^") else anchor
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", written.casefold())))


def marks(anchors: Iterable[str]) -> str:
    return "".join(f'<span id="{escape(anchor)}"></span>' for anchor in anchors)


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


def with_github_anchors(html: str, title: str, names: Names) -> tuple[str, list[str]]:
    """Also gives the anchors of the title, which stood at the top as a heading."""
    names.taken |= ids_in(html)
    seen = Counter[str]()

    def on_github(text: str) -> str:
        kept = (each for each in text.lower() if each in " -_" or _is_in_words(each))
        stem = "".join(kept).replace(" ", "-")
        seen[stem] += 1
        return f"{stem}-{seen[stem] - 1}" if stem and seen[stem] > 1 else stem

    for_title = names.claim(on_github(title), slug(title)) if title else []
    parts, opened = split_tags(html), 0
    for at in range(1, len(parts), 2):
        if _HEADING_TAG.match(parts[at]):
            if opened and parts[at].startswith("</"):
                text = plain_text("".join(parts[opened + 1 : at]))
                parts[opened] += marks(names.claim(on_github(text)))
            opened = 0 if parts[at].startswith("</") else at
    return "".join(parts), for_title


def _is_in_words(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"
