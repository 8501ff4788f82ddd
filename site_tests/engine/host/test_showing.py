"""Which actions turn the players' window to a map, and which sample a first visit keeps."""

import pytest

from support.player import Player


def turns(player, tool, action, **args):
    return player.send("act", tool, name=action, args=args, watched=True)["played_map"]


def test_play_turns_the_window_and_preparation_does_not(player):
    assert not turns(player, "dungeon", "new_dungeon")
    assert not turns(player, "travel", "new_world")
    assert not turns(player, "travel", "note_hex", q=0, r=0, note="A spy")
    assert not turns(player, "dice", "roll", expression="d6")
    assert turns(player, "travel", "place_party", q=1, r=0)
    player.open_link("travel", "seed=oak")
    assert not turns(player, "travel", "place_party", q=1, r=0)


@pytest.mark.parametrize(("tool", "stays"), [("run/city-npc", True), ("dungeon", False)])
def test_a_built_sample_stays_unless_its_seed_gives_secrets_away(book, player, tool, stays):
    own = Player(book, sample_seed="oak")
    assert own.html(tool) != player.html(tool)
    assert (own.send("view", tool, as_built=True)["html"] == player.html(tool)) is stays
