"""The tool through the worker's door: its links, its players' view and its command."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from hexmark.base.codec import to_json
from hexmark.base.errors import Refusal
from hexmark.games.dungeon.rules.sketch import seen_by_players
from hexmark.games.dungeon.views.records import dungeon_record
from hexmark_site.cli import main
from hexmark_site.paths import OWN_CONTENT
from support.dungeons import whole, with_lists
from support.player import Player


def dungeon_of(player):
    return player.state("dungeon").dungeon


def received(book, fragment):
    reader = Player(book, seed="reader")
    reader.open_link("dungeon", fragment)
    return reader


def test_the_worked_examples(player):
    page = (OWN_CONTENT / "dungeons" / "index.md").read_text(encoding="utf-8")
    first, short = (player.open_link("dungeon", f) for f in re.findall(r"try: dungeon#(\S+)", page))
    assert [first[name] for name in ("x", "y", "exits", "count", "left")] == [*"61265"]
    assert [short[name] for name in ("count", "x", "y", "boss_level")] == [*"2555"]


def test_a_generators_link_is_short_and_holds_every_option(player, book):
    player.act("dungeon", "set_dungeon_option", name="every_door", on=True)
    player.act("dungeon", "new_dungeon", seed=" a b&c ", rooms="9", level="2", theme="row")
    link = player.share("dungeon", "This dungeon")
    assert "rooms=9&level=2&theme=row&every_door=1" in link
    assert len(link) < 100
    assert dungeon_of(received(book, link)) == dungeon_of(player)
    assert dungeon_of(player) == whole(book, "a b&c", 9, level=2, theme="row", every_door=True)


def test_typed_dice_travel_as_results(player, book):
    player.act("dungeon", "new_dungeon", seed="ember", dice=[1, 1, 1, 1, 1, 6, 6], then_roll=True)
    link = player.share("dungeon", "This dungeon")
    assert "kind=crawl" in link
    assert dungeon_of(received(book, link)) == dungeon_of(player)


def test_a_dungeon_whose_tables_have_changed_travels_as_results(player, book):
    player.put(
        "dungeon",
        replace(
            player.state("dungeon"), dungeon=whole(with_lists(book, "dungeon-bosses", text="Old"))
        ),
    )
    assert (
        dungeon_of(received(book, player.share("dungeon", "This dungeon"))).key[9].contents == "Old"
    )


def test_a_crawl_goes_on_from_its_link_as_it_would_have(player, book):
    player.act("dungeon", "new_crawl", seed="ember")
    player.act("dungeon", "open_exit", room=0, side="north")
    reader = received(book, player.share("dungeon", "This crawl"))
    for each in (player, reader):
        each.act("dungeon", "open_exit", room=0, side="south")
    assert dungeon_of(reader) == dungeon_of(player)


def test_the_players_link_holds_their_map_alone_and_keeping_it_loses_nothing(player, book):
    player.act("dungeon", "new_dungeon", seed="secret-seed")
    player.act("dungeon", "show_room", room=3, seen=True)
    reader = Player(book)
    reader.act("dungeon", "new_crawl", seed="mine")
    reader.open_link("dungeon", player.share("dungeon", "The players’ map"))
    assert dungeon_of(reader) is None
    assert reader.state("dungeon").handout == seen_by_players(dungeon_of(player))
    assert "open_exit" not in reader.html("dungeon")
    assert reader.export("dungeon", "dungeon", form="svg")["name"].startswith("players-map-")
    with pytest.raises(Refusal, match="players' map alone"):
        reader.act("dungeon", "open_exit", room=0, side="north")
    reader.keep("dungeon")
    reader.act("dungeon", "put_away")
    assert (dungeon_of(reader).seed, reader.state("dungeon").handout) == ("mine", None)


def test_the_players_screen_gives_nothing_away(player):
    player.act("dungeon", "new_dungeon", seed="secret-seed")
    reply = player.act("dungeon", "open_exit", room=0, side="north", view={"players": True})
    dungeon, sent = dungeon_of(player), to_json([reply["html"], reply.get("announce")])
    assert re.findall(r'data-room="(\d+)"', reply["html"]) == [str(room) for room in dungeon.seen]
    words = [dungeon.seed, *dungeon.theme, *(t for e in dungeon.key for t in (e.name, e.contents))]
    assert [word for word in words if word in sent] == []
    assert player.share_labels("dungeon") == ["The players’ map"]


def test_a_tap_meant_for_another_dungeon_or_another_room_does_nothing(player):
    player.act("dungeon", "new_dungeon", seed="first")
    target = {"room": 2, "seed": "first", "floor": dungeon_of(player).plan.rooms[2].floor}
    player.act("dungeon", "note_room", note="Mine", **target)
    with pytest.raises(Refusal, match="no longer on it"):
        player.act("dungeon", "note_room", **target | {"room": 3})
    player.act("dungeon", "new_dungeon", seed="second")
    with pytest.raises(Refusal, match="another dungeon"):
        player.act("dungeon", "note_room", **target)


def test_a_long_key_shows_the_page_of_the_selected_room(player):
    player.act("dungeon", "new_dungeon", rooms="200")

    def entries(**view):
        return [int(n) for n in re.findall(r'data-key="(\d+)"', player.html("dungeon", **view))]

    assert entries(room=60) == list(range(50, 75))
    assert entries(whole_key=True) == list(range(203))


@pytest.mark.parametrize(
    ("field", "value"), [("rooms", "0"), ("rooms", "201"), ("level", "x"), ("seed", "s" * 61)]
)
def test_a_bad_set_up_is_refused_by_its_field(player, field, value):
    before = dungeon_of(player)
    with pytest.raises(Refusal) as refusal:
        player.act("dungeon", "new_dungeon", **{field: value})
    assert (refusal.value.field, dungeon_of(player)) == (field, before)


def command(capsys, *flags):
    status = main(["dungeon", *flags])
    return status, *capsys.readouterr()


def test_a_seed_gives_the_command_the_tool_s_dungeon(capsys, player):
    player.act("dungeon", "new_dungeon", seed="ember", rooms=8)
    out = command(capsys, "--seed", "ember", "--rooms", "8", "--json")[1]
    assert json.loads(out) == json.loads(to_json(dungeon_record(dungeon_of(player))))


@pytest.mark.parametrize("v", "12")
def test_the_command_gives_the_dungeon_of_the_link(capsys, book, v):
    flags = ("--seed", "ember", "--rooms", "8", "--generator", v)
    _, out, _ = command(capsys, *flags, "--count", "3", "--json")
    records = [json.loads(line) for line in out.splitlines()]
    assert [record["seed"] for record in records] == ["ember", "ember-2", "ember-3"]
    for record in records:
        linked = dungeon_of(received(book, f"seed={record['seed']}&rooms=8&v={v}"))
        assert record == json.loads(to_json(dungeon_record(linked)))
    boss = {name: records[0]["rooms"][9][name] for name in ("id", "kind", "w", "h")}
    assert boss == {"id": 9, "kind": "boss", "w": 5, "h": 5}
    assert records[0]["links"][0] == {"a": 0, "b": 2, "passage": []}


def test_the_command_prints_the_map_or_the_key(capsys):
    svg = ElementTree.fromstring(command(capsys, "--seed", "ember", "--format", "svg")[1])
    assert svg.get("data-seed") == "ember"
    assert "\n## 0. The way in\n" in command(capsys, "--format", "markdown")[1]


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--rooms 201", "from 1 to 200"),
        ("--count 0", "at least one"),
        ("--json --format svg", "either"),
        ("--count 2 --format svg", "one map"),
    ],
)
def test_the_command_refuses_in_one_line(capsys, flags, reason):
    status, out, err = command(capsys, *flags.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert reason in err


def test_a_note_on_a_room_is_formatted_as_in_the_notebook(player):
    player.act("dungeon", "new_dungeon", seed="first")
    target = {"room": 2, "seed": "first", "floor": dungeon_of(player).plan.rooms[2].floor}
    player.act("dungeon", "note_room", note="**Bell**\n- rings twice", **target)
    formatted = "<p><strong>Bell</strong></p><ul><li>rings twice</li></ul>"
    assert formatted in player.html("dungeon") and formatted in player.html("notebook")
