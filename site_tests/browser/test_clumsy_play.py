"""Whatever a hurried GM does, in any tool, nothing is lost and players see no secret."""

import pytest

from support.clumsy import Clumsy
from support.tools import TOOL_NAMES

pytestmark = pytest.mark.long

MAPS = ("run/sallow-fen", "run/pump-house")
WITH_SECRETS = ("travel", "city", "dungeon", *MAPS)


@pytest.mark.parametrize(
    "tool", [*TOOL_NAMES, "screen", "notebook", "atlas", "run/city-npc", "run/fight", *MAPS]
)
def test_a_clumsy_player(new_site, tool):
    player = Clumsy(new_site, tool, "clumsy")
    for blunder in player.blunders():
        blunder()
        player.check()
    assert player.counts()[0] or player.typed


@pytest.mark.parametrize("tool", WITH_SECRETS)
def test_players_see_no_secret(new_site, tool):
    player = Clumsy(new_site, tool, "secret")
    player.write_a_secret()
    player.check_players()
