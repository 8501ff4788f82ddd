"""Fits a table to the room that it has: its type, its columns' widths, and whether it is cut."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from xml.etree.ElementTree import Element

from hexmark_site.printing.fonts import MONO_WIDTH, Metrics

# In ems of the table's type. styles/tables.typ pads each cell by half of this on either side.
PADDING = 0.9
# Shares of the text's size.
_SIZES = (0.9, 0.82)
_SMALLEST = 0.74
# Sentences read badly in a narrower column, and a longer word than this is broken.
_NARROWEST, _LONGEST_WORD = 8.5, 10
_BLANK, _BOX, _PICTURE, _PAGE_NUMBER = 7, 1.1, 6, "\xa0(p.\xa0000)"
# A narrow table of this many rows is set in pieces side by side, of at most so many rows.
_FOLDS_FROM, _LONGEST_FOLD = 10, 34
_MOST_HEADS = 3
_BREAK = re.compile(r"[ \n\t]+|(?<=[\u3000-\u9fff])")


@dataclass(frozen=True, eq=False)
class Cell:
    node: Element
    column: int
    across: int = 1
    down: int = 1


@dataclass(frozen=True)
class Fit:
    """Some of a table's columns, or all of them, with the width of each in points."""

    columns: Sequence[int]
    widths: Sequence[float]
    size: float
    folds: int = 1


@dataclass(frozen=True)
class ColumnWidths:
    """A column's widths, in ems."""

    # For its longest word; for its cells to stay on one line if they are all short; to read well;
    # for its usual cell; and for its longest.
    least: float
    snug: float
    easy: float
    usual: float
    most: float


def _need(sizes: Sequence[tuple[float, float]], heads: int) -> ColumnWidths:
    """`sizes` has the longest word and the whole length of each cell."""
    words, wholes = zip(*sizes, strict=True)
    body = wholes[heads:] or wholes
    least, longest = max(1, min(max(words), _LONGEST_WORD)), max(body)
    snug = max(least, longest * (longest <= _NARROWEST))
    # The longer its cells, the wider a column must be to keep its rows low.
    easy = max(least, min(longest, max(_NARROWEST, min(1.5 * math.sqrt(longest), 18))))
    # One long cell among hundreds may as well wrap.
    mean = sum(body) / len(body)
    usual = (mean + min(longest, 3 * mean)) / 2
    return ColumnWidths(
        *(each + PADDING + 0.1 for each in (least, snug, easy, usual, max(1, *wholes)))
    )


class PrintedTable:
    def __init__(self, table: Element, metrics: Metrics) -> None:
        self._metrics = metrics
        rows = [*_rows(table)]
        self.rows = _placed([[each for each in row if each.tag in ("td", "th")] for row in rows])
        self.row_nodes = rows
        self.count = max((c.column + c.across for row in self.rows for c in row), default=0)
        heads = len(table.findall("thead/tr")) or int(
            all(each.node.tag == "th" for row in self.rows[:1] for each in row)
        )
        within = all(at + c.down <= heads for at, row in enumerate(self.rows[:heads]) for c in row)
        # How many rows are repeated on each page.
        self.heads = heads if within and heads < min(len(rows), _MOST_HEADS + 1) else 0
        self.merged = any(c.across * c.down > 1 for row in self.rows for c in row)

    @cached_property
    def _needs(self) -> list[ColumnWidths]:
        sizes: list[list[tuple[float, float]]] = [[] for _ in range(self.count)]
        for cell in (cell for row in self.rows for cell in row):
            word, whole = (each / cell.across for each in self._measure(cell.node))
            for at in range(cell.column, cell.column + cell.across):
                sizes[at].append((word, whole))
        return [_need(each or [(0, 0)], self.heads) for each in sizes]

    def _total(self, need: str) -> float:
        return sum(getattr(each, need) for each in self._needs)

    def _measure(self, cell: Element) -> tuple[float, float]:
        words = [0.0]
        for text, inside in _runs(cell, frozenset([cell.tag])):
            if isinstance(text, float):
                words += (text, 0)
                continue
            for at, word in enumerate(_BREAK.split(text)):
                words += [0] * bool(at)
                bold = not inside.isdisjoint(("th", "strong", "b"))
                mono = "code" in inside
                words[-1] += (
                    MONO_WIDTH * len(word) if mono else self._metrics.width(word, bold=bold)
                )
        return max(words), sum(words) + 0.27 * (len(words) - 1)

    def reads_well(self, width: float, text_size: float) -> bool:
        return self._total("easy") * text_size * _SIZES[-1] <= width

    def is_cramped(self, width: float, text_size: float) -> bool:
        return self._total("easy") * text_size * _SMALLEST > 1.12 * width or not self.fits(
            width, text_size
        )

    def fits(self, width: float, text_size: float) -> bool:
        return self._total("least") * text_size * _SMALLEST <= width

    def fitted(self, width: float, text_size: float) -> list[Fit]:
        """One too wide for any type is cut into several, each with the first column."""
        easy = [each.easy for each in self._needs]
        every = range(self.count)
        sizes = [share * text_size for share in (*_SIZES, _SMALLEST)]
        ample = min(1.12 * sum(easy), self._total("most"))
        size = next((each for each in sizes if ample * each <= width), sizes[-1])
        if (folds := self._folds(width / size)) > 1:
            return [
                Fit(
                    every,
                    self._widths(every, (width - size * (folds - 1)) / folds, size),
                    size,
                    folds,
                )
            ]
        if self.merged or self.count < 3 or self.fits(width, text_size):
            size = min(size, width / self._total("least")) if self.count > 2 else size
            return [Fit(every, self._widths(every, width, size), size)]
        pieces, size = [[0]], sizes[1]
        for column in every[1:]:
            if pieces[-1][1:] and sum(easy[at] for at in (*pieces[-1], column)) * size > width:
                pieces.append([0])
            pieces[-1].append(column)
        return [Fit(each, self._widths(each, width, size), size) for each in pieces]

    def _folds(self, ems: float) -> int:
        rows = len(self.rows) - self.heads
        folds = min(int((ems + 1) / (self._total("most") + 1)), rows * 2 // _FOLDS_FROM, 4)
        return folds if not self.merged and rows <= folds * _LONGEST_FOLD else 1

    def _widths(self, columns: Sequence[int], width: float, size: float) -> list[float]:
        needs = [self._needs[at] for at in columns]
        ems, longest = width / size, max(each.most for each in needs)
        if (spare := ems - sum(each.most for each in needs)) >= 0:
            # It goes to the columns of words, and leaves numbers beside what they count.
            shares = [(each.most / longest) ** 2 for each in needs]
            widths = [e.most + spare * s / sum(shares) for e, s in zip(needs, shares, strict=True)]
        else:
            roomy = sum(each.easy for each in needs) <= ems
            widths = _evened(needs, [e.snug if roomy else e.least for e in needs], ems)
        return [each * width / sum(widths) for each in widths]


def _evened(needs: Sequence[ColumnWidths], floors: Sequence[float], ems: float) -> list[float]:
    """Widths at which the cells of a row come to much the same height."""
    low, high = 0.0, 100.0
    for _ in range(24):
        scale = (low + high) / 2
        widths = [
            max(floor, min(each.most, scale * each.usual**0.8))
            for each, floor in zip(needs, floors, strict=True)
        ]
        low, high = (scale, high) if sum(widths) < ems else (low, scale)
    return widths


def _runs(node: Element, inside: frozenset[str]) -> Iterator[tuple[str | float, frozenset[str]]]:
    """Its words, and the width of whatever else is in it, each with the tags that it is in."""
    yield unescape(node.text or ""), inside
    for child in node:
        if child.tag == "input":
            yield float(_BOX if child.get("type") == "checkbox" else _BLANK), inside
        elif child.tag in ("img", "svg", "br"):
            yield float(child.tag != "br" and _PICTURE), inside
        else:
            yield from _runs(child, inside | {child.tag})
        if child.tag == "a" and "://" not in child.get("href", "://"):
            yield _PAGE_NUMBER.replace("\xa0", " ", 1), inside
        yield unescape(child.tail or ""), inside


def _rows(node: Element) -> Iterator[Element]:
    for child in node:
        if child.tag == "tr":
            yield child
        elif child.tag != "table":
            yield from _rows(child)


def _placed(rows: Sequence[Sequence[Element]]) -> list[list[Cell]]:
    placed: list[list[Cell]] = []
    taken = set[tuple[int, int]]()
    for number, row in enumerate(rows):
        placed.append([])
        column = 0
        for node in row:
            while (number, column) in taken:
                column += 1
            wanted = range(1, _span(node, "colspan", 50))
            across = next((at for at in wanted if (number, column + at) in taken), len(wanted) + 1)
            down = _span(node, "rowspan", len(rows) - number)
            placed[-1].append(Cell(node, column, across, down))
            taken |= {(number + y, column + x) for y in range(1, down) for x in range(across)}
            column += across
    return placed


def _span(cell: Element, name: str, most: int) -> int:
    written = cell.get(name, "")[:4]
    return min(max(int(written), 1), most) if written.isdecimal() else 1
