"""Helpers for the tests of resting and marks."""

from dataclasses import replace

from hexmark.games.marks.rules.party import Options, Party
from hexmark.games.marks.rules.pool import read_pool
from hexmark.games.marks.rules.sheet import Character, Domain, Phase, Trick
from hexmark.games.marks.rules.terms import NUMBERS

# The ids on the sheet that `party` makes. Its HD are 0.
SWORDS, LUNGE, FEINT, LORE = 1, 2, 3, 4


def party(hd="2d6", hp=3, marks=(0, 0, 0), *, trick="1d6", uses=1, die="d6", slots=2, **changes):
    """One rested character. `marks` are on HD, the domain Swords and its trick Lunge."""
    d6 = read_pool("d6")
    lunge = Trick(LUNGE, "Lunge", read_pool(trick), uses, marks=marks[2])
    tricks = (lunge, Trick(FEINT, "Feint", d6, 1))
    swords = Domain(SWORDS, "Swords", read_pool(die), slots, marks[1], tricks)
    domains = (swords, Domain(LORE, "Lore", d6, 1))
    options = changes.pop("options", Options())
    sheet = Character("Wren", read_pool(hd), hp, marks[0], ("",), domains, phase=Phase.RESTED)
    return Party((replace(sheet, **changes),), options=options)


def marks_on(state):
    """The marks on HD, Swords, Lunge, Feint and Lore."""
    return [holder.marks for holder in state.sheet.holders()]


def house_ruled(book, values):
    table = book.table(NUMBERS)
    assert set(values) <= {row.cells[0] for row in table.rows}
    rows = tuple(
        replace(row, cells=(row.cells[0], str(values.get(*row.cells)))) for row in table.rows
    )
    return book.with_own({NUMBERS: replace(table, rows=rows)})
