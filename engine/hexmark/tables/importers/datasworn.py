"""Reads the oracles of a Datasworn package, or a single one."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hexmark.base.language import tr
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.importers.carrying import Ids, Losses, objects_in
from hexmark.tables.importers.draft import Draft
from hexmark.tables.plain import plain_text

Record = Mapping[str, Any]

_COLUMNS = {"text": "Result", "text2": "Details", "text3": "More"}
_PLACEHOLDER = re.compile(r"\{\{(text[23]?|result)[:>]([^{}]++)\}\}")
_MOST_ROLLS = 10


def oracle_drafts(data: object) -> list[Draft]:
    oracles = [(each, above) for each, above in objects_in(data) if _is_oracle(each)]
    paths = [(*above, str(each.get("name") or "")) for each, above in oracles]
    endings = Counter(path[-size:] for path in paths for size in range(1, len(path) + 1))

    def title(oracle: Record, path: tuple[str, ...]) -> str:
        """Most planets have an Atmosphere, and a column's name may be only "Outlands"."""
        least = 2 if str(oracle.get("oracle_type")).startswith("column") else 1
        size = next((size for size in range(least, len(path)) if endings[path[-size:]] == 1), 0)
        return ", ".join(filter(None, path[-size:]))[:200]

    names = Ids()
    keyed = {
        str(oracle.get("_id") or at): (oracle, title(oracle, paths[at]))
        for at, (oracle, _) in enumerate(oracles)
    }
    ids = {key: (names.of(key, name), _labels(oracle)) for key, (oracle, name) in keyed.items()}
    return [_Reader(ids, Losses(), key).draft(*each) for key, each in keyed.items()]


def _is_oracle(record: Record) -> bool:
    rows = record.get("rows")
    return isinstance(rows, list) and any(isinstance(row, dict) and "text" in row for row in rows)


def _labels(oracle: Record) -> dict[str, str]:
    """The heading of each column that has anything in it."""
    given = oracle.get("column_labels") or {}
    used = (key for key in _COLUMNS if any(row.get(key) for row in oracle["rows"]))
    return {key: str(given.get(key) or _COLUMNS[key]) for key in used}


@dataclass(frozen=True)
class _Reader:
    ids: Mapping[str, tuple[str, Mapping[str, str]]]
    lost: Losses
    key: str

    def draft(self, oracle: Record, title: str) -> Draft:
        table_id, labels = self.ids[self.key]
        rows = []
        for at, row in enumerate(oracle["rows"], 1):
            ends = row.get("roll") or row
            low, high = ends.get("min"), ends.get("max")
            cells = [self.text(row, column) for column in labels]
            cells[0] += "" if row.get("template") else self.further_rolls(row)
            rows.append(GridLine(at, ("–" if low is None else f"{low} to {high}", *cells)))
        die = str(oracle.get("dice") or "1d100")
        grid = Grid(GridLine(1, (die, *labels.values())), tuple(rows), title, table_id, die=die)
        if oracle.get("match"):
            self.lost.add(tr("What happens on a match is left out"))
        return Draft(grid, True, notes=self.lost.notes())

    def text(self, row: Record, column: str) -> str:
        written = " ".join(plain_text(str(row.get(column) or "")).split())
        template = str((row.get("template") or {}).get(column) or "")
        missing = [key for _, key in _PLACEHOLDER.findall(template) if key not in self.ids]
        for key in missing:
            self.lost.add(tr("These oracles are not in the file, so they are not rolled"), key)
        if not template or missing:
            return written
        return _PLACEHOLDER.sub(lambda match: self.call(match[2], match[1]), template)

    def call(self, key: str, column: str = "text") -> str:
        table_id, labels = self.ids[key]
        named = column in labels and column != "text"
        return f"[[{table_id}: {labels[column]}]]" if named else f"[[{table_id}]]"

    def further_rolls(self, row: Record) -> str:
        calls: list[str] = []
        for roll in row.get("oracle_rolls") or ():
            key = roll.get("oracle") or self.key
            if key not in self.ids:
                self.lost.add(tr("These oracles are not in the file, so they are not rolled"), key)
                continue
            if roll.get("dice"):
                self.lost.add(tr("A further roll uses its oracle's own die, and not"), roll["dice"])
            times = min(int(roll.get("number_of_rolls") or 1), _MOST_ROLLS)
            if times > 1 and roll.get("duplicates") in ("reroll", "make_it_worse"):
                self.lost.add(tr("Further rolls may repeat each other"))
            calls += [self.call(key)] * times
        return f": {', '.join(calls)}" if calls else ""
