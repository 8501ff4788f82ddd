"""The guide's three sheets, as books, and a character as it is saved."""

import re

from hexmark.tools.blocks.playing.characters import present
from hexmark.tools.blocks.playing.saved import grouped
from hexmark_site.paths import OWN_CONTENT

_LESSON = (OWN_CONTENT / "guide" / "sheets.md").read_text(encoding="utf-8")
MOTH, CREW, PILGRIM = re.findall(r"^```markdown\n(.*?)^```", _LESSON, re.S | re.M)
MOTH = MOTH.replace("## Gear\n\n", "<!-- table: gear -->\n")


def values_of(copy):
    """A list gives its items' words."""
    return {
        held.name: [e.text for e in under if e.depth == 1 and not e.name]
        if held.is_list
        else held.text
        for held, *under in grouped(copy.values)
    }


def mine(player, tool):
    return values_of(present(player.state(tool)))


def made(player, tool, **values):
    """A new character, with these values set by hand."""
    player.act(tool, "add")
    number = player.state(tool).copies[-1].id
    for name, value in values.items():
        player.act(tool, "set_text", name=name.replace("_", " "), copy=number, value=str(value))
    return number


def spot(name, at=None, words="", block="moth", copy=1, **more):
    return {"block": block, "copy": copy, "name": name, "at": at, "words": words, **more}
