"""The letter that stands for “dice” in each language, as in 2W6. A d is understood in all."""

import re
from functools import cache

from hexmark.base.language import Language, spoken

# The first is the one that Hexmark writes.
LETTERS = {
    "de": "W",
    **dict.fromkeys(("pl", "cs", "sk", "sl", "hr", "hu"), "k"),
    **dict.fromkeys(("sv", "da", "no", "nb", "nn"), "T"),
    "fi": "n",
    **dict.fromkeys(("ru", "uk", "be", "bg"), "кд"),
}
_ANY = "".join(dict.fromkeys("".join(LETTERS.values())))
# Of a usual size, since nothing else says that it is a die.
DICE_OF_ANY_LANGUAGE = re.compile(
    rf"(?<![\w#])(?<![0-9][.,])([1-9][0-9]?)?([{_ANY}])(?:[23468]|1[02]|20|66|100)(?!\w)",
    re.IGNORECASE,
)


@cache
def language_writing(letter: str) -> Language:
    return Language(dice_letters=letter)


def d_pattern() -> str:
    """For a pattern that looks for the d of some dice."""
    letters = spoken().dice_letters
    return f"[d{letters.lower()}{letters.upper()}]" if letters else "d"


@cache
def _starting_dice(letters: str) -> re.Pattern[str]:
    # Only the first letter of a word, since the second k of 4k6k3 keeps dice.
    before = r"(?<![\w#])|(?<=[0-9][xX])"
    return re.compile(rf"(?:{before})([0-9]*+)[{letters}](?=[0-9]|%)", re.IGNORECASE)


def with_d(text: str) -> str:
    """2W6 as 2d6, if W is the book's letter. Every character keeps its place."""
    letters = spoken().dice_letters
    return _starting_dice(letters).sub(r"\1d", text) if letters else text


def as_spoken(notation: str) -> str:
    """2d6 as the book would write it."""
    letter = spoken().dice_letters[:1]
    return _starting_dice("d").sub(rf"\g<1>{letter}", notation) if letter else notation
