from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.dice.source import NeedDice
from hexmark.games.dungeon.rules.crawl import (
    beat_boss,
    begin,
    open_exit,
    roll_the_rest,
    set_dungeon_option,
)
from hexmark.games.dungeon.rules.generator import Recipe, generate
from hexmark.games.dungeon.rules.grid import SIDES, Rectangle
from hexmark.games.dungeon.rules.ground import Ground
from hexmark.games.dungeon.rules.plan import Exit, Plan, Room
from hexmark.games.dungeon.rules.sketch import whole_sketch
from hexmark.games.dungeon.rules.state import DungeonOptions
from hexmark.games.dungeon.views.key import key_entries
from support.dungeons import opened, started, whole, with_numbers
from support.rules import turn_with


def sizes(dungeon):
    return [(room.w, room.h) for room in dungeon.plan.rooms]


def exits_of(dungeon, room):
    return [way for way in dungeon.plan.exits if way.room == room]


def at_the_boss(book, **settings):
    dungeon = opened(book, started(book, rooms=1, **settings), 0, "north", 2, 2, 1)
    return opened(book, dungeon, 0, "south")


def test_d1_one_die_gives_x_and_the_other_y(book):
    with pytest.raises(NeedDice) as asked:
        open_exit(started(book), turn_with(book, 2), room=0, side="east")
    assert (asked.value.label, [die.tag for die in asked.value.dice]) == ("Size of room 1", ["Y"])
    assert sizes(opened(book, started(book), 0, "east", 2, 5))[1] == (2, 5)


def test_d2_the_starter_is_empty_uncounted_and_open_on_each_side(book):
    dungeon = started(book, size=(3, 6), rooms=5)
    assert sizes(dungeon) == [(3, 6)]
    assert [way.side for way in dungeon.plan.exits] == ["north", "east", "south", "west"]
    assert [door.kind for door in dungeon.doors] == ["open"] * 4
    assert (dungeon.key[0].kind, dungeon.plan.rooms_left) == ("empty", 5)


@pytest.mark.parametrize("d4", [1, 2, 3, 4])
def test_d3_a_room_has_1d4_less_1_exits_and_contents(book, d4):
    turn = turn_with(book, 3, 2, d4, 1, 1, 13, 6, *[10] * (d4 - 1))
    dungeon = open_exit(started(book), turn, room=0, side="north")
    turn.dice.finish()
    assert len(exits_of(dungeon, 1)) == d4 - 1
    assert dungeon.key[1].name == book.table("dungeon-rooms").rows[0].cells[0]
    assert dungeon.key[1].contents == book.table("dungeon-treasure").rows[5].cells[0]
    assert (dungeon.key[1].kind, dungeon.plan.rooms_left) == ("treasure", 2)
    assert [roll.faces for roll in turn.entries[0].rolls] == [(3, 2), (d4,)]
    assert turn.entries[0].rule == "D3"


def test_d4_after_the_count_comes_a_5_by_5_room_with_a_level_5_boss(book):
    dungeon = at_the_boss(book)
    assert dungeon.plan.rooms[2].kind == "boss"
    assert (sizes(dungeon)[2], dungeon.boss_level) == ((5, 5), 5)
    assert [heading for heading, _ in dungeon.key[2].facts] == ["Want", "Weakness"]


def test_d5_one_further_room_has_contents_and_no_exits(book):
    dungeon = beat_boss(at_the_boss(book), turn_with(book))
    turn = turn_with(book, 1, 2, 1, 1, 3)
    dungeon = open_exit(dungeon, turn, room=0, side="east")
    assert (dungeon.plan.rooms[3].kind, sizes(dungeon)[3]) == ("bonus", (1, 2))
    assert dungeon.key[3].contents == book.table("dungeon-contents").rows[2].cells[0]
    assert not exits_of(dungeon, 3)
    assert dungeon.finished


def test_d6_three_dice_mix_the_columns_and_one_reads_a_row(book):
    rows = [row.cells for row in book.table("dungeon-theme").rows]
    mixed = begin(turn_with(book, 2, 5, 10, 1, 1), "a", level=1, rooms=1)
    assert mixed.theme == (rows[1][0], rows[4][1], rows[9][2])
    assert begin(turn_with(book, 7, 1, 1), "a", level=1, rooms=1, theme="row").theme == rows[6]


def test_d_a_the_count_is_1d8_plus_4_and_leaves_out_three_rooms(book):
    dungeon = generate(Recipe("a"), turn_with(book, 1, 1, 1, 3, then_roll=True))
    assert dungeon.plan.count == 7
    assert [room.kind for room in dungeon.plan.rooms] == ["start", *["room"] * 7, "boss", "bonus"]


def test_d_b_exits_take_the_other_three_walls_and_each_rolls_a_door(book):
    dungeon = opened(book, started(book), 0, "north", 6, 6, 4, 1, 1, 1, 1, 6, 10)
    assert [way.side for way in exits_of(dungeon, 1)] == ["north", "east", "west"]
    assert [door.kind for door in dungeon.doors[4:]] == ["open", "closed", "locked"]
    assert len(opened(book, dungeon, 1, "west").plan.rooms) == 3, "a lock stops nothing"
    assert not exits_of(at_the_boss(book), 2)


def built(book, rooms, exits):
    """A crawl on a plan drawn by hand."""
    start = started(book)
    plan = Plan(9, tuple(rooms), tuple(exits))
    plan.validate()
    key, doors = start.key * len(rooms), start.doors[:1] * len(exits)
    return replace(start, plan=plan, key=key, doors=doors, seen=tuple(range(len(rooms))))


def courtyard(book, *more_rooms):
    """A starter whose north exit opens on a slot, one square wide, between two other rooms."""
    rooms = [Room(0, 0, 3, 1, "start"), Room(0, -2, 1, 2, "room"), Room(2, -2, 1, 2, "room")]
    exits = [
        Exit(0, "west", (-1, 0), to=1),
        Exit(0, "east", (3, 0), to=2),
        Exit(0, "north", (1, -1)),
        Exit(0, "south", (1, 1)),
        *(Exit(1, "north", (0, -3), to=3) for _ in more_rooms),
    ]
    return built(book, [*rooms, *more_rooms], exits)


def test_d_b_walls_with_free_ground_come_first(book):
    one = opened(book, courtyard(book), 0, "north", 1, 2, 2)
    assert [(way.side, way.collapsed) for way in exits_of(one, 3)] == [("north", False)]
    three = opened(book, courtyard(book), 0, "north", 1, 2, 4)
    assert [way.collapsed for way in exits_of(three, 3)] == [False, True, True]


def test_d_c_the_seed_places_doors_and_they_never_move(book):
    rolled = begin(turn_with(book), "ember", level=1, rooms=9)
    typed = begin(turn_with(book, 1, 1, 1, *sizes(rolled)[0]), "ember", level=1, rooms=9)
    assert typed.plan == rolled.plan
    doors = [way.beyond for way in rolled.plan.exits]
    grown = opened(book, rolled, 0, "north", 6, 6)
    assert [way.beyond for way in grown.plan.exits[:4]] == doors
    assert not set(doors[1:]) & set(grown.plan.rooms[1].squares())


def test_d_d_a_room_slides_no_further_than_it_must():
    ground = Ground()
    ground.take([(2, -2)])
    assert ground.find_place((0, -1), "north", (4, 2), 0) == (Rectangle(-2, -2, 4, 2), ())
    assert ground.find_place((0, -1), "north", (4, 2), 3) == (Rectangle(-3, -2, 4, 2), ())


def test_d_d_a_passage_runs_to_the_nearest_place(book):
    dungeon = opened(book, courtyard(book), 0, "north", 3, 2, 1)
    assert dungeon.plan.exits[2].passage == ((1, -1), (1, -2))
    assert (sizes(dungeon)[3], dungeon.plan.rooms[3].y) == ((3, 2), -4)


def test_d_d_a_collapse_uses_no_room_and_keeps_the_size(book):
    before = courtyard(book, Room(0, -3, 3, 1, "room"))
    turn = turn_with(book, 3, 2)
    after = open_exit(before, turn, room=0, side="north")
    assert after.plan.exits[2].collapsed
    assert after.plan.rooms_left == before.plan.rooms_left
    assert turn.entries[0].rule == "D-d"
    with pytest.raises(Refusal, match="collapsed"):
        opened(book, after, 0, "north")
    following = opened(book, after, 0, "south", 1)
    assert (sizes(following)[4], following.plan.kept_size) == ((3, 2), None)


def test_d_e_a_hidden_door_turns_up_in_an_outermost_wall(book):
    dungeon = started(book, size=(6, 6), rooms=5)
    for side in SIDES:
        assert not any(way.hidden for way in dungeon.plan.exits)
        dungeon = opened(book, dungeon, 0, side, 1, 1, 1)
    door = dungeon.plan.exits[4]
    assert door.hidden
    assert door.side == SIDES[door.room - 1]
    assert len(dungeon.doors) == 5
    assert len(opened(book, dungeon, door.room, door.side).plan.rooms) == 6


def test_d_f_exits_stay_shut_until_the_boss_is_beaten_and_are_then_sealed(book):
    with pytest.raises(Refusal, match="not found the boss"):
        beat_boss(started(book), turn_with(book))
    with pytest.raises(Refusal, match="will not open"):
        opened(book, at_the_boss(book), 0, "east")
    dungeon = opened(book, beat_boss(at_the_boss(book), turn_with(book)), 0, "east")
    with pytest.raises(Refusal, match="will not open"):
        opened(book, dungeon, 0, "west")
    assert [way.mark for way in whole_sketch(dungeon).doorways] == [*["open"] * 3, "sealed"]


def test_d_f_option_a_room_behind_every_door(book):
    dungeon = at_the_boss(book, options=DungeonOptions(every_door=True))
    dungeon = opened(book, beat_boss(dungeon, turn_with(book)), 0, "east")
    assert not dungeon.finished
    assert opened(book, dungeon, 0, "west").finished


def test_d_f_option_switched_on_later_gives_the_same_dungeon(book):
    switched = set_dungeon_option(whole(book), turn_with(book), name="every_door", on=True)
    assert switched == whole(book, every_door=True)
    assert not any(way.unexplored for way in switched.plan.exits)


def test_d_g_the_level_is_the_scenes_or_1d4_plus_2(book):
    assert begin(turn_with(book, 1, 1, 1, 4, 2, 2), "a", rooms=1).level == 6
    dungeon = at_the_boss(book)
    key = key_entries(dungeon, whole_sketch(dungeon), range(3))
    assert [entry.level for entry in key] == [3, 3, 5]


def test_d_g_a_secret_adds_no_room(book):
    dungeon = opened(book, started(book), 0, "north", 2, 2, 1, 1, 1, 20, 2)
    assert dungeon.key[1].secret == book.table("dungeon-secrets").rows[1].cells[0]
    assert len(dungeon.plan.rooms) == 2


def test_the_figures_come_from_the_rulebook(book):
    ruled = with_numbers(
        book, Room_size_die="d2", Room_count="3", Room_exits="0", Boss_room_side="7", Boss_level="9"
    )
    dungeon = generate(Recipe("a"), turn_with(ruled))
    assert (dungeon.plan.count, sizes(dungeon)[4], dungeon.boss_level) == (3, (7, 7), 9)
    assert max(max(size) for size in sizes(dungeon)[:4]) <= 2
    assert {way.room for way in dungeon.plan.exits} == {0}


def test_a_crawl_can_be_rolled_to_its_end(book):
    crawl = opened(book, started(book), 0, "west", 6, 1)
    dungeon = roll_the_rest(crawl, turn_with(book))
    assert (dungeon.plan.rooms[:2], dungeon.key[:2]) == (crawl.plan.rooms, crawl.key)
    assert (dungeon.seen, dungeon.next_kind, dungeon.plan.boss_room) == ((0, 1), None, 4)
