"""How release 1.0.0 read a cell. A link that does not say `cells=2` is still opened so."""

import re
from collections.abc import Mapping

from hexmark.dice.notation.prose import DICE_IN_TEXT
from hexmark.tables.cell_text import Piece, looks_like_form, pieces_of, with_words
from hexmark.tables.model import CALL, Table

# Groups 1 and 2 are those of a call.
CELL_PART = re.compile(rf"{CALL.pattern}|`(?P<literal>[^`]*)`|(?P<dice>{DICE_IN_TEXT.pattern})")


def first_pieces_of(text: str) -> tuple[Piece, ...]:
    def piece(part: re.Match[str]) -> Piece:
        if part[1]:
            return Piece("call", part[0][2:-2])
        return Piece("dice", part[0]) if part["dice"] else Piece("code", part["literal"])

    return with_words(text, [(*part.span(), piece(part)) for part in CELL_PART.finditer(text)])


def reads_differently(tables: Mapping[str, Table]) -> bool:
    """Whether it read any of their cells in another way, so that a link must say so."""

    def active(pieces: tuple[Piece, ...]) -> list[Piece]:
        return [piece for piece in pieces if piece.kind in ("dice", "call")]

    cells = (cell for table in tables.values() for row in table.rows for cell in row.cells)
    return any(
        active(pieces := pieces_of(cell)) != active(first_pieces_of(cell))
        or any(kind == "call" and looks_like_form(text) for kind, text in pieces)
        for cell in cells
    )
