import json

import pytest

from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tables.calls import call_faults
from hexmark.tables.importers import read_tables
from hexmark.tables.importers.linking import linked
from hexmark.tables.library import InForce
from hexmark.tables.rolling import result_at


class File:
    def __init__(self, data):
        text = data if isinstance(data, str) else json.dumps(data)
        self.found = linked(read_tables(text), lambda _: False)
        assert not [fault for each in self.found for fault in each.faults]
        self.book = Rulebook({}).with_own(InForce({each.id: each.table for each in self.found}, {}))
        assert not list(call_faults(self.book))
        self.notes = " ".join(note for each in self.found for note in each.notes)

    def at(self, total, *faces):
        dice = Dice(Stream(1), faces, ask=True)
        cells = result_at(self.found[0].table, total, self.book, dice).cells
        dice.finish()
        return " / ".join(cells)


def roll_table(formula, *results, **more):
    rows = [
        {"range": ends, **(row if isinstance(row, dict) else {"text": row})}
        for ends, row in results
    ]
    return {"name": "Finds", "formula": formula, "results": rows, **more}


def test_foundry_names_links_and_inline_rolls():
    lamp = {
        "name": "Lamp",
        "description": "<p>[[/r 1d4 # hours]] <b>hours</b>, &amp; [[1d6*10]] ft</p>",
    }
    mill = {"name": "Key", "description": "To @UUID[Compendium.a.b.JournalEntry.c]{the mill}"}
    file = File(roll_table("1d2", ([1, 1], lamp), ([2, 2], mill), description="By the road"))
    assert (file.at(1, 3, 2), file.at(2)) == ("Lamp / 3 hours, & 20 ft", "Key / To the mill")
    assert "“the mill”" in file.notes and "“By the road”" in file.notes


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "documentCollection": "RollTable", "documentId": "k7", "text": "Old name"},
        {"type": "pack", "documentCollection": "mod.tables", "documentId": "zz", "text": "Fish"},
        {"type": "document", "documentUuid": "Compendium.mod.tables.RollTable.k7", "name": "Fish"},
        {"text": "@UUID[RollTable.k7]{a fish}"},
    ],
)
def test_foundry_sub_tables_are_followed(link):
    fish = roll_table("1d2", ([1, 1], "Eel"), ([2, 2], "Cod"), name="Fish", _id="k7")
    outer = roll_table("1d2", ([1, 1], link), ([2, 2], "Boot"))
    assert (
        File([outer, fish]).at(1, 2)
        == File(f"{json.dumps(outer)}\n{json.dumps(fish)}").at(1, 2)
        == "Cod"
    )
    assert "only the words" in File(outer).notes


def test_foundry_ranges():
    assert File(roll_table("2d6", ([0, 6], "Cold"), ([7, 100], "Warm"))).at(9) == "Warm"
    assert File(roll_table("1d6x", ([1, 5], "Low"), ([7, 20], "High"))).at(40) == "High"
    assert File(roll_table("1d4 + @level", ([2, 4], "Low"), ([5, 9], "High"))).at(6) == "High"
    shared = File(roll_table("1d4", ([1, 4], "Coins"), ([3, 3], "a gem")))
    assert [shared.at(total) for total in (2, 3, 4)] == ["Coins", "Coins; a gem", "Coins"]


def test_tracery_modifiers_and_actions():
    file = File(
        {
            "beast": ["owl", "fox", "#size# fly"],
            "size": ["enormous", "wee"],
            "origin": [
                "#beast.a.capitalize# and two #beast.s#",
                "#[pet:#beast#]tale#",
                "No\\#1 #gone.shout#",
            ],
            "tale": "My #pet#",
        }
    )
    assert file.at(1, 1, 2) == "An owl and two foxes"
    assert file.at(1, 3, 1, 3, 2) == "An enormous fly and two wee flies"
    assert (file.at(2, 1), file.at(3)) == ("My #pet#", "No#1 #gone.shout#")
    assert all(lost in file.notes for lost in ("“#pet#”", "Workshop", "“#gone.shout#”"))


PERCHANCE = """\
// A note
title = Pets
fontSize = 20
output
  {A} [beast.wild] with {2-4} {red|blue^3} spots // why not
  [beast.tame.pluralForm.titleCase]^2
  [beast.tame.selectMany(2).joinItems(", ")] {import:names} [1 + 1]

beast
\twild
\t\telk
\t\twolf
\ttame
\t\tcat^0.5
\t\tfinch
"""


def test_perchance_lists():
    file = File(PERCHANCE)
    assert file.at(1, 1, 3, 2) == "An elk with 4 blue spots"
    assert (file.at(3, 2), file.at(4, 1, 3)) == ("Finches", "cat, finch {import:names} [1 + 1]")
    assert all(lost in file.notes for lost in ("“fontSize”", "“names”", "“[1 + 1]”"))


@pytest.mark.parametrize("ranged", [lambda **ends: ends, lambda **ends: {"roll": ends}])
def test_datasworn_oracles(ranged):
    def oracle(name, *rows):
        ends = (ranged(min=at, max=at) | row for at, row in enumerate(rows, 1))
        return {"_id": f"x/{name}", "name": name, "dice": f"1d{len(rows)}", "rows": list(ends)}

    ship = oracle(
        "Ship",
        {"text": "[Cargo](id:x/Cargo)", "text2": "Slow", "oracle_rolls": [{"oracle": "x/Cargo"}]},
        {"text": "Named", "template": {"text": "The {{text:x/Cargo}} Queen"}},
        {"text": "Lost", "oracle_rolls": [{"oracle": "y/Wreck"}]},
    )
    ship["rows"].append({"min": None, "max": None, "text": "Never"})
    cargo = oracle("Cargo", {"text": "Salt"}, {"text": "__Tin__"})
    file = File({"oracles": {"sea": {"name": "Sea", "contents": {"ship": ship, "cargo": cargo}}}})
    assert (file.at(1, 2), file.at(2, 1)) == ("Cargo: Tin / Slow", "The Salt Queen / ")
    assert "“y/Wreck”" in file.notes


@pytest.mark.parametrize(
    "data",
    [
        {"results": [{"range": "x"}]},
        {"results": [{"range": [1e999, 2]}]},
        {"rows": [{"text": 1}, 2]},
        {"a": {}},
    ],
)
def test_damaged_json_is_refused(data):
    with pytest.raises(Refusal, match="JSON"):
        read_tables(json.dumps(data))
