"""Settles a draft: whether it has a header, how it is laid out, and its die."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.tables.assembly import Found, assemble
from hexmark.tables.dice_names import (
    dice_heading,
    dice_in,
    die_above,
    heads_rolls,
    is_sentence,
    naming_line,
)
from hexmark.tables.fitting import fitted, numbered, refused
from hexmark.tables.grid import Grid, GridLine, die_in, without_die
from hexmark.tables.importers.draft import Draft, title_in
from hexmark.tables.importers.sub_tables import nested_grids
from hexmark.tables.importers.weighing import Reading, weighed
from hexmark.tables.layouts.recognising import layouts_of
from hexmark.tables.layouts.weights import weight_column, weight_in
from hexmark.tables.model import MAX_ROWS
from hexmark.tables.ranges import is_date, spans_in

UNTITLED = tr_later("Table")

_GOODS = re.compile(r"\b(?:cost|price|value)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Settler:
    file: str
    lookup: bool = False
    # The readings that the reader has asked for.
    asked: Sequence[str] = ()

    def settle(self, draft: Draft) -> list[Found]:
        if draft.otherwise is None:
            return self._laid_out(draft)
        readings = [
            Reading(name, words, self._laid_out(each))
            for each in (draft, draft.otherwise)
            for name, words in [_header_words(each)]
        ]
        if readings[1].is_sound and not readings[0].is_sound and die_above(draft.lead):
            readings.reverse()
        return weighed(f"header{draft.grid.header.number}", readings, self.asked)

    def _laid_out(self, draft: Draft) -> list[Found]:
        grid, title = draft.grid, title_in(draft.lead)
        # A column's heading makes a better name than a long line that leads into it.
        if title and not (is_sentence(title) and title[-1] == "?" and any(grid.header.cells[1:])):
            grid = replace(grid, title=title)
        if self.lookup:
            return [replace(assemble(grid, "", self.file), notes=draft.notes)]
        usual = self._usual(grid, draft, ranged=draft.ranged)
        if grid.die or len(grid.body) > MAX_ROWS:
            return list(usual.tables)
        layouts = [
            Reading(each.name, each.words, self._fitted(each.grids, draft))
            for each in layouts_of(grid, draft.lead)
        ]
        if draft.ranged and not any(each.is_sound for each in layouts):
            nested = self._fitted(nested_grids(_headed(grid)), draft)
            layouts += (
                [Reading("nested", tr("A sub-table under each row"), nested)] if nested else []
            )
        plain = []
        if draft.ranged and not usual.is_sound and _may_be_figures(grid):
            plain = [self._usual(grid, draft, ranged=False)]
        if self._is_explicit(usual, grid) and not any(each.name == "regions" for each in layouts):
            readings = [usual, *layouts]
        elif plain and not _counts_from_one(grid):
            readings = sorted([*layouts, *plain, usual], key=lambda each: not each.is_sound)
        else:
            readings = [*sorted([*layouts, usual], key=lambda each: not each.is_sound), *plain]
        return weighed(f"layout{grid.header.number}", readings, self.asked)

    def _is_explicit(self, usual: Reading, grid: Grid) -> bool:
        """Whether the plain reading is sound and has a named die, or weighs goods, not chances."""
        heads = [*map(grid.plain, grid.header.cells)]
        if usual.name == "rows":
            return usual.is_sound and bool(_GOODS.search(" ".join(heads)))
        return usual.is_sound and not usual.tables[0].die_is_implied and len(dice_in(heads[0])) < 2

    def _usual(self, grid: Grid, draft: Draft, *, ranged: bool) -> Reading:
        if ranged or grid.die:
            words = tr("The first column is the roll, and the rest are results")
            return Reading("ranged", words, self._fitted([grid], draft))
        try:
            tables = self._fitted([numbered(grid, die_above(draft.lead))], draft)
        except Refusal as refusal:
            # A sentence may be about some other roll, but a title means this table.
            aside = is_sentence(naming_line(draft.lead))
            tables = (
                self._fitted([numbered(grid, "")], draft)
                if aside
                else [refused(grid, refusal.reason, self.file)]
            )
        if (at := weight_column(grid)) is not None and grid.width > 1:
            odd = [cell for cell in grid.column(at) if cell and weight_in(cell) is None]
            notes = (
                tr("“{cell}” is no number, so the weights are not used.", cell=cell[:40])
                for cell in odd[:1]
            )
            tables = [replace(tables[0], notes=(*tables[0].notes, *notes))]
        return Reading("rows", tr("Every row is as likely as the next"), tables)

    def _fitted(self, grids: Sequence[Grid], draft: Draft) -> list[Found]:
        tables = []
        for at, grid in enumerate(grids):
            # Regions share what stands above them, but only the first has its id.
            own = replace(grid, id="") if at and grid.region else grid
            lead = draft.lead if grid.region or not at else ()
            found = fitted(_headed(own), lead, self.file)
            tables.append(replace(found, notes=(*draft.notes, *found.notes)))
        return tables


def settle(draft: Draft, file: str, *, lookup: bool) -> Found:
    """Its first table, in the likeliest reading."""
    return Settler(file, lookup).settle(draft)[0]


def _header_words(draft: Draft) -> tuple[str, str]:
    if not any(draft.grid.header.cells):
        return "no", tr("The first row is a result")
    return "yes", tr("The first row is a header")


def _may_be_figures(grid: Grid) -> bool:
    """Whether the first column may count something, such as Level or Quantity."""
    head = grid.plain(grid.header.cells[0])
    return not (heads_rolls(head) or dice_heading(head) or any(map(is_date, grid.column(0))))


def _counts_from_one(grid: Grid) -> bool:
    spans = [span for cell in grid.column(0) for span in spans_in(cell, 100)]
    lows = [span.low or 0 for span in spans]
    ranged = any(span.high not in (None, span.low) for span in spans)
    return ranged or (lows[:2] == [1, 2] and lows == sorted(lows))


def _headed(grid: Grid) -> Grid:
    """Every column needs a name to be called by."""
    first, *names = grid.header.cells
    lone = die_in(first) and not any(names) and not grid.die
    title = grid.title or title_in([without_die(first)] if lone else [])
    if grid.region:
        title = f"{title}: {grid.region}" if title else grid.region
    title = title or next(filter(None, map(grid.plain, names)), tr(UNTITLED))
    named = [
        name or (tr("Result {place}", place=at) if at > 1 else tr("Result"))
        for at, name in enumerate(names, 1)
    ]
    header = GridLine(grid.header.number, (first, *named), keys=grid.header.keys)
    return replace(grid, header=header, title=title, region="")
