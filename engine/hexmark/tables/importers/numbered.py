"""Reads numbered lists, as they come from a book: wrapped, folded or run together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from hexmark.base.language import tr
from hexmark.tables.grid import GridLine
from hexmark.tables.importers.draft import Draft, Text, die_above, headless, left_out, starts_again
from hexmark.tables.importers.list_items import (
    INNER_CAPITAL,
    INNER_NUMBER,
    INNER_WORD,
    Item,
    items_in,
    one_to_a_line,
    without_bullet,
    without_strays,
)
from hexmark.tables.ranges import follows, spans_in


@dataclass
class _List:
    lead: list[Text]
    rows: list[GridLine] = field(default_factory=list)

    def wrap(self, words: Sequence[Text]) -> None:
        start, text = self.rows[-1].cells
        whole = " ".join([text, *(line for _, line in words)])
        self.rows[-1] = replace(self.rows[-1], cells=(start, " ".join(whole.split())))

    def ends_before(self, item: Item, between: Sequence[Text]) -> bool:
        """A new list needs a gap or a title before it, and numbers that start again."""
        if not between or len(self.rows) < 2 or self.rows[1].cells[0] == self.rows[0].cells[0]:
            return False
        named = die_above([line for _, line in between])
        earlier = [spans_in(row.cells[0]) for row in (self.rows if named else self.rows[:1])]
        return starts_again(earlier, spans_in(item[0]))

    def draft(self, notes: tuple[str, ...] = ()) -> Draft:
        rows = self.rows
        # Markdown lets every item be numbered 1.
        if all(row.cells[0] == "1" for row in rows):
            rows = [GridLine(row.number, (str(at), row.cells[1])) for at, row in enumerate(rows, 1)]
        lead = tuple(line for _, line in self.lead if line)
        return Draft(headless(rows, marked=True), True, lead, notes)


def _first_paragraph(lines: Sequence[Text]) -> int:
    return next((at for at, (_, line) in enumerate(lines) if not line), len(lines))


@dataclass(frozen=True)
class ListReading:
    name: str
    words: str
    drafts: list[Draft]
    # Whether its numbers might be mere words, and whether they probably are.
    doubtful: bool
    unlikely: bool = False


def list_readings(lines: Sequence[Text]) -> Iterator[ListReading]:
    """From the likeliest, should more than one prove sound."""
    texts = [(number, without_bullet(line)) for number, line in lines]
    items, doubtful = items_in([line for _, line in texts], spaced=False)
    if not any(items):
        return
    capitals = all(item[1][:1].isupper() for item in items if item)
    several = tr("Each line holds several numbered rows")
    for gap in (INNER_NUMBER, INNER_CAPITAL if capitals else INNER_WORD):
        if long := one_to_a_line(texts, gap):
            found, unsure = items_in([line for _, line in long], spaced=False)
            drafts = [replace(each, grid=each.grid.in_order()) for each in _lists(long, found)]
            if gap is INNER_NUMBER or all(map(_is_unbroken, drafts)):
                yield ListReading("runs", several, drafts, unsure)
                break
    variants = [("list", tr("A number at the start of a line is its roll"), items)]
    if doubtful:
        spaced, _ = items_in([line for _, line in texts], spaced=True)
        variants.append(("spaced", tr("A dash between two numbers is a range"), spaced))
        wrapped = tr("Some numbers only begin a wrapped line")
        variants += [
            (f"{name}-wrapped", wrapped, without_strays(each)) for name, _, each in variants
        ]
    for at, (name, words, each) in enumerate(variants):
        if all(each != earlier[2] for earlier in variants[:at]):
            drafts = list(_lists(texts, each))
            yield ListReading(
                name, words, drafts, doubtful, _is_unlikely(texts, each, drafts, doubtful)
            )


def numbered_drafts(lines: Sequence[Text]) -> list[Draft]:
    return next((each.drafts for each in list_readings(lines) if not each.unlikely), [])


def _is_unlikely(
    texts: Sequence[Text], items: Sequence[Item | None], drafts: Sequence[Draft], doubtful: bool
) -> bool:
    found = [item for item in items if item]
    others = [line for (_, line), item in zip(texts, items, strict=True) if line and not item]
    if not others and not any(words for _, words in found):
        return True
    if len(found) == 1 and (doubtful or len(others) > 1):
        return True
    if not doubtful or any(die_above(draft.lead) for draft in drafts):
        return False
    # In "Fog, 1 goose, Rain, 2 bells", the other lines are rows and the numbers are counts.
    counts = all(words[:1].islower() for _, words in found)
    if counts and sum(line[0].isupper() for line in others) >= max(2, len(found) / 2):
        return True
    return not all(map(_counts_up, drafts))


def _is_unbroken(draft: Draft) -> bool:
    return all(follows(*pair) for pair in pairwise(draft.grid.column(0)))


def _counts_up(draft: Draft) -> bool:
    """Tells "1 Fog, 2 Rain" from a bare list such as "3 wolves, 2 bears"."""
    spans = [spans_in(cell) for cell in draft.grid.column(0)]
    lows = [each[0].low or 0 for each in spans if each]
    steady = all(after == before + 1 for before, after in pairwise(sorted(lows)))
    ranged = any(span.low != span.high for each in spans for span in each)
    rising = lows == sorted(lows) and (lows[:1] == [1] or lows[:2] == [11, 12] or len(lows) > 5)
    return (
        bool(die_above(draft.lead)) or rising or ranged or (steady and (1 in lows or len(lows) > 3))
    )


def _lists(texts: Sequence[Text], items: Sequence[Item | None]) -> Iterator[Draft]:
    current: _List | None = None
    between: list[Text] = []
    for text, item in zip(texts, items, strict=True):
        if item is None:
            between.append(text)
            continue
        if current is None:
            current = _List(between)
        elif current.ends_before(item, between):
            wrapped = min(_first_paragraph(between), len(between) - 1)
            current.wrap(between[:wrapped])
            yield current.draft()
            current = _List(between[wrapped:])
        else:
            # The title may be repeated at the head of each page.
            titles = {line for _, line in current.lead}
            current.wrap([each for each in between if each[1] not in titles])
        current.rows.append(GridLine(text[0], item))
        between = []
    if current:
        wrapped = _first_paragraph(between)
        current.wrap(between[:wrapped])
        yield current.draft(left_out([number for number, line in between[wrapped:] if line]))
