"""A map's block, its geometry and its terrain."""

from itertools import product
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmark.base.terrain_art import COLOURS
from hexmark.blocks.reading.finding import page_lines
from hexmark.tools.maps.playing.fog import between, bounds, painted_over
from hexmark.tools.maps.reading import map_faults, plan_of
from hexmark.tools.maps.sheet import Area, MapPicture, Sheet
from hexmark.tools.maps.terrains import look_of
from support.blocks import block, book_of
from support.maps import map_book


def written(options, *rows, head="Place|At"):
    lines = [*(f"    {each}" for each in options), "", f"|{head}|", "|-|-|"]
    return "\n".join(["/// map | It", *lines, *(f"|{row}|" for row in rows), "///", ""])


def test_a_block_becomes_a_plan():
    plan = plan_of("mill", map_book())
    assert plan.picture == MapPicture("mill.png", 1000, 800)
    yard = plan.places[0]
    assert (yard.name, yard.at, yard.link) == ("Yard", "5,5 to 50,60", "mill/#yard")
    assert yard.key == (("Holds", "SECRET 2d6 hens"),)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("/// map | It\n///", 1, "picture: mill.png"),
        (written(["picture: a.png", "hexs: 2 x 2"]), 3, "Did you mean hexes"),
        (written(["hexes: 8"]), 2, "columns and then the rows"),
        (written(["hexes: 100 x 2"]), 2, "from 1 to 99 columns"),
        (written(["hexes: 0 x 2"]), 2, "from 1 to 99 columns"),
        (written(["hexes: 51 x 50"]), 2, "at most 2,500 hexes"),
        (written(["picture: a.png", "fill: omens"]), 3, "Only hexes can be filled"),
        (written(["hexes: 2 x 2", "fill: omen"]), 3, "Did you mean omens"),
        (written(["hexes: 2 x 2", "fill: fords"]), 3, "has no die"),
        (written(["hexes: 2 x 2", "fill: it"]), 3, "is a map, which cannot fill"),
        (written(["hexes: 8 x 6"], "Mill|0307"), 6, "from 0101 to 0806"),
        (written(["hexes: 8 x 6"], "Mill|10,10"), 6, "no hex “10,10”"),
        (written(["hexes: 8 x 6"], "Mill|0304", "Ford|0304"), 7, "already holds Mill"),
        (written(["picture: a.png"], "Mill|0304"), 6, "not a place on a picture"),
        (written(["picture: a.png"], "Mill|"), 6, "not a place on a picture"),
        (written(["picture: a.png"], "Mill|640,20"), 6, "off the picture"),
        (written(["picture: a.png"], "Mill|5,5 to 5,9"), 6, "has no inside"),
        (written(["picture: a.png"], "Mill|1,1", "**mill**|2,2"), 7, "already a place called"),
        (written(["picture: a.png"], "|1,1"), 6, "Give each place a name"),
        (written(["picture: a.png"], "Mill|1,1|more"), 6, "more cells"),
        (written(["picture: a.png"], "Mill|1,1", head="Room|At"), 4, "| Place | At |"),
        (written(["picture: a.png"], *(f"P{n}|1,1" for n in range(600))), 506, "at most 500"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_slip_is_named_on_its_line(text, line, cause):
    book = book_of(text)
    (fault,) = map_faults(book.blocks["it"], book)
    assert fault.line == line and cause in fault.cause


def test_the_page_keeps_all_but_the_options_and_the_places():
    body = ["    hexes: 2 x 2", "Words", "- a list", "", "|Place|At|", "|-|-|", "|A|0101|", ""]
    assert page_lines("/// map | It", [*body, "|d2|Omen|", "|-|-|"]) == {2, 3, 4, 8, 9, 10}
    assert {5, 6, 7} <= page_lines(block("").split("\n")[0], body)


def test_hexes_are_flat_topped_and_each_even_column_is_lower():
    sheet = Sheet(hexes=(5, 4))
    assert [*map(sheet.centre, ("0101", "0102", "0201"))] == [(30, 26), (30, 78), (75, 52)]
    assert [*sheet.neighbours("0202").values()] == ["0102", "0201", "0302", "0103", "0203", "0303"]
    assert [*sheet.neighbours("0101").values()] == ["", "", "", "", "0102", "0201"]
    for one, other in product(sheet.all_hexes(), repeat=2):
        touching = 0 < dist(sheet.centre(one), sheet.centre(other)) < 53
        assert (other in sheet.neighbours(one).values()) == touching


def test_a_grid_is_stretched_over_its_picture():
    sheet = Sheet(MapPicture("a.png", 2100, 1000), (2, 2))
    assert sheet.size == (105, 50) and sheet.centre("0202") == (75, 40)


def test_each_terrain_has_a_look_of_its_own():
    assert look_of("forests")[2:] == ("green", COLOURS["green"], "trees")
    assert look_of("Wooded hills").mark == "hills" and look_of("MARSH").id == look_of("marsh").id
    assert [look_of(each).mark for each in ("Glass", "salt flats")] == ["Gl", "Sf"]
    names = ("Marsh", "Fen", "Swamp", "Bog", "Forest", "Dark forest", "Glass", "Glue", "沼")
    assert len({look_of(each).fill for each in names}) == len(names)


_SPAN = st.tuples(st.integers(0, 9), st.integers(1, 10)).map(lambda s: (s[0], min(10, sum(s))))
_AREAS = st.lists(
    st.builds(lambda x, y: Area(*(1000 * n for n in (x[0], y[0], x[1], y[1]))), _SPAN, _SPAN),
    max_size=4,
)


@given(_AREAS, _AREAS)
def test_players_get_the_pixels_of_just_what_is_revealed(shown, hidden):
    painted = painted_over(MapPicture("a.png", 1000, 1000), shown, hidden)
    for x, y in product(range(500, 10_000, 1000), repeat=2):
        at = Area(x, y, x, y)
        covering = [each for each in hidden if each.holds(at)]
        gaps = [each for each in shown if each.holds(at)]
        wanted = all(any(each.holds(gap) and each != gap for gap in gaps) for each in covering)
        assert not gaps or any(each.holds(at) for each in painted) != wanted
        assert any(each.holds(at) for each in between(hidden)) == (not covering)


def test_a_point_reaches_as_far_down_as_across():
    picture, point = MapPicture("a.png", 2000, 1000), Area(5000, 5000, 5000, 5000)
    assert bounds(picture, point) == Area(4500, 4000, 5500, 6000)
    assert painted_over(picture, [Area(0, 0, 4800, 9000)], [point]) == [(4700, 4400, 5300, 5600)]
    assert painted_over(picture, [Area(0, 0, 4700, 9000)], [point]) == []
