"""An author adds, renames and removes terrains in the terrain table."""

import re
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from hexmark.base.errors import Refusal
from hexmark.base.hexes import within
from hexmark.book.needs import unmet
from hexmark.games.travel.rules.needs import NEEDS
from hexmark.games.travel.rules.terrain import TERRAINS
from hexmark.games.travel.rules.world import World
from support.city import with_table
from support.monkey import MARKUP, play
from support.player import Player

HEADER = "d20 | Terrain | Colour | Mark | Plays as"
DESERT = (
    "1-9 | Dunes | #E3C878 | Dunes | ",
    "10-14 | Sea of Glass | Blue | waves | ",
    "15-16 | Salt < flats | | | ",
    "17-19 | Mesa | Red | ⛰ | Mountains",
    "20 | Oasis | Green | Palm | Settlement",
)


def printed(book, *rows):
    """As if the author had edited the page, and dropped all but one of our encounter tables."""
    book = with_table(book, "travel-terrain", HEADER, *rows)
    book = with_table(
        book, "travel-encounters-dunes", "d2 | Encounter", "1 | A camel", "2 | A camel"
    )
    gone = {each.encounters for each in TERRAINS[:-1]} | {"travel-ruin-names"}
    tables = {name: each for name, each in {**book.tables, **book.own}.items() if name not in gone}
    return replace(book, tables=tables, own={})


@pytest.fixture
def desert(book):
    return printed(book, *DESERT)


def test_each_terrain_has_its_share_and_lies_in_regions(desert):
    assert list(unmet(NEEDS, desert)) == []
    world = World("sand")
    found = Counter(
        world.hex((q * 17, r * 19), desert).terrain for q in range(60) for r in range(60)
    )
    shares = {"Dunes": 9, "Sea of Glass": 5, "Salt < flats": 2, "Mesa": 3, "Oasis": 1}
    assert {name: 20 * count / 3600 for name, count in found.items()} == pytest.approx(
        shares, abs=0.5
    )
    pairs = [
        (world.hex((q, r), desert), world.hex((q + 1, r), desert)) for q, r in within((0, 0), 15)
    ]
    assert sum(one.terrain is other.terrain for one, other in pairs) / len(pairs) > 0.55


def test_renaming_every_terrain_moves_none(book):
    table = book.table("travel-terrain")
    rows = tuple(replace(row, cells=(f"Far {row.cells[0]}", *row.cells[1:])) for row in table.rows)
    renamed = book.with_own({table.id: replace(table, rows=rows)})
    for at in within((0, 0), 10):
        old, new = (World("ember").hex(at, each) for each in (book, renamed))
        assert (new.terrain, new.name) == (f"Far {old.terrain.label}", old.name)


def test_an_oasis_plays_as_a_settlement_and_other_country_finds_a_table(desert):
    player = Player(desert)
    player.act("travel", "resupply")
    assert re.search(r"\w \(oasis\), hex 0, 0", player.html("travel"))
    player.act("travel", "mark_hex", q=0, r=0, terrain="sea of glass")
    assert "A camel" in player.act("travel", "add_encounter", dice=[3, 3, 1])["announce"]
    with pytest.raises(Refusal, match="only in a settlement"):
        player.act("travel", "resupply")
    with pytest.raises(Refusal, match="Choose one of: Dunes, Sea of Glass"):
        player.act("travel", "mark_hex", q=0, r=0, terrain="forest")


def drawings(svg):
    return set(re.findall(r'href="#([^"]+)"', svg)) - set(re.findall(r' id="([^"]+)"', svg))


def test_a_map_keeps_its_look_when_it_is_sent_or_the_table_changes(desert, book):
    player = Player(desert)
    player.act("travel", "mark_hex", q=-1, r=0, terrain="Dunes")
    player.act("travel", "mark_hex", q=9, r=0, terrain="Mesa")
    reader, later = Player(book), player.reloaded(book)
    reader.open_link("travel", player.share("travel", "The players' map"))
    for each in (player, reader, later):
        svg = each.export("travel", "map")["text"]
        ElementTree.fromstring(svg)
        assert ("#e3c878" in svg, ">Oasis<" in svg, drawings(svg)) == (True, True, set())
    later.act("travel", "resupply")
    later.act("travel", "add_encounter")
    assert "Mesa" in later.html("travel", tab="map", q=9, r=0, fog_lifted=True)


def test_random_play_in_a_desert_draws_every_terrain_and_no_markup(desert):
    for _, _, html in play(Player(desert), "travel", 150, "desert"):
        assert not {each for each in drawings(html) if each.startswith("travel-")}
        assert "< flats" not in html
        assert MARKUP not in html


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Dunes | beige | | ", "Dunes: A colour is written as #e3c878, or is one of: straw"),
        ('Dunes | #fff" x="1 | | ', "A colour is written"),
        ("Dunes | | Camel | ", "A mark is a letter or two, or one of: grass"),
        ("Dunes | | | Desert", "plays as one of: Meadow"),
        ("Tomb | | | Ruins", "Tomb needs a table travel-ruin-names"),
        ("x" * 41 + " | | | ", "1 to 40 characters"),
    ],
)
def test_a_row_that_cannot_be_drawn_is_a_fault_that_says_how_to_mend_it(book, row, fault):
    assert fault in str(next(unmet(NEEDS, printed(book, f"1-20 | {row}"))))


@pytest.mark.parametrize("row", ["Sea | | | ", "Port | | | Settlement", "Peak | | | Mountains"])
def test_a_world_may_have_one_terrain(book, row):
    only = printed(book, f"1-20 | {row}")
    found = {World("a").hex(at, only).terrain for at in within((0, 0), 6)}
    assert found == {row.split()[0]}
