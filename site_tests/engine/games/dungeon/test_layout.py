"""What holds for every dungeon, whatever its seed and size."""

from collections import deque
from hashlib import blake2b
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmark.base.codec import from_data, to_data, to_json
from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.crawl import beat_boss, begin, open_exit
from hexmark.games.dungeon.rules.generator import Recipe, generate, lay_out
from hexmark.games.dungeon.rules.grid import OPPOSITE, SIDES, STEP, Rectangle
from hexmark.games.dungeon.rules.ground import Ground
from hexmark.games.dungeon.rules.state import Dungeon
from support.dungeons import neighbours, whole, with_lists, with_numbers
from support.rules import turn_with


def check_plan(plan, boss=(5, 5)):
    floors = [set(room.squares()) for room in plan.rooms]
    squares = [square for floor in floors for square in floor]
    squares += [square for way in plan.exits for square in way.passage]
    kept_free = [way.beyond for way in plan.exits if way.unexplored]
    assert len({*squares, *kept_free}) == len(squares) + len(kept_free), "something overlaps"

    reached = {0}
    for way in sorted(plan.exits, key=lambda way: way.room):
        assert way.beyond in plan.rooms[way.room].beyond(way.side)
        if way.to is not None:
            assert way.room in reached
            reached.add(way.to)
            assert all(b in neighbours(a) for a, b in pairwise(way.passage))
            if way.passage:
                assert way.passage[0] == way.beyond
                assert floors[way.to] & set(neighbours(way.passage[-1]))
            else:
                assert way.beyond in floors[way.to]
    assert len(reached) == len(plan.rooms)

    assert [(room.w, room.h) for room in plan.rooms if room.kind == "boss"] == [boss]
    assert sum(room.kind == "room" for room in plan.rooms) == plan.count
    walls = [(way.room, way.side) for way in plan.exits if not way.hidden]
    for number, way in plan.ways_in().items():
        room = plan.rooms[number]
        walls.append((number, room.facing(way.passage[-1]) if way.passage else OPPOSITE[way.side]))
    assert len(set(walls)) == len(walls), "two doors share a wall"


@pytest.mark.long
def test_every_count_from_1_to_200_is_sound(book):
    for rooms in range(1, 201):
        check_plan(lay_out(book, f"seed-{rooms}", rooms))


@given(seed=st.text(min_size=1, max_size=8), rooms=st.integers(1, 40), every_door=st.booleans())
def test_sizes_are_as_rolled_and_the_dungeon_can_be_saved(book, seed, rooms, every_door):
    turn = turn_with(book)
    dungeon = generate(Recipe(seed, rooms, every_door=every_door), turn)
    check_plan(dungeon.plan)
    rolls = [roll for line in turn.entries for roll in line.rolls if roll.dice[0].tag == "X"]
    drawn = [(room.w, room.h) for room in dungeon.plan.rooms if room.kind != "boss"]
    assert [roll.faces for roll in rolls] == drawn + [dungeon.plan.kept_size] * (
        dungeon.plan.kept_size is not None
    )
    assert from_data(Dungeon, to_data(dungeon)).plan == dungeon.plan


@pytest.mark.parametrize("exits", ["0", "9"])
@pytest.mark.parametrize("die", ["d1", "d20"])
def test_extreme_house_rules_still_give_a_dungeon(book, exits, die):
    ruled = with_numbers(book, Room_exits=exits, Room_size_die=die, Boss_room_side="20")
    dungeon = whole(ruled, rooms=60, every_door=True)
    check_plan(dungeon.plan, boss=(20, 20))
    assert to_data(dungeon)["seed"] == "ember"


@pytest.mark.parametrize("seed", range(12))
def test_a_party_picking_at_random_always_reaches_the_end(book, seed):
    picks = Stream(seed)
    dungeon = begin(turn_with(book), str(seed), rooms=30)
    while not dungeon.finished:
        if dungeon.plan.boss_room and not dungeon.boss_beaten:
            dungeon = beat_boss(dungeon, turn_with(book))
            continue
        way = picks.choice([way for way in dungeon.plan.exits if way.unexplored])
        dungeon = open_exit(dungeon, turn_with(book), room=way.room, side=way.side)
        dungeon.validate()
    check_plan(dungeon.plan)


def test_a_crawl_through_the_generators_exits_is_the_same_dungeon(book):
    generated = whole(book)
    assert not any(way.collapsed for way in generated.plan.exits)
    crawl = begin(turn_with(book), "ember", rooms=8)
    for number, way in sorted(generated.plan.ways_in().items()):
        if generated.plan.rooms[number].kind == "bonus":
            crawl = beat_boss(crawl, turn_with(book))
        crawl = open_exit(crawl, turn_with(book), room=way.room, side=way.side)
    assert (crawl.plan, crawl.key, crawl.doors) == (generated.plan, generated.key, generated.doors)


@pytest.mark.parametrize(
    ("seed", "rooms", "digest"),
    [("ember", 8, "1656e1959e1cff90"), ("ash", 200, "b2a3aba363ea3e14")],
)
def test_a_seed_keeps_its_plan_for_ever(book, seed, rooms, digest):
    """Shared links depend on it. A different layout needs a new version of the link."""
    plan = to_json(to_data(lay_out(book, seed, rooms)))
    assert blake2b(plan.encode(), digest_size=8).hexdigest() == digest


def test_editing_tables_moves_no_wall(book):
    names = ("theme", "rooms", "doors", "contents", "secrets", "bosses")
    swapped = whole(with_lists(book, *(f"dungeon-{n}" for n in names), text="Mine"), rooms=40)
    assert swapped.plan == whole(book, rooms=40).plan == lay_out(book, "ember", 40)
    assert swapped.theme == ("Mine",)
    assert {(entry.name, entry.contents) for entry in swapped.key[1:]} == {("Mine", "Mine")}
    assert {(door.text, door.kind) for door in swapped.doors[4:]} == {("Mine", "closed")}


def shortest_passage(taken, door, size):
    """By brute force: the fewest squares of passage to any free place for the room."""
    distance, waiting = {door: 1}, deque([door])
    while waiting:
        square = waiting.popleft()
        for onward in neighbours(square):
            if onward not in taken and onward not in distance:
                distance[onward] = distance[square] + 1
                waiting.append(onward)
    lengths = []
    for x, y in distance:
        room = Rectangle(x, y, *size)
        if taken.isdisjoint(room.squares()):
            touching = [distance[s] for side in SIDES for s in room.beyond(side) if s in distance]
            lengths.append(0 if door in room.squares() else min(touching))
    return min(lengths, default=None)


@given(seed=st.integers(0, 10_000), w=st.integers(1, 4), h=st.integers(1, 4))
def test_the_place_found_is_the_nearest_there_is(seed, w, h):
    stream, field = Stream(seed), Rectangle(0, 0, 11, 11)
    heading, door = stream.choice(SIDES), (5, 5)
    taken = {square for side in SIDES for square in field.beyond(side)}
    taken |= {square for square in field.squares() if square != door and stream.below(4) == 0}
    taken.add((5 - STEP[heading][0], 5 - STEP[heading][1]))
    ground = Ground()
    ground.take(taken)
    found = ground.find_place(door, heading, (w, h), stream.below(60))
    assert (found and len(found[1])) == shortest_passage(taken, door, (w, h))
    if found:
        assert taken.union(found[1]).isdisjoint(found[0].squares())
