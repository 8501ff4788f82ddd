"""A calculator's results: plain where no dice are involved, and otherwise as charts."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from hexmark.base.language import figure, tr
from hexmark.blocks.odds.result_odds import Chances
from hexmark.blocks.reading.bands import label_of
from hexmark.blocks.values import Value
from hexmark.host.drawing.later import Later
from hexmark.tools.blocks.playing.calculating import (
    MAX_CHARTS,
    Values,
    certain_card,
    certain_results,
    chances_of,
)
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import Card

_ROWS = 24
# Odds that take no more than this many short steps are drawn with the tap that asked for them.
_STEPS_AT_ONCE = 6


@dataclass(frozen=True)
class Chart:
    name: str
    # None while it is being worked out.
    rows: list[tuple[str, Fraction]] | None
    average: str = ""
    samples: int = 0

    @property
    def label(self) -> str:
        return label_of(self.name)

    def row_of(self, card: Card) -> str | None:
        """The label of the row that a roll came to."""
        text = next((e.text for e in card.parts if e.name == self.name and not e.depth), "")
        rolled, labels = Value(text), (Value(label) for label, _ in self.rows or ())
        same = (e for e in labels if e.is_number and rolled.is_number and e.least == rolled.least)
        return next(same, rolled).shown or None


@dataclass(frozen=True)
class Calculation:
    # The whole outcome, if it takes no chance.
    card: Card | None
    plain: list[tuple[str, str]]
    charts: list[Chart]


@lru_cache(maxsize=64)
def _at_once(
    block: Loaded, values: Values
) -> tuple[Card | None, dict[str, Value], tuple[str, ...], Mapping[str, Chances] | None]:
    if card := certain_card(block, values):
        return card, {}, (), {}
    definition, certain = block.definition, certain_results(block, values)
    shown = [key for key in definition.main.results if key not in definition.hidden][:MAX_CHARTS]
    job = chances_of(block, values, keys := tuple(key for key in shown if key not in certain))
    try:
        for _ in range(_STEPS_AT_ONCE):
            next(job)
    except StopIteration as stop:
        return None, certain, keys, stop.value
    return None, certain, keys, None


def calculation(block: Loaded, values: Values, later: Later) -> Calculation:
    card, certain, keys, found = _at_once(block, values)
    found, names = (
        later(chances_of, block, values, keys) if found is None else found,
        block.definition.names,
    )
    plain = [(names[key], value.text) for key, value in certain.items() if value.text]
    charts = [_chart(names[key], found[key]) if found else Chart(names[key], None) for key in keys]
    # What it comes to is most often its last result, so that is drawn nearest to the controls.
    return Calculation(card, plain, charts[::-1])


def _chart(name: str, chances: Chances) -> Chart:
    rows = list(chances.outcomes.items())
    numbers = [(Value(text).least, each) for text, each in rows if Value(text).is_number]
    words = [(Value(text).shown, each) for text, each in rows[len(numbers) :]]
    average = ""
    if not words and not chances.more and len(numbers) > 1:
        average = figure(float(sum(total * each for total, each in numbers)), ",.1f")
    if len(words) > _ROWS:
        words = [
            *words[: _ROWS - 1],
            (tr("anything else"), sum((each for _, each in words[_ROWS - 1 :]), Fraction())),
        ]
    more = [(tr("more"), chances.more)] * bool(chances.more)
    totals = _in_bands(numbers) if len(numbers) > _ROWS else rows[: len(numbers)]
    return Chart(name, [*totals, *more, *words], average, chances.samples)


def _in_bands(numbers: list[tuple[int, Fraction]]) -> list[tuple[str, Fraction]]:
    low, high = numbers[0][0], numbers[-1][0]
    width = (high - low) // _ROWS + 1
    bands = [list(band) for _, band in groupby(numbers, lambda each: (each[0] - low) // width)]
    return [
        (
            tr("{low} to {high}", low=band[0][0], high=band[-1][0])
            if band[1:]
            else str(band[0][0]),
            sum((each for _, each in band), Fraction()),
        )
        for band in bands
    ]
