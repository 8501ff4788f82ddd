"""Warns once of a book whose dice are written in a language that it does not name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hexmark.base.errors import Fault
from hexmark.dice.letters import DICE_OF_ANY_LANGUAGE, LETTERS
from hexmark_site.reading.sources import Source

_MANY = 5


def unnamed_language(sources: Iterable[Source]) -> Iterator[Fault]:
    """W6 may be a room, so only many of them will do, or a 2W6 as well as a column headed W6."""
    found = defaultdict[str, list[tuple[Source, int, str]]](list)
    counted, heading = set[str](), set[str]()
    for source in sources:
        for number, line in source.document.prose.items():
            for dice in DICE_OF_ANY_LANGUAGE.finditer(re.sub("`[^`]*`", "", line)):
                found[letter := dice[2].lower()].append((source, number, dice[0]))
                counted |= {letter} if dice[1] else set()
                heading |= {letter} if line.lstrip("| ").startswith(f"{dice[0]} |") else set()
    likely = (each for each in counted if each in heading or len(found[each]) >= _MANY)
    if letter := max(sorted(likely), key=lambda each: len(found[each]), default=""):
        source, number, _ = found[letter][0]
        example = next(dice for *_, dice in found[letter] if dice[0].isdigit())
        code = next(code for code, letters in LETTERS.items() if letter in letters.lower())
        yield Fault(
            source.file,
            number,
            f"Dice such as {example} are written {len(found[letter]):,} times, and do not roll in "
            f"the text. Give the book's language on the home page, as in “language: {code}”. "
            "If they are no dice, write “language: en”.",
        )
