import html
import json
import re
from contextlib import suppress

import pytest

from hexmark.base.errors import Refusal
from hexmark.dice.streams import Stream
from support.player import Player

CONTROL = re.compile(r'data-act="(\w+)"(?: data-args="([^"]*)")?')
FORM = re.compile(r'aria-expanded="false" data-view="([^"]*)"')


@pytest.mark.long
def test_tapping_at_random_never_breaks_a_sheet_or_its_links(player, book):
    stream, done = Stream("marks"), set()
    for _ in range(500):
        tab = stream.choice(["sheet", "sheet", "clear", "plan", "plan", "party"])
        drawn = player.html("marks", tab=tab, form="")
        if swapping := stream.below(10) == 0:
            player.act("marks", "rest")
            drawn = player.html("marks", form="swap-2")
        elif forms := FORM.findall(drawn):
            drawn = player.html("marks", **json.loads(html.unescape(stream.choice(forms))))
        controls = CONTROL.findall(drawn)
        swaps = [each for each in controls if swapping and each[0] == "swap_trick"]
        action, args = stream.choice(swaps or controls)
        typed = {
            "name": f"<b>Ash</b> {stream.below(99)}",
            "dice": stream.choice(["d4", "d12", "3d6"]),
            "value": stream.below(60),
            "phase": "rested",
            **dict.fromkeys(("slots", "uses", "companion_slots"), stream.below(4)),
            **dict.fromkeys(("on", "out"), bool(stream.below(2))),
        }
        with suppress(Refusal):
            given = typed | json.loads(html.unescape(args) or "{}")
            player.send("act", "marks", name=action, args=given, typed=[], ask=False)
            done.add(action)
        assert "<b>Ash</b>" not in drawn
    assert {"buy", "apply_plan", "swap_trick", "erase", "wish_sooner", "new_character"} <= done
    assert player.reloaded().state("marks") == player.state("marks")
    for tab in ("clear", "plan"):
        player.html("marks", tab=tab)
        for label in player.share_labels("marks"):
            Player(book).open_link("marks", player.share("marks", label))
