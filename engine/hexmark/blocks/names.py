"""Names, which ignore case and may hold spaces, and the slips that are made in them."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of
from hexmark.blocks.limits import MAX_NAME
from hexmark.dice.notation import is_dice
from hexmark.tables.library import Vocabulary

KEYWORDS = ("and", "or", "not", "is", "if", "otherwise", "refuse", "for each copy", "one of")
MARKS = ("add", "remove", "hidden", "secret", "shared", "order")

# \w would leave out the vowel signs of many scripts.
LETTER = r"[^\s\x00-/:-@\[-^`{-\x7f−–—×÷≤≥≠“”‘’]"
_WORD = re.compile(rf"{LETTER}+|[%)?]")
_NAME = re.compile(rf"(?![0-9]){LETTER}(?:{LETTER}|[ '’&%?-])*")
_MARKED = re.compile(r"\(([^()]*)\)")


def name_and_marks(written: str, allowed: Container[str]) -> tuple[str, frozenset[str]]:
    """Reads "Errand (secret)"."""
    name = " ".join(_MARKED.sub(" ", written).strip("*_` ").strip().split())
    marks = [key_of(word) for each in _MARKED.findall(written) for word in each.split(",")]
    for mark in marks:
        if mark not in allowed:
            known = " or ".join(f"({each})" for each in MARKS if each in allowed)
            mend = f"Use {known}, or leave" if known else "Leave"
            raise Refusal(f"({mark[:20]}) means nothing here. {mend} the brackets out.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name may have at most {MAX_NAME} characters.")
    if is_dice(name) and "symbol" not in name.casefold():
        raise Refusal(f"“{name}” is a die, so it cannot be a name. Try “Roll”.")
    if key_of(name) in KEYWORDS:
        raise Refusal(f"“{name}” is a keyword, so it cannot be a name. Add a word to it.")
    if not _NAME.fullmatch(name):
        raise Refusal(
            f"“{name}” cannot be a name. Start with a letter, and use letters, digits and spaces."
        )
    return name, frozenset(marks)


def longest_known(text: str, at: int, *known: Container[str]) -> tuple[str, int]:
    """The key of the longest known name that starts here, and where it ends."""
    for word in reversed([*_WORD.finditer(text, at, at + 2 * MAX_NAME)]):
        key = key_of(text[at : word.end()])
        if any(key in each for each in known):
            return key, word.end()
    return "", at


def one_slip_apart(one: str, other: str) -> bool:
    """A letter added, lost or changed, or two swapped."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    at = next(
        (at for at, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1), None
    )
    if at is None:
        return True
    one, other = one[at:], other[at:]
    swapped = one[1::-1] == other[:2] and one[2:] == other[2:]
    return swapped or one[1:] in (other, other[1:]) or one == other[1:]


def suggestion(written: str, names: Iterable[str]) -> str:
    """A sentence to follow a fault, or nothing."""
    key = key_of(written)
    names = list(names)
    near = [name for name in names if one_slip_apart(key, key_of(name))] or [
        name
        for name in names
        if len(key) > 2 and (key in key_of(name) or key[:4] == key_of(name)[:4])
    ]
    return " " + tr("Did you mean {name}?", name=near[0]) if near else ""


@dataclass
class Scope:
    """What a text may name. A table's cell has only the book's vocabulary."""

    vocabulary: Vocabulary
    names: Mapping[str, str] = field(default_factory=dict)
    # The table of each deck.
    decks: Mapping[str, str] = field(default_factory=dict)
    in_block: bool = False
    # The options of each choice of values.
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    calls: "count[int]" = field(default_factory=count)
