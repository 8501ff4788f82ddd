"""Splits the text that spreadsheets write, and chooses what divides its cells."""

import re
from collections.abc import Sequence

from hexmark.tables.grid import GridLine, is_range
from hexmark.tables.importers.draft import Text

# In order of preference: a comma is the likeliest to be mere punctuation.
DELIMITERS = ("\t", ";", ",")

_DECLARED = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
# An export puts this apostrophe before whatever a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?='*[-+=@])")
_WORDS = re.compile(r"\S++(?: \S++)*+")
_WIDE_GAP = re.compile(r"\s{2,}")


def split_records(lines: Sequence[Text], delimiter: str) -> list[GridLine]:
    """Unlike `csv`, this allows spaces round quotes, and a lone quote swallows no later row."""
    text = "\n".join(line for _, line in lines) + "\n"
    mark = re.escape(delimiter)
    cell = re.compile(rf'(?: *+=?"((?:[^"]++|"")*+)" *+|([^{mark}\n]*+))([{mark}\n])')
    records = []
    cells: list[str] = []
    first = passed = 0
    for match in cell.finditer(text):
        value = match[2] if match[1] is None else match[1].replace('""', '"')
        cells.append(_GUARD.sub("", " ".join(value.split())))
        passed += match[0].count("\n")
        if match[3] == "\n":
            records.append(GridLine(lines[first][0], tuple(cells)))
            cells, first = [], passed
    return records


def declared_records(lines: Sequence[Text]) -> list[GridLine]:
    """Excel may name the delimiter on a line of its own."""
    named = _DECLARED.fullmatch(lines[0][1]) if len(lines) > 1 else None
    return split_records(lines[1:], named[1]) if named else []


def aligned_records(lines: Sequence[Text]) -> list[GridLine]:
    """Columns lined up with spaces, as copied from a PDF or typed in a plain editor."""
    records = [GridLine(number, tuple(_WIDE_GAP.split(line.strip()))) for number, line in lines]
    wide = [at for at, line in enumerate(records) if len(line.cells) > 1]
    if len(wide) < 2:
        return []
    numbered = [len(line.cells) for line in records if is_range(line.cells[0])]
    widths = {len(records[at].cells) for at in wide}
    headed = not is_range(records[wide[0]].cells[0])
    # With no header, two columns are just a numbered list.
    if len(widths) == 1 and len(set(numbered)) <= 1:
        return records if headed or min(widths) > 2 else []
    # Where some cells are empty, only their places tell the columns apart.
    rows = {at: lines[at][1] for at in range(wide[0], len(lines)) if lines[at][1].strip()}
    columns = _columns(list(rows.values()))
    if len(columns) >= max(widths) and (headed or len(columns) > 2):
        for at, row in rows.items():
            records[at] = GridLine(
                lines[at][0], tuple(row[slice(*each)].strip() for each in columns)
            )
        return records
    return records if len(numbered) > 1 and min(numbered) == max(numbered) > 2 else []


def _columns(rows: Sequence[str]) -> list[tuple[int, int]]:
    """The stretches between gutters, which are two or more spaces wide in every row."""
    inked = bytearray(b" " * max(map(len, rows)))
    for row in rows:
        for words in _WORDS.finditer(row):
            inked[words.start() : words.end()] = b"x" * len(words[0])
    return [words.span() for words in _WORDS.finditer(inked.decode())]


def widths_of(records: Sequence[GridLine]) -> list[int]:
    """Of each row, from the first that has several cells: titles may stand above it."""
    widths = [len(line.cells) for line in records if any(line.cells)]
    return widths[next((at for at, width in enumerate(widths) if width > 1), len(widths)) :]


def is_tight(mark: str, lines: Sequence[Text], after: str) -> bool:
    """A comma is prose where the pattern `after`, such as a space, usually follows it."""
    marked = [line for _, line in lines if mark in line]
    tight = sum(bool(re.search(rf"{mark}(?!{after})", line)) for line in marked)
    return mark in "\t " or 2 * tight >= len(marked)


def is_even(mark: str, records: Sequence[GridLine], lines: Sequence[Text], *, surely: bool) -> bool:
    """Whether these are columns, with no ranges to go by."""
    widths = widths_of(records)
    titles = sum(any(line.cells) for line in records) - len(widths)
    if len(widths) < max(2, titles) or not any(sum(map(bool, line.cells)) > 1 for line in records):
        return False
    if mark == "\t":
        return 2 * sum(width > 1 for width in widths) > len(widths)
    even = min(widths) == max(widths)
    if mark == " ":
        return even and len(widths) > 2
    return min(widths) > 1 if surely else even and is_tight(mark, lines, " |[0-9]{3}")
