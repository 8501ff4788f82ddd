"""Whatever a hurried GM does, in any tool, nothing is lost and players see no secret."""

import re

import pytest
from playwright.sync_api import expect

from support.clumsy import Clumsy
from support.tools import TOOL_NAMES

pytestmark = pytest.mark.long

MAPS = ("run/sallow-fen", "run/pump-house")
WITH_SECRETS = ("travel", "city", "dungeon", *MAPS)
PURSE = """/// tracker | Purse
| Value | Can be | Starts |
|---|---|---|
| Gold | 0 to 999 | 750 |
| HP | 0 to 9 | 5 |

#### Hurt
- HP: {{HP - 1}}
///
"""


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


def test_an_author_s_edit_between_two_presses_loses_nothing(new_site):
    player, hurt = Clumsy(new_site, "workshop", "edit"), re.compile("^Hurt")
    site = player.site.tap(re.compile("^New tracker"))
    site.fill("The page, in Markdown", PURSE)
    site.tap("Save").tap(hurt)
    player.other.reload().tap("Purse tracker")
    player.edit_as_the_author("0 to 999 | 750", "0 to 100 | 0")
    site.tap(hurt)
    player.edit_as_the_author("0 to 100", "0 to 999")
    for name, value in (("Gold", "750"), ("HP", "3")):
        expect(site.tool.get_by_role("textbox", name=name)).to_have_value(value)
    player.check()
