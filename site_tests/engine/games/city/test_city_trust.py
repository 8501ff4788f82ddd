"""Keep takes what is on screen, a tap names its target, and players are shown no secret."""

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.city.keeping import keeps
from hexmark.games.city.tool import TOOL
from support.monkey import Drawn
from support.player import SITE, Player


def meet(player, *names):
    player.act("city", "move", to="station")
    player.act("city", "move", to="a1")
    for name in names:
        player.act("city", "move", to="b1" if player.state("city").at == "a1" else "a1")
        player.act("city", "reroll_scene", kind="npc")
        traits = [name] * len(player.state("city").here.npcs[-1].traits)
        player.act("city", "write_scene", level=1, traits=traits)
        player.act("city", "set_shifts", value=20)


def test_keep_takes_the_party_as_it_was_played_in_the_link(player):
    player.act("city", "add_member", name="Mine")
    mine = player.state("city")
    player.open_link("city", "seed=oak&resources=1")
    player.act("city", "set_interrupted", member="Juno", on=True)
    player.act("city", "set_resource", member="Juno", resource="rations", value=1)
    shown = player.state("city")
    whole, board = keeps(mine, shown, "deal")
    assert ("Mine" in whole.replaces, "Juno" in board.leaves) == (True, True)
    player.keep("city")
    assert player.state("city") == shown


def test_a_partys_link_brings_its_options_and_whatever_was_then_played(player, book):
    player.act("city", "set_option", name="resources", on=True)
    reader = Player(book)
    mine = reader.state("city")
    reader.open_link("city", player.share("city", "The party"))
    (way,) = keeps(mine, reader.state("city"), "party")
    assert (way.state.options.resources, way.state.seed) == (True, mine.seed)
    reader.act("city", "move", to="station")
    shown = reader.state("city")
    reader.keep("city")
    assert reader.state("city") == shown


def test_a_players_link_has_no_city_behind_it_but_a_kept_one_lies_over_the_readers(player, book):
    reader = Player(book)
    reader.act("city", "deal_city", seed="mine")
    mine = reader.state("city")
    reader.open_link("city", player.share("city"))
    assert "put_away_handout" not in reader.html("city")
    with pytest.raises(Refusal, match="no city behind it"):
        reader.act("city", "put_away_handout")
    reader.keep("city")
    assert "put_away_handout" in reader.html("city")
    reader.act("city", "put_away_handout")
    assert reader.state("city") == mine


def test_a_second_tap_removes_no_second_member_and_forgets_no_second_npc(player):
    meet(player, "Ada", "Bo", "Cy", "Di")
    html = player.html("city", page="b1", tab="notebook") + player.html("city", tab="party")
    for action in ("forget_npc", "remove_member"):
        button = next(c for c in Drawn(html).controls if c.attributes.get("data-act") == action)
        player.act("city", action, **button.json("data-args"))
        with pytest.raises(Refusal, match=r"no such NPC|no member called Juno"):
            player.act("city", action, **button.json("data-args"))
    assert [who.name for who in player.state("city").members] == ["Marek", "Odile"]


def test_a_scene_written_for_one_card_is_not_put_on_another(player):
    meet(player)
    with pytest.raises(Refusal, match="has left the card"):
        player.act("city", "write_scene", place="station", level=1, text="Buskers")


def test_a_long_note_is_kept_whole_and_is_a_short_line_in_the_journal(player):
    reply = player.act("city", "write_notes", place="a1", notes="word " * 6000)
    assert len(player.reloaded().state("city").site("a1").notes) == 29_999
    assert len(reply["announce"]) < 400


def test_a_free_trip_says_that_it_is_shifts_that_are_left(player):
    meet(player)
    said = player.act("city", "move", to="home", free=True)["announce"]
    assert f"free trip to Home: {player.state('city').shifts} Shifts left." in said


def test_the_players_link_comes_first_and_the_gms_files_say_whose_they_are(player):
    assert player.send("share", "city", args={"site": SITE})["labels"][0] == "Players' map"
    for export in ("city_svg", "city_markdown"):
        assert "For the GM only" in player.export("city", export)["text"]
    assert "GM" not in player.export("city", "city_svg", audience="players")["text"]


def test_the_notebook_can_rewrite_or_remove_each_thing_that_the_city_lists(player, book):
    meet(player, "Ada")
    player.act("city", "write_notes", place="a1", notes="Rain")
    for text in ("Changed", ""):
        for each in list(TOOL.notes(player.state("city"), book)):
            if each.action:
                player.act("city", each.action, **each.args, **{each.text_argument: text})
        texts = [each.note.text for each in TOOL.notes(player.state("city"), book) if each.action]
        assert (set(texts), len(texts) > 1) == (({text}, True) if text else (set(), False))


def test_shopping_is_one_tap_and_takes_nothing_away(player):
    player.act("city", "set_resource", member="Juno", resource="rations", value=1)
    player.act("city", "set_resource", member="Juno", resource="water", value=9)
    player.act("city", "restock", member="Juno")
    juno = player.state("city").members[0]
    assert (juno.rations, juno.water) == (5, 9)
