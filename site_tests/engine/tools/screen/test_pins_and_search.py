from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from support.monkey import Drawn, play
from support.player import Player
from support.tools import TOOL_NAMES


def keys(player):
    return [pin.key for pin in player.state("screen").pins]


@pytest.fixture
def player(book):
    return Player(replace(book, pins=("2d6+1", "T7", "travel-weather", "rest", "gone")))


def test_the_author_s_pins_are_there_from_the_start_and_can_be_arranged(player):
    assert keys(player) == ["dice:2d6+1", "rule:T7", "table:travel-weather", "tool:rest"]
    player.act("screen", "move", key="tool:rest", to="top")
    player.act("screen", "move", key="dice:2d6+1", to="down")
    player.act("screen", "unpin", key="table:travel-weather")
    player.act("screen", "add", name="  weather ")
    assert keys(player.reloaded()) == ["tool:rest", "rule:T7", "dice:2d6+1", "table:travel-weather"]
    for name, args, reason in [
        ("move", {"key": "tool:rest", "to": "up"}, "first already"),
        ("move", {"key": "table:travel-weather", "to": "down"}, "last already"),
        ("unpin", {"key": "dice:d4"}, "no longer on the screen"),
        ("add", {"name": "porridge"}, "not dice"),
        ("pin", {"kind": "rule", "ref": player.book.anchors["T7"]}, "on the screen already"),
    ]:
        with pytest.raises(Refusal, match=reason):
            player.act("screen", name, **args)


def test_pinned_dice_and_tables_roll_in_place_with_real_dice_too(player):
    assert player.act("screen", "roll", key="dice:2d6+1", dice=[3, 4])["announce"] == "2d6+1: 8"
    said = player.act("screen", "roll", key="table:travel-weather", modifier="99")["announce"]
    last = player.book.table("travel-weather").rows[-1].cells[0]
    assert last in said
    html = player.reloaded().html("screen")
    assert "<span>8</span>" in html
    assert last in html


def test_search_offers_dice_and_tables_and_rolls_them(player):
    def offered(query, *tables):
        reply = player.send("search", args={"query": query, "tables": tables})
        return [each["ref"] for each in reply["rolls"]]

    assert offered("2d6 + 1") == ["2d6 + 1"]
    assert offered("12") == offered("forced march") == []
    assert offered("weather", player.book.anchors["travel-weather"]) == ["travel-weather"]
    named = [at for name, at in player.book.anchors.items() if "names" in name]
    assert offered("names", *named)[:3] == ["run/names", "wayfarer-names", "house-given-names"]
    args = {"kind": "dice", "ref": "d4"}
    rolled = player.send("roll_in_page", "screen", name="roll_found", args=args, typed=["3"])
    assert rolled["announce"] == "d4: 3"


@pytest.mark.parametrize("tool", ["screen", "notebook"])
def test_text_stays_text_whatever_is_tapped(player, tool):
    for request, _, html in play(player, tool, 150, "any"):
        drawn = Drawn(html)
        assert "img" not in drawn.tags, request
        assert len(drawn.ids) == len(set(drawn.ids)), request
    assert player.stored
    assert player.reloaded().state(tool) == player.state(tool)


@pytest.mark.parametrize("tool", TOOL_NAMES[:5])
def test_a_chapter_s_pin_is_drawn_in_every_state(player, tool):
    for tap, _ in enumerate(play(player, tool, 60, "pinned")):
        if tap % 5 == 0:
            assert Drawn(player.send("view", tool, pinned=True)["html"]).tags >= {"h3", "button"}
