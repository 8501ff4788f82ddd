import pytest

from hexmark.tables.pages import page_tables
from hexmark.tables.rolling import index_for


def piped(*rows):
    """A pipe table, from rows whose cells are divided by commas."""
    lines = [f"| {row.replace(',', ' | ')} |" for row in rows]
    return "\n".join([lines[0], "|---" * (rows[0].count(",") + 1) + "|", *lines[1:]]) + "\n"


def numbered(header, last=6, cell="Row {}"):
    return piped(header, *(f"{at},{cell.format(at)}" for at in range(1, last + 1)))


def square(corner, side, top):
    rows = (",".join([row, *(f"r{row}c{column}" for column in top)]) for row in side)
    return piped(",".join([corner, *top]), *rows)


def only(text):
    (found,) = page_tables(text, "page.md")
    return found


def said_at(table, total):
    return " ".join(table.rows[index_for(table, total)].cells)


SKY = ("1-2,Fog", "3-5,Rain", "6,Hail")


@pytest.mark.parametrize(
    ("text", "die", "total", "said"),
    [
        (piped(",", "**d6**,**Sky**", *SKY), "d6", 3, "Rain"),
        (piped("Roll,Sky", *SKY), "d6", 3, "Rain"),
        (piped("Sky,Roll", "Fog,1-2", "Rain,3-6"), "d6", 3, "Rain"),
        (piped(*SKY), "d6", 1, "Fog"),
        (piped("`dice: 1d3`,Sky", "1,Fog", "2-3,Rain"), "1d3", 3, "Rain"),
        (piped("4d6d1,Sky", "3-9,Fog", "10-18,Rain"), "4d6d1", 10, "Rain"),
        (numbered("#,Name"), "d6", 4, "Row 4"),
        (numbered(",", 20), "d20", 20, "Row 20"),
        ("## Names (d7)\n\n" + numbered(",Name", 7), "d7", 7, "Row 7"),
        ("## Names (d7)\n### Short\n" + numbered(",Name", 7), "d7", 7, "Row 7"),
        ("Roll 1d6:\n\n" + piped("Result,Sky", *SKY), "1d6", 6, "Hail"),
        ("## Names (d2)\n\n" + piped("Name", "Ada", "Bel"), "d2", 2, "Bel"),
        (piped("Name", "Ada", "Bel", "Cai") + "^names", "d3", 2, "Bel"),
        ("## Loot\n\n" + numbered("#,Item,Cost", 4, "Gem,{} gp"), "d4", 2, "Gem 2 gp"),
        (piped(",,,", "1,Ash,3,Elm", "2,Oak,4,Yew"), "d4", 3, "Elm"),
        (piped(",,", "2-5,6-8,9-12", "Cross,Idle,Warm"), "2d6", 7, "Idle"),
        (piped("d4,1-3,4", "Sky,Fog,Sun", "Sea,Calm,High"), "d4", 4, "Sun High"),
        (piped("1,2", "Ash,Oak", "3,4", "Elm,Yew"), "d4", 3, "Elm"),
        (square("d66", "123456", "123456"), "d66", 35, "r3c5"),
        (square("", "123456", "123456"), "d66", 61, "r6c1"),
        (square("d100", "0123456789", "0123456789"), "d100", 100, "r0c0"),
        (square("", [f"{t}0" for t in range(10)], "0123456789"), "d100", 47, "r40c7"),
        (square("d4 / d6", "1234", ["1-3", "4-6"]), "d4*10+d6", 25, "r2c4-6"),
        (piped("d2,d4,Job", "1,-,Cook", "2,1,Scout", ",2-4,Clerk"), "d2*10+d4", 23, "Clerk"),
        (
            piped("d2,Kind,d2,Beast", "1,Bird,1,Owl", ",,2,Jay", "2,Fish,1-2,Eel"),
            "d2*10+d2",
            12,
            "Bird Jay",
        ),
        (piped("Result,Weight", "Rain,5", "Fog,2"), "d7", 6, "Fog"),
        (piped("Chance,Sky", "75%,Rain", "25%,Fog"), "d100", 76, "Fog"),
        (piped("d4+,Ruler", "2-4,Elder", "5-8,Mayor"), "d4", 6, "Mayor"),
        (piped("d6,Deck", "--,Gangway", "1-6,Hold"), "d6", 1, "Hold"),
        ("Roll 2d6 and take the higher.\n\n" + numbered("d6,Size"), "2d6kh1", 2, "Row 2"),
        (piped("d6,Sky", *SKY[:2]) + "\n<br>\n\n" + piped("d6,Sky", SKY[2]), "d6", 6, "Hail"),
        (piped("#,Sky", *SKY[:2]) + "\n" + piped("#,Sky", SKY[2]), "d6", 6, "Hail"),
        ("> [!note]\n> " + piped("d6,Sky", *SKY).replace("\n", "\n> "), "d6", 6, "Hail"),
        ("!!! note\n\n    " + piped("d6,Sky", *SKY).replace("\n", "\n    "), "d6", 6, "Hail"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_table_that_is_meant_to_roll_does(text, die, total, said):
    found = only(text)
    assert (found.faults, found.warnings) == ((), ())
    assert (found.table.die, said_at(found.table, total)) == (die, said)
    assert len(found.rows) == len(found.table.rows)


@pytest.mark.parametrize(
    "text",
    [
        numbered("Level,Title", 20),
        "Roll 1d6 for your Health.\n\n" + numbered("Level,Title"),
        numbered("#,XP,Title", 10, "{}000,Squire"),
        "## Levels\n\n" + numbered(",Title", 10),
        numbered(",Slots", 10, "+{}"),
        numbered("#,Item,Price", 6, "Rope,{} gp"),
        numbered("Range,Shot", 4, "−{}"),
        numbered("Step,Do", 4),
        numbered("#,Rule", 7),
        piped("Item,Weight", "Rope,5", "Lamp,1"),
        piped("Skill,Chance", "Climb,80%", "Hide,40%"),
        piped("Level,1,2,3,4", "Title,Page,Squire,Knight,Lord"),
        piped("Weapon (d6),Cost", "Axe,5", "Club,1"),
        piped("Level,1,2", "1,2,-", "2,3,1"),
        piped(",1,2,3,4", *(f"{at},1,2,3,4" for at in range(1, 5))),
    ],
    ids=lambda text: text[:30],
)
def test_levels_and_prices_do_not_roll(text):
    found = only(text)
    assert (found.table.die, found.faults, found.warnings) == ("", (), ())


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        (piped("Roll,Sky", "1-2,Fog", "4-6,Rain"), "can roll 3"),
        ("## Names (d8)\n\n" + numbered(",Name", 7), "can roll 8"),
        (numbered("Roll,Name", 7), "no common die"),
        (piped("Roll,Mood", "6 or less,Cold", "7+,Warm"), "which die"),
        ("Roll here.\n\n" + numbered("Result,Sky"), "put its die"),
        ("> " + piped("d6,Sky", *SKY[:2]).replace("\n", "\n> "), "can roll 6"),
    ],
    ids=lambda text: text[:30],
)
def test_one_that_nearly_rolls_is_printed_with_the_mend(text, mend):
    found = only(text)
    assert (found.table.die, found.faults) == ("", ())
    assert mend in found.warnings[0].cause


def test_a_die_in_the_header_still_demands_a_sound_table():
    found = only(piped("d6,Sky", *SKY[:2]))
    assert found.table is None and "can roll 6" in found.faults[0].cause
    assert found.rows == (("1-2", "Fog"), ("3-5", "Rain"))


def test_numbered_columns_under_one_die_stay_columns():
    assert only(square("d6", "123456", "123456")).table.columns == tuple("123456")


def test_each_region_rolls_on_the_one_printed_table():
    text = "## Birds\n" + piped("Coast,Inland,Bird", "1-4,,Gulls", "5-6,1-8,Crows")
    coast, inland = page_tables(text, "")
    assert [(each.title, each.table.die, each.shares_rows) for each in (coast, inland)] == [
        ("Birds: Coast", "d6", False),
        ("Birds: Inland", "d8", True),
    ]
    assert coast.rows[0] == ("1-4", "", "Gulls") and index_for(inland.table, 1) == 1


def test_titles_come_from_headings_and_are_told_apart():
    sky, sea = piped("d6,Sky", *SKY), piped("d6,Sea", *SKY)
    text = f"{sky}\nMay\n===\n## Day\n{sky}\n# June\n## Day\n{sky}\n## Night\n{sky}\n{sea}"
    assert [(each.title, each.former_name) for each in page_tables(text, "")] == [
        ("", "Sky"),
        ("Day (May)", "Day"),
        ("Day (June)", "Day"),
        ("Night (Sky)", "Night"),
        ("Night (Sea)", "Night"),
    ]


def test_a_table_that_goes_on_after_some_words_rolls_whole():
    text = f"{piped('d6,Sky', *SKY[:2])}\nIn winter, add 1.\n\n{piped('d6,Sky', SKY[2])}"
    first, rest = page_tables(text, "")
    assert (said_at(first.table, 6), len(first.rows)) == ("Hail", 2)
    assert (rest.table.die, rest.rows, rest.warnings) == ("", (("6", "Hail"),), ())


def test_an_underlined_heading_does_not_change_an_old_id():
    found = only("Weather\n=======\n\n" + piped("d6,Sky", *SKY))
    assert (found.title, found.former_name) == ("Weather", "Sky")


def test_code_is_no_table_and_a_link_is_one_cell():
    assert not page_tables("Words.\n\n    " + piped("d6,Sky", *SKY).replace("\n", "\n    "), "")
    assert only(piped("Who,Where", "[[Marn|the ferryman]],Ford")).rows[0][1] == "Ford"
