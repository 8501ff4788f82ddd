"""Reads RollTables exported from Foundry, versions 10 to 13."""

import re
from binascii import crc32
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from hexmark.base.codec import to_json
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.dice.notation import odds_of
from hexmark.tables.assembly import MAX_CELL
from hexmark.tables.fitting import opened
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.importers.carrying import Ids, Losses, objects_in
from hexmark.tables.importers.draft import Draft
from hexmark.tables.importers.foundry_text import from_formula, from_html
from hexmark.tables.layouts.weights import weighted
from hexmark.tables.model import MAX_ROWS, Span
from hexmark.tables.ranges import range_text, spans_in

Record = Mapping[str, Any]

_TEXT_TYPES = (None, 0, "0", "text")
_MOST_REROLLS = 10


def fingerprint(table: Record) -> int:
    """Tells whether a table that we exported has been changed in Foundry since."""
    results = sorted(
        (each["range"], each.get("name") or "", each.get("description") or "")
        for each in table["results"]
    )
    return crc32(to_json([table["formula"], results]).encode(errors="replace"))


def foundry_drafts(data: object) -> list[Draft]:
    """Rows are numbered in order, there being no useful lines in JSON."""
    tables = [each for each, _ in objects_in(data) if _is_table(each)]
    names = Ids()
    ids: dict[object, str] = {}
    for at, table in enumerate(tables):
        table_id = names.of(at, _own_notes(table).get("id") or _title(table))
        ids |= {table.get("_id") or at: table_id, at: table_id}
    return [_Reader(ids, Losses()).draft(table, ids[at]) for at, table in enumerate(tables)]


def _is_table(record: Record) -> bool:
    results = record.get("results")
    return isinstance(results, list) and all(isinstance(each, dict) for each in results)


def _has_weights(results: Sequence[Record]) -> bool:
    return all(isinstance(each.get("weight"), int) for each in results)


def _title(table: Record) -> str:
    return str(table.get("name") or "")[:200]


def _own_notes(table: Record) -> Record:
    notes: Record = (table.get("flags") or {}).get("hexmark") or {}
    return notes if notes and notes.get("fingerprint") == fingerprint(table) else {}


@dataclass(frozen=True)
class _Reader:
    ids: Mapping[object, str]
    lost: Losses

    def draft(self, table: Record, table_id: str) -> Draft:
        if lines := _own_notes(table).get("lines"):
            header, *body = (GridLine(at, tuple(map(str, line))) for at, line in enumerate(lines))
            return Draft(Grid(header, tuple(body), _title(table), table_id), True)
        results = table["results"]
        cells = [self.cells(each) for each in results]
        two = any(all(each) for each in cells)
        rows = [GridLine(at, each if two else ("".join(each),)) for at, each in enumerate(cells, 1)]
        header = GridLine(1, (tr("Name"), tr("Description")) if two else (tr("Result"),))
        grid = Grid(header, tuple(rows), _title(table), table_id)
        unranged = not any(each.get("range") for each in results)
        if results and (unranged or (table.get("formula") in ("", None) and _has_weights(results))):
            grid = weighted(grid, [int(each.get("weight", 1)) for each in results])
        else:
            ranges = [(int(each["range"][0]), int(each["range"][1])) for each in results]
            grid = self.ranged(grid, ranges, str(table.get("formula") or ""))
        if about := from_html(
            str(table.get("description") or ""), lambda _, label: label, Losses()
        ):
            self.lost.add(tr("The table's own description is left out"), about)
        if table.get("replacement") is False:
            self.lost.add(tr("Foundry draws each row only once, but here a row can come up again"))
        return Draft(grid, True, notes=self.lost.notes())

    def cells(self, result: Record) -> tuple[str, str]:
        """Its name and its description. Before version 13 there was only its text."""
        name, words = (
            from_html(str(text or ""), self.call, self.lost)
            for text in (result.get("name"), result.get("description") or result.get("text"))
        )
        name = "" if name == words else name
        if (picture := str(result.get("img") or "")) and not picture.startswith(
            ("icons/svg", "icons/dice")
        ):
            self.lost.add(tr("Pictures are left out"))
        if result.get("type") in _TEXT_TYPES:
            return name, words
        path = str(result.get("documentUuid") or "").split(".")
        key = result.get("documentId") or result.get("resultId") or path[-1]
        if key in self.ids or "RollTable" in (*path, result.get("documentCollection")):
            call = self.call(key, name or words)
            return (call, words) if name else ("", call)
        if result.get("type") in (2, "pack"):
            # Only its pack would say whether this is a table, so one of its name may serve.
            return name, self.call(key, words)
        self.lost.add(tr("Links to Foundry's documents are only their words"), name or words)
        return name, words

    def call(self, key: str, label: str) -> str:
        name = self.ids.get(key) or label
        return label if set(name) & set("[]:|#^/") or not name else f"[[{name}]]"

    def ranged(self, grid: Grid, ranges: Sequence[tuple[int, int]], formula: str) -> Grid:
        die = from_formula(formula)
        if "@" in formula:
            self.lost.add(tr("Give the formula's bonus as a modifier"), formula)
        rows = [
            GridLine(line.number, (f"{low} to {high}", *line.cells))
            for line, (low, high) in zip(grid.body, ranges, strict=True)
        ]
        ordered = sorted(ranges)
        if len(rows) <= MAX_ROWS and any(one[1] >= other[0] for one, other in pairwise(ordered)):
            rows = _shared_out(grid.body, ranges)
            self.lost.add(tr("Where ranges are shared, one row holds every match"))
        grid = replace(
            grid, header=GridLine(1, (die, *grid.header.cells)), body=tuple(rows), die=die
        )
        if not die or not ranges:
            return grid
        try:
            odds = odds_of(die)
        except Refusal:
            return grid
        endless_down, endless_up = (
            bool(odds.more) and odds.more_is_below == down for down in (True, False)
        )
        below = endless_down or ordered[0][0] < min(odds.ways)
        above = endless_up or max(high for _, high in ranges) > max(odds.ways)
        if "@" in formula:
            below = above = True
        held = {total for total in odds.ways if any(low <= total <= high for low, high in ranges)}
        if held and len(held) < len(odds.ways) and not (odds.more or "@" in formula):
            grid = self.rolling_again(grid, odds.ways, held)
        return opened(grid, below=below, above=above) if grid.die.startswith(die) else grid

    def rolling_again(self, grid: Grid, ways: Mapping[int, int], held: set[int]) -> Grid:
        """Foundry rolls again on a total that no row holds."""
        low, high = min(held), max(held)
        again = [f"<{low}"] * (low > min(ways)) + [f">{high}"] * (high < max(ways))
        again += (str(total) for total in ways if low < total < high and total not in held)
        if re.fullmatch("1?d[1-9][0-9]*", grid.die) and len(again) <= _MOST_REROLLS:
            self.lost.add(tr("Totals that no row holds are rolled again"))
            die = "r".join((grid.die, *again))
            header = GridLine(1, (die, *grid.header.cells[1:]))
            return replace(grid, header=header, die=die)
        self.lost.add(
            tr("Some totals have no row, so the rows are numbered afresh with the same odds")
        )
        weights = [
            sum(ways[total] for span in spans_in(line.cells[0]) for total in held if total in span)
            for line in grid.body
        ]
        return weighted(grid.with_columns(range(1, grid.width)), weights)


def _shared_out(rows: Sequence[GridLine], ranges: Sequence[tuple[int, int]]) -> list[GridLine]:
    """Foundry draws every result whose range holds the total."""
    edges = sorted({edge for low, high in ranges for edge in (low, high + 1)})
    lines = []
    for start, stop in pairwise(edges):
        held = [row for row, (low, high) in zip(rows, ranges, strict=True) if low <= start <= high]
        if held:
            columns = zip(*(row.cells for row in held), strict=True)
            cells = ("; ".join(filter(None, column))[: MAX_CELL + 1] for column in columns)
            lines.append(GridLine(held[0].number, (range_text([Span(start, stop - 1)]), *cells)))
    return lines
