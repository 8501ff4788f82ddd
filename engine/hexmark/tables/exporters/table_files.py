"""A table as a file for other programs. The table reader reads each of them back."""

import re

from hexmark.base.escaping import escape_markdown
from hexmark.tables.model import Table
from hexmark.tables.two_dice import key_columns

FOUNDRY_VERSION = "13.341"

# Code and plainly named calls mean something in a cell, and are harmless as they stand.
_UNESCAPED = re.compile(r"(`[^`|]+`|\[\[[\w :'-]+\]\]|\s+)")
_FORMULA = re.compile(r"'*[-+=@]")


def _lines(table: Table) -> list[tuple[str, ...]]:
    """An en dash keeps a spreadsheet from taking a range for a date."""
    heads, keys = key_columns(table, table.rows)
    rows = ((*key, *row.cells) for key, row in zip(keys, table.rows, strict=True))
    return [(*heads, *table.columns), *rows]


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
    from hexmark.tables.exporters.foundry_file import foundry_json

    return foundry_json(table, _lines(table), FOUNDRY_VERSION)
