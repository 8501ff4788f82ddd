"""The deck of districts, and the deal."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.last_answer import last_answer
from hexmark.base.shapes import Length
from hexmark.base.wording import whole_number
from hexmark.book.rulebook import Rulebook
from hexmark.dice.streams import Stream
from hexmark.games.city.rules.numbers import Count
from hexmark.games.city.rules.places import GRID
from hexmark.tables.model import Row, Table, slug

DECK = "city-deck"
LONGEST_NAME = 40


@dataclass(frozen=True)
class District:
    name: Annotated[str, Length(1, LONGEST_NAME)]
    cost: Count


# Row by row, from the top left.
Layout = Annotated[tuple[District, ...], Length(len(GRID), len(GRID))]


def _district(deck: Table, row: Row) -> District:
    name = deck.cell(row, "District") or row.cells[0]
    return District(name, whole_number(deck.cell(row, "Cost")))


def _cards(deck: Table) -> list[District]:
    cards = [
        card
        for row in deck.rows
        for card in [_district(deck, row)] * whole_number(deck.cell(row, "Cards"))
    ]
    if len(cards) < len(GRID):
        raise Refusal(f"The deck has {len(cards)} cards, and the grid takes {len(GRID)}.")
    return cards


def deal(book: Rulebook, seed: str) -> Layout:
    """C-h: shuffle, and fill the grid. Cards left over stay in the box."""
    return tuple(Stream(seed, "city", "deal").shuffled(_cards(book.table(DECK)))[: len(GRID)])


@last_answer
def repriced(layout: Layout, book: Rulebook) -> Layout:
    """C1: today's costs. A district that has left the deck keeps the cost it was dealt with."""
    deck = book.table(DECK)
    today = {each.name: each for each in (_district(deck, row) for row in deck.rows)}
    return tuple(today.get(card.name, card) for card in layout)


def check_deck(deck: Table, _book: Rulebook) -> None:
    seen = set()
    for row in deck.rows:
        name = _district(deck, row).name
        if not 1 <= len(name) <= LONGEST_NAME:
            raise Refusal(f"Give each district a name of 1 to {LONGEST_NAME} characters.")
        if (key := slug(name) or name) in seen:
            raise Refusal(f"{name} is listed twice.")
        seen.add(key)
    _cards(deck)
