"""Links fit a chat message, and still show exactly what was sent."""

from copy import deepcopy
from dataclasses import replace

import pytest

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.sketch import seen_by_players
from hexmark.host.links.fragments import pack, read_fragment, unpack, write_fragment
from hexmark.host.links.making import open_link
from support.dungeons import with_lists
from support.evenings import NOTE, crawl, in_the_city, on_the_road
from support.monkey import play
from support.player import SITE, Player
from support.tools import tool_named

SEEDS = ("copper-gate-801", "velvet-otter-377")


def sent(player, tool, label):
    """The whole link's length, and what it shows."""
    fragment = player.share(tool, label)
    shown = open_link(tool_named(tool), fragment, player.book, None).opened.state
    return len(f"{SITE}tools/{tool}/#{fragment}"), shown


@pytest.mark.long
@pytest.mark.parametrize("seed", SEEDS)
def test_a_dungeon_with_a_note_or_a_crawl_of_twelve_rooms_is_under_500(player, seed):
    player.act("dungeon", "new_dungeon", seed=seed, rooms=200)
    player.act("dungeon", "note_room", room=2, note=NOTE)
    length, shown = sent(player, "dungeon", "This dungeon")
    assert (length < 500, shown.dungeon) == (True, player.state("dungeon").dungeon)
    for real_dice in (False, True):
        player.act("dungeon", "new_crawl", seed=seed, rooms=12)
        crawl(player, "dungeon", 12, seed, real_dice=real_dice)
        dungeon = player.state("dungeon").dungeon
        length, shown = sent(player, "dungeon", "This crawl")
        assert (length < 500, shown.dungeon) == (True, dungeon)
        length, shown = sent(player, "dungeon", "The players’ map")
        assert (length < 500, shown.handout) == (True, seen_by_players(dungeon))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("tool", "evening", "label"),
    [("city", in_the_city, "The game so far"), ("travel", on_the_road, "The journey so far")],
)
def test_an_evening_is_under_2000(player, tool, evening, label, seed):
    evening(player, seed)
    length, shown = sent(player, tool, label)
    assert (length < 2000, shown) == (True, player.state(tool))


def test_whatever_is_done_to_a_dungeon_its_link_shows_it(player):
    for tap, _ in enumerate(play(player, "dungeon", 120, "links")):
        if tap % 6 == 0 and "This crawl" in player.share_labels("dungeon"):
            state = player.state("dungeon")
            on_show = state.at(state.key_for(player.views["dungeon"]["dungeon"]))
            assert sent(player, "dungeon", "This crawl")[1].dungeon == on_show


def test_a_link_whose_tables_are_lost_keeps_its_map_and_its_notes(player, book):
    player.act("dungeon", "new_crawl", seed="lost")
    crawl(player, "dungeon", 6, "lost", real_dice=True)
    player.act("dungeon", "note_room", room=2, note=NOTE)
    other = with_lists(book, "dungeon-rooms", "dungeon-doors", "dungeon-creatures", text="New")
    other = replace(book, tables={**book.tables, **other.own}, editions={}, kept=())
    reader = Player(other)
    reader.open_link("dungeon", player.share("dungeon", "This crawl"))
    mine, theirs = player.state("dungeon").dungeon, reader.state("dungeon").dungeon
    assert (theirs.plan, theirs.key[2].note) == (mine.plan, NOTE)


def holders(data):
    for name, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, name
        if isinstance(value, dict | list):
            yield from holders(value)


@pytest.mark.parametrize("label", ["This crawl", "The players’ map"])
def test_a_damaged_short_form_is_refused_or_shown_and_never_crashes(player, label):
    player.act("dungeon", "new_crawl", seed="damage")
    crawl(player, "dungeon", 3, "damage", real_dice=True)
    parts, stream = read_fragment("dungeon", player.share("dungeon", label)), Stream(label)
    whole, refused = unpack(parts["data"]), 0
    for _ in range(120):
        holder, name = stream.choice(list(holders(data := deepcopy(whole))))
        holder[name] = stream.choice([0, 3, -1, 10**9, 0.5, None, "", "\bAAA", [], {}, {"\f": 1}])
        try:
            player.open_link("dungeon", write_fragment("dungeon", parts | {"data": pack(data)}))
        except Refusal:
            refused += 1
    assert 30 < refused < 120


def test_a_short_link_cannot_ask_for_endless_digging(player):
    short = {"\v": [["seed", 200, 1], {}]}
    data = pack({"sites": [short] * 1000})
    with pytest.raises(Refusal, match="more than a link can hold"):
        player.open_link("city", f"kind=game&v=2&data={data}")


def test_a_packed_link_is_migrated_from_its_own_version(player, book):
    tool, members = tool_named("city"), to_data(player.state("city"))["members"]
    kind = next(kind for kind in tool.links if kind.name == "party")
    steps = {1: lambda data: {"folk": data["people"]}, 2: lambda data: {"members": data["folk"]}}
    tool = replace(tool, links=[replace(kind, versions=[*kind.versions] * 3, migrations=steps)])
    for version, name in enumerate(("people", "folk", "members"), 1):
        opened = open_link(tool, f"v={version}&data={pack({name: members})}", book, None).opened
        assert opened.state.members == player.state("city").members
