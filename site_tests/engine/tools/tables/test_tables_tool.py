import json
import re

import pytest

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.host.links.fragments import pack
from hexmark.tables.cell_text import ids_called
from hexmark.tools.tables.links import TablesLink
from support.player import Player

PAIR = "# Meet\n1. A [[Beast]]\n2. Nobody\n\n# Beast\n1. fox\n2. owl"


def test_keeping_one_link_three_times_gives_its_tables_once(player, book):
    player.act("tables", "keep", text=PAIR)
    link = player.share("tables")
    reader = Player(book, seed="other")
    reader.act("tables", "keep", text=PAIR.replace("fox", "elk"))
    for _ in range(3):
        reader.open_link("tables", link)
        reader.keep("tables")
    assert list(reader.state("tables").tables)[2:] == ["meet", "beast", "meet-2", "beast-2"]
    assert ids_called(reader.state("tables").tables["meet-2"]) == ["beast-2"]
    assert "Meet (meet-2)" in reader.html("tables")


def test_a_link_carries_the_stand_ins_that_its_table_uses(player, book):
    player.act("tables", "keep", text="Custard", name="Traps", replacing="dungeon-traps")
    player.act("tables", "keep", text="Mind the [[dungeon-traps]]", name="Hall")
    reader = Player(book, seed="other")
    reader.open_link("tables", player.share("tables"))
    assert reader.act("tables", "roll", table="hall")["announce"].endswith("Mind the Custard")
    reader.keep("tables")
    assert reader.state("tables").stand_ins == {"dungeon-traps": "traps"}
    assert reader.state("tables").last.cells[0][1] == "Mind the Custard"


def test_a_link_whose_stand_in_would_break_a_tool_is_refused(player):
    link = TablesLink(player.state("tables").own, stand_ins={"city-deck": "odd-parcels"})
    with pytest.raises(Refusal, match="needs a column"):
        player.open_link("tables", f"v=1&data={pack(to_data(link))}")


def test_a_roll_among_many_tables_writes_none_of_them(player):
    text = "\n".join(f"# Table {at}\n1. Marker\n2. Marker" for at in range(195))
    player.act("tables", "keep", text=text, every=True)
    before = player.state("tables").own
    written = json.dumps(player.act("tables", "roll", table="odd-parcels")["writes"])
    assert "Marker" not in written and len(written) < 3000
    assert player.state("tables").own is before


def test_pasted_text_is_not_sent_back(player):
    text = "\n".join(f"Row number {at}" for at in range(1, 400))
    reply = player.send("view", "tables", view={"tab": "edit", "text": text})
    assert "399 rows" in reply["html"] and "Row number 399" not in json.dumps(reply)
    assert "Row number 51" in player.html("tables", page=1)


def test_a_page_rolls_one_column_of_the_result_that_it_shows(player, book):
    player.act("dice", "roll_table", table="dungeon-theme", apart=True, dice=[1, 2, 3])
    earlier = player.state("dice").table_roll
    player.act("dice", "roll", expression="d6")
    player.act(
        "dice", "roll_column", table=earlier.table, column="1", earlier=earlier.to_send, dice=[9]
    )
    rows = book.table("dungeon-theme").rows
    assert [text for _, text in player.state("dice").table_roll.cells] == [
        rows[0].cells[0],
        rows[8].cells[1],
        rows[2].cells[2],
    ]


@pytest.mark.parametrize("call", ["[[Gems]]", "`dice: [[Loot^Gems]]`", "[[Loot#^Gems]]"])
def test_a_call_to_a_table_that_is_not_kept_yet_waits_for_it(player, call):
    def rolled():
        player.act("tables", "roll", table="finds", dice=[1], then_roll=True)
        return player.state("tables").last.cells[0][1]

    player.act("tables", "keep", text=f"1. Some {call}\n2. Dust", name="Finds")
    assert rolled() == "Some Gems"
    assert "Some [[Gems]]" in player.export("tables", "table", table="finds", form="csv")["text"]
    assert "calls a table that is not here" in player.html("tables")
    player.act("tables", "keep", text="1. jet\n2. jet", name="Gems")
    assert rolled() == "Some jet"
    assert "not here" not in player.html("tables")


@pytest.mark.parametrize(("anyway", "kept"), [("beside", ["Snow", "Hail"]), ("replace", ["Hail"])])
def test_a_save_does_not_undo_one_made_since_the_edit_began(player, anyway, kept):
    player.act("tables", "keep", text="1. Fog\n2. Rain", name="Sky")
    editor = player.html("tables", tab="edit", editing="sky", source="copy")
    began = re.search('name="began" value="(.*?)"', editor)[1]
    player.act("tables", "keep", text="1. Snow\n2. Rain", name="Sky", editing="sky", began=began)
    mine = {"text": "1. Hail\n2. Rain", "name": "Sky", "editing": "sky", "began": began}
    with pytest.raises(Refusal, match="changed since you began"):
        player.act("tables", "keep", **mine)
    assert "Keep both" in player.html("tables", source="typed", **mine)
    player.act("tables", "keep", anyway=anyway, **mine)
    assert [each.table.rows[0].cells[0] for each in player.state("tables").own[2:]] == kept
