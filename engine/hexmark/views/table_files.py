"""A table as a file for other programs. The table reader reads each of them back."""

import re

from hexmark.core.codec import to_json
from hexmark.core.notation import odds_of
from hexmark.core.tables.model import Row, Table
from hexmark.core.tables.ranges import range_text
from hexmark.core.tables.rolling import CELL_PART
from hexmark.views.markdown import escape_markdown

FOUNDRY_VERSION = "13.341"

# Code and plainly named calls mean something in a cell, and are harmless as they stand.
_UNESCAPED = re.compile(r"(`[^`|]+`|\[\[[\w :'-]+\]\]|\s+)")
_FORMULA = re.compile(r"'*[-+=@]")


def _lines(table: Table) -> list[tuple[str, ...]]:
    """An en dash keeps a spreadsheet from taking a range for a date."""
    if not table.die:
        return [table.columns, *(row.cells for row in table.rows)]
    return [(table.die, *table.columns), *((range_text(r.spans), *r.cells) for r in table.rows)]


def _markdown_cell(cell: str) -> str:
    parts = _UNESCAPED.split(" ".join(cell.split()))
    # The letter keeps a word from being escaped as though it began a list.
    parts[::2] = [escape_markdown(f"a{part}")[1:] for part in parts[::2]]
    return "".join(parts)


def as_markdown_rows(table: Table) -> str:
    header, *rows = (f"| {' | '.join(map(_markdown_cell, line))} |\n" for line in _lines(table))
    return "".join([header, "|---" * len(_lines(table)[0]), "|\n", *rows])


def as_markdown(table: Table) -> str:
    """Ready to be pasted into a page."""
    comment = f"<!-- table: {table.id} -->\n" if re.fullmatch(r"\w+(-\w+)*", table.id) else ""
    return f"## {_markdown_cell(table.title)}\n\n{comment}{as_markdown_rows(table)}"


def as_csv(table: Table) -> str:
    """With the mark by which Excel knows UTF-8, and nothing that it would run as a formula."""

    def cell(text: str) -> str:
        text = " ".join(text.split())
        guarded = f"'{text}" if _FORMULA.match(text) else text
        return '"' + guarded.replace('"', '""') + '"' if re.search('[",;]', text) else guarded

    return "\ufeff" + "".join(",".join(map(cell, line)) + "\r\n" for line in _lines(table))


def as_foundry(table: Table) -> str:
    totals = odds_of(table.die).chances
    least, most = min(totals), max(totals)
    results = []
    for row in table.rows:
        for span in row.spans:
            ends = [end for end in (span.low, span.high) if end is not None]
            low = min(least, *ends) if span.low is None else span.low
            high = max(most, *ends) if span.high is None else span.high
            results.append(
                {
                    "type": "text",
                    "description": _description(table, row),
                    "range": [low, high],
                    "weight": high - low + 1,
                    "drawn": False,
                }
            )
    return to_json(
        {
            "name": table.title,
            "formula": _formula(table.die),
            "replacement": True,
            "displayRoll": True,
            "results": results,
            "_stats": {"coreVersion": FOUNDRY_VERSION},
        }
    )


def _formula(dice: str) -> str:
    """Foundry has no d66 or d%, and explodes with an x."""
    formula = re.sub("[−–]", "-", re.sub("[x×]", "*", dice)).replace("d%", "d100").replace("!", "x")
    formula = re.sub(r"\b1?d666\b", "(1d6*100+1d6*10+1d6)", formula)
    formula = re.sub(r"\b1?d66\b", "(1d6*10+1d6)", formula)
    return re.sub(r"\bd0*", "1d", formula)


def _description(table: Table, row: Row) -> str:
    import html

    def part(match: re.Match[str]) -> str:
        if match["dice"]:
            return match[0] if match[0].endswith("s") else f"[[/r {_formula(match[0])}]]"
        return f"(roll on {match[0][2:-2].strip()})" if match[1] else match["literal"]

    cells = [
        f"{name}: {cell}" if len(row.cells) > 1 else cell
        for name, cell in zip(table.columns, row.cells, strict=True)
        if cell
    ]
    return "<br>".join(html.escape(CELL_PART.sub(part, cell)) for cell in cells)
