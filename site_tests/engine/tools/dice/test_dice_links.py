import json

import pytest

from hexmark.base.errors import Refusal
from support.player import Player


def test_a_roll_is_shared_with_its_dice(player, book):
    player.act("dice", "roll", expression=" 3d6!kh2 + 1", dice=[6, 1, 4, 2])
    reader = Player(book, seed="other")
    assert reader.open_link("dice", player.share("dice"))["total"] == "13"
    assert reader.state("dice").outcome == player.state("dice").outcome
    reader.keep("dice")
    assert reader.state("dice").recent[:2] == ("3d6!kh2 + 1", "4d6kh3")


def test_odds_open_from_a_link_typed_by_hand(player):
    player.open_link("dice", "expression=2d6&chart=least")
    assert "The chance of this total or more" in player.html("dice")
    assert "Counting every way" not in player.html("dice", expression="d400+d400")


@pytest.mark.parametrize("faces", ["4", "4,3,2", "7,1"])
def test_a_link_whose_dice_do_not_fit_is_refused(player, faces):
    with pytest.raises(Refusal):
        player.open_link("dice", f"kind=roll&expression=2d6&faces={faces}")


def test_a_page_rolls_the_table_that_it_prints(player, book):
    player.act("tables", "keep", text="Only", replacing="dungeon-theme")
    reply = player.act("dice", "roll_table", table="dungeon-theme", modifier="2", dice=[1])
    place = book.table("dungeon-theme").rows[2].cells[0]
    assert reply["announce"].startswith(f"Theme (d10 + 2 = 3): Place: {place} · ")
    assert player.state("dice").row == 2
    reader = Player(book)
    reader.open_link("dice", player.share("dice"))
    assert reader.state("dice").table_roll == player.state("dice").table_roll
    player.act("dice", "roll", expression="d6")
    assert player.state("dice").row is None


def test_a_shared_table_brings_what_it_calls_and_overwrites_nothing(player, book):
    player.act("tables", "keep", text="a drum\na kite", name="Toys", editing="odd-parcels")
    player.act("tables", "roll", table="at-the-door", dice=[3, 4, 2])
    reader = Player(book)
    mine = reader.state("tables").own
    reader.open_link("tables", player.share("tables", "The last roll"))
    assert "a signature for a kite" in reader.html("tables")
    reader.keep("tables")
    assert reader.state("tables").own[:2] == mine
    reply = reader.act("tables", "roll", table="at-the-door-2", dice=[3, 4, 1])
    assert reply["announce"].endswith("a signature for a drum")


def test_a_long_table_shows_the_page_with_the_lit_row(player):
    player.act("tables", "keep", text="\n".join(f"Thing {n}" for n in range(1, 2001)))
    html = player.act("tables", "roll", table="table", dice=[1234])["html"]
    assert "Rows 1201–1250 of 2000" in html and html.count("<tr") == 51
    exported = player.export("tables", "table", table="table", form="foundry")
    assert len(json.loads(exported["text"])["results"]) == 2000
