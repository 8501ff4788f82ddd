"""Finds the number and the words in each line of a numbered list."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from hexmark.tables.grid import is_range
from hexmark.tables.importers.draft import Text
from hexmark.tables.ranges import follows, is_date, spans_in

BULLET = re.compile(r"\s*+(?:[-*+–—]\s+|[•◦▪‣·●○■]\s*)(?:\[[ xX]\]\s+)?")

# A line's range, and the words after it.
Item = tuple[str, str]

_BOLD_START = re.compile(r"^(\*\*|__)([^*_]{1,30})\1")
_STOPPED = re.compile(r"(.{1,40}?)(?:\.\)|[.):\]])(?![0-9.])\s*(.*)")
_DASHED = re.compile(r"\s[-–—=]+\s|(?<=[0-9+])[-–—]+\s*(?=[^\s0-9-])")
_FIRST_WORDS = re.compile(r"\S+")
_MAY_BE_ITEM = re.compile(r"\D{0,12}\d")
_RANGE = r"[0-9]{1,4}(?:[-–][0-9]{1,4})?"
INNER_NUMBER = re.compile(rf"(?<!\s)(?:\s++(?={_RANGE}[.)]\s)|(?:\s{{2,}}+|\t)(?={_RANGE}\s))")
INNER_CAPITAL = re.compile(rf"(?<=[^\s0-9-]) (?={_RANGE} [^\W\d_a-z])")
INNER_WORD = re.compile(rf"(?<=[^\s0-9-]) (?={_RANGE} [^\W\d])")


def _stopped(line: str) -> Item | None:
    """As in "2-3. Rain"."""
    match = _STOPPED.fullmatch(line)
    return (match[1], match[2]) if match and is_range(match[1]) else None


def _dashed(line: str) -> Item | None:
    """As in "2-3 – Rain"."""
    cuts = [cut for cut in _DASHED.finditer(line, 0, 40) if spans_in(line[: cut.start()])]
    return (line[: cuts[-1].start()], line[cuts[-1].end() :].strip()) if cuts else None


def _spaced(line: str) -> Item | None:
    """As in "2-3 Rain"."""
    ends = [word.end() for word in _FIRST_WORDS.finditer(line[:60])][:8]
    for end in reversed(ends):
        start, words = line[:end], line[end:].strip()
        clean_cut = not start.endswith(tuple("-–—")) and not words.startswith(tuple(",;"))
        if clean_cut and (spans_in(start) or (end == ends[0] and is_date(start))):
            return start, words
    return None


# The strictest first, since the last matches whatever the others do.
_STYLES: tuple[Callable[[str], Item | None], ...] = (_stopped, _dashed, _spaced)


def without_bullet(line: str) -> str:
    bullet = BULLET.match(line)
    return _BOLD_START.sub(r"\2", line[bullet.end() if bullet else 0 :].strip())


def _follows(last: Item, item: Item) -> bool:
    return follows(last[0], item[0])


def items_in(lines: Sequence[str], *, spaced: bool) -> tuple[list[Item | None], bool]:
    """Each line's item, if it starts one, and whether the numbers might be mere words."""
    readings = [
        [style(line) if _MAY_BE_ITEM.match(line) else None for line in lines] for style in _STYLES
    ]
    counts = [len(list(filter(None, reading))) for reading in readings]
    best = counts.index(max(counts[:-1]))
    only_spaced = spaced or 2 * counts[best] < counts[-1]
    items: list[Item | None] = []
    last = ("0", "")
    for at, item in enumerate(readings[best]):
        other = next(filter(None, (reading[at] for reading in readings)), None)
        # A wrapped line may begin with a number. It starts a row only if it is the next.
        if only_spaced:
            # Among spaced numbers, "2 - 3 Rain" is a range.
            dashed = readings[1][at]
            item = readings[2][at] if dashed and _spaced(dashed[1]) else other
        elif other and item is None and _follows(last, other):
            item = other
        items.append(item)
        last = item or last
    return items, only_spaced or _STYLES[best] is _dashed


def without_strays(items: Sequence[Item | None]) -> list[Item | None]:
    """Leaves out the numbers that only begin a wrapped line, as in "10 feet long"."""
    found = [(at, item) for at, item in enumerate(items) if item]
    capitals = 2 * sum(item[1][:1].isupper() for _, item in found) >= len(found)
    starts = Counter(item[0] for _, item in found)
    kept = list(items)
    last: Item | None = None
    for (at, item), (_, after) in pairwise([*found, (0, ("", ""))]):
        if last and item[0].isdecimal():
            needed = starts[item[0]] == 1 and str(int(item[0]) - 1) in starts
            in_turn, passed_over = _follows(last, item), _follows(last, after)
            small = capitals and not item[1][:1].isupper()
            if (small and (passed_over or not in_turn)) or (
                passed_over and not (in_turn or needed)
            ):
                kept[at] = None
                continue
        last = item
    return kept


def one_to_a_line(lines: Sequence[Text], gap: re.Pattern[str]) -> list[Text]:
    """Where each line holds several items, as in "1. Ash  3. Elm", one line for each."""
    parts = [gap.split(line) if _MAY_BE_ITEM.match(line) else [line] for _, line in lines]
    if all(len(each) == 1 for each in parts):
        return []
    parts = [
        each if _spaced(line) else [line] for (_, line), each in zip(lines, parts, strict=True)
    ]
    listed = [each for each in parts if _spaced(each[0])]
    found = [_stopped(part) or _spaced(part) for each in listed for part in each]
    numbers = [item[0] for item in found if item and item[1]]
    if not listed or not len(set(numbers)) == len(numbers) == len(found):
        return []
    if any(len(each) == 1 for each in listed[:-1] or listed):
        return []
    return [(number, part) for (number, _), each in zip(lines, parts, strict=True) for part in each]
