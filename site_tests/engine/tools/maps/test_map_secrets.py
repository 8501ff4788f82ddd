"""Nothing that players get holds a secret, or the name or position of a hidden place."""

import json
import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from hexmark.base.errors import Refusal
from hexmark.host.links.fragments import read_fragment, unpack
from support.blocks import block
from support.maps import FENS, MILL, map_book
from support.player import Player


def all_that_players_get(gm, tool):
    """Their window, their screen, their print, their file, and each link, opened and unpacked."""
    got = [gm.send("shown", tool)["shown"], json.dumps(gm.export(tool, "png", players=True))]
    fromstring(gm.export(tool, "png")["picture"]["svg"])
    got += (gm.html(tool, players=True, printing=each) for each in (False, True))
    got.append(json.dumps(gm.export(tool, "png", players=False)))
    for label in gm.share_labels(tool):
        link, reader = gm.share(tool, label), Player(gm.book)
        reader.open_link(tool, link)
        got += [json.dumps(unpack(read_fragment(tool, link)["data"])), reader.html(tool)]
    gm.views.pop(tool)
    return "\n".join(got)


def test_a_hexcrawl_gives_away_only_what_is_revealed():
    gm = Player(map_book(), sample_seed="SECRET-seed")
    for action, at in (("move", "0304"), ("reveal_around", "0304"), ("reveal", "0701")):
        gm.act("run/fens", action, at=at)
    gm.act("run/fens", "hide", at="0701")
    gm.act("run/fens", "note", at="0303", text="SECRET note")
    gm.act("run/fens", "rewrite", at="0305", name="Gibbet", terrain="Hills", text="SECRET words")
    gm.act("run/fens", "rewrite", at="0505", name="SECRET hut", terrain="SECRET land")
    assert gm.html("run/fens", at="0303").count("SECRET") > 5
    got = all_that_players_get(gm, "run/fens")
    assert "SECRET" not in got and not [each for each in ("0701", "0505", "0806") if each in got]
    assert all(each in got for each in ("Ferry", "Gibbet", "Hills", "You see", "0404"))
    recap = gm.send("view", "journal", {"recap": True}, now="2026-03-14T20:00")["html"]
    assert "comes to 0304 Ferry" in recap and "SECRET" not in recap


def test_a_picture_s_hidden_places_could_be_anywhere_and_called_anything():
    def got(text):
        gm = Player(map_book(text))
        gm.act("run/mill", "move", at="Gate")
        gm.act("run/mill", "note", at="Gate", text="SECRET note")
        return all_that_players_get(gm, "run/mill")

    moved = MILL.replace("50,5 to 95,60", "70,0 to 99,30").replace("31.73,80", "20,94.5")
    assert got(MILL) == got(moved.replace("SECRET", "Other").replace("| [Yard]", "| [Shed]"))
    assert "Gate" in got(MILL) and "SECRET" not in got(MILL)
    assert ' href="mill.png' not in got(MILL), "Only a copy that has been cut is ever drawn."


def test_the_fog_has_the_same_shape_whatever_is_hidden_in_or_beside_a_revealed_place():
    def fog(text):
        gm = Player(map_book(text))
        for at in ("Yard", "Gate"):
            gm.act("run/mill", "reveal", at=at)
        return re.search(r'data-cut="([^"]+)"', gm.send("shown", "run/mill")["shown"])[1]

    plain = re.sub(r"(?m)^\| \[?SECRET.*\n", "", MILL)
    assert fog(MILL) == fog(plain) == fog(MILL.replace("31.73,80", "21,81"))
    assert fog(plain) == fog(MILL.replace("50,5 to 95,60", "0,50 to 95,99"))


@pytest.mark.parametrize(
    ("fill", "told"),
    [
        ("grounds", "Marsh|Glass|Woods"),
        ("veiled", "A cairn"),
        ("named", "Moor"),
    ],
)
def test_one_secret_hides_only_itself(fill, told):
    text = FENS.replace("fill: fen-hex", f"fill: {fill}").replace("SECRET lair", "Lair")
    text += block("- Terrain (secret): SECRET\n- Name: A cairn", title="Veiled")
    text += block("- Name: [[veiled: Terrain]]\n- Terrain: Moor", title="Named")
    gm = Player(map_book(text))
    gm.act("run/fens", "reveal_all")
    gm.act("run/fens", "move", at="0101")
    got = all_that_players_get(gm, "run/fens")
    assert "SECRET" not in got and all(each in got for each in told.split("|"))


def test_a_result_that_is_marked_secret_later_is_withheld_from_hexes_already_revealed():
    gm = Player(map_book(FENS.replace(" (secret)", "")))
    gm.act("run/fens", "reveal", at="0101")
    assert "SECRET" in all_that_players_get(gm, "run/fens")
    got = all_that_players_get(gm.reloaded(map_book()), "run/fens")
    assert "SECRET" not in got and "You see" in got


def test_a_players_link_has_no_way_to_the_gm_s_view_and_only_the_book_s_picture():
    gm, reader = Player(map_book()), Player(map_book())
    gm.act("run/mill", "reveal", at="Yard")
    reader.open_link("run/mill", link := gm.share("run/mill"))
    html = reader.html("run/mill", players=False, at="SECRET loft")
    assert "Yard" in html and "SECRET" not in html and "put_away" not in html
    with pytest.raises(Refusal, match="no longer in the book"):
        Player(replace(gm.book, pictures={})).open_link("run/mill", link)
