"""Preparing: any number of named dungeons, and rooms that can be rewritten a part at a time."""

import re
from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from support.evenings import crawl
from support.player import Player


def act(player, action, **args):
    return player.act("dungeon", action, **args)


def written(reply):
    return sum(len(text or "") for writes in reply["writes"].values() for text in writes.values())


def test_a_new_dungeon_costs_no_crawl_and_no_note_and_is_one_line_of_the_story(player):
    act(player, "new_crawl", seed="first")
    crawl(player, "dungeon", 3, "first")
    act(player, "note_room", room=1, note="Wet paint")
    act(player, "name_dungeon", name=" The  Sump ")
    first, key = player.state("dungeon").dungeon, player.state("dungeon").newest
    act(player, "new_dungeon", seed="first")
    latest = player.engine._session.campaign.slices["dungeon"].latest
    assert [line.text[:13] for line in latest if not line.working] == ["A new dungeon"]
    player = player.reloaded()
    assert player.state("dungeon").shelf[key] == first
    assert "Wet paint" not in (html := player.html("dungeon", shelf=True))
    assert ("All 3 dungeons" in html, "The Sump" in html) == (True, True)
    assert "Wet paint" in player.html("dungeon", dungeon=key, shelf=False)
    assert player.export("dungeon", "dungeon", form="markdown")["text"].startswith("# The Sump")


def test_a_tab_keeps_its_dungeon_and_its_taps_go_there(player):
    mine = player.send("view", "dungeon")["view"]
    act(player, "new_dungeon", seed="other")
    reply = act(player, "note_room", view=mine, which="1", room=1, note="Mine")
    state = player.state("dungeon")
    assert (state.shelf["1"].key[1].note, state.dungeon.key[1].note) == ("Mine", "")
    assert reply["view"]["dungeon"] == "1"
    act(player, "remove_dungeon", which="1")
    with pytest.raises(Refusal, match="no longer on the shelf"):
        act(player, "remove_dungeon", which="1")
    with pytest.raises(Refusal, match="only dungeon"):
        act(player, "remove_dungeon", which="2")
    player.send("undo", "dungeon")
    assert player.reloaded().state("dungeon") == state


def test_a_kept_link_joins_the_shelf_once(player):
    act(player, "note_room", room=1, note="Mine")
    for _ in range(2):
        player.open_link("dungeon", "seed=theirs")
        player.keep("dungeon")
    assert [each.seed for each in player.state("dungeon").dungeons.values()][1:] == ["theirs"]


def test_an_action_writes_and_draws_no_more_with_fifty_dungeons_than_with_two(book):
    def cost(others):
        player = Player(book)
        for number in range(others):
            act(player, "new_dungeon", seed=f"s{number}", rooms=3)
        act(player, "new_dungeon", seed="last")
        reply = act(player.reloaded(), "note_room", room=1, note="Here")
        return written(reply), len(reply["html"])

    assert cost(48) == pytest.approx(cost(0), rel=0.01)


def found_beneath(player, *places):
    player.act("city", "move", to="station")
    for place in places:
        player.act("city", "set_shifts", value=10)
        player.act("city", "move", to=place)
        player.act("city", "reroll_scene", kind="dungeon")
        player.act("city", "enter_dungeon", dungeon=len(player.state("city").here.dungeons) - 1)
        player.act("city", "roll_the_rest")
        player.act("city", "leave_dungeon")


def test_a_shift_in_the_city_rewrites_no_dungeon_even_on_its_own_card(player):
    found_beneath(player, "a1", "b1", "a1", "b1")
    city, player = player.state("city"), player.reloaded()
    assert player.state("city") == city
    for action, args in (("move", {"to": "a1"}), ("reroll_scene", {"kind": "npc"})):
        assert "theme_roll" not in str(player.act("city", action, **args)["writes"])
    reply = player.act("city", "note_room", which="b1-0", room=1, note="From afar")
    assert str(reply["writes"]).count("theme_roll") == 1
    assert player.reloaded().state("city").dungeons["b1-0"].key[1].note == "From afar"


def test_the_citys_dungeons_are_on_the_shelf_and_open_wherever_the_party_is(player):
    found_beneath(player, "a1", "b1")
    player.act("city", "name_dungeon", which="a1-0", name="The Sump")
    html = player.html("dungeon", shelf=True)
    assert "All 3 dungeons" in html
    assert re.search(r"tools/city/[^>]*a1-0[^>]*>The Sump</a>.*beneath \w", html)
    assert "The party is not here" in player.html("city", dungeon="a1-0")
    assert player.export("city", "dungeon", form="markdown")["text"].startswith("# The Sump")


def test_a_room_is_rewritten_whole_and_keeps_its_note(player):
    act(player, "new_dungeon", seed="ember", rooms=8)
    act(player, "note_room", room=9, note="Mine")
    texts = {"name": "Den", "detail": "Dark", "contents": "A moth", "secret": "Two moths"}
    act(player, "rewrite_room", room=9, facts=["Light", "Wool"], **texts)
    boss = player.state("dungeon").dungeon.key[9]
    assert boss == replace(boss, **texts, kind="boss", note="Mine")
    assert boss.facts == (("Want", "Light"), ("Weakness", "Wool"))
    act(player, "rewrite_room", room=0, name="Porch", doors=[*"abcd"], door_kinds=["locked"] * 4)
    assert "a (locked, to room" in player.html("dungeon")
    with pytest.raises(Refusal, match="has changed"):
        act(player, "rewrite_room", room=0, name="Porch", doors=["a"])


@pytest.mark.parametrize(
    ("room", "part", "changed"),
    [
        (2, "name", {"name"}),
        (2, "detail", {"detail"}),
        (2, "secret", {"secret"}),
        (9, "contents", {"contents"}),
        (9, "fact", {"facts"}),
        (2, "contents", {"contents", "kind", "secret"}),
    ],
)
def test_one_part_is_rolled_again_and_the_rest_stays(player, room, part, changed):
    act(player, "new_dungeon", seed="ember", rooms=8)
    before = player.state("dungeon").dungeon
    act(player, "reroll_part", room=room, part=part, heading="Want")
    after = player.state("dungeon").dungeon
    old, new = before.key[room], after.key[room]
    differ = {name for name in old.__dataclass_fields__ if getattr(old, name) != getattr(new, name)}
    assert min(changed) in differ <= changed
    assert after.with_entry(room, old) == before


def test_a_door_is_rolled_again(player):
    before = player.state("dungeon").dungeon.doors
    act(player, "reroll_door", room=0, side="east", dice=[10])
    after = player.state("dungeon").dungeon.doors
    assert (after[1].kind, after[0], after[2:]) == ("locked", before[0], before[2:])
