import json
import re
from dataclasses import replace
from itertools import pairwise
from typing import get_args
from xml.etree import ElementTree

import pytest

from hexmark.games.dungeon.rules.amending import show_all_rooms, show_room
from hexmark.games.dungeon.rules.grid import STEP
from hexmark.games.dungeon.rules.sketch import seen_by_players
from hexmark.games.dungeon.views.exports import Format, export_dungeon
from hexmark.host.drawing.pictures import file_stem, fit_picture
from support.dungeons import neighbours, opened, render, started, whole, with_lists
from support.rules import turn_with

MARKUP = '<img src=x onerror="alert(1)"> *a* & [b](c)'


def edge_between(a, b):
    """The midpoint of the edge that two squares share."""
    return (a[0] + b[0] + 1) / 2, (a[1] + b[1] + 1) / 2


@pytest.mark.parametrize(("seed", "rooms"), [("a", 1), ("ember", 8), ("c", 30), ("d", 200)])
def test_exported_walls_enclose_every_room_with_gaps_only_at_doorways(book, seed, rooms):
    dungeon = whole(book, seed, rooms)
    plan, file = dungeon.plan, export_dungeon(dungeon, render, "vtt")
    vtt = json.loads(file.text)
    walls = []
    for ends in (ends for line in vtt["line_of_sight"] for ends in pairwise(line)):
        start, end = sorted(ends, key=lambda point: (point["x"], point["y"]))
        assert start != end
        walls += [(x + 0.5, start["y"]) for x in range(start["x"], end["x"])]
        walls += [(start["x"], y + 0.5) for y in range(start["y"], end["y"])]

    space = {square: at for at, room in enumerate(plan.rooms) for square in room.squares()}
    space |= {square: way for way in plan.exits for square in way.passage}
    boundaries = {
        edge_between(square, other)
        for square in space
        for other in neighbours(square)
        if space.get(other) != space[square]
    }
    gaps, doors = set(), set()
    for way, door in zip(plan.exits, dungeon.doors, strict=True):
        if way.to is not None:
            inside = (way.beyond[0] - STEP[way.side][0], way.beyond[1] - STEP[way.side][1])
            gaps.add(edge := edge_between(inside, way.beyond))
            if door.kind != "open" or way.hidden:
                doors.add(edge)
            for last in way.passage[-1:]:
                gaps |= {edge_between(last, s) for s in neighbours(last) if space.get(s) == way.to}

    dx, dy = (min(e[at] for e in walls) - min(e[at] for e in boundaries) for at in (0, 1))
    assert sorted((x - dx, y - dy) for x, y in walls) == sorted(boundaries - gaps)
    portals = [portal["position"] for portal in vtt["portals"]]
    assert sorted((at["x"] - dx, at["y"] - dy) for at in portals) == sorted(doors)

    size, scale = vtt["resolution"]["map_size"], vtt["resolution"]["pixels_per_grid"]
    assert (file.picture.width, file.picture.height) == (size["x"] * scale, size["y"] * scale)
    assert max(file.picture.width, file.picture.height) <= 4096
    box = [int(n) / 20 for n in ElementTree.fromstring(file.picture.svg).get("viewBox").split()]
    assert box == [-dx, -dy, size["x"], size["y"]], "the picture must lie under the walls"


def test_walls_that_meet_end_to_end_are_one_line_in_a_file_that_no_phone_renames(book):
    file = export_dungeon(whole(book), render, "vtt")
    assert (file.name, file.media_type) == ("dungeon-ember.dd2vtt", "application/octet-stream")
    lines = json.loads(file.text)["line_of_sight"]
    ends = [(*line[at].values(),) for line in lines if line[0] != line[-1] for at in (0, -1)]
    assert len(ends) == len(set(ends))


def test_the_tabletop_picture_draws_a_hidden_door_as_wall(book):
    dungeons = (whole(book, f"s{seed}", 12) for seed in range(200))
    dungeon = next(each for each in dungeons if any(way.hidden for way in each.plan.exits))
    doors = sum(way.hidden for way in dungeon.plan.exits)

    def marks_and_wall(dungeon):
        svg = export_dungeon(dungeon, render, "vtt").picture.svg
        runs = re.findall(r"M(\S+) (\S+)L(\S+) ([^M]+)", re.search(r'-walls" d="(.*?)"', svg)[1])
        wall = sum(int(c) + int(d) - int(a) - int(b) for a, b, c, d in runs) // 20
        return "".join(re.findall(r'class="door \w+" d="(.*?)"', svg)).count("M"), wall

    marks, wall = marks_and_wall(show_all_rooms(dungeon, turn_with(book)))
    assert marks_and_wall(dungeon) == (marks - doors, wall + doors)


def test_the_tabletop_file_has_the_fields_that_importers_read(book):
    vtt = json.loads(export_dungeon(whole(book), render, "vtt").text)
    assert (vtt["format"], vtt["lights"]) == (0.3, [])
    assert vtt["resolution"]["map_origin"] == {"x": 0, "y": 0}
    assert vtt["resolution"]["pixels_per_grid"] == 100
    for portal in vtt["portals"]:
        start, end = portal["bounds"]
        assert (portal["closed"], portal["freestanding"]) == (True, False)
        assert portal["rotation"] == pytest.approx(1.5708 * (start["x"] == end["x"]), abs=1e-4)


@pytest.mark.parametrize("form", get_args(Format))
def test_the_players_files_depend_on_nothing_that_they_have_not_seen(book, form):
    crawl = opened(book, started(book), 0, "north", 3, 3, 3, 1, 1, 20, 1, 10, 6)
    other = replace(
        crawl,
        seed="another",
        level=9,
        theme=("Elsewhere",),
        key=crawl.key[:1] * 2,
        doors=tuple(
            replace(d, text="", kind=d.kind.replace("locked", "closed")) for d in crawl.doors
        ),
    )
    files = [export_dungeon(each, render, form, players=True) for each in (crawl, other)]
    assert files[0] == files[1]
    assert files[0].name.startswith("players-map-")


def test_the_players_map_of_a_whole_dungeon_does_not_tell_how_large_it_is(book):
    small, large = (seen_by_players(whole(book, rooms=rooms)) for rooms in (1, 30))
    assert small == large
    assert [room.number for room in small.rooms] == [0]
    assert all(way.unexplored and not way.passage for way in small.doorways)


def test_a_hidden_door_shows_only_once_the_players_are_through_it(book):
    dungeon = whole(book, "ash", 12)
    door = next(way for way in dungeon.plan.exits if way.hidden)

    def marks(room):
        shown = show_room(dungeon, turn_with(book), room=room, seen=True)
        return [way.mark for way in seen_by_players(shown).doorways]

    assert "hidden" not in marks(door.room)
    assert "hidden" in marks(door.to)


def test_the_gms_svg_carries_its_seed_and_every_room(book):
    dungeon = show_all_rooms(whole(book), turn_with(book))
    for players, seed in ((False, "ember"), (True, None)):
        svg = ElementTree.fromstring(export_dungeon(dungeon, render, "svg", players=players).text)
        assert svg.get("data-seed") == seed
        rooms = [each.get("data-room") for each in svg.iterfind(".//*[@data-room]")]
        assert rooms == [str(number) for number in range(11)]


def test_the_markdown_key_holds_every_room_door_and_secret(book):
    dungeon = whole(book, rooms=40)
    text = export_dungeon(dungeon, render, "markdown").text
    assert text.count("\n## ") == 43
    assert text.count("**Secret:**") == sum(bool(entry.secret) for entry in dungeon.key) > 0
    assert all(entry.contents in text for entry in dungeon.key)
    doors = zip(dungeon.plan.exits, dungeon.doors, strict=True)
    assert all(door.text in text for way, door in doors if way.to)


def test_text_stays_text(book):
    tables = ("dungeon-theme", "dungeon-rooms", "dungeon-contents", "dungeon-doors")
    dungeon = whole(with_lists(book, *tables, text=MARKUP), seed=MARKUP)
    file = export_dungeon(dungeon, render, "svg")
    svg = ElementTree.fromstring(file.text)
    assert (svg.get("data-seed"), svg[0].text) == (MARKUP, MARKUP)
    assert file.name == "dungeon-img-src-x-onerror-alert-1-a-b-c.svg"
    markdown = export_dungeon(dungeon, render, "markdown").text
    assert markdown.count("<img") == markdown.count("\\<img") > 0


def test_a_picture_is_scaled_down_to_fit_a_phones_canvas(book):
    picture = export_dungeon(whole(book, rooms=200), render, "png").picture
    assert max(picture.width, picture.height) == 4096
    assert fit_picture("", 8192, 1001) == replace(picture, svg="", width=4096, height=500)
    assert fit_picture("", 300.4, 200).width == 300


def test_file_names_are_safe():
    assert [file_stem(name) for name in ("Mole's End", "../a\\b", "?!")] == [
        "moles-end",
        "a-b",
        "map",
    ]
