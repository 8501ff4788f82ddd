"""A result's bands as they are drawn: each with its chance, and the one that came up lit."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from hexmark.base.language import for_authors
from hexmark.blocks.odds.band_odds import band_chances, bands_in
from hexmark.blocks.reading.bands import OUTCOME, label_of
from hexmark.blocks.running.script import pressing, whole_run
from hexmark.blocks.syntax.definition import Section
from hexmark.blocks.syntax.expressions import Constant
from hexmark.blocks.syntax.steps import Set, Start, all_steps, nodes_of
from hexmark.blocks.values import Value
from hexmark.host.drawing.later import Later
from hexmark.tables.model import Span
from hexmark.tables.ranges import range_text
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Card
from hexmark.tools.blocks.views.explanation import as_read

# Odds that take no more than this many short steps are drawn with the tap that asked for them.
_STEPS_AT_ONCE = 4
Odds = tuple[dict[int, Fraction], bool]
Held = tuple[tuple[str, Value], ...]
Given = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class BandRow:
    totals: str
    words: str
    # None while it is being worked out.
    chance: Fraction | None = None
    lit: bool = False


@dataclass(frozen=True)
class BandTable:
    # That of the result which takes a band's words.
    name: str
    rows: list[BandRow]
    exact: bool = True

    @property
    def label(self) -> str:
        return label_of(self.name)


def printed_bands(section: Section, block: Loaded) -> list[BandTable]:
    """With no reader, and so no chances."""
    return [
        BandTable(
            each.name + OUTCOME,
            [BandRow(_totals(e.spans), as_read(e.words, block.book)) for e in each.bands],
        )
        for each in bands_in(section.steps)
    ]


@for_authors()
def _totals(spans: Sequence[Span]) -> str:
    return range_text(spans).replace(" or less", "−").replace(" to ", "…")


def _odds(block: Loaded, section: Section, held: Held, given: Given) -> Generator[None, None, Odds]:
    definition = block.definition
    if section is definition.main:
        steps = whole_run(definition)
    else:
        steps = pressing(definition, replace(section, condition=None))
    first = (Set(0, key, key, Constant(value)) for key, value in held)
    bands = bands_in(section.steps)
    return (yield from band_chances(definition, block.book, (*first, *steps), bands, dict(given)))


@lru_cache(maxsize=256)
def _at_once(block: Loaded, section: Section, held: Held, given: Given) -> Odds | None:
    job = _odds(block, section, held, given)
    try:
        for _ in range(_STEPS_AT_ONCE):
            next(job)
    except StopIteration as stop:
        found: Odds = stop.value
        return found
    return None


def _looked_at(section: Section, names: Mapping[str, Value]) -> Held:
    """No more, so that the odds are not worked out again for a change that they ignore."""
    keys = set[str]()
    for step in all_steps((*map(Start, section.settings), *section.steps)):
        keys |= {key for _, node in nodes_of(step) for key in node.reads}
        if isinstance(step, Set | Start) and step.setting:
            keys |= {step.setting.key, *step.setting.limited_by}
    return tuple((key, names[key]) for key in sorted(keys & names.keys()))


def band_tables(
    block: Loaded,
    section: Section,
    names: Mapping[str, Value],
    given: Mapping[str, str],
    card: Card | None,
    later: Later | None,
) -> list[BandTable]:
    """For a run from these names, with these answers. `card` is what it gave last."""
    if not (every := bands_in(section.steps)):
        return []
    held = _looked_at(section, names)
    question = (block, section, held, tuple(sorted(given.items())))
    found = _at_once(*question) or (later and later(_odds, *question))
    chances, exact = found or ({}, True)
    taken = card.taken if card and card.version == block.version else {}
    said = {each.name: each.text for each in (card.parts if card else ()) if not each.depth}
    tables = []
    for bands, table in zip(every, printed_bands(section, block), strict=True):
        rows = []
        for band, row in zip(bands.bands, table.rows, strict=True):
            lit = str(band.line) in taken
            words = said.get(table.name, row.words) if lit else row.words
            rows.append(BandRow(row.totals, words, chances.get(band.line), lit))
        tables.append(BandTable(table.name, rows, exact))
    # Where an If chooses between two rolls, only the one that this reader makes is shown.
    return [e for e in tables if any(row.lit or row.chance != 0 for row in e.rows)] or tables
