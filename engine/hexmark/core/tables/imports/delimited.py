"""Splits the text that spreadsheets write, and chooses what divides its cells."""

import re
from collections.abc import Sequence

from hexmark.core.tables.grid import Line, is_range
from hexmark.core.tables.imports.draft import Text

# In order of preference: a comma is the likeliest to be mere punctuation.
DELIMITERS = ("\t", ";", ",")

_DECLARED = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
# An export puts this apostrophe before whatever a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?='*[-+=@])")
_WIDE_GAP = re.compile(r"\s{2,}")


def split_records(lines: Sequence[Text], delimiter: str) -> list[Line]:
    """Unlike `csv`, this allows spaces round quotes, and a lone quote swallows no later row."""
    text = "\n".join(line for _, line in lines) + "\n"
    mark = re.escape(delimiter)
    cell = re.compile(rf'(?: *=?"((?:[^"]++|"")*+)" *|([^{mark}\n]*))([{mark}\n])')
    records = []
    cells: list[str] = []
    first = passed = 0
    for match in cell.finditer(text):
        value = match[2] if match[1] is None else match[1].replace('""', '"')
        cells.append(_GUARD.sub("", " ".join(value.split())))
        passed += match[0].count("\n")
        if match[3] == "\n":
            records.append(Line(lines[first][0], tuple(cells)))
            cells, first = [], passed
    return records


def declared_records(lines: Sequence[Text]) -> list[Line]:
    """Excel may name the delimiter on a line of its own."""
    named = _DECLARED.fullmatch(lines[0][1]) if len(lines) > 1 else None
    return split_records(lines[1:], named[1]) if named else []


def aligned_records(lines: Sequence[Text]) -> list[Line]:
    """Columns lined up with spaces, as copied from a PDF, if every numbered row has as many."""
    records = [Line(number, tuple(_WIDE_GAP.split(line.strip()))) for number, line in lines]
    widths = [len(line.cells) for line in records if is_range(line.cells[0])]
    return records if len(widths) > 1 and min(widths) == max(widths) > 2 else []


def even_records(lines: Sequence[Text], *, surely: bool) -> list[Line]:
    """Columns with no ranges to go by. A comma before a space is prose, unless `surely` not."""
    for delimiter in DELIMITERS:
        records = split_records(lines, delimiter)
        widths = [len(line.cells) for line in records if any(line.cells)]
        # Titles may stand above the header.
        while len(widths) > 2 and widths[0] == 1:
            del widths[0]
        if delimiter == "\t" and 2 * sum(width > 1 for width in widths) > len(widths):
            return records
        tight = sum(bool(re.search(rf"{delimiter}(?![ 0-9])", line)) for _, line in lines)
        even = len(widths) > 1 and min(widths) == max(widths) > 1
        if (even and (surely or 2 * tight >= len(widths))) or (
            surely and min(widths, default=0) > 1
        ):
            return records
    return []
