"""The tables that a new campaign starts with, to show what a table can do."""

from hexmark.base.language import tr, tr_later
from hexmark.book.turn import Turn
from hexmark.tables.pages import page_tables
from hexmark.tools.tables.shelf import Shelf, with_tables

_TEXT = tr_later("""\
# At the door
<!-- table: at-the-door -->
| 2d6 | Who knocks |
|---|---|
| 2-4 | A bailiff and 1d4+1 porters, come to collect [[odd-parcels]] |
| 5-6 | A neighbour, returning something that you never lent |
| 7 | A courier who needs a signature for [[odd-parcels]] |
| 8-9 | A child selling raffle tickets, with 2d6 left and a deadline |
| 10+ | An old friend, soaked through, asking you to put out the light |

# Odd parcels
<!-- table: odd-parcels -->
| d4 | Parcel |
|---|---|
| 1 | a hatbox that purrs |
| 2 | a crate of 3d6 left boots |
| 3 | your portrait, painted thirty years from now |
| 4 | a jar of last winter's fog |
""")


def sample_shelf(_turn: Turn, _seed: str) -> Shelf:
    return with_tables(
        Shelf(), [found.table for found in page_tables(tr(_TEXT), "") if found.table]
    )
