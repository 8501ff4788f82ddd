"""The tool through the worker's door: what it shows, shares and exports."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from hexmark.base.codec import from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.games.city.rules.deck import District, deal
from hexmark.games.city.rules.places import GRID, PLACES
from hexmark.games.city.rules.state import City, Options
from hexmark_site.cli import main
from hexmark_site.paths import OWN_CONTENT
from support.city import city_at, walk, with_numbers, with_table
from support.player import Player

MARKUP = '<b>"x"&</b>'


def examples():
    pages = (OWN_CONTENT / "city" / name for name in ("index.md", "nights.md"))
    return [link for page in pages for link in re.findall(r"try: city#(\S+)", page.read_text())]


def all_that_is_told(book, city):
    """Every view and refusal short of turning a card up, and all that players are given."""
    player = Player(book)
    player.put("city", city)
    told = [player.html("city", target=place, page=place) for place in PLACES]
    told += [player.html("city", tab=tab) for tab in ("party", "setup", "export")]
    for place in PLACES:
        player.put("city", replace(city, shifts=0))
        try:
            player.act("city", "move", to=place)
        except Refusal as refusal:
            told.append(refusal.reason)
    player.put("city", city)
    return [
        *told,
        player.html("city", players=True),
        player.export("city", "city_svg", audience="players"),
        player.share("city", "Players' map"),
    ]


@pytest.mark.parametrize("path", [(), ("station",), ("station", "a1", "b1")])
def test_nothing_gives_away_a_face_down_card(book, path):
    city = walk(city_at(book), book, *path)
    cards = zip(GRID, city.layout, strict=True)
    other = tuple(card if city.is_face_up(at) else District("Docks", 0) for at, card in cards)
    assert all_that_is_told(book, city) == all_that_is_told(book, replace(city, layout=other))


def test_the_worked_examples(player):
    into_town, far_corner, late, broken = (player.open_link("city", link) for link in examples())
    assert [into_town[f"cost_{step}"] for step in (1, 2, 3)] == ["1", "1", "3"]
    assert [into_town[name] for name in ("district_3", "district_cost_3")] == ["Slums", "2"]
    assert into_town["shifts"] == "5"
    assert (far_corner["route"], far_corner["route_cost"]) == ("C3 → Station → E5", "5")
    assert (late["shifts_7"], late["shifts_14"]) == ("8", "8")
    assert (broken["interrupted"], broken["day"], broken["shifts"]) == ("Odile", "2", "10")


def test_the_worked_examples_follow_a_house_rule(book):
    player = Player(with_numbers(book, {"Shifts a day": 8, "Shifts lost when late": 1}))
    assert [player.open_link("city", link) for link in examples()][2]["shifts_14"] == "7"


def test_a_seed_link_holds_every_option_and_shows_the_commands_deal(player, capsys):
    player.act("city", "deal_city", seed="ember")
    player.act("city", "set_option", name="wilderness", on=True)
    link = player.share("city", "This city")
    assert all(part in link for part in ("seed=ember", "home_by_centre=", "resources="))
    reader = Player(player.book)
    reader.open_link("city", link)
    assert reader.state("city").options == Options(wilderness=True)

    reader.open_link("city", "seed=ember")
    assert main(["city", "--seed", "ember", "--json"]) == 0
    grid = json.loads(capsys.readouterr().out)["grid"]
    assert [len(row) for row in grid] == [5] * 5
    assert [card.name for card in reader.state("city").layout] == [n for row in grid for n in row]


def test_a_deal_that_the_deck_no_longer_gives_travels_as_its_cards(player):
    player.put("city", city_at(player.book))
    reader = Player(player.book)
    reader.open_link("city", player.share("city", "This city"))
    assert reader.state("city").layout == player.state("city").layout != deal(player.book, "test")


def test_a_game_travels_whole_and_a_party_alone(player):
    player.act("city", "rename_member", member=0, name="Bo")
    for place in ("station", "c3"):
        player.act("city", "move", to=place)
    player.act("city", "reroll_scene", kind="dungeon")
    player.act("city", "enter_dungeon", dungeon=0)
    reader = Player(player.book, seed="other")
    mine = reader.state("city")
    reader.open_link("city", player.share("city", "The party"))
    reader.keep("city")
    assert reader.state("city") == replace(
        mine, members=player.state("city").members, party_sent=True
    )
    reader.open_link("city", player.share("city", "The game so far"))
    assert reader.state("city") == player.state("city")

    reader.open_link("city", player.share("city", "Players' map of the dungeon"))
    assert reader.html("city").count("data-room") == 1
    assert reader.share_labels("city") == ["Players' map of the dungeon"]
    assert reader.export("city", "dungeon", form="svg", players=True) == player.export(
        "city", "dungeon", form="svg", players=True
    )


def test_a_players_map_lies_over_the_readers_game_and_holds_no_seed(player):
    player.put("city", replace(city_at(player.book, "a1"), seed="secret"))
    player.act("city", "write_notes", place="a1", notes="secret")
    reader = Player(player.book, seed="other")
    mine = reader.state("city")
    reader.open_link("city", player.share("city", "Players' map"))
    assert "secret" not in json.dumps(to_data(reader.state("city")))
    shown = reader.html("city")
    assert "A1, Downtown, cost 3, subway access. The party is here." in shown
    assert "Tech" not in shown and "data-seed" not in shown
    reader.keep("city")
    assert reader.export("city", "city_svg")["name"].startswith("players-map-new-everlight-day-1-")
    reader.act("city", "put_away_handout")
    assert reader.state("city") == mine


def test_the_gms_files_show_every_card_and_keep_text_as_text(book):
    player = Player(with_table(book, "city-deck", "District | Cards | Cost", "R&D Row | 25 | 1"))
    player.act("city", "deal_city", seed=MARKUP)
    player.act("city", "write_notes", place="e5", notes=f"# {MARKUP}\n[a](b)")
    svg = ElementTree.fromstring(player.export("city", "city_svg")["text"])
    assert svg.get("data-seed") == MARKUP
    assert [text.strip() for text in svg.itertext()].count("R&D Row") == 25
    markdown = player.export("city", "city_markdown")["text"]
    assert "| **5** |" + r" R\&D Row (1) |" * 5 + "\n" in markdown
    assert markdown.rstrip().endswith('\\# \\<b\\>"x"\\&\\</b\\>\n\n\\[a\\](b)')
    saved = json.loads(player.export("city", "city_json")["text"])
    assert from_data(City, saved["game"]) == player.state("city")
    assert player.export("city", "city_png")["picture"]["width"] == 1800


@pytest.mark.parametrize(
    "damage",
    [
        {"at": "e5"},
        {"turned": ["home"]},
        {"came_in_by": "a1"},
        {"night": True},
        {"inside": 0},
        {"scene": {"level": 3, "kind": "npc"}},
        {"scene": {"level": 3, "kind": "dungeon"}},
        {"layout": []},
        {"members": []},
        {"shifts": -1},
        {"sites": {"z9": {}}},
    ],
)
def test_a_damaged_game_is_refused(book, damage):
    with pytest.raises(Refusal):
        from_data(City, to_data(city_at(book, "a1")) | damage)


def test_the_command_prints_for_people_and_as_files(book, capsys):
    first = deal(book, "ember")[0]
    printed = {}
    for form in ("", "svg", "markdown"):
        assert main(["city", "--seed", "ember", *(["--format", form] if form else [])]) == 0
        printed[form] = capsys.readouterr().out
    assert f"\n1  {first.name} {first.cost}*" in printed[""]
    assert f"| **1** | {first.name} ({first.cost}) |" in printed["markdown"]
    assert ElementTree.fromstring(printed["svg"]).get("data-seed") == "ember"
    assert main(["city", "--seed", " "]) == 2
    assert capsys.readouterr().err == "--seed: Fill this in.\n"
