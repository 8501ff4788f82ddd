"""Counts and lists, as a sentence would have them."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.language import spoken, tr


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def shortened(text: str, most: int = 300) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = [*map(str, items)] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def all_of(items: Iterable[object]) -> str:
    """As `listed`, but in the book's language."""
    *others, last = [*map(str, items)] or [tr("nothing")]
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def one_of(items: Iterable[object]) -> str:
    *others, last = [*map(str, items)] or [tr("nothing")]
    return tr("{others} or {last}", others=", ".join(others), last=last) if others else last


def mid_sentence(title: str) -> str:
    """Only in English is it safe to take a title's capital away."""
    return title if spoken().words else title[:1].lower() + title[1:]


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """The same for names that differ only in case, spacing or how an accent was typed."""
    text = " ".join(name.casefold().split())
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("’", "'")


def keys_for(word: str) -> tuple[str, str]:
    """A name that means something, such as HP, may be in English or in the book's language."""
    return key_of(word), key_of(tr(word))


def whole_number(text: str) -> int:
    try:
        return int(text.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        raise Refusal(tr("“{text}” is not a whole number.", text=text)) from None
