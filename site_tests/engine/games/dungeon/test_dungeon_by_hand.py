"""What the GM sets, hides or writes over changes that one thing."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.dungeon.rules.amending import (
    correct_dungeon,
    name_dungeon,
    put_party_in_room,
    show_room,
)
from hexmark.games.dungeon.rules.crawl import begin
from hexmark.games.dungeon.rules.delve import ACTIONS, Delve
from hexmark.games.dungeon.rules.rewriting import doors_of, reroll_part, rewrite_room
from hexmark.games.dungeon.rules.sketch import Doorway
from hexmark.games.dungeon.rules.state import Door
from hexmark.games.dungeon.rules.wording import progress_in
from support.city import with_table
from support.dungeons import opened, started, whole, with_numbers
from support.rules import turn_with


def chain(book):
    """Rooms 1 and 2 in a line to the north, and the party in room 3, to the south."""
    dungeon = opened(book, started(book, rooms=9), 0, "north", 4, 4, 4)
    return opened(book, opened(book, dungeon, 1, "north", 4, 4, 1), 0, "south", 4, 4, 1)


def test_a_room_is_hidden_with_all_beyond_it_and_the_party_moves_only_if_it_must(book):
    dungeon = chain(book)
    assert show_room(dungeon, turn_with(book), room=1, seen=False).seen == (0, 3)
    inside = put_party_in_room(dungeon, turn_with(book), room=2)
    assert show_room(inside, turn_with(book), room=1, seen=False).seen == (3, 0)


@pytest.mark.parametrize("what", ["level", "boss_level"])
def test_each_level_is_set_apart_from_the_other(book, what):
    dungeon = started(book)
    after = correct_dungeon(dungeon, turn_with(book), what=what, value=99)
    assert after == replace(dungeon, **{what: 99})
    with pytest.raises(Refusal, match="from 0 to 99"):
        correct_dungeon(dungeon, turn_with(book), what=what, value=100)


def test_rooms_left_are_counted_on_top_of_those_found(book):
    dungeon = chain(book)
    assert correct_dungeon(dungeon, turn_with(book), what="rooms_left", value=197).plan.count == 200
    with pytest.raises(Refusal, match="from 1 to 200"):
        correct_dungeon(dungeon, turn_with(book), what="rooms_left", value=198)


@pytest.mark.parametrize(("roll", "rooms", "level"), [("d2-9", 1, 0), ("d2+300", 200, 99)])
def test_a_rolled_count_and_level_stay_in_bounds(book, roll, rooms, level):
    dungeon = begin(turn_with(with_numbers(book, Room_count=roll, Dungeon_level=roll)), "a")
    assert (dungeon.plan.count, dungeon.level) == (rooms, level)


def test_a_room_is_written_over_with_or_without_its_facts_and_doors(book):
    dungeon = whole(book, rooms=2)
    room = dungeon.plan.boss_room
    old, after = dungeon.key[room], rewrite_room(dungeon, turn_with(book), room=room, name="Den")
    assert old.facts and (after.key[room].facts, after.doors) == (old.facts, dungeon.doors)
    facts = ("Tea",) * len(old.facts)
    after = rewrite_room(dungeon, turn_with(book), room=room, name="Den", facts=facts)
    assert after.key[room].facts == tuple((heading, "Tea") for heading, _ in old.facts)

    assert doors_of(dungeon, 0) == [0, 1, 2, 3]
    assert rewrite_room(dungeon, turn_with(book), room=0, name="Hall").doors == dungeon.doors
    doors = {"doors": ("", "Gate", "", ""), "door_kinds": ("open", "locked", "open", "open")}
    after = rewrite_room(dungeon, turn_with(book), room=0, name="Hall", **doors)
    assert after.doors == (dungeon.doors[0], Door("Gate", "locked"), *dungeon.doors[2:])
    with pytest.raises(Refusal, match="has changed since"):
        rewrite_room(dungeon, turn_with(book), room=0, name="Hall", doors=("Gate",))


def test_a_dungeon_with_a_name_of_its_own_keeps_its_place_in_the_setting(book):
    dungeon = replace(started(book), theme=("A mill.", "Damp.", "Rats."))
    named = name_dungeon(dungeon, turn_with(book), name="Ours")
    assert (dungeon.setting, named.setting) == ("Damp. Rats.", "A mill. Damp. Rats.")


def test_the_journal_and_the_shelf_tell_the_boss_from_a_further_room(book):
    dungeon, turn = opened(book, started(book, rooms=1), 0, "north"), turn_with(book)
    state = ACTIONS["open_exit"](Delve(dungeon), turn, room=0, side="south")
    assert turn.entries[0].rule == "D4" and "level 5 boss" in turn.entries[0].text
    assert progress_in(state.own) == "3 rooms seen"
    state = ACTIONS["beat_boss"](state, turn)
    assert progress_in(state.own) == "3 rooms seen, boss defeated"
    ACTIONS["open_exit"](state, turn := turn_with(book), room=0, side="east")
    assert turn.entries[0].rule == "D5"


def test_a_new_dungeon_takes_the_seed_given_or_a_fresh_one(book):
    state = Delve(started(book))
    assert ACTIONS["new_crawl"](state, turn_with(book), seed=" ash ").own.seed == "ash"
    assert len({ACTIONS["new_crawl"](state, turn_with(book, seed=s)).own.seed for s in "ab"}) == 2


def test_only_a_door_that_may_yet_open_is_unexplored():
    ways = [("open", None), ("open", 1), ("sealed", None), ("collapsed", None)]
    found = [Doorway(0, "north", (0, -1), mark, to).unexplored for mark, to in ways]
    assert found == [True, False, False, False]


@pytest.mark.parametrize(("part", "rolled"), [("name", "Crypt"), ("detail", "Cold.")])
def test_a_room_s_name_and_detail_are_each_rolled_from_their_own_column(book, part, rolled):
    dungeon = chain(book)
    book = with_table(book, "dungeon-rooms", "d1 | Room | Smell | Use", "1 | Crypt | Cold. | None")
    after = reroll_part(dungeon, turn_with(book), room=2, part=part)
    assert after == dungeon.with_entry(2, replace(dungeon.key[2], **{part: rolled}))
