"""Rows that each have a little table of their own, which become calls to those tables."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.importers.draft import Draft, Text, headless
from hexmark.tables.layouts.two_columns import nesting_of
from hexmark.tables.model import slug
from hexmark.tables.ranges import spans_in

_ITEM = re.compile(r"(\s*+)(?:[-*+] )?([0-9]{1,3}(?:[-–][0-9]{1,3})?|[a-z])[.):]\s++(.+)")


def _sub_table(name: str, header: GridLine, rows: Sequence[GridLine], marked: bool) -> Grid:
    table_id = f"{slug(name)[:40] or 'part'}-{rows[0].number}"
    return Grid(header, tuple(rows), name[:80], table_id, marked)


def nested_grids(grid: Grid) -> list[Grid]:
    """For two columns of numbers, where the second die is not the same under every row."""
    if not (nesting := nesting_of(grid)):
        return []
    at, heads = nesting.inner, grid.header.cells
    rows, parts = [], []
    for _, group in groupby(nesting.body, lambda line: line.cells[0]):
        first, *more = group
        results = tuple(first.cell(place) for place in range(at + 1, grid.width))
        if more:
            name = grid.plain(first.cells[1]) if at > 1 else f"{grid.title} {first.cells[0]}"
            inner = [GridLine(line.number, line.cells[at:]) for line in (first, *more)]
            header = GridLine(first.number, ("", *heads[at + 1 :]))
            parts.append(part := _sub_table(name, header, inner, grid.marked))
            results = tuple(f"[[{part.id}: {grid.plain(head)}]]" for head in heads[at + 1 :])
        rows.append(GridLine(first.number, (*first.cells[:at], *results)))
    header = GridLine(grid.header.number, (*heads[:at], *heads[at + 1 :]))
    return [replace(grid, header=header, body=tuple(rows)), *parts]


def indented_drafts(lines: Sequence[Text]) -> list[Draft]:
    """For a numbered list with further numbered or lettered lists set in under its items."""
    written = [
        (number, line, _ITEM.fullmatch(line.expandtabs(4)))
        for number, line in lines
        if line.strip()
    ]
    start = next((at for at, each in enumerate(written) if each[2]), len(written))
    items = [(number, item) for number, _, item in written[start:] if item]
    if not items or len(items) < len(written) - start:
        return []
    margin = len(items[0][1][1])
    groups: list[list[GridLine]] = []
    for number, item in items:
        key = str(ord(item[2]) - ord("a") + 1) if item[2].isalpha() else item[2]
        if not groups or len(item[1]) < margin + 2:
            groups.append([])
        groups[-1].append(GridLine(number, (key, item[3].strip())))
    firsts = [spans_in(group[1].cells[0])[0].low for group in groups if group[1:]]
    if len(groups) < 2 or not firsts or max(first or 0 for first in firsts) > 2:
        return []
    rows, parts = [], []
    for outer, *inner in groups:
        key, words = outer.cells
        if inner:
            name = words.strip("*_: ")
            parts.append(part := _sub_table(name, GridLine(outer.number, ("", "")), inner, True))
            words = f"{words.rstrip(': ')}: [[{part.id}]]"
        rows.append(GridLine(outer.number, (key, words)))
    lead = tuple(line.strip() for _, line, _ in written[:start])
    return [Draft(headless(rows, marked=True), True, lead), *(Draft(part, True) for part in parts)]
