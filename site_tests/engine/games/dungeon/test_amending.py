import copy
from contextlib import suppress
from typing import get_args

import pytest

from hexmark.base.codec import from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.amending import (
    correct_dungeon,
    note_room,
    put_party_in_room,
    restock_room,
    show_all_rooms,
    show_room,
)
from hexmark.games.dungeon.rules.crawl import beat_boss, begin, roll_the_rest
from hexmark.games.dungeon.rules.sketch import PlayerMap, seen_by_players
from hexmark.games.dungeon.rules.state import Dungeon
from hexmark.games.dungeon.views.exports import Format, export_dungeon, export_player_map
from hexmark.games.dungeon.views.panel import PanelView, panel_for
from support.dungeons import opened, render, started, whole
from support.rules import turn_with


def test_rooms_left_can_be_corrected_until_the_boss_is_placed(book):
    def leave(dungeon, rooms):
        return correct_dungeon(dungeon, turn_with(book), what="rooms_left", value=rooms)

    with pytest.raises(Refusal, match="from 1 to 200"):
        leave(started(book), 0)
    dungeon = leave(opened(book, started(book, rooms=9), 0, "east"), 0)
    assert (dungeon.plan.count, dungeon.next_kind) == (1, "boss")
    with pytest.raises(Refusal, match="count is closed"):
        leave(opened(book, dungeon, 0, "west"), 3)


def test_rerolling_a_room_keeps_its_walls_and_its_note(book):
    noted = note_room(whole(book), turn_with(book), room=2, note=" Smells of toast ")
    rerolled = restock_room(noted, turn_with(book, 6, 6, 3), room=2)
    assert rerolled.plan == noted.plan
    assert rerolled.key[2].name == book.table("dungeon-rooms").rows[35].cells[0]
    assert (rerolled.key[2].kind, rerolled.key[2].note) == ("empty", "Smells of toast")


def test_showing_a_room_shows_the_way_to_it_and_hiding_one_hides_what_is_beyond(book):
    dungeon = show_room(whole(book), turn_with(book), room=9, seen=True)
    assert sorted(dungeon.seen) == [0, 1, 5, 8, 9]
    assert sorted(show_room(dungeon, turn_with(book), room=5, seen=False).seen) == [0, 1]


def test_the_party_moves_only_when_it_is_told_to_or_its_room_is_hidden(book):
    turn = turn_with(book)
    dungeon = put_party_in_room(whole(book), turn, room=5)
    for shown in (show_all_rooms(dungeon, turn), show_room(dungeon, turn, room=9, seen=True)):
        assert seen_by_players(shown).here == 5
        assert seen_by_players(show_room(shown, turn, room=9, seen=False)).here == 5
        assert seen_by_players(show_room(shown, turn, room=5, seen=False)).here == 1


@pytest.mark.long
def test_rolling_the_rest_leaves_the_players_map_as_it_was(book):
    marks = set()
    for seed in range(40):
        dungeon = begin(turn_with(book), f"s{seed}", rooms=12)
        while dungeon.next_kind == "room":
            way = next(way for way in dungeon.plan.exits if way.unexplored)
            dungeon = opened(book, dungeon, way.room, way.side)
            before = seen_by_players(dungeon)
            marks |= {way.mark for way in before.doorways if way.unexplored}
            assert seen_by_players(roll_the_rest(dungeon, turn_with(book))) == before
    assert "hidden" in marks


def test_a_whole_dungeon_is_walked_with_no_rolls_and_its_last_room_waits_for_the_boss(book):
    dungeon = show_room(whole(book), turn_with(book), room=9, seen=True)
    with pytest.raises(Refusal, match="will not open"):
        opened(book, dungeon, 5, "east")
    walked = opened(book, beat_boss(dungeon, turn_with(book)), 5, "east")
    assert (walked.plan, walked.seen[-1]) == (dungeon.plan, 10)


def places(data):
    for name, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, name
        if isinstance(value, dict | list):
            yield from places(value)


def damaged(record, times):
    """Copies with one value changed, where the result is still accepted."""
    stream = Stream("damage")
    for _ in range(times):
        data = copy.deepcopy(to_data(record))
        holder, name = stream.choice(list(places(data)))
        old = holder[name]
        if isinstance(old, list):
            holder[name] = stream.choice([[], old[1:], old[:-1], old[::-1], old + old[:1]])
        else:
            holder[name] = stream.choice([0, 1, 3, 19, -40, None, True, "", "boss", "west"])
        with suppress(Refusal):
            yield from_data(type(record), data)


def test_no_dungeon_that_is_accepted_can_crash_a_view_or_an_action(book):
    crawl = opened(book, opened(book, started(book), 0, "north", 6, 6, 4), 1, "east")
    accepted = [*damaged(crawl, 400), *damaged(whole(book, rooms=2), 200)]
    assert len(accepted) > 100
    for dungeon in accepted:
        for players in (False, True):
            panel_for(dungeon, PanelView(room=500, players=players))
        export_dungeon(dungeon, render, "vtt")
        for way in dungeon.plan.exits[:3]:
            with suppress(Refusal):
                from_data(Dungeon, to_data(opened(book, dungeon, way.room, way.side)))
        with suppress(Refusal):
            roll_the_rest(dungeon, turn_with(book))


def test_no_players_map_that_is_accepted_can_crash_an_export(book):
    seen = seen_by_players(show_room(whole(book), turn_with(book), room=9, seen=True))
    accepted = list(damaged(seen, 200))
    assert len(accepted) > 30
    for each in accepted:
        assert isinstance(each, PlayerMap)
        for form in get_args(Format):
            export_player_map(each, render, form)
