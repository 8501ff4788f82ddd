"""The tool through the engine's door: worked examples, links, secrets and house rules."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.travel.rules.journey import Options
from hexmark_site.compiling.compiler import load_rulebook
from hexmark_site.paths import OWN_CONTENT
from support.player import Player
from support.rules import edited_content
from support.travel import QUIET, facing, journey, member, well_travelled

SECRET = "the miller is a spy"


def example(title):
    pages = "".join(page.read_text("utf-8") for page in (OWN_CONTENT / "travel").glob("*.md"))
    return re.search(rf"example \| {title}\n +try: travel#(.+)", pages)[1]


@pytest.mark.parametrize(
    ("title", "figures"),
    [
        (
            "A day of nothing but walking",
            {"ap": "4", "miles": "20", "dawn": "08:00", "dusk": "16:00"},
        ),
        ("Six hexes in one day", {"marches": "2 forced marches", "symbols": "Sun and Sword"}),
        ("A spare Sun", {"given_1": "Sun", "loss_1": "0", "loss_2": "0", "loss_3": "1"}),
        (
            "Twice lucky",
            {"faces_1": "Wyld, Moon, Rot, Wyld and Sun", "missed_1": "nothing", "pool_left_1": "0"},
        ),
        # 1 - 9443/31104, from the shared cases; then no Wyld in three dice, 125/216.
        ("What a card is worth", {"unaided_1": "69.6%", "fails_1": "57.9%"}),
        # No Sun with three dice and a pool of 3 is 23945/46656.
        ("One Moon for everybody", {"fails_1": "51.3%"}),
        (
            "Why it pays to explore",
            {"move": "33.3%", "move_good": "41.7%", "explore_good": "72.2%"},
        ),
    ],
)
def test_worked_examples(player, title, figures):
    assert player.open_link("travel", example(title)).items() >= figures.items()


def test_the_ap_limit_carries_from_the_markdown_to_tool_odds_and_examples(player, tmp_path):
    edit = {"travel/index.md": [("| AP limit | 4 |", "| AP limit | 5 |")]}
    longer = Player(load_rulebook(edited_content(tmp_path, edit)))
    assert "5 of 5" in longer.html("travel")
    assert longer.open_link("travel", example("A day of nothing but walking"))["miles"] == "25"
    figures = longer.open_link("travel", example("Six hexes in one day"))
    assert (figures["marches"], figures["fails_3"]) == ("1 forced march", "51.2%")
    assert player.open_link("travel", example("Six hexes in one day"))["fails_3"] != "51.2%"


def test_the_price_of_a_miss_carries_from_the_markdown_to_harm_and_odds(tmp_path):
    prices = [("march miss | 1 |", "march miss | 2 |"), ("Rot miss | 1 |", "Rot miss | 3 |")]
    book = load_rulebook(edited_content(tmp_path, {"travel/index.md": prices}))
    player = Player(book)
    player.put("travel", journey(book, member(body=6, health=5, rot=1, pool=0), ap=1))
    player.act("travel", "explore", dice=[QUIET])
    player.act("travel", "roll_rot_damage", dice=["sun"] * 6)
    assert player.state("travel").party[0].health == 2
    player.act("travel", "explore", dice=["moon"])
    # No Moon in six dice is (5/6)^6, and one miss now takes both points of Health.
    assert re.search(r"Anyone goes down</dt><dd>33\.5%", player.html("travel"))
    player.act("travel", "roll_check", dice=["sun"] * 6)
    player.act("travel", "accept_check", dice=[QUIET])
    assert player.state("travel").party[0].down


def test_a_journey_plays_on_when_the_ap_limit_is_lowered_under_it(player, book):
    player.put("travel", journey(book, ap=9))
    player.act("travel", "explore", dice=[QUIET])
    assert player.state("travel").ap == 3


def test_a_selected_hex_is_let_go_on_leaving_it(player, book):
    player.put("travel", journey(book))
    moves = re.findall(r'data-act="move"[^>]*', player.html("travel", q=1, r=0))
    assert len(moves) == 7 and not any("data-view" in move for move in moves)
    player.act("travel", "move", direction="east")
    moves = re.findall(r'data-act="move"[^>]*', player.html("travel"))
    assert len(moves) == 7 and all("data-view" in move for move in moves)


@pytest.mark.parametrize(
    ("action", "form", "field", "reason"),
    [
        ("add_member", {"name": " Pike "}, "name", "already called Pike"),
        ("edit_member", {"member": 0, "name": "Pike"}, "name", "already called Pike"),
        ("correct_member", {"member": 0, "what": "health", "value": -1}, "value", "0 to 5"),
        ("set_peril", {"stat": "body", "members": [0], "difficulty": 200}, "difficulty", "1 to 24"),
    ],
)
def test_bad_input_is_refused_by_its_field_with_the_true_limit(player, action, form, field, reason):
    stats = {"body": 4, "spirit": 4, "wits": 4} if "name" in form else {}
    before = player.state("travel")
    with pytest.raises(Refusal, match=reason) as refused:
        player.act("travel", action, **form, **stats)
    assert (refused.value.field, player.state("travel")) == (field, before)


def test_members_with_the_same_fate_share_a_sentence(player, book):
    party = member("Ash"), member("Elm", health=1), member("Yew")
    player.put("travel", facing(journey(book, *party), "sun", rot=1))
    player.act("travel", "roll_check", dice=["moon"] * 9)
    assert player.act("travel", "accept_check")["announce"] == (
        "Ash and Yew lose 1 Health and gain 1 Rot. Elm loses 1 Health, gains 1 Rot and is down."
    )


def test_a_world_link_holds_the_seed_and_every_option(player, book):
    player.act("travel", "new_world", seed="salt & ash")
    player.act("travel", "set_option", name="forced_rest", on=True)
    link = player.share("travel", "This world")
    assert "seed=salt%20%26%20ash" in link and "extra_die=0" in link
    reader = Player(book, seed="other")
    reader.act("travel", "set_option", name="own_map", on=True)
    reader.act("travel", "remove_member", member=0)
    reader.open_link("travel", link)
    assert reader.state("travel") == player.state("travel")
    reader.send("keep", "travel", name="Keep the world, with my party")
    reader.close_link("travel")
    kept = reader.state("travel")
    assert (kept.world.seed, kept.options, len(kept.party)) == (
        "salt & ash",
        Options(forced_rest=True),
        3,
    )


def test_keeping_a_party_replaces_only_the_party(player, book):
    player.put("travel", journey(book, member("Ash & Elm", rot=2)))
    reader = Player(book)
    reader.act("travel", "move")
    before = reader.state("travel")
    reader.open_link("travel", player.share("travel", "The party"))
    reader.keep("travel")
    assert reader.state("travel") == replace(
        before, party=player.state("travel").party, party_sent=True
    )


def test_a_journey_travels_whole(player, book):
    player.put("travel", facing(well_travelled(book, 200), "sun moon"))
    reader = Player(book)
    reader.open_link("travel", player.share("travel", "The journey so far"))
    assert reader.state("travel") == player.state("travel")


@pytest.mark.parametrize("kind", ["march", "peril"])
def test_a_calculator_link_shows_the_same_odds(player, book, kind):
    party = member("Ash", health=2, hand=1), member("Elm", body=5, pool=1)
    player.put("travel", facing(journey(book, *party), "sun wyld", kind))
    player.act("travel", "burn_card", member=0, symbol="wyld")
    reader = Player(book)
    reader.open_link("travel", player.share("travel"))
    mine, theirs = (
        re.findall(r"[\d.]+%|Ash|Elm", each.html("travel", tab="peril"))
        for each in (player, reader)
    )
    assert mine == theirs and len(mine) >= 6


def test_odds_beyond_the_limit_are_refused_by_name_but_the_roll_is_not(player):
    player.open_link("travel", "kind=peril&symbols=sun&scores=13")
    assert "Exact odds go up to 12 dice." in player.html("travel", roller=0)
    player.act("travel", "roll_check")
    assert len(player.state("travel").check.rollers[0].faces) == 13


@pytest.mark.parametrize(
    "link",
    [
        "kind=march&symbols=sun&scores=3&burns=sun",
        "kind=peril&symbols=sun&scores=3&burns=sun&burners=5",
    ],
)
def test_a_calculator_that_does_not_add_up_is_refused(player, link):
    with pytest.raises(Refusal):
        player.open_link("travel", link)


def test_players_get_no_seed_no_note_and_nothing_from_the_fog(player, book):
    player.act("travel", "new_world", seed="quince")
    player.act("travel", "mark_hex", q=0, r=0, terrain="ruins", name="Owl <Hall>", note=SECRET)
    player.act("travel", "mark_hex", q=1, r=0, terrain="ruins", name="Hidden Mill")
    gm_file = player.export("travel", "map", kind="svg")
    assert "quince" in gm_file["name"] and SECRET in gm_file["text"]

    screen = player.html("travel", players=True, fog_lifted=True)
    assert player.share_labels("travel") == ["The players' map"]
    file = player.export("travel", "map", kind="svg")
    reader = Player(book)
    reader.open_link("travel", player.share("travel"))
    assert reader.state("travel").handout == player.state("travel").known
    assert "Owl <Hall>" in "".join(ElementTree.fromstring(file["text"]).itertext())
    for shown in (screen, str(file), reader.html("travel"), repr(reader.state("travel"))):
        assert "Owl " in shown
        assert not re.search(f"quince|{SECRET}|Hidden Mill", shown)


def test_keeping_a_players_map_spares_the_readers_own_journey(player, book):
    reader = Player(book)
    reader.act("travel", "scout")
    before = reader.state("travel")
    reader.open_link("travel", player.share("travel", "The players' map"))
    reader.keep("travel")
    reader.act("travel", "put_away_handout")
    assert reader.state("travel") == before


def test_a_view_is_no_larger_with_two_thousand_hexes_and_the_picture_fits_a_phone(player, book):
    sizes = []
    for hexes in (19, 2000):
        player.put("travel", well_travelled(book, hexes))
        sizes.append(len(player.html("travel")))
    assert sizes[1] < 1.5 * sizes[0]
    picture = player.export("travel", "map", kind="png")["picture"]
    assert max(picture["width"], picture["height"]) == 4096


def test_a_note_on_a_hex_is_formatted_and_stands_apart(player):
    player.act("travel", "new_world", seed="quince")
    note = "**Ambush** <here>\n- 1d4 stoats"
    player.act("travel", "mark_hex", q=0, r=0, terrain="ruins", name="", note=note)
    pin = player.send("view", "travel", pinned=True)["html"]
    for drawn in (player.html("travel", tab="journey"), player.html("travel", tab="map"), pin):
        shown = re.search(r'class="note-text">(.*?)</div>', drawn, re.S)[1]
        assert "<p><strong>Ambush</strong> &lt;here&gt;</p><ul><li><button" in shown
