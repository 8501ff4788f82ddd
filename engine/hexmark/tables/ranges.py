"""The cell that says which totals a row holds: "3", "96-00", "1, 4", "10+", "5 or less"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import whole_number
from hexmark.tables import range_words as words
from hexmark.tables.model import Span

_SPELLINGS = str.maketrans("−–—‒‐‑―－０１２３４５６７８９", "--------0123456789", "`'’=#")
_NUMBER = r"([+-]?[0-9]{1,15})(?:[.,]0+(?![0-9]))?"
_CLOSED = re.compile(
    rf"(?:(?:{words.FROM}) (?=[0-9]+ \D+ [0-9]))?"
    rf"{_NUMBER}(?: ?(?:-|{words.TO}|\.{{2,3}}|…|~) ?{_NUMBER})??"
)
_UPWARD = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:{words.OR}|a) (?:{words.MORE}|\+))"
    rf"|(?:≥|{words.AT_LEAST}) ?{_NUMBER}"
)
_DOWNWARD = re.compile(
    rf"{_NUMBER} ?(?:-|(?:{words.OR}|a) (?:{words.LESS}|-))"
    rf"|(?:≤|{words.AT_MOST}) ?{_NUMBER}"
)
_ABOVE = re.compile(rf"(?:>|{words.ABOVE}) ?{_NUMBER}")
_BELOW = re.compile(rf"(?:<|{words.BELOW}) ?{_NUMBER}")
_OPEN_ENDS = ((_UPWARD, True, 0), (_ABOVE, True, 1), (_DOWNWARD, False, 0), (_BELOW, False, -1))
_LIST_MARK = re.compile(
    rf" ?(?:[,;] ?(?:or |and )?|(?:or|and|&|(?<= )(?:{words.OR})(?= )) ?(?=[+-]?[0-9])) ?"
)
# "1--2" is 1 to 2, but "-2--1" is -2 to -1.
_TYPED_DASH = re.compile(r"^([0-9]+ ?)--")
# A quick look that passes over most ordinary words.
_MAY_BE_RANGE = re.compile(r"\D{0,12}\d[^\t]{0,200}")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\\.?"
_DATE = re.compile(
    rf"(?:[0-9]{{1,2}}\.?[-/ ]?{_MONTH}|{_MONTH}[-/ ]?[0-9]{{1,4}})(?:[-/, ]+[0-9]{{2,4}})?"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ t][0-9:]+(?: ?[ap]m)?)?"
    r"|[0-9]{1,2}/[0-9]{1,2}"
)
# A date of this century that has lost its format shows as a count of days.
_DAY_COUNT = re.compile(r"4[0-9]{4}")
# Where a die's totals jump: from 16 to 21 on a d66, and from 9 to 0 on a d10.
_STEPS = {(9, 0), (99, 0), *((tens + 6, tens + 11) for tens in range(10, 60, 10))}
_NEVER = re.compile(r"[-−–—―]{1,3}|n/a|never", re.IGNORECASE)


def _tidy(cell: str) -> str:
    text = cell.replace("<=", "≤").replace(">=", "≥").translate(_SPELLINGS).lower()
    text = _TYPED_DASH.sub(r"\1-", text)
    return " ".join(text.split()).lstrip("([").rstrip(".:)]")


def is_date(cell: str) -> bool:
    return bool(len(cell) < 40 and _MAY_BE_RANGE.fullmatch(cell) and _DATE.fullmatch(_tidy(cell)))


@lru_cache(maxsize=4096)
def spans_in(cell: str, top: int | None = None) -> tuple[Span, ...]:
    """Nothing, if the cell is no range. On a die whose `top` is 100, "00" is 100."""
    if cell.isdecimal() and cell.isascii() and cell[0] != "0" and len(cell) < 16:
        return (Span(int(cell), int(cell)),)
    if not _MAY_BE_RANGE.fullmatch(cell):
        return ()
    text = _tidy(cell)
    if whole := _spans(text, top):
        return whole
    listed: list[Span] = []
    for part in _LIST_MARK.split(text):
        if part == text or not (spans := _spans(part, top)):
            return ()
        listed += spans
    return tuple(listed)


def follows(before: str, after: str) -> bool:
    """Whether one range starts where another ended, as 41 does after 36 on a d66."""
    last, first = spans_in(before), spans_in(after)
    if not last or not first or (end := last[-1].high) is None:
        return False
    start = first[0].low
    return start == end + 1 or (end, start) in _STEPS


def read_total(text: str) -> int:
    """A total as it is read off real dice, where "00" is 100."""
    return 100 if text.strip() == "00" else whole_number(text)


def is_never(cell: str) -> bool:
    """Whether a dash, or the like, says that no total gives this row."""
    return bool(_NEVER.fullmatch(cell))


def read_range(cell: str, top: int | None) -> tuple[Span, ...]:
    if is_never(cell):
        return ()
    if not cell:
        raise Refusal(tr("This row has no number or range."))
    if is_date(cell) or (_DAY_COUNT.fullmatch(cell) and (top or 0) < int(cell)):
        raise Refusal(
            tr(
                "“{cell}” is a date: a spreadsheet has probably turned a range such as 1-2 "
                "into it. Format that column as text and type the range again.",
                cell=cell,
            )
        )
    spans = spans_in(cell, top)
    if not spans:
        raise Refusal(tr("“{cell}” is not a number or a range such as 3-5.", cell=cell[:40]))
    for span in spans:
        if span.low is not None and span.high is not None and span.low > span.high:
            raise Refusal(tr("The range “{cell}” runs backwards.", cell=cell))
    return spans


def _spans(text: str, top: int | None) -> tuple[Span, ...]:
    if match := _CLOSED.fullmatch(text):
        low, high = int(match[1]), int(match[2] or match[1])
        # Zeros are the top of these dice, and a spreadsheet shortens "00" to "0".
        if top in (10, 100, 1000) and top and min(low, high) == 0:
            wrapped = (Span(1, high),) if high else ()
            return (Span(low, top),) if low else (*wrapped, Span(top, top))
        return (Span(low, high),)
    for pattern, upward, step in _OPEN_ENDS:
        if match := pattern.fullmatch(text):
            digits = match[match.lastindex or 1]
            end = (100 if digits == "00" and top == 100 else int(digits)) + step
            return (Span(end, None) if upward else Span(None, end),)
    return ()


def range_text(spans: Iterable[Span], dash: str = "–") -> str:
    """The spans as a cell that reads back as them."""

    def worded(text: str, span: Span) -> str:
        """An author's own translation may have words that are not read here."""
        return text if spans_in(text) == (span,) else ""

    def one(span: Span) -> str:
        if span.low is None:
            return worded(tr("{high} or less", high=span.high), span) or f"≤{span.high}"
        if span.high is None:
            return f"{span.low}+"
        if span.low == span.high:
            return str(span.low)
        if span.low < 0:
            text = tr("{low} to {high}", low=span.low, high=span.high)
            return worded(text, span) or f"{span.low}…{span.high}"
        return f"{span.low}{dash}{span.high}"

    return ", ".join(map(one, spans)) or dash
