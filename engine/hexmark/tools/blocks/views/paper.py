"""How large a sheet is set, so that it fills one page and no more."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from hexmark.blocks.syntax.definition import Section
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.views.bands import BandTable, printed_bands
from hexmark.tools.blocks.views.belongings import Belongings
from hexmark.tools.blocks.views.controls import Control

# Heights are in millimetres of one column, of which a page has two.
_PAGE, _LINE = 420, 5
# Each size, and the most that it holds.
_SIZES = {"roomy": 240, "": _PAGE, "crowded": 650}
_LETTERS_A_LINE = 50


@dataclass(frozen=True)
class Paper:
    size: str
    # Nothing, if their bands would not fit, so that it has only their names.
    moves: list[tuple[str, list[BandTable]]]


def _text_height(text: str) -> int:
    return _LINE * sum(1 + len(line) // _LETTERS_A_LINE for line in text.split("\n"))


def _height(value: Control) -> float:
    if value.kind == "list":
        slots = max(value.room or 0, value.load) if value.room else len(value.items) + 6
        return 7 + 12.5 * ceil(slots / 2)
    if value.look == "long":
        return 40 + _text_height(value.text)
    return {"number": 9, "switch": 4, "clock": 17}.get(value.kind, 4 + _text_height(value.text))


def paper_for(
    lines: Iterable[Sequence[Control]],
    trackers: Sequence[Belongings],
    moves: Sequence[Section],
    block: Loaded,
) -> Paper:
    height = sum(
        3 + max(20 * (line[0].kind == "number"), sum(map(_height, line))) for line in lines
    )
    for each in trackers:
        height += 8 + max(3, len(each.copies)) * (11 + sum(map(_height, each.empty)))
    printed = [(each.title, printed_bands(each, block)) for each in moves]
    words = (row.words for _, tables in printed for table in tables for row in table.rows)
    with_bands = height + 9 * len(moves) + sum(map(_text_height, words))
    if with_bands > _PAGE:
        height, printed = height + _text_height(" · ".join(each.title for each in moves)), []
    else:
        height = with_bands
    return Paper(next((size for size, most in _SIZES.items() if height <= most), "packed"), printed)
