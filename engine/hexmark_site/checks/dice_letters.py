"""Warns once of a book whose dice are written in a language that it does not name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from hexmark.base.errors import Fault
from hexmark.dice.letters import DICE_OF_ANY_LANGUAGE, LETTERS
from hexmark_site.markdown.document import Document
from hexmark_site.reading.sources import Source
from hexmark_site.work.steps import for_each

_MANY = 5
_MAY_BE_DICE = re.compile(r"[0-9](?<=[^\W\dd][0-9])")


def _foreign_dice(document: Document) -> list[tuple[int, str, str, str, bool]]:
    """Each one's line, text, count and letter, and whether it heads a column."""
    return [
        (number, dice[0], dice[1], dice[2].lower(), line.lstrip("| ").startswith(f"{dice[0]} |"))
        for number, line in document.prose.items()
        if _MAY_BE_DICE.search(line)
        for dice in DICE_OF_ANY_LANGUAGE.finditer(re.sub("`[^`]*`", "", line))
    ]


def unnamed_language(sources: Sequence[Source]) -> Iterator[Fault]:
    """W6 may be a room, so only many of them will do, or a 2W6 as well as a column headed W6."""
    found = defaultdict[str, list[tuple[Source, int, str]]](list)
    counted, heading = set[str](), set[str]()
    written = for_each("Looking for dice", _foreign_dice, [(each.document,) for each in sources])
    for source, each in zip(sources, written, strict=True):
        for number, dice, count, letter, is_heading in each:
            found[letter].append((source, number, dice))
            counted |= {letter} if count else set()
            heading |= {letter} if is_heading else set()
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
