"""Reads a RollTable exported from Foundry."""

import re
from dataclasses import replace

from hexmark.core.codec import from_json
from hexmark.core.errors import Refusal
from hexmark.core.tables.grid import Grid, Line
from hexmark.core.tables.imports.draft import Draft

_TAG = re.compile(r"<[^<>]*>")
_INLINE_ROLL = re.compile(r"\[\[/r(?:oll)? ([^\[\]]*)\]\]")


def foundry_draft(text: str) -> Draft:
    """Its rows are numbered in order, there being no useful lines in JSON."""
    import html

    data = from_json(text)
    try:
        rows = []
        for at, result in enumerate(data["results"], 1):
            low, high = result["range"]
            words = result.get("description") or result.get("text") or result.get("name") or ""
            cell = html.unescape(_TAG.sub(" ", _INLINE_ROLL.sub(r"\1", words)))
            rows.append(Line(at, (f"{low} to {high}", " ".join(cell.split()))))
        grid = Grid(Line(1, (str(data.get("formula") or ""), "Result")), tuple(rows))
        return Draft(replace(grid, title=str(data.get("name") or "")[:200]), True)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise Refusal("This is JSON, but not a Foundry RollTable.") from None
