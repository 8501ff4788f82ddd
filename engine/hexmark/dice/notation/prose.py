"""Finds dice in running text, and tells those to be worked out from those that describe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hexmark.base.language import spoken
from hexmark.dice.letters import with_d

# A capital D needs a count before it, since D6 is also the id of a rule. A closing "!" is
# punctuation here.
_POOL = r"(?:(?:[0-9]+[dD]|d)(?:[0-9]+|%)|[0-9]+d[Fs])(?:[kd][hl][0-9]*)?"
_START = r"(?<![\w#])(?<![0-9][.,])"

# As release 1.0.0 found them, which its links still need.
DICE_IN_TEXT = re.compile(
    rf"{_START}{_POOL}(?:(?: ?[+−×x*] ?|[-–])(?:{_POOL}|[0-9]+))*(?![\w%]|[.,][0-9])"
)

_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?![0-9])"
_TIMES = r" ?[×xX*] ?"
# In "1d6 - 1-2: an arm", the first hyphen is a dash.
_MINUS = r"(?:[-–]| [-–] ?(?![0-9]{1,3}(?:[-–][0-9]| ?[:=]))|[-–] )"
_TERMS = rf"(?:(?: ?[+−] ?|{_TIMES}|{_MINUS})(?:{_POOL}|{_NUMBER})|(?:/| ?÷ ?)[2-4]\b){{0,40}}"
_SUM = rf"(?:{_NUMBER}(?: ?\+ ?|{_TIMES}))?{_POOL}{_TERMS}"
# Any short run of letters would take "3d4f" for dice.
_UNIT = r"(?:(?i:[gscepxh]p|p|g|gc|gold|cr|k|ft|in|[ck]?m|mi|yds?|lbs?|kg|oz|h|hrs?|mins?|dmg)"
_END = rf"(?={_UNIT}|[g-z][a-z]{{3,20}}|[a-f][a-z]{{0,9}}[g-z][a-z]{{1,9}})\b|(?!\w|[.,][0-9]))"
DICE_MENTION = re.compile(rf"{_START}(?:\({_SUM}\){_TIMES}{_NUMBER}|{_SUM}){_END}")

_BRACKET = re.compile(r"[()\[\]]")
_INSTRUCTED = re.compile(
    r"\b(?:(?:re-?)?roll(?:s|ing)?(?: (?:an?|the|another|under|over|with|on an?|on the))?"
    r"|(?:damage|dmg)(?: of| is)?):? $",
    re.IGNORECASE,
)
# The words between say what kind it is: "d6 fire damage", but not "d6 rats that damage".
_DAMAGE = re.compile(
    r"(?: (?:points|pts)(?: of)?)?(?: (?!(?:and|that|who|to|\w+s)\b)[^\W\d]{1,20}){0,2}?"
    r" ?(?:damage|dmg)\b",
    re.IGNORECASE,
)
# The same two, in other languages: what comes before such dice, and what comes after.
_DESCRIBED_IN = {
    "de": (
        r"würf(?:le|elt|eln|el)|wirf|werft|werfen?|schaden",
        r"(?: punkte?)?(?: \w+e[nr])? \w*schaden",
    ),
    "fr": (r"(?:re)?lance[zr]?|jet(?:te|ez|er)|dégâts ?", r"(?: points?)?(?: de)? dégâts?"),
    "es": (r"(?:tira|lanza)[dr]?|daño", r"(?: puntos?)?(?: de)? daño"),
}
_ALTERNATIVE = ("/", " / ", " or ", " oder ", " ou ", " o ")


@dataclass(frozen=True)
class Mention:
    start: int
    stop: int
    # Such dice stay as they are written, for the reader to roll later: "Staff (d6)".
    describes: bool


def dice_mentions(text: str) -> list[Mention]:
    spans = [match.span() for match in DICE_MENTION.finditer(with_d(text))]
    if not spans:
        return []
    describing = [
        bracketed or _is_described(text, start, stop)
        for (start, stop), bracketed in zip(spans, _bracketed(text, spans), strict=True)
    ]
    # In "d6/d8 damage" or "roll d6 or d8", what is said of one is said of both.
    joined = [at for at in range(1, len(spans)) if _between(text, spans, at) in _ALTERNATIVE]
    for at in (*joined, *reversed(joined)):
        describing[at - 1] = describing[at] = describing[at - 1] or describing[at]
    return [Mention(*span, each) for span, each in zip(spans, describing, strict=True)]


def _is_described(text: str, start: int, stop: int) -> bool:
    pairs = [(_INSTRUCTED, _DAMAGE)]
    if words := _DESCRIBED_IN.get(spoken().family):
        before = rf"(?i)\b(?:{words[0]})(?: (?:einen|mit|un))?:? $"
        pairs.append((re.compile(before), re.compile(rf"(?i){words[1]}\b")))
    return any(
        before.search(text, max(0, start - 24), start) or after.match(text, stop)
        for before, after in pairs
    )


def _between(text: str, spans: list[tuple[int, int]], at: int) -> str:
    return text[spans[at - 1][1] : spans[at][0]]


def _bracketed(text: str, spans: list[tuple[int, int]]) -> Iterator[bool]:
    """Whether each span lies within a pair of brackets."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, bracket.start()))
    pairs.reverse()
    for start, stop in spans:
        while pairs and pairs[-1][1] < stop:
            pairs.pop()
        yield bool(pairs) and pairs[-1][0] < start


def total_as_written(total: str, dice: str) -> str:
    """With commas between its thousands, if the dice had them."""
    return f"{int(total):,}" if "," in dice and total.lstrip("-").isdecimal() else total
