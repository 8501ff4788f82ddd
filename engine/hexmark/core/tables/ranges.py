"""The cell that says which totals a row holds: "3", "96-00", "1, 4", "10+", "5 or less"."""

import re
from collections.abc import Iterable

from hexmark.core.errors import Refusal
from hexmark.core.tables.model import Span

_DASHES = str.maketrans(dict.fromkeys("−–—‒‐‑―", "-") | dict.fromkeys("`'’\"=#"))
_NUMBER = r"([+-]?[0-9]{1,15})(?:[.,]0+(?![0-9]))?"
_CLOSED = re.compile(rf"{_NUMBER}(?: ?(?:--?|to|through|thru|\.{{2,3}}|…|~) ?{_NUMBER})??")
_UPWARD = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better))"
    rf"|(?:≥|at least) ?{_NUMBER}"
)
_DOWNWARD = re.compile(
    rf"{_NUMBER} ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer|worse))"
    rf"|(?:≤|up to|at most) ?{_NUMBER}"
)
_ABOVE = re.compile(rf"(?:>|over|above|more than) ?{_NUMBER}")
_BELOW = re.compile(rf"(?:<|under|below|less than) ?{_NUMBER}")
_LIST_MARK = re.compile(r" ?(?:[,;] ?(?:or |and )?|(?:or|and|&) ?(?=[+-]?[0-9])) ?")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\\.?"
_DATE = re.compile(
    rf"(?:[0-9]{{1,2}}\.?[-/ ]?{_MONTH}|{_MONTH}[-/ ]?[0-9]{{1,4}})(?:[-/, ]+[0-9]{{2,4}})?"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ t][0-9:]+(?: ?[ap]m)?)?"
    r"|[0-9]{1,2}/[0-9]{1,2}"
)


def _tidy(cell: str) -> str:
    text = cell.replace("<=", "≤").replace(">=", "≥").translate(_DASHES).lower()
    return " ".join(text.split()).lstrip("([").rstrip(".:)]")


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(_tidy(cell)))


def spans_in(cell: str, top: int | None = None) -> tuple[Span, ...]:
    """Nothing, if the cell is no range. On a die whose `top` is 100, "00" is 100."""
    if cell.isdecimal() and cell.isascii() and cell[0] != "0" and len(cell) < 16:
        return (Span(int(cell), int(cell)),)
    text = _tidy(cell)
    if whole := _span(text, top):
        return (whole,)
    spans = [_span(part, top) for part in _LIST_MARK.split(text)]
    return tuple(filter(None, spans)) if all(spans) else ()


def read_range(cell: str, top: int | None) -> tuple[Span, ...]:
    if not cell:
        raise Refusal("This row has no number or range.")
    if is_date(cell):
        raise Refusal(
            f"“{cell}” is a date: a spreadsheet has probably turned a range such as 1-2 into it. "
            "Format that column as text and type the range again."
        )
    spans = spans_in(cell, top)
    if not spans:
        raise Refusal(f"“{cell[:40]}” is not a number or a range such as 3-5.")
    for span in spans:
        if span.low is not None and span.high is not None and span.low > span.high:
            raise Refusal(f"The range “{cell}” runs backwards.")
    return spans


def _span(text: str, top: int | None) -> Span | None:
    def numbers(match: re.Match[str]) -> list[int]:
        return [_number(digits, top) for digits in match.groups() if digits]

    if match := _CLOSED.fullmatch(text):
        ends = numbers(match)
        return Span(ends[0], ends[-1])
    for pattern, step in ((_UPWARD, 0), (_ABOVE, 1)):
        if match := pattern.fullmatch(text):
            return Span(numbers(match)[0] + step, None)
    for pattern, step in ((_DOWNWARD, 0), (_BELOW, 1)):
        if match := pattern.fullmatch(text):
            return Span(None, numbers(match)[0] - step)
    return None


def _number(digits: str, top: int | None) -> int:
    """Zeros are the top of a d10, d100 or d1000. A spreadsheet shortens "00" to "0"."""
    return int(digits) or (top if top in (10, 100, 1000) else 0) or 0


def range_text(spans: Iterable[Span], dash: str = "–") -> str:
    """The spans as a cell that reads back as them."""

    def one(span: Span) -> str:
        if span.low is None:
            return f"{span.high} or less"
        if span.high is None:
            return f"{span.low}+"
        if span.low == span.high:
            return str(span.low)
        return f"{span.low}{' to ' if span.low < 0 else dash}{span.high}"

    return ", ".join(map(one, spans))
