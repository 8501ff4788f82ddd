"""A link's short forms come back whole, and leave little to be sent as changes."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.book.turn import Turn
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.amending import note_room, show_all_rooms
from hexmark.games.dungeon.rules.crawl import begin, open_exit
from hexmark.games.dungeon.rules.generator import Recipe, generate
from hexmark.games.dungeon.rules.map_numbers import as_numbers, from_numbers
from hexmark.games.dungeon.rules.retracing import restore, rooms_in, shorten
from hexmark.games.dungeon.rules.sketch import seen_by_players
from support.dungeons import opened, started, whole, with_numbers
from support.rules import turn_with


def test_a_players_map_with_passages_comes_back_from_its_numbers(book):
    seen = seen_by_players(show_all_rooms(whole(book, rooms=30), turn_with(book)))
    assert any(way.passage for way in seen.doorways)
    assert from_numbers(as_numbers(seen, book), book) == seen


@pytest.mark.parametrize("size", [(1, 20), (20, 1)])
def test_a_crawl_is_retraced_step_by_step_at_any_size(book, size):
    book = with_numbers(book, Room_size_die="d20")
    dungeon = opened(book, started(book, size), 0, "east", *size, 1)
    origin, changes = short = shorten(dungeon, book)
    assert origin[6] == [0, *size, 0, 1, *size, 0] and "plan" not in changes
    assert (restore(short, book), rooms_in(short)) == (dungeon, 2)


def test_rooms_and_doors_from_real_dice_are_sent_as_rows(book):
    dungeon = started(book, rooms=9)
    for side, row in (("north", 1), ("south", 2), ("east", 3), ("west", 4)):
        # The size and exits; the room, by d66; contents that call nothing; and the doors.
        dungeon = opened(book, dungeon, 0, side, 3, 3, 3, 1, row, 1, 1, row + 4)
    short = shorten(dungeon, book)
    assert short[0][7] == [-1, 0, 1, 2, 3] and not {"key", "doors"} & short[1].keys()
    assert restore(short, book) == dungeon


def test_a_crawl_from_the_first_generator_is_known_for_one(book):
    turn = Turn(book, Dice(Stream("old")), repeats=True)
    dungeon = begin(turn, "old", rooms=40)
    while dungeon.next_kind == "room":
        way = next(way for way in dungeon.plan.exits if way.unexplored)
        dungeon = open_exit(dungeon, replace(turn, entries=[]), room=way.room, side=way.side)
    assert shorten(dungeon, book)[1].keys() <= {"seen"}


@pytest.mark.parametrize("theme", ["mixed", "row"])
def test_a_whole_dungeon_is_its_recipe_alone_and_is_counted_before_it_is_dug(book, theme):
    dungeon = whole(book, rooms=5, theme=theme)
    short = shorten(dungeon, book)
    assert short[1] == {} and rooms_in(short) == len(dungeon.key) == 8


def test_an_exit_that_collapsed_when_it_was_tried_is_a_step_of_its_own(book):
    dungeon, collapsed = begin(turn_with(book), "ember", rooms=200), False
    while not collapsed:
        at, way = next(each for each in enumerate(dungeon.plan.exits) if each[1].unexplored)
        dungeon = open_exit(dungeon, turn_with(book), room=way.room, side=way.side)
        collapsed = dungeon.plan.exits[at].collapsed
    origin, changes = short = shorten(dungeon, book)
    assert origin[6][-4:] == [at, 0, 0, 0] and "exits" not in changes.get("plan", {})
    assert restore(short, book) == dungeon


def test_only_what_was_changed_is_sent_beside_the_recipe(book):
    dungeon = note_room(whole(book, rooms=5), turn_with(book), room=2, note="Damp")
    dungeon = replace(dungeon, theme=tuple(reversed(dungeon.theme)))
    short = shorten(dungeon, book)
    assert short[1] == {"key": {"2": {"note": "Damp"}}, "theme": [*dungeon.theme]}
    assert restore(short, book) == dungeon


def test_a_whole_dungeon_from_the_first_generator_is_its_recipe_alone(book):
    dungeon = generate(Recipe("old", 20), Turn(book, Dice(Stream("old")), repeats=True))
    origin, changes = shorten(dungeon, book)
    assert (origin[5], origin[6], changes) == (True, None, {})


def test_a_plan_that_no_dig_gives_is_sent_in_full(book):
    dungeon = opened(book, started(book), 0, "east", 3, 3, 4)
    exits = dungeon.plan.exits
    # The way in is listed after the new room's own exits, which a dig cannot do.
    dungeon = replace(dungeon, plan=replace(dungeon.plan, exits=(*exits[:1], *exits[2:], exits[1])))
    short = shorten(dungeon, book)
    assert short[0][6] is None and restore(short, book) == dungeon


def test_rooms_behind_every_door_are_counted_at_three_for_one():
    assert rooms_in([["ember", 10, 1, False, True], {}]) == 33


def crawl_of(*steps):
    return [["ember", 3, 1, False, False, False, [0, 4, 4, 0, *steps]], {}]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ((9, 3, 3, 0), "do not follow"),
        ((0, 3, 3, 0, 0, 3, 3, 0), "do not follow"),
        ((0, 3, 3, 4), "do not follow"),
        ((0, 3, 3, -1), "do not follow"),
        ((0, 21, 3, 0), "no possible size"),
        ((0, 3, 21, 0), "no possible size"),
        ((0, 3, 0, 0), "no possible size"),
    ],
)
def test_steps_that_no_crawl_could_take_are_refused(book, steps, reason):
    with pytest.raises(Refusal, match=reason):
        restore(crawl_of(*steps), book)
