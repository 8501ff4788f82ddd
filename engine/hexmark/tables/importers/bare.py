"""Reads a list with no numbers, in which each line is a row."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hexmark.tables.grid import GridLine, die_in, without_die
from hexmark.tables.importers.draft import Draft, Text, either_header, headless
from hexmark.tables.importers.list_items import BULLET

# "d6 Beasts", "Beasts (2d6)" and "Roll 1d6" are titles, but "2d6 wolves" is a row.
_NAMES_ITS_DIE = re.compile(
    r"^d[0-9%]|^roll (?:a )?[0-9]*d[0-9%]|\([0-9]*d[0-9%]+\)$", re.IGNORECASE
)
_QUOTED = re.compile(r'"(?=.*[,;"].)((?:[^"]++|"")*+)"')


def bulleted_drafts(lines: Sequence[Text]) -> Iterator[Draft]:
    """Words after a gap lead into the next list. Under a bullet, they carry it on or are a row."""
    lead: list[str] = []
    rows: list[GridLine] = []
    after_gap = True
    for number, line in lines:
        if bullet := BULLET.match(line):
            rows.append(GridLine(number, (line[bullet.end() :].strip(),)))
        elif line.strip() and rows and not after_gap and not line.rstrip().endswith(":"):
            wrapped = not line[0].isupper()
            last = rows.pop() if wrapped else GridLine(number, ())
            rows.append(GridLine(last.number, (" ".join([*last.cells, line.strip()]),)))
        elif line.strip():
            if rows:
                yield Draft(headless(rows, marked=True), False, tuple(lead))
                lead, rows = [], []
            lead.append(line.strip())
        after_gap = not line.strip()
    if rows:
        yield Draft(headless(rows, marked=True), False, tuple(lead))


def bare_drafts(lines: Sequence[Text], *, titled: bool) -> Iterator[Draft]:
    """`titled` says that a heading stands above, so that the first line is no title."""
    texts = [(number, _unquoted(line)) for number, line in lines if line.strip(" \t,;")]
    if not texts:
        return
    gaps = [at for at in range(1, len(texts)) if texts[at][0] > texts[at - 1][0] + 1]
    colons = [at for at, (_, text) in enumerate(texts) if text.endswith(":")]
    likely = sorted({0, *gaps, *(colons if colons[:1] == [0] else ())})
    starts = {at for at in likely if _is_title(texts, at)}
    if not starts:
        rows = [GridLine(number, (text,)) for number, text in texts]
        draft = Draft(headless(rows, marked=True), False)
        yield either_header(draft, likely=not titled and gaps == [1] and len(texts) > 2)
        return
    for start, stop in pairwise(sorted({0, *starts, len(texts)})):
        first = start + (start in starts)
        if rows := [GridLine(number, (text,)) for number, text in texts[first:stop]]:
            lead = tuple(text for _, text in texts[start:first])
            yield Draft(headless(rows, marked=True), False, lead)


def _is_title(texts: Sequence[Text], at: int) -> bool:
    line, below = texts[at][1], texts[at + 1 : at + 2]
    if line.endswith(":") or (line.startswith("**") and line.endswith("**")):
        return bool(below) and not below[0][1].startswith("**")
    die = die_in(line)
    if not die or not below:
        return False
    if not without_die(line) or die.removeprefix("1") == f"d{len(texts) - at - 1}":
        return True
    return bool(_NAMES_ITS_DIE.search(line)) and not _NAMES_ITS_DIE.search(below[0][1])


def _unquoted(line: str) -> str:
    """A spreadsheet's single column has quotes round a cell with a comma or a quote in it."""
    text = " ".join(line.split()).rstrip(",;")
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].replace('""', '"') if quoted else text
