"""The fixture on which each chapter's rules are held to their own numbers."""

import pytest

from hexmark.book.needs import unmet
from hexmark.host.catalogue import catalogue_of
from support.odd_numbers import ODD_NUMBERS


@pytest.mark.parametrize("table", ODD_NUMBERS)
def test_every_number_is_changed_and_no_two_are_alike(book, odd_book, table):
    printed, odd = ([row.cells[1] for row in each.table(table).rows] for each in (book, odd_book))
    assert len({"1", *odd}) == len(odd) + 1
    assert all(old != new for old, new in zip(printed, odd, strict=True))


def test_an_author_could_print_these_numbers(odd_book):
    assert list(unmet(catalogue_of(odd_book).needs(), odd_book)) == []
