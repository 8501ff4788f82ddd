"""A city whose cards are known, for tests of its rules."""

from dataclasses import replace

from hexmark.games.city.rules.deck import District
from hexmark.games.city.rules.founding import first_morning
from hexmark.games.city.rules.moves import arrive, move
from hexmark.games.city.rules.state import Options
from hexmark.tables.pages import page_tables
from support.rules import turn_with

DISTRICTS = [
    ["Downtown", "Park", "Slums", "Commercial", "Tech"],
    ["Middle Class", "Government", "Park", "Downtown", "Slums"],
    ["Industrial", "University", "Tech", "Commercial", "Middle Class"],
    ["Entertainment", "Slums", "Middle Class", "Industrial", "University"],
    ["Commercial", "Medical Park", "Entertainment", "Middle Class", "Industrial"],
]


def city_at(book, place="home", **changes):
    layout = tuple(
        District(name, book.number("city-deck", name, "Cost")) for row in DISTRICTS for name in row
    )
    city = first_morning(book, "test", layout, changes.pop("options", Options()))
    return replace(arrive(city, place), **changes)


def walk(city, book, *places):
    for place in places:
        city = move(city, turn_with(book), to=place.removeprefix("free-"), free="free-" in place)
    return city


def with_table(book, table_id, *lines):
    """The rulebook with a table of the GM's own, from its header and rows."""
    header, *rows = (f"| {line} |" for line in lines)
    rule = "|---" * (header.count("|") - 1) + "|"
    text = "\n".join([f"<!-- table: {table_id} -->", header, rule, *rows])
    (found,) = page_tables(text, "own.md")
    return book.with_own({**book.own, table_id: found.table})


def with_numbers(book, changes):
    rows = {row.cells[0]: row.cells[1] for row in book.table("city-numbers").rows} | changes
    lines = (f"{name} | {value}" for name, value in rows.items())
    return with_table(book, "city-numbers", "Number | Value", *lines)
