"""No line repeats while its table has another. The first generator rolled only once more."""

from dataclasses import replace

from hexmark.games.dungeon.rules.generator import Recipe, generate
from hexmark.games.dungeon.rules.state import Stock
from hexmark.games.dungeon.rules.stocking import stock_room
from hexmark.tables.model import Span
from support.dungeons import opened, started, whole
from support.rules import turn_with

ROOM = (1, 1)
CREATURE, TRAP, SECRET = 4, 10, 20


def stocked(book, key, *dice):
    return stock_room(replace(turn_with(book, *dice), repeats=True), 2, "room", key)


def text(book, table, total):
    return book.table(table).rows[total - 1].cells[0]


def lines_of(dungeon, book):
    """For each table, the rows that the dungeon has, known by their last words."""
    texts = [t for entry in dungeon.key[1:] for t in (entry.name, entry.contents, entry.secret)]
    text = "\n".join([*texts, *(door.text for door in dungeon.doors[4:])])
    for name in ("rooms", "doors", "creatures", "traps", "treasure", "features", "secrets"):
        yield [text.count(row.cells[0][-25:]) for row in book.table(f"dungeon-{name}").rows]


def test_no_line_repeats_until_its_table_is_used_up_and_the_map_is_the_first_generators(book):
    repeated = 0
    for number in range(60):
        recipe = Recipe(f"s{number}", 40 if number < 5 else None)
        dungeon = generate(recipe, turn_with(book))
        assert all(max(uses) <= 1 or min(uses) >= 1 for uses in lines_of(dungeon, book))
        first = generate(recipe, replace(turn_with(book), repeats=True))
        assert first.plan == dungeon.plan
        repeated += any(max(uses) > 1 > min(uses) for uses in lines_of(first, book))
    assert repeated > 30


def test_a_large_dungeon_keeps_the_tables_share_of_empty_rooms(book):
    kinds = [entry.kind for seed in "abc" for entry in whole(book, seed, 200).key]
    assert 0.11 < kinds.count("empty") / len(kinds) < 0.19


def test_real_dice_stand_and_a_die_left_to_the_tool_shows_the_face_that_counted(book):
    dungeon = opened(book, started(book), 0, "north", 2, 2, 1, *ROOM, 1)
    assert opened(book, dungeon, 0, "south", 2, 2, 1, *ROOM, 1).key[2] == dungeon.key[1]
    rows = book.table("dungeon-rooms").rows
    turn = turn_with(book, None, None, 1)
    room = stock_room(turn, 2, "room", [Stock(row.cells[0]) for row in rows[:-1]])
    assert (room.name, turn.entries[0].rolls[0].faces) == (rows[-1].cells[0], (6, 6))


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
