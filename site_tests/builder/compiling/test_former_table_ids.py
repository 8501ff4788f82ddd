"""Saves and links that name a table by the id that it once had."""

import pytest

from support.books import checked_book
from support.player import Player


def d2(head, first, second):
    return f"| d2 | {head} |\n|-|-|\n| 1 | {first} |\n| 2 | {second} |\n"


@pytest.fixture
def omens(tmp_path):
    """Release 1.0.0 named its untitled table after the column."""
    files = {
        "index.md": "Home\n\n## Dusk\n\n" + d2("Sight", "a [[omen]]", "nothing"),
        "omens.md": "# Omens\n\n" + d2("Omen", "crow", "owl"),
        "tools.md": "/// generator | Augury\n- Sign: [[omen]]\n- Seen: [[dusk]]\n///\n",
    }
    book = checked_book(tmp_path, files).book
    assert (book.aliases["omen"], "omen" in book.tables) == ("omens", False)
    return book


def first_shelf(table_id, stand_ins):
    """As release 1.0.0 wrote it."""
    rows = [
        {"cells": [cell], "spans": [{"low": n, "high": n}], "chance": "1/2", "line": n + 2}
        for n, cell in enumerate(("toad", "newt"), 1)
    ]
    mine = {"id": table_id, "title": "Mine", "die": "d2", "columns": ["Omen"], "rows": rows}
    shelf = {"own": [{"table": mine | {"file": "", "line": 1}}], "stand_ins": stand_ins}
    return shelf | {"chosen": table_id, "last": None, "row": None}


def restored(book, shelf):
    slices = {"tables": {"state": shelf, "latest": []}}
    saved = {"version": 1, "name": "Old", "sample_seed": "ember", "slices": slices, "journal": []}
    player = Player(book)
    player.restore({"format": "hexmark-backup", "campaigns": [saved]})
    player.switch(next(key for key, each in player.stored.items() if "slice/tables" in each))
    return player


def called(player, name):
    player.act("tables", "keep", text=d2("Call", f"a [[{name}]]", "b"), name="Caller")
    player.act("tables", "roll", table=player.state("tables").chosen, dice=[1, 2])
    return player.state("tables").last.cells[0][1]


def test_a_saved_stand_in_on_an_untitled_table_s_old_id_takes_effect(omens):
    player = restored(omens, first_shelf("mine", {"omen": "mine"}))
    assert called(player, "omen") == called(player, "omens") == "a newt"
    player.act("run/augury", "roll", dice=[1, 1, 2])
    assert "a newt" in (card := player.html("run/augury")) and "toad" in card
    assert "<b>Omens (omens)</b>, by Mine" in player.html("tables", tab="house")
    # As ever, a page's own button rolls the table as it is printed.
    for name in ("omen", "omens"):
        player.act("dice", "roll_table", table=name, dice=[2])
        assert player.state("dice").table_roll.cells[0][1] == "owl"
    player.act("tables", "go_back", house="omen")
    assert called(player, "omen").endswith("owl")


def test_a_new_stand_in_replaces_one_on_the_old_id(omens):
    player = restored(omens, first_shelf("mine", {"omen": "mine"}))
    player.act("tables", "keep", text=d2("Omen", "bat", "rat"), name="Omen", replacing="omens")
    assert player.state("tables").stand_ins == {"omens": "omen-2"}
    assert called(player, "omen") == "a rat"


def test_a_saved_table_that_has_the_new_id_is_no_stand_in(omens):
    player = restored(omens, first_shelf("omens", {}))
    assert called(player, "omen").endswith("owl") and called(player, "omens") == "a newt"


def test_a_link_keeps_its_stand_in_on_the_old_id(omens):
    sender, reader = restored(omens, first_shelf("mine", {"omen": "mine"})), Player(omens)
    called(sender, "omen")
    reader.open_link("tables", sender.share("tables", "This table"))
    assert reader.state("tables").stand_ins == {"omens": "mine"}
