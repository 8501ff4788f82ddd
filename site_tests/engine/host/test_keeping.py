"""Keep keeps what is on screen, or says beforehand what it will not."""

import pytest

from hexmark.base.errors import Refusal
from support.monkey import play
from support.player import Player
from support.tools import TOOL_NAMES


def recruit(player, name):
    return player.act("travel", "add_member", name=name, body=3, spirit=3, wits=3)


def keep(player, tool):
    return player.send("keep", tool, ask=True)


def test_play_in_a_link_is_kept_with_its_journal(player):
    player.open_link("travel", "seed=oak")
    said = recruit(player, "Quill")["announce"]
    on_screen = player.state("travel")
    assert keep(player, "travel")["toast"].startswith("Kept in My campaign.")
    player = player.reloaded()
    assert player.state("travel") == on_screen
    assert said in player.html("journal")


def test_it_asks_before_it_replaces_play_and_undo_reverses_it(player):
    recruit(player, "Mine")
    mine = player.state("travel")
    player.open_link("travel", "seed=oak")
    recruit(player, "Theirs")
    asked = keep(player, "travel")
    assert "It replaces" in asked["dialog"]
    assert player.reloaded().state("travel") == mine
    with pytest.raises(Refusal, match="Tap Keep again"):
        player.send("keep", "travel", name="No such way")
    player.keep("travel")
    assert player.state("travel") != mine
    player.send("undo", "travel")
    assert player.state("travel") == mine


def test_play_in_a_link_outlives_the_engine(player):
    player.open_link("travel", "seed=oak")
    records = recruit(player, "Quill")["link_writes"]
    again = player.reloaded()
    args = {"fragment": "seed=oak", "records": records}
    assert "Quill" in again.send("open_link", "travel", args=args)["html"]
    assert again.stored == {}


@pytest.mark.parametrize("tool", TOOL_NAMES)
def test_whatever_is_played_in_any_link_it_never_says_kept_of_nothing(book, tool):
    sender = Player(book)
    taps = play(sender, tool, 400, "sender")
    assert any(tap >= 40 and sender.share_labels(tool) for tap, _ in enumerate(taps))
    for label in sender.share_labels(tool):
        reader = Player(book, sample_seed="other")
        before = reader.state(tool)
        reader.open_link(tool, sender.share(tool, label))
        for _ in play(reader, tool, 12, label):
            pass
        on_screen, reply = reader.state(tool), keep(reader, tool)
        reader.close_link(tool)
        if "dialog" in reply:
            assert reader.stored == {}
        elif reply["toast"].startswith("Kept"):
            assert reader.reloaded().state(tool) != before
        else:
            assert "nothing new" in reply["toast"]
            assert on_screen == before or not reader.stored
