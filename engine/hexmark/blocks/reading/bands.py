"""Reads the ranges that are nested under a result, as in a printed move."""

from collections.abc import Sequence
from itertools import pairwise

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.blocks.reading.outline import Item, head_and_text
from hexmark.blocks.syntax.steps import Band, Bands, Branch
from hexmark.tables.model import Span
from hexmark.tables.ranges import range_text, read_range, spans_in

# After a result's name, that of its band's words.
OUTCOME = " outcome"


def label_of(name: str) -> str:
    """A result's name, as a reader sees it."""
    roll = name.removesuffix(OUTCOME)
    return name if roll == name else tr("{name} outcome", name=roll)


_ENDLESS = 10**18


def band_spans(item: Item, *, strict: bool = False) -> tuple[Span, ...]:
    head, words = head_and_text(item)
    if (spans := spans_in(head) if words is not None else ()) or not strict:
        return read_range(head, None) if strict else spans
    raise Refusal(
        "A band is a range, a colon and words: “- 7-9: You hold.” Indent a step under its band."
    )


def bands_from(
    name: str,
    bands: Sequence[Band],
    otherwise: Branch,
    faults: list[tuple[int, str]],
    warnings: list[tuple[int, str]],
) -> Bands:
    """Notes those that overlap, and any gap between two."""
    ends = sorted(
        (
            -_ENDLESS if span.low is None else span.low,
            _ENDLESS if span.high is None else span.high,
            band.line,
            range_text([span], "-"),
        )
        for band in bands
        for span in band.spans
    )
    for (_, high, above, one), (low, _, below, other) in pairwise(ends):
        line = max(above, below)
        if low <= high:
            faults.append((line, f"The bands {one} and {other} overlap. Give each total to one."))
        # Two lone totals, such as a fumble and a critical, are meant to stand apart.
        elif low > high + 1 and not (one.isdecimal() and other.isdecimal()):
            gap = range_text([Span(high + 1, low - 1)], "-")
            warnings.append((line, f"No band has {gap}, so {name}{OUTCOME} is then empty."))
    return Bands((*bands, otherwise), name)
