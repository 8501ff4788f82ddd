"""Entries and fields, found in each way that the guide lists."""

from fractions import Fraction

import pytest

from hexmark.base.errors import Refusal
from hexmark.blocks.reading.finding import lifted_out
from hexmark.tables.collections.declaring import census
from hexmark.tables.collections.in_a_text import collection_in
from hexmark.tables.leading_numbers import leading_number


def table_of(text, fields="HP (Hit Points), STR", source=""):
    block = f"/// collection | Foes\n    fields: {fields}\n    from: {source}\n///\n\n"
    lines, (found,) = lifted_out((block + text).split("\n"), "p.md", [])
    return collection_in(lines, found)


def rows(*given, **options):
    return [row.cells for row in table_of(*given, **options).rows]


@pytest.mark.parametrize(
    ("written", "hp", "strength"),
    [
        ("**HP:** 7 (2d6)\n**STR**: 8", "7 (2d6)", "8"),
        ("- **hit points** 7\n- __Str__ 8 (-1)", "7", "8 (-1)"),
        ("**HP** 7, **STR** 8", "7", "8"),
        ("> Hit Points: 7, when fed\n> STR:: 8", "7, when fed", "8"),
        ("HP: 7, STR: 8", "7", "8"),
        ("Lean. [hp:: 7] [str:: 8]", "7", "8"),
        ("**Hit Points** :: 7<br>**STR** :: 8", "7", "8"),
        ("| STR | HP |\n|-|-|\n| 8 | **7** |", "7", "8"),
        ("15hp, STR 8, Armour 1", "15", "8"),
        ("4 HP, 8 STR, claws (d6, twice)", "4", "8"),
        ("HP 1,200 STR 8 DEX 9", "1,200", "8"),
        ("**HP 2d6** · STR 8", "2d6", "8"),
        ("AC 7 [12], HD 1+1 (5hp), STR 8", "5", "8"),
        ("```statblock\nhp: '7'\nSTR: 8\n```", "7", "8"),
        ("HP: 7\nHP: 9", "7", ""),
        ("HP: [[Wounds|7]] or [so](x.md)", "7 or so", ""),
        ("7 HP. It drains STR 2 at a time, or the **STR** of its host.", "7", ""),
        ("7 HP\n\n| STR |\n|-|\n| 1 |\n| 2 |", "7", ""),
        ("7 HP\n\n```\nSTR: 8\n```", "7", ""),
        ("7 HP\n\n### Old ones\n\n- **Grey** — 9hp, STR 15", "7", ""),
        ("7 HP\n\n### Scores\n\nSTR: 8", "7", "8"),
    ],
)
def test_a_field(written, hp, strength):
    assert rows(f"## Newt\n\n{written}\n\n## Toad\n\n1 HP") == [
        ("Newt", hp, strength),
        ("Toad", "1", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "## Fen\n\nOnce she has 2 HP, she flees.\n\n"
        "### Newt\n\n3hp\n\n#### Big\n\n9hp\n\n### Toad\n\n5hp",
        "## Newt\n\n**Swims well**\n3hp\n\n## Rules\n\nNone.\n\n## Toad {#t}\n\n5hp",
        "## Fen\n\n**Newt**  \n3 HP\n\n**Tricks**\n\n- Hides\n\n"
        "**Toad**\n**Very old**\n5 HP\n\n**Name**\nX HP",
        "# Terms\n\n**HP** is how much harm one can take.\n\n## Newt\n\n3hp\n\n## Toad\n\n5hp",
        "## Pond\n\n**Newt**\n\n**HP** 3\n\n**Toad** (old)\n\n**HP** 5",
        "- **Newt:** 3 HP, slimy\n- **Toad** (5 HP)",
        "> ### Newt\n> HP: 3\n\n> ### Toad\n> HP: 5",
        "## All\n\n```statblock\nname: Newt\nhp: 3\n```\n\n```statblock\nname: Toad\nhp: 5\n```",
    ],
)
def test_what_is_an_entry(text):
    assert rows(text, "HP") == [("Newt", "3"), ("Toad", "5")]


def test_a_group_of_one_is_still_a_group():
    text = "## Pond\n\n**Newt**\n3hp\n\n**Toad**\n5hp\n\n## Sky\n\n**Crane**\n6hp"
    assert [name for name, _ in rows(text, "HP")] == ["Newt", "Toad", "Crane"]
    assert rows(text, "HP", "#sky") == [("Crane", "6")]


def test_it_is_a_table_that_rolls_evenly_and_is_counted():
    table = table_of("## Newt\n\n3hp, STR 4\n\n## Toad\n\n5hp\n\n## Eft\n\n1hp")
    assert (table.die, table.columns) == ("d3", ("Name", "HP", "STR"))
    assert {row.chance for row in table.rows} == {"1/3"}
    assert table.entries[1].text == "## Toad\n\n5hp"
    assert census(table) == "The collection Foes has 3 entries: 2 lack STR (Toad, Eft)."


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("## Newt\n\nSlimy.", {}, "No entry gives HP"),
        ("## Newt\n\n3hp", {"fields": ""}, "Say what each entry gives"),
        ("## Newt\n\n3hp", {"fields": "HP (Hit Points"}, "Say what each entry gives"),
        ("## Newt\n\n3hp", {"fields": "HP, hp"}, "named twice"),
        ("## Newt\n\n3hp", {"fields": ",".join(f"F{n}" for n in range(21))}, "at most 20 fields"),
        ("## Newt\n\n3hp", {"source": "#sky"}, "no heading for “#sky”"),
        ("## N\n\n3hp\n\n" * 2001, {}, "at most 2,000 entries, and this has 2,001"),
    ],
    ids=range(7),
)
def test_a_fault(text, options, cause):
    with pytest.raises(Refusal, match=cause):
        table_of(text, **options)


def test_a_leading_number():
    texts = ("7 (2d6)", "1/4 (50 XP)", "½", "1,200 gp", "−2", "+3", "9/12", "0.5", "Touch")
    half = Fraction(1, 2)
    assert [*map(leading_number, texts)] == [7, half / 2, half, 1200, -2, 3, 9, half, None]


def test_a_paragraph_that_opens_with_a_fields_name_gives_way_to_a_figure():
    paragraph = "***STR***. " + "It is as strong as its kind. " * 9
    assert rows(f"## Newt\n\n3hp\n\n{paragraph}\n\n**STR** 5") == [("Newt", "3", "5")]
