"""What the engine says of storage is true."""

import json
from base64 import b64decode

import pytest

from hexmark.base.errors import Refusal
from hexmark.campaign import backup
from support.player import Player


def roll(player):
    return player.act("dice", "roll", expression="1d6")


def backed_up(player):
    return json.loads(player.export("campaigns", "all")["text"])


def test_each_first_campaign_has_a_seed_of_its_own_and_keeps_it(book):
    one, two = (Player(book, seed=seed, sample_seed="") for seed in ("one", "two"))
    seed = one.state("dungeon").dungeon.seed
    assert len({seed, two.state("dungeon").dungeon.seed, "ember"}) == 3
    roll(one)
    assert one.reloaded().state("dungeon").dungeon.seed == seed


@pytest.mark.parametrize("tool", ["travel", "city", "dungeon"])
def test_a_campaign_on_the_known_seed_is_offered_a_fresh_one(book, player, tool):
    def offered(each):
        return "which everyone has" in each.send("view", tool, warn_of_seed=True)["html"]

    assert offered(player)
    assert not offered(Player(book, sample_seed=""))
    player.act(tool, player.tool(tool).secrets.action)
    assert not offered(player)


def test_a_failed_read_is_not_taken_for_an_empty_store(player):
    roll(player)
    player.unreadable = True
    player.switch("first")
    for tool in ("dice", "journal", "campaigns"):
        assert "could not read your saved campaigns" in player.html(tool)
    with pytest.raises(Refusal, match="could not read"):
        roll(player)
    player.unreadable = False
    player.switch("first")
    assert player.html("journal").count("entry-text") == 1


def test_a_tap_meant_for_one_campaign_never_lands_in_another(player):
    roll(player)
    player.act("campaigns", "create", name="Sunday")
    for tool, name in (("dice", "roll"), ("journal", "note")):
        with pytest.raises(Refusal, match="Sunday is open now"):
            player.send(
                "act", tool, name=name, args={"expression": "d6", "text": "Hm"}, campaign="first"
            )
    assert "<p>Sunday</p>" in player.html("dice")


def test_a_restored_campaign_keeps_when_it_was_played_and_parts_that_have_no_tool_here(player):
    roll(player)
    saved = backed_up(player)
    strange = {"state": {"hull": [3, 4]}, "latest": []}
    saved["campaigns"][0] |= {"played": "2020-01-02T03:04"}
    saved["campaigns"][0]["slices"]["starship"] = strange
    other = Player(player.book)
    other.restore(saved)
    assert "last played 2020-01-02 at 03:04" in other.html("campaigns")
    roll(other)
    assert backed_up(other)["campaigns"][0]["slices"]["starship"] == strange


def test_a_backup_too_large_to_restore_as_text_is_compressed(player, monkeypatch):
    for _ in range(30):
        roll(player)
    monkeypatch.setattr(backup, "MAX_BYTES", 3000)
    download = player.export("campaigns", "all")
    assert download["name"].endswith(".json.gz")
    other = Player(player.book)
    other.restore(b64decode(download["base64"]))
    assert other.state("dice") == player.state("dice")


def test_a_link_to_tables_that_cannot_be_fetched_says_to_update(player):
    player.editions = {"dungeon-0123abcd": False}
    reply = player.send("open_link", "dungeon", args={"fragment": "seed=oak&ed=0123abcd"})
    assert "Update to see this" in reply["html"]


@pytest.mark.parametrize("stop", [".", ").", "!", ",", "”"])
def test_a_link_may_end_a_sentence(player, stop):
    player.open_link("dungeon", player.share("dungeon") + stop)


def test_a_restored_stand_in_that_would_break_a_tool_is_set_aside(player):
    player.act("tables", "keep", text="1. Rain\n2. Sun", name="Sky")
    saved = backed_up(player)
    saved["campaigns"][0]["slices"]["tables"]["state"]["stand_ins"] = {"travel-numbers": "sky"}
    assert "Sky no longer stands in for travel-numbers." in player.restore(saved)["warning"]
    assert player.state("tables").stand_ins == {}
    assert "sky" in player.state("tables").tables
    player.act("travel", "new_world")
