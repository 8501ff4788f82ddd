import json

import pytest

from hexmark.base.errors import Refusal
from support.monkey import MARKUP
from support.pictures import own_name


@pytest.fixture
def gm(player):
    """With a map of a hall, a vault within it, and a well."""
    player.act("atlas", "add_map", picture=own_name(1), title="The keep")
    for name, at in {"Hall": "10,10 to 60,60", "SECRET": "40,40 to 55,55", "Well": "80,80"}.items():
        player.act("atlas", "add_place", map="1", at=at, name=name, text="KEYED with 2d6 rats")
    return player


def window(gm):
    return gm.send("shown", "atlas")["shown"]


def notes(gm):
    return [each.text for each in gm.state("notebook").notes.values()]


def test_players_get_only_what_is_revealed(gm):
    assert "<image" not in window(gm)
    gm.act("atlas", "move", map="1", at="hall")
    gm.act("atlas", "note", map="1", at="hall", text="NOTED")
    assert 'data-roll="2d6"' in gm.html("atlas", at="hall")
    given = [
        window(gm),
        json.dumps(gm.export("atlas", "png", map="1")),
        gm.html("atlas", players=True),
        gm.html("atlas", players=True, printing=True, keying=True, changing="secret"),
    ]
    for each in given:
        assert "Hall" in each and "data-cut" in each
        assert not [
            word for word in ("SECRET", "Well", "KEYED", "NOTED", "data-own") if word in each
        ]


def test_a_renamed_place_keeps_its_play_and_a_moved_one_is_hidden(gm):
    gm.act("atlas", "move", map="1", at="well")
    gm.act("atlas", "note", map="1", at="well", text="Dry")
    gm.act("atlas", "change_place", map="1", was="well", at="80,80", name="Shaft")
    assert "The party is at Shaft" in window(gm)
    gm.act("atlas", "change_place", map="1", was="shaft", at="90,10", name="Shaft")
    assert "Shaft" not in window(gm)
    assert (gm.state("atlas").plays["1"].spot("shaft").note, notes(gm)) == ("Dry", [])


def test_taking_away_a_place_that_hides_something_asks_first(gm):
    def asks(key):
        return "players will see that part" in gm.html("atlas", keying=True, changing=key)

    assert not asks("secret")
    gm.act("atlas", "reveal", map="1", at="hall")
    assert [*map(asks, ("secret", "hall", "well"))] == [True, False, False]


@pytest.mark.parametrize(("action", "args"), [("remove_place", {"at": "well"}), ("remove_map", {})])
def test_a_note_outlives_its_place_and_undo_puts_both_back(gm, action, args):
    gm.act("atlas", "note", map="1", at="well", text="Dry")
    before = gm.state("atlas")
    gm.act("atlas", action, map="1", **args)
    assert (notes(gm), "Well</b>" in gm.html("atlas")) == (["Dry"], False)
    assert own_name(1) in json.dumps(gm.stored)
    gm.send("undo", "atlas")
    assert (gm.reloaded().state("atlas"), notes(gm)) == (before, [])


def test_maps_are_named_found_and_backed_up(gm):
    gm.act("atlas", "add_map", picture=own_name(2))
    gm.act("atlas", "add_place", map="2", at="5,5")
    assert "Map 2" in (html := gm.html("atlas")) and "Place 1" in html
    gm.act("atlas", "rename_map", map="2", title=MARKUP[:100])
    assert MARKUP[:100] not in gm.html("atlas", map="")
    assert gm.send("view", "atlas")["map_title"] == ""
    assert len(gm.send("search", args={"query": "rats"})["notes"]) == 3
    before = gm.state("atlas")
    gm.restore(gm.export("campaigns", "all")["text"].encode())
    assert gm.state("atlas") == before


@pytest.mark.parametrize(
    ("action", "args", "said"),
    [
        ("add_map", {"picture": "mill.png"}, "Choose a picture"),
        ("add_map", {"picture": own_name(2), "title": "The  keep"}, "already a map"),
        ("add_place", {"map": "1", "name": "Yard"}, "Tap or drag"),
        ("add_place", {"map": "1", "name": "hall", "at": "1,1"}, "already a place"),
        ("add_place", {"map": "1", "at": "1,101"}, "off the picture"),
        ("change_place", {"map": "1", "was": "well", "name": "Hall", "at": "1,1"}, "already a"),
        ("reveal", {"map": "2", "at": "hall"}, "has been removed"),
    ],
)
def test_a_slip_is_refused_in_words(gm, action, args, said):
    with pytest.raises(Refusal, match=said):
        gm.act("atlas", action, **args)


def test_a_pinned_atlas_plays_its_map_or_lists_them(gm):
    assert "Party here" in gm.send("view", "atlas", {"at": "hall"}, pinned=True)["html"]
    assert "3 places" in gm.send("view", "atlas", {"map": ""}, pinned=True)["html"]
