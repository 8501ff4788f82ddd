"""The book's language, and the marks that put a reader's words into it.

Babel finds the marks, so the text in one must be a literal. A hole is a name in braces.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

HOLE = re.compile(r"\{(\w+)\}")
# What gettext puts between a context and its message.
IN_CONTEXT = "\x04"
# Every language's plurals repeat from one hundred to the next, after the first hundred.
COUNTS_TOLD_APART = 200
# The words that mean something in a book, where an author may write their translations.
_READ = ("yes", "no", "Name", "HP", "Acting", "Down", "Terrain", "Slots", "Uses")


@dataclass(frozen=True, eq=False)
class Language:
    code: str = "en"
    # Each translation's forms, by its English. What is not here is said in English.
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The form that each count takes, as a digit, so that no browser need read a plural rule.
    plurals: str = ""
    thousands: str = ","
    decimal: str = "."
    # Those that mean dice, besides d.
    dice_letters: str = ""

    @cached_property
    def for_authors(self) -> "Language":
        """It reads a book in the same way, and says what is wrong with it in English."""
        read = {word: self.words[word] for word in _READ if word in self.words}
        same = len(read) == len(self.words)
        return self if same else Language(self.code, read, dice_letters=self.dice_letters)

    @property
    def family(self) -> str:
        """`pt`, of `pt-BR`."""
        return self.code.partition("-")[0].lower()

    def form(self, one: str, many: str, count: int) -> str:
        count = abs(count)
        if forms := self.words.get(one):
            at = count if count < COUNTS_TOLD_APART else 100 + count % 100
            return forms[min(int(self.plurals[at]), len(forms) - 1)]
        return one if count == 1 else many


ENGLISH = Language()
_spoken = ContextVar("language", default=ENGLISH)


def spoken() -> Language:
    return _spoken.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


@contextmanager
def for_authors() -> Iterator[None]:
    with speaking(spoken().for_authors):
        yield


def cached_by_language(most: int) -> Callable[[F], F]:
    """`lru_cache`, for what reads dice or writes words."""

    def decorate(function: F) -> F:
        @lru_cache(maxsize=most)
        def answer(_language: Language, /, *args: Any, **named: Any) -> Any:
            return function(*args, **named)

        @wraps(function)
        def ask(*args: Any, **named: Any) -> Any:
            return answer(_spoken.get(), *args, **named)

        return cast(F, ask)

    return decorate


def filled(text: str, holes: Mapping[str, object]) -> str:
    """Braces that name no hole stay, and what fills a hole is never read again."""
    return HOLE.sub(lambda hole: str(holes.get(hole[1], hole[0])), text) if holes else text


def tr(text: str, /, **holes: object) -> str:
    forms = _spoken.get().words.get(text)
    return filled(forms[0] if forms else text, holes)


def trn(one: str, many: str, count: int, /, **holes: object) -> str:
    """The hole `{n}` is the count."""
    return filled(_spoken.get().form(one, many, count), {"n": figure(count), **holes})


def trc(context: str, text: str, /, **holes: object) -> str:
    """For a word with two senses, such as “Roll” the verb and “Roll” the noun."""
    forms = _spoken.get().words.get(f"{context}{IN_CONTEXT}{text}")
    return filled(forms[0] if forms else text, holes)


def tr_later(text: str, /) -> str:
    """Marks a constant, which stays English until it is given to `tr`."""
    return text


def words_in() -> str:
    """The code of the language that the site's own labels come out in."""
    return spoken().code if "Menu" in spoken().words else "en"


def figure(number: float, form: str = ",") -> str:
    """As `format` writes it, with the language's own marks for thousands and decimals."""
    language = _spoken.get()
    marks = {ord(","): language.thousands, ord("."): language.decimal}
    return format(number, form).translate(marks)
