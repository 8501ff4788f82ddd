"""Matches what was typed in a search box, whatever its case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress
from operator import not_
from typing import TypeVar

T = TypeVar("T")

_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "’": "", "ʼ": ""})
_QUOTED = re.compile('["“”„«»]([^"“”„«»]+)["“”«»]')
_BETWEEN_WORDS = re.compile(r"[\s!-/:-@\[-`{-~\u2010-\u2027«»¡¿]+")
_SHORTEST_TYPO = 4
_LONGEST_TYPO = 30
_FEW, _LONG = 3, 6


# Each keystroke searches the same texts.
@lru_cache(maxsize=20_000)
def folded(text: str) -> str:
    """Its words in small letters, without accents or apostrophes, and one space between."""
    text = text.casefold().replace("'", "")
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN)
    return _BETWEEN_WORDS.sub(" ", text).strip()


def _with_a_slip(word: str) -> re.Pattern[str]:
    """The start of a word that has one letter more, fewer or different, or two swapped."""
    if not (word.isalpha() and _SHORTEST_TYPO <= len(word) <= _LONGEST_TYPO):
        return re.compile(re.escape(word))
    ways = []
    for at in range(len(word)):
        start, rest = word[:at], word[at + 1 :]
        ways += [rf"{start}\w?{rest}\b", rf"{start}\w{word[at:]}"]
        ways.append(start + rest[:1] + word[at] + rest[1:])
    return re.compile(rf"{word}|\b(?:{'|'.join(ways)})")


class Query:
    """Every word must be there. Those in quotation marks must be there together."""

    def __init__(self, typed: str) -> None:
        self.phrases = [*filter(None, map(folded, _QUOTED.findall(typed)))]
        self.words = folded(_QUOTED.sub(" ", typed)).split()
        self.terms = [*self.phrases, *self.words]

    def is_in(self, text: str) -> bool:
        text = folded(text)
        return bool(self.terms) and all(term in text for term in self.terms)

    def is_all_of(self, text: str) -> bool:
        return folded(text) == " ".join(self.terms)

    def among(self, items: Iterable[T], text_of: Callable[[T], str]) -> list[T]:
        """Those that have it and then, if they are few, those that would but for a slip."""
        texts = [(each, folded(text_of(each))) for each in items] if self.terms else []
        texts = [pair for pair in texts if all(phrase in pair[1] for phrase in self.phrases)]
        has_it = [all(word in text for word in self.words) for _, text in texts]
        exact = [each for each, _ in compress(texts, has_it)]
        # A slip may happen to be a word that something has.
        longest = max(map(len, self.words), default=0)
        if all(has_it) or len(exact) >= (_FEW if longest >= _LONG else 1):
            return exact
        near, others = [*map(_with_a_slip, self.words)], compress(texts, map(not_, has_it))
        return exact + [each for each, text in others if all(word.search(text) for word in near)]
