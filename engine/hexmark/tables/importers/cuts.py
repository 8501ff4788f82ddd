"""The ways in which lines with no pipes may be cut into cells, from the likeliest.

What the writer made explicit, such as tabs or equal columns, outranks any guess. Among guesses,
one that gives a sound table comes first.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from hexmark.base.language import tr, tr_later
from hexmark.tables.assembly import Found
from hexmark.tables.grid import GridLine, is_range
from hexmark.tables.importers import delimited
from hexmark.tables.importers.bare import bulleted_drafts
from hexmark.tables.importers.draft import Draft, Text
from hexmark.tables.importers.list_items import BULLET
from hexmark.tables.importers.numbered import list_readings
from hexmark.tables.importers.records import keyed_drafts, unranged_drafts, without_margin
from hexmark.tables.importers.sub_tables import indented_drafts
from hexmark.tables.importers.weighing import Reading

_NAMES = {"\t": "tabs", ";": "semicolons", ",": "commas", " ": "spaces"}
_DIVIDED = {
    "\t": tr_later("Cells are divided by tabs"),
    ";": tr_later("Cells are divided by semicolons"),
    ",": tr_later("Cells are divided by commas"),
    " ": tr_later("Cells are divided by spaces"),
}


class Rank(IntEnum):
    EXPLICIT = 0
    # A list with a stop after each number, as in "1. Fog".
    MARKED = 1
    GUESSED = 2
    BULLETS = 3
    UNNUMBERED = 4
    # Never taken unless it is asked for.
    UNLIKELY = 5


@dataclass(frozen=True)
class Cut:
    rank: Rank
    reading: Reading

    @property
    def order(self) -> tuple[int, bool]:
        faulty = not self.reading.is_sound
        # A faulty list gives way to any sound guess.
        return (Rank.GUESSED if faulty and self.rank is Rank.MARKED else self.rank), faulty


Settle = Callable[[Sequence[Draft]], list[Found]]


def cuts_of(lines: Sequence[Text], settle: Settle, *, lookup: bool, in_columns: bool) -> list[Cut]:
    def cut(rank: Rank, name: str, words: str, drafts: Sequence[Draft]) -> Cut:
        return Cut(rank, Reading(name, words, settle(drafts)))

    def in_cells(rank: Rank, mark: str, drafts: Sequence[Draft]) -> Cut:
        return cut(rank, _NAMES[mark], tr(_DIVIDED[mark]), drafts)

    if declared := delimited.declared_records(lines):
        drafts = [] if lookup else keyed_drafts(declared, marked=False)
        return [cut(Rank.EXPLICIT, "declared", "", drafts or _unranged(declared))]
    splits = dict(_splits(lines))
    keyed = {
        mark: drafts
        for mark, records in splits.items()
        if not lookup and (drafts := keyed_drafts(records, marked=False))
    }
    for mark, drafts in keyed.items():
        if _is_explicit(mark, splits[mark], lines):
            return [in_cells(Rank.EXPLICIT, mark, drafts)]
    cuts = [] if lookup else list(_lists(lines, cut))
    listed = min(
        sum(len(found.rows) for each in cuts[:1] for found in each.reading.tables), len(lines)
    )
    for mark, drafts in keyed.items():
        # Faults of columns say more than those of a list, if the columns take in as many lines.
        fits = sum(len(draft.grid.body) for draft in drafts) >= listed
        each = in_cells(Rank.GUESSED if fits else Rank.UNLIKELY, mark, drafts)
        cuts.insert(len(cuts) if each.reading.is_sound else 0, each)
    if sum(bool(BULLET.match(line)) for _, line in lines) > 1:
        cuts.append(
            cut(Rank.BULLETS, "bullets", tr("Each bullet is a row"), [*bulleted_drafts(lines)])
        )
    for mark, records in splits.items():
        if mark not in keyed and (rank := _unnumbered_rank(mark, records, lines, in_columns)):
            cuts.append(in_cells(rank, mark, _unranged(records)))
    return sorted((each for each in cuts if each.reading.tables), key=lambda each: each.order)


def _lists(lines: Sequence[Text], cut: Callable[..., Cut]) -> Iterator[Cut]:
    if nested := indented_drafts(lines):
        yield cut(Rank.MARKED, "nested", tr("Indented lists are sub-tables"), nested)
    for each in list_readings(lines):
        rank = Rank.UNLIKELY if each.unlikely else Rank.GUESSED if each.doubtful else Rank.MARKED
        yield cut(rank, each.name, each.words, each.drafts)


def _splits(lines: Sequence[Text]) -> Iterator[tuple[str, list[GridLine]]]:
    for mark in delimited.DELIMITERS:
        if any(mark in line for _, line in lines):
            yield mark, delimited.split_records(lines, mark)
    if aligned := delimited.aligned_records(lines):
        yield " ", aligned


def _unranged(records: Sequence[GridLine]) -> list[Draft]:
    return list(unranged_drafts(without_margin(records), marked=False))


def _is_explicit(mark: str, records: Sequence[GridLine], lines: Sequence[Text]) -> bool:
    widths = delimited.widths_of(records)
    wide = [width for width in widths if width > 1]
    if mark == "\t" and max(wide) > 2:
        return 2 * len(wide) > len(widths)
    headed = not is_range(next(line for line in records if len(line.cells) > 1).cells[0])
    # With no header, "1,2 Tin" may be a list.
    tight = delimited.is_tight(mark, lines, " " if headed else "[ 0-9]")
    return tight and len(wide) == len(widths) and (mark == "\t" or min(wide) == max(wide))


def _unnumbered_rank(
    mark: str, records: Sequence[GridLine], lines: Sequence[Text], in_columns: bool
) -> Rank | None:
    if delimited.is_even(mark, records, lines, surely=in_columns):
        return Rank.UNNUMBERED
    return Rank.UNLIKELY if delimited.is_even(mark, records, lines, surely=True) else None
