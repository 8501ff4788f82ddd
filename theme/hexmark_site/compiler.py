"""Compiles the Markdown's tables into the rulebook."""

from pathlib import Path

from hexmark.core.rulebook import Rulebook
from hexmark.core.tables.pages import page_tables


def load_rulebook(content: Path) -> Rulebook:
    tables = {}
    for path in sorted(content.rglob("*.md")):
        for found in page_tables(path.read_text(encoding="utf-8"), str(path)):
            if found.table and found.table.id:
                tables[found.table.id] = found.table
    return Rulebook(tables)
