"""Lists, odd tables and calls, each taken for what it is."""

import re

import pytest

from support.books import causes, checked_book, coin_table, html_at, text_at
from support.player import Player

FOUR = "- Tin\n- Lead\n- Zinc\n- Gold\n"


def page(folder, text, **others):
    files = {f"{name}.md": each for name, each in others.items()}
    return checked_book(folder, {"index.md": f"# Mine\n\n{text}", **files}, strict=True)


def rolling(checked):
    return [
        (table.title, table.die, [row.cells[0] for row in table.rows])
        for table in checked.book.tables.values()
    ]


@pytest.mark.parametrize(
    ("text", "die"),
    [
        (f"## Ore (d4)\n\n{FOUR}", "d4"),
        (f"## Ore\n\nRoll d4, or choose:\n\n{FOUR}", "d4"),
        (f"Dig for [[Ore]].\n\n## Ore\n\n{FOUR}", "d4"),
        (f"`dice: [[#^ore]]`\n\n{FOUR}\n^ore\n", "d4"),
        ("## Ore, d8\n\n- 1-3: Tin\n- 4-5: Lead\n- 6-7: Zinc\n- 8: Gold\n", "d8"),
        ("Roll 2d6:\n\n- **4-** Tin\n- **5-6** Lead\n- **7-9** Zinc\n- **10+** Gold\n", "2d6"),
    ],
)
def test_a_list_that_rolls(tmp_path, text, die):
    ((_, rolled, results),) = rolling(page(tmp_path, text))
    assert (rolled, results) == (die, ["Tin", "Lead", "Zinc", "Gold"])


@pytest.mark.parametrize(
    "lead",
    ["## Ore", "Roll d6:", "Each cart holds 1d4 sacks, and may be loaded with any of these."],
)
def test_a_list_that_stays_a_list(tmp_path, lead):
    checked = page(tmp_path, f"Dig.\n\n{lead}\n\n{FOUR}")
    assert (rolling(checked), html_at(checked, "").count("<li>")) == ([], 4)


def test_what_is_inside_an_item_stays_with_it(tmp_path):
    checked = page(tmp_path, "## Ore (d2)\n\n1. Tin\n   - soft\n2. Lead\n")
    assert "<td>Tin<br />• soft</td>" in html_at(checked, "")


def test_stacked_tables_are_two_and_each_has_a_name(tmp_path):
    text = coin_table("Pick", "Spade", "Tool") + "| **d4** | **Lamp** |\n| 1 | Wax |\n| 2-4 | Oil |"
    assert rolling(page(tmp_path, text)) == [
        ("Mine (Tool)", "d2", ["Pick", "Spade"]),
        ("Mine (Lamp)", "d4", ["Wax", "Oil"]),
    ]


@pytest.mark.parametrize("caption", ["**Carts**", "**Table: Carts**", "Table 2. Carts"])
def test_a_caption_names_its_table(tmp_path, caption):
    checked = page(tmp_path, f"Roll [[Carts]].\n\n## Gear\n\n{caption}\n\n{coin_table('a', 'b')}")
    assert rolling(checked)[0][0] == "Carts"


@pytest.mark.parametrize(
    "table",
    [
        "| Mole | Claw, 1d4 | Armour 2 |\n|-|-|-|",
        "| Rock | Breaks on (d6) |\n|-|-|\n| Chalk | 2+ |\n| Slate | 4+ |\n| Flint | 6 |",
        "| Level | Picks | Level | Picks |\n|-|-|-|-|\n| 1 | a | 3 | c |\n| 2 | b | 4 | d |",
    ],
)
def test_a_table_that_is_not_for_rolling_is_printed_as_written(tmp_path, table):
    checked = page(tmp_path, table)
    assert rolling(checked) == []
    assert re.sub(r"\s", "", text_at(checked, "")) == re.sub(r"[-|\s]", "", table)


@pytest.mark.parametrize(("lead", "tables"), [("Roll d6.", 2), ("How far it carries.", 0)])
def test_a_row_of_ranges_for_each_situation(tmp_path, lead, tables):
    table = "| Rope | Snaps | Frays | Holds |\n|-|-|-|-|\n"
    table += "| Old | 1-2 | 3 | 4-6 |\n| New | - | 1 | 2-6 |"
    checked = page(tmp_path, f"{lead}\n\n{table}")
    chances = [[row.chance for row in each.rows] for each in checked.book.tables.values()]
    assert chances == [["1/3", "1/6", "1/2"], ["0", "1/6", "5/6"]][:tables]
    assert re.sub(r"\s", "", text_at(checked, "")).endswith(
        re.sub(r"[|\s]", "", table.replace("|-|-|-|-|", ""))
    )


def test_a_table_with_a_slip_is_not_rearranged(tmp_path):
    table = "| d6 | Gas | d6 | Gas |\n|-|-|-|-|\n| 1 | Damp | 4 | Smoke |\n| 2 | Dust | 4 | None |"
    checked = checked_book(tmp_path, {"index.md": f"# Mine\n\n{table}"})
    assert (rolling(checked), bool(checked.warnings)) == ([], True)
    assert re.sub(r"\s", "", text_at(checked, "")) == re.sub(r"[-|\s]", "", table)


def test_a_call_in_any_cell_rolls_with_its_count_or_column(tmp_path):
    gems = "| d2 | Gem | Price |\n|-|-|-|\n| 1 | Jet | cheap |\n| 2 | Opal | dear |\n\n^gems\n"
    calls = "| Ask | A |\n|-|-|\n| `dice: 1d4[[finds#^gems]]` | `dice: [[finds^gems]]\\|Price` |"
    checked = page(tmp_path, calls, finds=gems)
    assert re.findall('data-(?:times|column)="(.*?)"', html_at(checked, "")) == ["1d4", "Price"]
    player = Player(checked.book)
    for args, dice, said in (
        ({"times": "1d4", "column": "Gem"}, "3212", "Opal; Jet; Opal"),
        ({"column": "Price"}, "1", "cheap"),
    ):
        reply = player.send(
            "roll_in_page",
            tool="dice",
            name="roll_call",
            args={"table": "gems", **args},
            typed=[*dice],
            ask=True,
        )
        assert reply["announce"].endswith(said)


def test_a_capital_die_rolls_unless_it_is_a_rule_or_a_room(tmp_path):
    checked = page(tmp_path, "A D20, a D6, room D8.\n\n/// rule | D6 Digging\nDig.\n///")
    assert re.findall('data-roll="(.*?)"', html_at(checked, "")) == ["d20"]


def test_a_name_that_two_tables_have_gets_a_warning(tmp_path):
    seams = (f"## {each}\n\n### Air\n\n{coin_table('a', 'b')}\n" for each in ("Top", "Deep"))
    checked = checked_book(tmp_path, {"index.md": "# Mine\n\n[[Air]]\n\n" + "".join(seams)})
    (cause,) = causes(checked.warnings)
    assert cause.endswith("write [[Air (Top)]] or [[Air (Deep)]].")
