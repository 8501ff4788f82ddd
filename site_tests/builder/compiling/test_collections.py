"""Collections in a built book: where entries are read from, their links, and the stock tools."""

import json
import re

import pytest

from hexmark.base.errors import Faults
from hexmark_site.compiling.stock_tools import STOCK
from hexmark_site.paths import OWN_CONTENT
from support.blocks import block, values
from support.books import all_published, checked_book, html_at, plain_text, write_book
from support.commands import hexmark
from support.player import Player


def collection(source, fields="HP (Hit Points), Level", title="Foes"):
    return f"/// collection | {title}\n    from: {source}\n    fields: {fields}\n///\n\n"


FOES = "# Foes\n\n## Newt\n\n**Hit Points** 7 (2d6)\n\nLevel: 1/4\n\n## Toad\n\n12hp, Level 2\n"
FENCE = "```statblock\nname: {}\nhp: {}\nac: 12\n```\n"


def book_with(folder, text, **more):
    files = {"index.md": "# Fen\n\n" + collection("foes.md") + text, "foes.md": FOES}
    return checked_book(folder, files | more)


def entries(checked, name="foes"):
    table = checked.book.tables[name]
    return [(*row.cells, e.address) for row, e in zip(table.rows, table.entries, strict=True)]


def test_a_folder_s_published_pages_are_its_entries(tmp_path):
    checked = checked_book(
        tmp_path,
        {
            "index.md": "# Fen\n\n" + collection("Wild things/") + "See [[Toad]].",
            "Wild things/index.md": "# All\n\nBeware.",
            "Wild things/newt.md": "---\nhit_points: 3\n---\n# Newt\n\nHP: 9\n\n<!-- Level: 77 -->",
            "Wild things/old/toad.md": "# Toad\n\n" + FENCE.format("T", 5) + "\nBite: +4 to hit.",
            "Wild things/wyrm.md": "---\ndraft: true\n---\n# Wyrm\n\nHP: 99",
        },
    )
    assert entries(checked) == [
        ("Newt", "3", "", "wild-things/newt/"),
        ("Toad", "5", "", "wild-things/old/toad/"),
    ]
    assert checked.warnings == [] and "Wyrm" not in all_published(checked)
    assert html_at(checked, "").count('data-entry="wild-things/old/toad/"') == 2
    assert "fields:" not in html_at(checked, "")
    assert 'data-roll="d20+4"' in html_at(checked, "wild-things/old/toad/")
    assert "Newt" in html_at(checked, "tools/run/foes/")


def test_every_entry_has_an_anchor_and_takes_no_heading_s(tmp_path):
    text = "# A\n\n## Newt\n\nOf newts.\n\n## Pond\n\n**Newt**\n3hp\n\n**Toad**\n5hp\n\n## Sky\n"
    files = {"index.md": collection("a.md#pond", "HP") + "[him](a.md#toad) ![[a]]", "a.md": text}
    checked = checked_book(tmp_path, files)
    assert entries(checked) == [("Newt", "3", "a/#newt-2"), ("Toad", "5", "a/#toad")]
    assert re.findall(r'<(\w+) [^<>]*id="newt', html_at(checked, "a/")) == ["h2", "p"]
    assert checked.warnings == [] and "data-entry-at" not in all_published(checked)
    assert re.search(r'<a [^<>]*data-entry="a/#toad"[^<>]*>him', html_at(checked, ""))


def test_a_field_is_its_leading_number_in_a_sum(tmp_path):
    steps = """
        - Foe: [[Foes]]
        - Text: [[Foes at "newt": HP]]
        - Sum: {{[[Foes at "Newt": HP]] + Foe.HP}}
        - Weak: {{Foe.Level < 1 and Foe.HP = 7}}
    """
    got = Player(book_with(tmp_path, block(steps)).book).open_link("run/it", "dice=1")
    assert got.items() >= {"Foe": "Newt", "Text": "7 (2d6)", "Sum": "14", "Weak": "yes"}.items()


def test_the_list_ranks_by_number_and_check_counts(tmp_path):
    html = html_at(book_with(tmp_path, "", **{"foes.md": FOES + "\n## Eft\n\n9hp"}), "")
    assert re.findall('data-ranks="(.*?)"', html) == ["2 1 1", "3 3 2", "1 2 0"]
    said = hexmark("check", "--content", tmp_path).out
    assert "The collection Foes has 3 entries: 1 lacks Level (" in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (collection("nowhere", title="B"), "no published folder or page at nowhere"),
        (collection("draft.md", title="B"), "draft.md is withheld"),
        (collection("foes.md#sky", title="B"), "no heading for #sky"),
        ("Meet [[fight with 2 Newt, Toaf]].", "nobody called “Toaf”. Did you mean Toad?"),
        ("Meet [[fight with 101 Newt]].", "At most 100 of a kind"),
        ("## Met\n\n| d2 | A |\n|-|-|\n| 1 | [[fight with Yeti]] |\n| 2 | No |", "called “Yeti”"),
        (block("- A: [[fight with Yeti]]"), "nobody called “Yeti”"),
        ("/// tracker | T\n    from: Foes, Fos\n\n- A: 1\n///", "or sheet called Fos"),
    ],
    ids=range(8),
)
def test_a_fault(tmp_path, text, cause):
    with pytest.raises(Faults, match=re.escape(cause)):
        book_with(tmp_path, text, **{"draft.md": "---\ndraft: true\n---\n# D\n\n3hp"})


def test_stat_blocks_need_no_block(tmp_path):
    files = {
        "index.md": "# Fen\n\n[[Toad]] and [[Bestiary]]\n\n```statblock\ncreature: Toad\n```\n",
        "Bestiary.md": FENCE.format("Newt", 3) + FENCE.format("Eft", 1),
        "Toad.md": FENCE.format("Toad", 5),
    }
    checked = checked_book(tmp_path, files)
    assert entries(checked, "creatures") == [
        ("Eft", "1", "12", "bestiary/#eft"),
        ("Newt", "3", "12", "bestiary/#newt"),
        ("Toad", "5", "12", "toad/#toad"),
    ]
    assert re.findall('data-entry="(.*?)"', html_at(checked, "")) == ["toad/#toad"]
    assert 'data-join="Eft"' in html_at(checked, "tools/creatures/")
    assert 'data-tool="run/fight"' in html_at(checked, "tools/fight/")


def test_each_way_to_write_a_fight_is_one_button(tmp_path):
    text = (
        "[[Fight with 3 Newts, d4 Toad]] `encounter: 3: Newt, 1d4: [[Toad]]` `encounter: Yeti`\n\n"
        "[[Fight with fire]]\n\n"
        "```encounter\nname: Pool\ncreatures:\n  - 2: Newt, 7, 15\n  - Toad\n```\n\n"
        "## Met\n\n| d2 | A |\n|-|-|\n| 1 | `encounter: 2: Toad` |\n"
        "| 2 | [[fight with d4 Newt]] asleep |"
    )
    checked = book_with(tmp_path, text, **{"Fight with fire.md": "A page."})
    html = html_at(checked, "")
    assert re.findall('data-with="(.*?)"', html) == [
        *("3 Newts, d4 Toad", "3 Newt, 1d4 Toad", "2 Newt, Toad", "2 Toad", "d4 Newt")
    ]
    assert "3 Newts, d4 Toad 3 Newt, 1d4 Toad Yeti" in plain_text(html)
    assert ["Yeti" in each.cause for each in checked.warnings] == [True]
    for face, words, reads in ((1, "2 Toad", ": 2 Toad"), (2, "d4 Newt", ": d4 Newt asleep")):
        rolled = Player(checked.book).send(
            "roll_in_page", "dice", name="roll_table", args={"table": "met"}, typed=[str(face)]
        )
        assert rolled["announce"].endswith(reads) and f'data-with="{words}"' in rolled["html"]


def test_the_stock_tools_are_there_for_the_asking(tmp_path):
    assert checked_book(tmp_path, {"index.md": "# A"}).book.blocks == {}
    mounts = "".join(f"/// tool | {name}\n///\n\n" for name in ("fight", "clocks", "oracle"))
    files = {"index.md": "# A\n\n" + mounts, "tools/fight.md": "# Of fighting"}
    checked = checked_book(
        tmp_path, files | {"b.md": block("- A: d6", title="Clocks")}, strict=True
    )
    assert {key: each.kind for key, each in checked.book.blocks.items()} == {
        "clocks": "generator",
        "fight": "tracker",
        "oracle": "calculator",
    }
    assert "Next turn" in html_at(checked, "tools/run/fight/")
    for stock in STOCK.iterdir():
        assert stock.read_bytes() == (OWN_CONTENT / "tools" / stock.name).read_bytes()


def test_a_fight_from_a_shell(tmp_path):
    write_book(tmp_path, {"index.md": collection("foes.md"), "foes.md": FOES})

    def run(*more):
        return hexmark("run", "fight", "--content", tmp_path, "--json", "--with", *more)

    lines = [*map(json.loads, run("d4 Newt, Toad", "--dice", "2,5,6,7").out.splitlines())]
    assert [[e["values"][k] for k in ("Name", "HP", "Initiative")] for e in lines] == [
        ["Newt", 7, 5],
        ["Newt 2", 7, 6],
        ["Toad", 12, 7],
    ]
    assert run("3 Newt", "--seed", "a").out == run("3 Newt", "--seed", "a").out
    hurt = json.loads(run("Toad", "--press", "Hurt", "--set", "Damage=5").out)
    assert hurt["values"]["HP"] == 7
    assert (run("Yeti").status, run("Yeti").out) == (2, "")


PRICES = "| Item | Slots |\n|---|---|\n| Pike | 2 |\n\n"


@pytest.mark.parametrize(
    "use",
    [
        block(values("Pack|6 slots of Camp gear|"), "sheet"),
        block(values("Buy|one of camp-gear|"), "calculator"),
        block("    from: Camp gear\n\n" + values("Slots|0 to 9|"), "tracker"),
        block('- Size: [[Camp gear at "Pike"]]'),
    ],
)
def test_a_table_with_no_die_goes_by_its_heading_once_it_is_read(tmp_path, use):
    files = {"a.md": f"# A\n\n{use}", "b.md": f"## Camp gear\n\n{PRICES}## Fees\n\n{PRICES}"}
    assert [*checked_book(tmp_path, files, strict=True).book.tables] == ["camp-gear"]
    with pytest.raises(Faults, match="Put <!-- table: camp-gear --> on the line above"):
        checked_book(tmp_path, {"c.md": f"## Camp gear\n\n{PRICES}"})


def test_a_fight_with_a_drafted_creature_says_where_it_has_gone(tmp_path):
    listed = "/// collection | Foes\n    from: foes\n    fields: HP\n///"
    files = {
        "index.md": f"# Fen\n\n{listed}\n\nHere is [[fight with 2 Orcs]].",
        "foes/roc.md": "# Roc\n\n9 HP",
        "foes/Orc.md": "---\ndraft: true\n---\n# Orc\n\n5 HP",
    }
    (fault,) = checked_book(tmp_path, files, keep_going=True).faults
    assert fault.cause.startswith("Fight knows nobody called “Orcs”. foes/Orc.md is withheld, as ")
