from collections import Counter

import pytest

from hexmark.book.needs import unmet
from hexmark.games.city.rules.deck import deal
from hexmark.games.city.rules.founding import deal_city, new_city
from hexmark.games.city.rules.needs import NEEDS
from hexmark.games.city.rules.scenes import encounter_table
from hexmark.games.city.rules.state import Options
from support.city import city_at, walk, with_table
from support.rules import turn_with

HEADER = "District | Cards | Cost"


def test_c_h_the_deal_is_the_whole_deck_in_an_order_set_by_the_seed(book):
    dealt = deal(book, "ember")
    assert Counter((card.name, card.cost) for card in dealt) == {
        ("Slums", 2): 3,
        ("Middle Class", 1): 4,
        ("Park", 1): 2,
        ("Commercial", 1): 3,
        ("Medical Park", 2): 1,
        ("Downtown", 3): 2,
        ("Government", 3): 1,
        ("University", 1): 2,
        ("Entertainment", 2): 2,
        ("Tech", 2): 2,
        ("Industrial", 2): 3,
    }
    assert dealt == deal(book, "ember") != deal(book, "embers")


def test_a_seed_gives_the_same_deal_for_ever(book):
    top_row = [card.name for card in deal(book, "ember")[:5]]
    assert top_row == ["Government", "University", "Industrial", "Middle Class", "Middle Class"]


def test_a_new_deal_keeps_the_party_and_the_options(book):
    old = city_at(book, "c3", options=Options(wilderness=True), day=9, late=True)
    city = deal_city(old, turn_with(book), seed="ember")
    assert (city.layout, city.day, city.late, city.turned) == (deal(book, "ember"), 1, False, ())
    assert (city.members, city.options) == (old.members, old.options)


def test_the_printed_tables_meet_every_need(book):
    assert list(unmet(NEEDS, book)) == []


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([HEADER, "Docks | 24 | 1"], "The deck has 24 cards, and the grid takes 25."),
        ([HEADER, "Docks | 20 | 1", "docks | 5 | 2"], "docks is listed twice."),
        ([HEADER, "Docks | 25 | -1"], "-1 is not from 0 to 99."),
        ([HEADER, "Docks | many | 1"], "“many” is not a whole number."),
        ([HEADER, f"{'x' * 41} | 25 | 1"], "a name of 1 to 40 characters."),
        (["District | Cards", "Docks | 25"], "needs a column called Cost."),
    ],
)
def test_a_deck_that_cannot_be_dealt_is_refused(book, lines, cause):
    (fault,) = unmet(NEEDS, with_table(book, "city-deck", *lines))
    assert fault.cause.endswith(cause)


def test_a_deck_of_the_gms_own_is_dealt_and_played(book):
    book = with_table(book, "city-deck", HEADER, "Docks | 30 | 4")
    assert walk(new_city(turn_with(book), "ember"), book, "station", "c3", "c2").shifts == 4
    assert encounter_table(book, "Docks") == "city-any-street"
    for table_id in ("docks", "city-encounters-docks"):
        book = with_table(book, table_id, "d2 | Encounter", "1-2 | Gulls")
        assert encounter_table(book, "Docks") == table_id


def test_a_deck_changed_mid_game_reprices_its_districts_and_moves_no_card(book):
    city = city_at(book, "c3")
    book = with_table(book, "city-deck", HEADER, "Park | 25 | 4")
    assert walk(city, book, "c2").shifts == 6
    assert walk(city, book, "d3").shifts == 9
