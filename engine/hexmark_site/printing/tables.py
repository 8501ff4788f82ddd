"""Sets a table as Typst, at the widths that its grid has chosen."""

import re
from collections.abc import Callable
from dataclasses import replace
from xml.etree.ElementTree import Element

from hexmark_site.markdown.trees import text_of
from hexmark_site.printing.code import Code, call, points
from hexmark_site.printing.grids import PADDING, Cell, Fit, PrintedTable
from hexmark_site.printing.heights import height_of
from hexmark_site.printing.inline import Inline, classes_of
from hexmark_site.printing.job import PageArea

_KEY = re.compile(r"[\d\s.,+\-–−—%/×x()]*|\d*[dD]\d+")
_ALIGNED = {"align-center": "center", "align-right": "right"}


class TableSetter:
    def __init__(
        self, inline: Inline, set_content: Callable[[Element, PageArea], Code], least_height: float
    ) -> None:
        """`least_height` is the room down a page that has been turned."""
        self._inline, self._set_content, self._down = inline, set_content, least_height

    def table(self, grid: PrintedTable, fit: Fit, room: PageArea) -> Code:
        widths = dict(zip(fit.columns, fit.widths, strict=True))
        rows, heights, covered = [], [], set[tuple[int, int]]()
        for number, (node, row) in enumerate(zip(grid.row_nodes, grid.rows, strict=True)):
            self._inline.note_place(node)
            starting, cells, height = {each.column: each for each in row}, list[Code](), 0.0
            for column in (each for each in fit.columns if (number, each) not in covered):
                cell = starting.get(column) or Cell(Element("td"), column)
                spanned = range(column, column + cell.across)
                covered |= {(number + y, x) for y in range(cell.down) for x in spanned}
                width = max(sum(widths[each] for each in spanned) - PADDING * fit.size, 1)
                cells.append(self._cell(cell, PageArea(width, fit.size, room.depth + 2)))
                height = max(height, (height_of(cell.node, width / fit.size) + 0.3) * fit.size)
            rows.append(cells)
            heights.append(height)
        body = [cell for row in grid.rows[grid.heads :] for cell in row]
        tallest = max(heights) * max((each.down for each in body), default=1)
        return call(
            "tabled",
            rows[: grid.heads],
            rows[grid.heads :],
            widths=[*map(points, fit.widths)],
            aligned=_alignments(body, fit),
            size=Code(f"{fit.size / room.size:.3f}em"),
            folds=fit.folds,
            # Only a row that might be taller than a page is ever split.
            whole_rows=tallest < 0.4 * self._down,
            bound=not grid.merged and tallest < 0.15 * self._down,
            guess=points(sum(heights) / fit.folds),
        )

    def _cell(self, cell: Cell, room: PageArea) -> Code:
        self._inline.note_place(cell.node)
        content = self._set_content(cell.node, replace(room, bold=cell.node.tag == "th"))
        content = call("strong", content) if cell.node.tag == "th" else content
        if cell.across * cell.down == 1:
            return content
        return call("table.cell", content, colspan=cell.across, rowspan=cell.down)


def _alignments(body: list[Cell], fit: Fit) -> list[Code]:
    """Unless the author has asked, numbers are centred."""
    chosen = {each.column: "start" for each in body if not _KEY.fullmatch(text_of(each.node))}
    chosen |= {e.column: _ALIGNED[c] for e in body for c in classes_of(e.node) if c in _ALIGNED}
    return [Code(chosen.get(each, "center")) for each in fit.columns]
