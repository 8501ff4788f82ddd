"""What a dungeon already has is rolled once more."""

from dataclasses import replace

from hexmark.core.tables.model import Span
from hexmark.dungeon.state import Stock
from hexmark.dungeon.stocking import stock_room
from support.rules import turn_with

ROOM = (1, 1)
CREATURE, TRAP, SECRET = 4, 10, 20


def stocked(book, key, *dice):
    return stock_room(turn_with(book, *dice), 2, "room", key)


def text(book, table, total):
    return book.table(table).rows[total - 1].cells[0]


def test_a_repeated_trap_is_rolled_once_more_and_then_stands(book):
    key = [Stock("Elsewhere", contents=text(book, "dungeon-traps", 1))]
    assert stocked(book, key, *ROOM, TRAP, 2, 1).contents == text(book, "dungeon-traps", 2)
    assert stocked(book, key, *ROOM, TRAP, 1, 2).contents == text(book, "dungeon-traps", 2)
    assert stocked(book, key, *ROOM, TRAP, 1, 1, 2).contents == text(book, "dungeon-traps", 1)


def test_a_creature_in_other_numbers_is_still_a_repeat(book):
    dummies = stocked(book, [], *ROOM, CREATURE, 1, 4)
    assert "5 shop dummies" in dummies.contents
    again = stocked(book, [replace(dummies, name="Elsewhere")], *ROOM, CREATURE, 1, 1, 2)
    assert "3 shop dummies" in again.contents


def test_a_repeated_room_or_secret_is_rolled_once_more(book):
    first = stocked(book, [], *ROOM, SECRET, 1)
    second = stocked(book, [first], *ROOM, 1, 2, SECRET, 1, 2)
    assert second.name == text(book, "dungeon-rooms", 2)
    assert second.secret == text(book, "dungeon-secrets", 2)
    assert second.contents == first.contents


def test_a_row_of_several_totals_is_meant_to_recur(book):
    traps = book.table("dungeon-traps")
    common = replace(traps.rows[0], spans=(Span(1, 2),))
    weighted = book.with_own({traps.id: replace(traps, rows=(common, *traps.rows[2:]))})
    key = [Stock("Elsewhere", contents=common.cells[0])]
    assert stocked(weighted, key, *ROOM, TRAP, 1, 3).contents == common.cells[0]
