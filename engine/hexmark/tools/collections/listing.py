"""A collection as it is drawn. Each cell has its rank, so the page's script only compares those."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from hexmark.base.wording import key_of
from hexmark.blocks.musters import tracker_taking
from hexmark.tables.leading_numbers import leading_number
from hexmark.tables.library import Library
from hexmark.tables.model import EntrySource, Table

_MOST_CHOICES = 30
_MOST_NARROWING = 4
# A list any shorter is taken in at a glance.
_WORTH_FILTERING = 5


@dataclass(frozen=True)
class ListedEntry:
    entry: EntrySource
    cells: Sequence[str]
    # Where each cell stands among its column's values, from 1. An empty one has 0.
    ranks: str


@dataclass(frozen=True)
class Listing:
    table: Table
    lines: Sequence[ListedEntry]
    # The place of each column that has few values, and those values in order.
    narrowing: Sequence[tuple[int, Sequence[str]]]
    # The id of the tracker that its entries can be added to, if there is one.
    tracker: str
    # Each column's share of a wide screen, from 1 to 4.
    widths: Sequence[int]

    @property
    def filters(self) -> bool:
        return len(self.lines) >= _WORTH_FILTERING


def _short(cell: str) -> str:
    """An armour class of "15 (leather)" is one more 15."""
    return cell.partition(" (")[0]


def _in_order(cells: Sequence[str]) -> dict[str, str]:
    """Each value by its key. Numbers come first."""

    def place(value: tuple[str, str]) -> tuple[bool, Fraction, str]:
        number = leading_number(value[0])
        return number is None, number or Fraction(), value[0]

    return dict(sorted({key_of(each): each for each in reversed(cells) if each}.items(), key=place))


def listing_of(table: Table, book: Library) -> Listing:
    rows = [[cell.strip("`") for cell in row.cells] for row in table.rows]
    names, *fields = zip(*rows, strict=True)
    columns = [names, *([*map(_short, each)] for each in fields)]
    values = [_in_order(each) for each in columns]
    places = [{key: str(at) for at, key in enumerate(each, 1)} for each in values]
    ranks = [
        [place.get(key_of(cell), "0") for cell in column]
        for place, column in zip(places, columns, strict=True)
    ]
    lines = [
        ListedEntry(entry, row, " ".join(rank))
        for entry, row, rank in zip(table.entries, rows, zip(*ranks, strict=True), strict=True)
    ]
    most = min(_MOST_CHOICES, len(rows) // 2)
    few = [(at, [*each.values()]) for at, each in enumerate(values) if at and 1 < len(each) <= most]
    lengths = (sum(map(len, each)) / len(rows) for each in (names, *fields))
    widths = [min(4, 1 + int(each // 7) + 2 * (not at)) for at, each in enumerate(lengths)]
    return Listing(table, lines, few[:_MOST_NARROWING], tracker_taking(table.id, book), widths)
