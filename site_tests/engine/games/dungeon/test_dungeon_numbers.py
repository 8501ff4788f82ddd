"""Each rule reads its own row of dungeon-numbers."""

import pytest

from hexmark.book.needs import unmet
from hexmark.games.dungeon.rules.crawl import begin
from hexmark.games.dungeon.rules.numbers import NEEDS
from hexmark.games.dungeon.rules.plan import Room
from support.dungeons import opened, started, whole, with_numbers
from support.rules import turn_with


def test_d1_da_dg_the_count_level_and_size_have_their_own_dice(odd_book):
    dungeon = begin(turn_with(odd_book, 1, 1, 1, 3, 12, 10, 9), "test")
    starter = dungeon.plan.rooms[0]
    assert (dungeon.plan.count, dungeon.level, starter.w, starter.h) == (23, 42, 10, 9)


def test_d3_exits_have_their_own_dice(odd_book):
    plans = [opened(odd_book, started(odd_book), 0, "north", 3, 3, face).plan for face in (1, 2)]
    assert [sum(way.room == 1 for way in plan.exits) for plan in plans] == [2, 3]


def test_d4_the_boss_has_a_side_and_a_level_apart(odd_book):
    dungeon = whole(odd_book, rooms=2)
    lair = dungeon.plan.rooms[dungeon.plan.boss_room]
    assert (lair.w, lair.h, dungeon.boss_level) == (11, 11, 17)


@pytest.mark.parametrize(
    ("die", "faults"), [("d1", 0), ("1D20", 0), ("d0", 1), ("d21", 1), ("2d6", 1)]
)
def test_the_size_die_is_one_die_that_fits_a_wall(book, die, faults):
    assert len(list(unmet(NEEDS, with_numbers(book, Room_size_die=die)))) == faults


def test_de_each_wall_s_reach_is_measured_in_its_own_direction():
    room = Room(2, 10, 3, 5, "room")
    assert [room.reach(side) for side in ("north", "east", "south", "west")] == [-10, 5, 15, -2]
