"""Each tab has its own character open, and each action names the one that it is for."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.marks.keeping import keeps
from hexmark.games.marks.rules.party import MAX_SHEETS, Options, Party
from support.monkey import Drawn
from support.player import Player
from support.sheets import party

EDIT = {"dice": "3d8", "companion_slots": 0, "phase": "playing"}
FOR_EVERYONE = {"sit_out", "remove_sheet", "rest_party", "new_scene", "new_character", "set_option"}


def edit(player, view=None, **args):
    return player.send("act", "marks", view, name="edit_character", args=EDIT | args)


def sheets(player):
    return {
        sheet.name: replace(sheet, uid="", lineage=None) for sheet in player.state("marks").sheets
    }


@pytest.mark.parametrize(
    ("tool", "view"),
    [
        ("rest", {}),
        *(("marks", {"tab": tab, "form": "edit-0"}) for tab in ("sheet", "clear", "plan")),
    ],
)
def test_every_control_names_the_character_on_show(player, tool, view):
    player.act("marks", "wish", sheet="Crake", gain="die", pool=0)
    html = player.html(tool, shared_sheet="Crake", **view)
    named = {
        control.json("data-args").get("sheet")
        for control in Drawn(html).controls
        for carrier in (control, control.form or control)
        if carrier.attributes.get("data-act", "sit_out") not in FOR_EVERYONE
    }
    assert named == {"Crake"}
    assert "Crake" in html.partition("sheet-chooser")[2].partition("</div>")[2].replace(
        "&#34;Crake", ""
    )


def test_a_tab_stays_on_its_character_whatever_another_tab_does(player):
    mine = player.send("view", "marks")["view"]
    assert player.act("marks", "new_character", name="Ash")["view"]["shared_sheet"] == "Ash"
    player.act("marks", "remove_sheet", sheet="Crake")
    assert "Mirela's sheet" in player.html("marks", **mine)
    with pytest.raises(Refusal, match="no character called Crake"):
        edit(player, sheet="Crake", name="Crake", note="Lost")


def test_a_tab_follows_its_character_to_a_new_name_that_no_other_has(player):
    view = {"shared_sheet": "Crake"}
    with pytest.raises(Refusal, match="already called Odo"):
        edit(player, view, sheet="Crake", name="odo")
    reply = edit(player, view, sheet="Crake", name="Rook")
    assert (reply["view"]["shared_sheet"], [*sheets(player)]) == ("Rook", ["Mirela", "Rook", "Odo"])


def test_a_wish_is_removed_by_what_it_is_and_not_where_it_was(player):
    for gain in ("die", "size"):
        player.act("marks", "wish", gain=gain, pool=0)
    first = sheets(player)["Mirela"].wishes[0].key
    player.act("marks", "unwish", place=0, key=first)
    with pytest.raises(Refusal, match="not in the plan"):
        player.act("marks", "unwish", place=0, key=first)


def test_stepping_hit_dice_down_and_up_again_costs_no_hp(player):
    before = sheets(player)
    for action, args in [
        ("set_hd_count", {"value": 1}),
        ("set_hd_size", {"sides": 4}),
        ("set_hd_count", {"value": 3}),
        ("set_hd_size", {"sides": 8}),
    ]:
        player.act("rest", action, sheet="Crake", **args)
    assert sheets(player) == before
    player.act("rest", "set_hd_count", sheet="Crake", value=1)
    player.act("rest", "set_hp", sheet="Crake", value=8)
    player.act("rest", "set_hd_count", sheet="Crake", value=3)
    assert sheets(player)["Crake"].hp == 8


def test_keep_adds_a_sheet_once_and_asks_about_options(book):
    mine, shown = party(), party(hp=1)
    updated, both = keeps(mine, shown, "character")
    assert (updated.state, "the same one" in updated.news) == (shown, True)
    assert [sheet.name for sheet in both.state.sheets] == ["Wren", "Wren (as sent)"]
    assert [way.state for way in keeps(shown, shown, "character")] == [shown]
    (added,) = keeps(mine, shown, "plan")
    assert added.state.sheets[0] == mine.sheet and len(added.state.sheets) == 2
    assert [way.state for way in keeps(added.state, shown, "plan")] == [added.state]

    theirs, own, *_ = keeps(mine, replace(shown, options=Options(d20=True)), "party")
    assert (theirs.state.options.d20, theirs.replaces) == (True, "your party’s options")
    assert (own.state.options.d20, "d20 follows" in own.leaves) == (False, True)


def test_a_full_party_can_take_a_newer_sheet_but_no_stranger():
    full = Party(tuple(party(name=f"No. {n}").sheet for n in range(MAX_SHEETS)))
    (way,) = keeps(full, party(name="no. 3", hp=1), "character")
    assert (way.state.sheet.hp, way.label) == (1, "Update No. 3")
    with pytest.raises(Refusal, match="at most 12"):
        keeps(full, party(), "character")


@pytest.mark.parametrize("label", ["Mirela's sheet", "The whole party"])
def test_a_sheets_link_carries_the_senders_own_numbers(player, book, label):
    house = book.table("marks-numbers")
    rows = [f"| {r.cells[0]} | {7 if r.cells[1] == '2' else r.cells[1]} |" for r in house.rows]
    text = "\n".join([f"| {' | '.join(house.columns)} |", "|---|---|", *rows])
    player.act("tables", "keep", text=text, name="Dear")
    player.act("tables", "stand_in", table="dear", house=house.id)
    reader = Player(book)
    plain = reader.html("marks", tab="clear")
    reader.open_link("marks", player.share("marks", label))
    prices = [
        html.partition('"ledger"')[2].partition("marks-result")[0]
        for html in (plain, player.html("marks", tab="clear"), reader.html("marks", tab="clear"))
    ]
    assert prices[0] != prices[1] == prices[2]
