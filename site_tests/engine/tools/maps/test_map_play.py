"""Playing on a map, through the engine's door."""

import json
import re

import pytest

from hexmark.base.errors import Refusal
from hexmark.tools.maps.player import PLAYER
from hexmark.tools.maps.tool import open_map
from hexmark.tools.workshop.starters import STARTERS
from support.blocks import block, table, values
from support.maps import FENS, MILL, hexcrawl, keyed_picture, map_book
from support.monkey import MARKUP, Drawn, play
from support.pictures import own_name
from support.player import Player


@pytest.fixture
def gm():
    return Player(map_book())


def land(player, name="fens"):
    on = open_map(name, player.state(f"run/{name}"), player.book)
    spots = {key: on.play.spot(key) for key in on.plan.keys}
    return {key: (on.land.face(key, spot), on.land.text(key, spot)) for key, spot in spots.items()}


def test_a_place_shows_its_key_with_live_dice_and_tables(gm):
    places = re.findall(r'data-place="([^"]*)"', gm.html("run/mill"))
    hidden = "loft", "stone", "trap", "well"
    assert sorted(places) == ["Gate", *(f"SECRET {each}" for each in hidden), "Yard"]
    assert places.index("Yard") < places.index("SECRET well"), "The smaller lies on top."
    html = gm.html("run/mill", at="yard")
    assert 'data-excerpt="mill/#yard"' in html and 'data-roll="2d6"' in html
    assert 'data-roll-on="omens"' in gm.html("run/mill", at="SECRET Loft")
    assert "“Attic” is not on this map." in gm.html("run/mill", at="Attic")


def test_a_fight_is_offered_from_a_column_and_from_a_rolled_hex():
    text = FENS.replace("SECRET toll", "[[fight with 2 Eel]]").replace("SECRET d1000", "[[foes]]")
    text += table("foes", "d2|Foe", "1-2|[[fight with d4 Eel]]") + block("- HP: 3", title="Eel")
    text += block("from: eel\n\n" + values("HP|0 to 9|1"), "tracker", "Fight")
    gm = Player(map_book(text))
    assert 'data-fight="fight" data-with="2 Eel"' in gm.html("run/fens", at="0304")
    assert 'data-fight="fight" data-with="d4 Eel"' in gm.html("run/fens", at="0101")
    book = map_book(text.replace("2 Eel", "2 Owl"))
    (fault,), _ = PLAYER.check(book.blocks["fens"], book, ())
    assert fault.line == 8 and "Owl" in fault.cause


def test_a_pinned_map_has_its_key(gm):
    assert "SECRET toll" in gm.send("view", "run/fens", {"at": "0304"}, pinned=True)["html"]


def test_play_is_kept_by_name_when_the_author_moves_and_adds_places(gm):
    gm.act("run/mill", "move", at="Gate")
    gm.act("run/mill", "note", at="gate", text="Oiled")
    edited = MILL.replace("| Gate | 20,80 |", "| Stile | 1,1 | |\n| GATE | 60,90 |")
    later = gm.reloaded(map_book(edited))
    html = later.html("run/mill", at="gate")
    assert "the party is here" in html and "Oiled" in html
    gone = gm.reloaded(map_book(MILL.replace("Gate", "Stile")))
    assert "Oiled" in gone.html("notebook") and "ink-party" not in gone.html("run/mill")
    gone.act("run/mill", "note", at="gate", text="")
    assert "Oiled" not in gone.html("notebook")


def test_the_marker_reveals_its_place_and_leaves_one_that_is_hidden(gm):
    gm.act("run/fens", "move", at="Ferry")
    state = gm.state("run/fens")
    assert state.party == "0304" and state.spot("0304").revealed
    gm.act("run/fens", "reveal_around", at="0304")
    revealed = {key for key, spot in gm.state("run/fens").spots() if spot.revealed}
    assert revealed == {"0304", "0303", "0305", "0203", "0204", "0403", "0404"}
    gm.act("run/fens", "hide", at="0304")
    assert gm.state("run/fens").party == ""
    gm.send("undo", "run/fens")
    gm.send("undo", "run/fens")
    assert gm.reloaded().state("run/fens") == state


def test_each_hex_has_a_stream_of_its_own(gm):
    before = land(gm)
    assert len({text for _, text in before.values()}) > 40
    wider = land(Player(map_book(FENS.replace("8 x 6", "9 x 9").replace("| 0304", "| 0909"))))
    assert [key for key in before if wider[key] != before[key]] == ["0304"]
    gm.act("run/fens", "reroll", at="0505")
    assert [key for key, each in land(gm).items() if each != before[key]] == ["0505"]


def test_a_hex_is_rolled_again_with_real_dice(gm):
    gm.act("run/fens", "reroll", at="0101", dice=[2, 3, 77, 88])
    face, text = land(gm)["0101"]
    assert face.terrain == "Glass" and "Smoke number 77" in text and "SECRET 88" in text


def test_new_land_spares_locked_hexes_and_loses_no_note(gm):
    gm.act("run/fens", "rewrite", at="0101", name="Gibbet", terrain="Hills", text="Crows, 1d4")
    gm.act("run/fens", "lock", at="0101", locked=True)
    gm.act("run/fens", "note", at="0202", text="Buried boots")
    for at, reason in (("0101", "is locked"), ("0304", "keyed place"), ("0909", "not on this map")):
        with pytest.raises(Refusal, match=reason):
            gm.act("run/fens", "reroll", at=at)
    before = land(gm)
    gm.act("run/fens", "new_land", seed="other")
    assert [key for key, each in land(gm).items() if each == before[key]] == [
        "0101",
        "0304",
        "0806",
    ]
    assert land(gm)["0101"] == (("Gibbet", "Hills"), "Crows, 1d4")
    assert "Buried boots" in gm.html("notebook")


def test_a_hex_that_has_been_played_outlives_an_edit_to_its_tables(gm):
    gm.act("run/fens", "reveal", at="0101")
    edited = re.sub("Marsh|Glass|Woods", "Desert", FENS)
    after = land(gm.reloaded(map_book(edited)))
    assert after["0101"] == land(gm)["0101"] and after["0102"][0].terrain == "Desert"


def test_a_short_link_gives_the_same_land_and_a_long_one_its_play(gm):
    gm.act("run/fens", "new_land", seed="salt-weir")
    first = land(gm)
    gm.act("run/fens", "reroll", at="0101")
    gm.act("run/fens", "move", at="0202")
    other = Player(gm.book, sample_seed="another")
    other.open_link("run/fens", link := gm.share("run/fens", "This land"))
    assert len(link) < 40 and land(other) == first
    other.open_link("run/fens", gm.share("run/fens", "This map as it stands"))
    other.keep("run/fens")
    assert other.reloaded().state("run/fens") == gm.state("run/fens")


def test_a_backup_holds_a_map_s_play(gm):
    gm.act("run/fens", "move", at="0202")
    other = Player(gm.book)
    other.restore(json.loads(gm.export("campaigns", "all")["text"]))
    assert other.state("run/fens") == gm.state("run/fens")


@pytest.mark.parametrize(
    ("small", "large", "at"),
    [
        (hexcrawl(8), hexcrawl(30), "0202"),
        (keyed_picture("Mill", "mill.png", 2), keyed_picture("Mill", "mill.png", 10), "Room 1"),
    ],
    ids=["hexes", "picture"],
)
def test_a_tap_sends_and_stores_little_more_on_a_large_map(small, large, at):
    def costs(text):
        gm = Player(map_book(text))
        tool = f"run/{next(iter(gm.book.blocks))}"
        gm.act(tool, "reveal_all")
        held = re.findall(r'data-region="([^"]*)"', gm.html(tool, at=at))
        looked = gm.send("view", tool, held=held)
        assert "data-place" not in str(looked)
        hidden = gm.send("act", tool, name="hide", args={"at": at}, held=held)
        return (
            len(str(looked)),
            len(hidden["html"] + str(hidden["regions"])),
            len(json.dumps(hidden["writes"])),
        )

    assert all(more < 2 * less for less, more in zip(costs(small), costs(large), strict=True))


def test_a_large_map_is_drawn_at_once_and_rolled_between_taps():
    gm = Player(map_book(hexcrawl(12)))
    first = gm.send("view", "run/hexes-12")
    assert first["pending"] and first["html"].count("data-place=") == 144
    assert "Marsh" not in first["html"] and "Marsh" in gm.html("run/hexes-12")


def test_the_workshop_plays_a_map_on_a_picture_from_the_device(gm):
    gm.act("workshop", "save", text=STARTERS["map"])
    gm.act("run/my-map", "choose_picture", picture=own_name(7))
    html = gm.html("run/my-map", marking=True, picked="5,6")
    assert f'data-picture="{own_name(7)}"' in html and "| Place | At |" in html
    gm.act("run/the-moors", "note", at="0101", text="A lost ewe")
    assert "A lost ewe" in gm.html("notebook")
    gm.act("run/the-moors", "new_land")
    assert "A lost ewe" in gm.html("notebook")


def test_marks_become_the_rows_of_a_table(gm):
    view = {"marking": True, "drafted": [["1,2", "Old | oak"]], "name": "Hay barn"}
    rows = "| [Old oak](#old-oak) | 1,2 |\n| [Hay barn](#hay-barn) | 10,15.5 to 45,60 |"
    assert f'data-copy="{rows}"' in gm.html("run/mill", picked="45,60 to 10,15.5", **view)
    assert "already a place called Gate" in gm.html("run/mill", name="gate")
    assert "| [Hut](#hut) | 0102 |" in gm.html("run/fens", marking=True, at="0102", name="Hut")


@pytest.mark.parametrize("tool", ["run/mill", "run/fens", "run/both"])
def test_random_taps_break_nothing_and_text_stays_text(tool):
    both = "/// map | Both\n    picture: mill.png\n    hexes: 3 x 2\n    fill: grounds\n///\n"
    gm = Player(map_book(MILL.replace("Gate", MARKUP[:30]) + FENS + both))
    for _request, _reply, html in play(gm, tool, 250, "maps"):
        drawn = Drawn(html)
        assert "img" not in drawn.tags and "onerror" not in drawn.attribute_names
        assert len(drawn.ids) == len(set(drawn.ids))
    assert gm.reloaded().state(tool) == gm.state(tool)
