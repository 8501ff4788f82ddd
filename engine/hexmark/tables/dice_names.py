"""Which die a table is rolled on: as its words name it, or as its numbers imply."""

import re
from collections.abc import Sequence

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.dice.letters import with_d
from hexmark.dice.notation import is_dice
from hexmark.tables.grid import RANGE_HEADING, ROLLER_MARK, die_in, plain_die, without_die
from hexmark.tables.plain import plain_text
from hexmark.tables.ranges import is_date, spans_in

_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_COMMON = frozenset(
    [
        *(f"d{sides}" for sides in (*_USUAL_SIDES, 100, 66, 666)),
        *(f"{count}d{sides}" for count in (2, 3, 4) for sides in _USUAL_SIDES),
    ]
)
_TO_ROLL = re.compile(r"roll|w[üu]rf|\b(?:wirf|werft|lancez|jetez|tirad?|lanzad?)\b", re.IGNORECASE)
_TWO_DICE = re.compile(r"1?d[0-9]+ ?/ ?1?d[0-9]+")
_MODIFIED = re.compile(
    r"d[0-9%]{1,7}\)? ?(?:[+±](?! ?[0-9]| ?d[0-9])|[-−] ?(?!d[0-9])[^\W\d]|,? (?:plus|and add) )"
    r"|\bmodifie[dr]",
    re.IGNORECASE,
)
_BEST_OF = re.compile(
    r"\broll ([2-9])(d[0-9]{1,3}),? (?:and )?(?:use|take|keep|pick)(?:ing)? (?:the )?"
    r"(?:(low)(?:er|est)|high(?:er|est))(?: (?:value|result|die|roll|one))?(?: ?[.:;)]|$)"
)


def is_common(die: str) -> bool:
    return re.sub("^1d", "d", die) in _COMMON


def heads_rolls(heading: str) -> bool:
    """Whether a column so headed may hold ranges, though it names no die."""
    return heading.strip(". ").lower() in ("", "#", "no", "nr", "d") or bool(
        RANGE_HEADING.fullmatch(heading)
    )


def dice_heading(heading: str) -> list[str]:
    """What a heading may mean, the likeliest first: all of it as notation, or the die in it."""
    text = ROLLER_MARK.sub("", heading).replace("`", "").strip()
    within = die_in(text := with_d(text))
    whole = "".join(text.lower().split()).replace("df", "dF")
    fuller = whole != within and is_dice(text) and not _TWO_DICE.fullmatch(whole)
    return [die for die in (whole if fuller and whole[-1] != "s" else "", within) if die]


def dice_in(text: str) -> list[str]:
    """Every die that some words name: two for "d6 \\ d8"."""
    found: list[str] = []
    text = re.sub(r" ?[x×] ?(?=1?d[0-9])", ", ", with_d(text[:200]))
    while (die := die_in(text)) and len(found) < 3:
        found.append(re.sub("^1d", "d", die))
        text = without_die(text)
    return found


def is_sentence(line: str) -> bool:
    return line.endswith(".") or len(line.split()) > 8


def naming_line(lead: Sequence[str]) -> str:
    """The nearest title that names a die, or sentence that says to roll one."""
    for line in map(plain_text, reversed(lead)):
        if (_TO_ROLL.search(line) or not is_sentence(line)) and die_in(line):
            return line
    return ""


def die_above(lead: Sequence[str]) -> str:
    return die_in(naming_line(lead))


def takes_modifier(*lines: str) -> bool:
    """As in "d4+" and "Roll 2d6 + Charm"."""
    return any(_MODIFIED.search(with_d(line)) for line in lines)


def as_told(die: str, lead: Sequence[str]) -> str:
    """A d6 under "Roll 2d6 and use the lowest" is no plain d6."""
    told = _BEST_OF.search(plain_text(lead[-1]).lower()) if lead else None
    if told and die in (told[2], f"1{told[2]}", told[1] + told[2]):
        return f"{told[1]}{told[2]}k{'l' if told[3] else 'h'}1"
    return die


def die_for(cells: Sequence[str]) -> str:
    """The die that runs from the lowest of these ranges to the highest."""
    cells = [cell for cell in cells if not is_date(cell)]
    spans = [span for cell in cells for span in spans_in(cell)]
    if any(span.low is None or span.high is None for span in spans):
        raise Refusal(
            tr("Open-ended rows do not show which die to roll. Name it above, as in “2d6”.")
        )
    ends = [end for span in spans for end in (span.low, span.high) if end is not None]
    low, high = min(ends, default=1), max(ends, default=1)
    zeros = max(map(len, re.findall(r"(?<![0-9.])0++(?![0-9])", " ".join(cells))), default=0)
    if low == 0 and (ends[-1] == 0 or zeros > 1):
        # 00, 000 or a closing 0 is the top of the die.
        return f"d{10 ** max(zeros, len(str(high)))}"
    if low <= 0:
        return f"{plain_die(high - low + 1)}{low - 1}"
    if str(low) in ("11", "111") and all(set(str(end)) <= set("123456") for end in ends):
        return f"d{'6' * len(str(low))}"
    if 1 < low <= 4 and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    return plain_die(high)


def die_if_any(cells: Sequence[str]) -> str:
    try:
        return die_for(cells)
    except Refusal:
        return ""
