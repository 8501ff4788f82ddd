"""A book of an author's own, and an evening with it. A pin holds both, as they were that day."""

import tempfile
from pathlib import Path

from support.books import checked_book
from support.characters import MOTH, PILGRIM, made, spot
from support.maps import FENS, MILL
from support.pictures import own_name
from support.player import Player

_SECRET = MOTH.replace("| Dust |", "| Doom (secret) | text | Moonfall |\n| Dust |")
FILES = {
    "index.md": f"# Fen\n\n{_SECRET}\n{PILGRIM}",
    "foes.md": "## Foes\n\n/// collection | Foes\n    fields: HP\n///\n\n### Newt\n\n7 HP\n",
    "maps.md": MILL.replace("mill.png", "mill.svg").replace("[[omens]]", "")
    + FENS.replace("[[omens]]", "a heron")
    + "\n## Yard\n\nMud.\n\n## SECRET well\n\nDeep.\n",
    "mill.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="800"/>',
}
_MOTH, _PILGRIM, _FIGHT, _MILL, _FENS = (
    f"run/{each}" for each in ("moth", "pilgrim", "fight", "mill", "fens")
)
TOOLS = (_FIGHT, _MOTH, _PILGRIM, _MILL, _FENS, "atlas", "workshop", "notebook", "screen")


def book_from(files):
    with tempfile.TemporaryDirectory() as folder:
        return checked_book(Path(folder), files, strict=True).book


def _party(gm, player):
    """Two characters, of whom one was sent by a player and has been changed on both sides."""
    made(player, _MOTH, Name="Hazel", Max_HP=6, HP=6, Notes="Fears **owls**")
    player.act(_MOTH, "add_item", to=spot("Pack"), words="Candle stub")
    gm.open_link(_MOTH, player.share(_MOTH))
    gm.keep(_MOTH)
    gm.act(_MOTH, "move_item", item=spot("Pack", 0, "Candle stub"), to=spot("Claws"))
    made(gm, _MOTH, Name="Pell")
    gm.act(_MOTH, "press", copy=1, button="Save", asked=["Wit"])
    made(gm, _PILGRIM, Name="Tam")
    gm.act("run/vow", "add", name="Find the ford")
    gm.act("run/vow", "press", copy=1, button="Take a step")
    gm.act("run/press-on", "press", copy=1, button="Press on")


def _fight(gm):
    """Its last step changes a sheet too."""
    gm.act(_FIGHT, "bring_characters", source="moth", uids=[gm.state(_MOTH).copies[0].uid])
    gm.act(_FIGHT, "muster", who="2 Newt")
    gm.act(_FIGHT, "press", button="Next turn")
    gm.act(_FIGHT, "press", button="Hurt", copy=1, asked=["2"])


def _maps(gm):
    gm.act("atlas", "add_map", picture=own_name(1), title="The keep")
    for name, at in (("Hall", "10,10 to 60,60"), ("Well", "80,80")):
        gm.act("atlas", "add_place", map="1", at=at, name=name, text="2d6 rats")
    gm.act(_MILL, "reveal", at="Gate")
    gm.act(_FENS, "reveal_around", at="0304")
    gm.act(_FENS, "rewrite", at="0305", name="Gibbet", terrain="Hills", text="Crows")
    gm.act(_FENS, "lock", at="0305", locked=True)
    for tool, where in ((_MILL, "Yard"), (_FENS, "0304"), ("atlas", "hall")):
        which = {"map": "1"} if tool == "atlas" else {}
        gm.act(tool, "note", at=where, text="They left a rope", **which)
        gm.act(tool, "move", at=where, **which)


def evening(book):
    gm = Player(book, seed="gm")
    _party(gm, Player(book, seed="player"))
    _fight(gm)
    _maps(gm)
    gm.act("workshop", "save", text=MOTH.replace("oth", "ite"))
    gm.act("workshop", "add", block="mite", name="Nit", view={"tab": "use", "block": "mite"})
    gm.act("notebook", "add", text="The seal", picture=own_name(2))
    for kind, ref in (("tool", "run/foes"), ("rule", "foes/#newt"), ("tool", _FENS)):
        gm.act("screen", "pin", kind=kind, ref=ref)
    return gm
