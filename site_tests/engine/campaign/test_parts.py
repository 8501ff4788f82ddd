"""A long collection is stored an item at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hexmark.base.codec import to_data
from hexmark.campaign.backup import document_from
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.history import after, stepped
from hexmark.campaign.slices import Slice
from hexmark.host.catalogue import Catalogue


@dataclass(frozen=True)
class Book:
    text: str


@dataclass(frozen=True)
class Library:
    visits: int = 0
    shelf: tuple[Book, ...] = ()
    lent: Mapping[str, Book] = field(default_factory=dict)


LIBRARY = Slice("library", Library, lambda *_: Library(), apart=("shelf", "lent"))
BOOKS = tuple(Book(f"{number} " * 500) for number in range(100))


class Stored:
    def __init__(self, book):
        self.campaign, self.records = Campaign.new("Test", "seed", "sample", Catalogue(book)), {}

    def save(self, campaign):
        """Returns how many characters were written."""
        self.records = {k: text for k, text in (self.records | campaign.writes).items() if text}
        self.campaign = replace(campaign, writes={})
        return sum(len(text or "") for text in campaign.writes.values())

    @property
    def state(self):
        return self.campaign.played(LIBRARY).state

    def play(self, **changes):
        return self.save(after(self.campaign, LIBRARY, replace(self.state, **changes), [], ""))

    def reopen(self):
        self.campaign = Campaign.from_records(self.records, self.campaign.tools)
        return self


def test_an_action_writes_only_the_items_that_it_changed_even_after_reopening(book):
    stored = Stored(book)
    stored.play(shelf=BOOKS, lent={"Ada": BOOKS[0]})
    assert stored.reopen().state == Library(0, BOOKS, {"Ada": BOOKS[0]})
    assert stored.play(visits=1) < 600
    assert stored.play(shelf=(*BOOKS[:99], Book("new"))) < 5000
    assert document_from(stored.records)["slices"]["library"]["state"] == to_data(stored.state)


def test_undo_brings_an_item_back_and_no_part_outlives_its_item(book):
    stored = Stored(book)
    stored.play(shelf=(BOOKS[0], BOOKS[1], BOOKS[0]))
    stored.play(shelf=())
    assert sum(key.startswith("part/library/shelf/") for key in stored.records) == 1
    stored.save(stepped(stored.reopen().campaign, LIBRARY, forward=False, at="")[0])
    assert stored.reopen().state.shelf == (BOOKS[0], BOOKS[1], BOOKS[0])
