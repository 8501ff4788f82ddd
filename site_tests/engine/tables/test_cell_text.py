import pytest

from hexmark.book.rulebook import Rulebook
from hexmark.host.drawing.tappable import tappable
from hexmark.host.links.fragments import read_fragment, write_fragment
from hexmark.tables.cell_text import ids_called, pieces_of, with_calls_renamed
from hexmark.tables.first_reading import first_pieces_of
from hexmark.tables.model import Row, Span, Table
from hexmark.tables.rolling import result_at
from support.player import Player
from support.rules import turn_with


def table_of(cell, table_id="t"):
    return Table(table_id, "T", "d1", ("A",), (Row((cell,), (Span(1, 1),), "1"),))


def worked_out(cell, *faces):
    book = Rulebook({})
    dice = turn_with(book, *faces).dice
    text = result_at(table_of(cell), 1, book, dice).text
    assert [face for roll in dice.take_rolls() for face in roll.faces] == list(faces)
    return text


@pytest.mark.parametrize(
    ("cell", "faces", "text"),
    [
        ("2d6 x 10gp", [3, 4], "70gp"),
        ("2d6X10 GP", [3, 4], "70 GP"),
        ("1d6 x 1,000 gp", [3], "3,000 gp"),
        ("d4 x 1000p", [3], "3000p"),
        ("d6p in a purse", [5], "5p in a purse"),
        ("3d6gp, 1d4days, d4×10ft, d4 x 10%", [1, 2, 3, 4, 1, 2], "6gp, 4days, 10ft, 20%"),
        ("1d4 - 1 geese", [4], "3 geese"),
        ("1d4 – 1 geese and 2 + 1d4 ducks", [4, 1], "3 geese and 3 ducks"),
        ("(1d6+1) x 10 coins", [2], "30 coins"),
        ("1d6/2 hours", [5], "2 hours"),
        ("2d6 - all asleep", [1, 1], "2 - all asleep"),
        ("d6 wolves (d8 bite), 1) d4 pups", [2, 3], "2 wolves (d8 bite), 1) 3 pups"),
        ("d6 rats that damage the cart", [2], "2 rats that damage the cart"),
        ("A scroll, d4 quills", [2], "A scroll, 2 quills"),
    ],
)
def test_dice_are_worked_out(cell, faces, text):
    assert worked_out(cell, *faces) == text


@pytest.mark.parametrize(
    "cell",
    [
        "Staff (d6 damage) and knife (d4)",
        "Axe (Medium (heavy), d6/d8) [d4]",
        "Roll 1d6: on a 1 it deals 2d4 damage",
        "Each day, reroll a d6 or d8",
        "d6/d8 fire damage, then 2d6 points of cold damage. Damage: d10, 1d4dmg",
        "Rule D6, commit 3d4f, #d6, and2d6, 2d6s, d20_a, 3d4fab",
    ],
)
def test_dice_that_describe_stay_as_written(cell):
    assert worked_out(cell) == cell


def test_dice_left_in_a_result_roll_on_a_tap():
    html = tappable("<b>Staff (d6)")
    assert html.startswith("&lt;b&gt;Staff (<button") and 'data-roll="d6">d6</button>)' in html


@pytest.mark.parametrize(
    "unit", ["[[", "[[\t", "{{", "(", "d6+", "1,000", "(d6 ", "`", "9", "d6/", "[[a [[b]] "]
)
def test_long_hostile_text_is_split_whole(unit):
    """Any of these would outlast the suite if it took more than linear time."""
    assert pieces_of(unit * 30_000 + "!", braces=True)


def test_our_own_tables_read_as_they_were_released(book):
    for table in book.tables.values():
        if table.die and table.id.startswith(("travel-", "city-", "dungeon-")):
            for cell in (cell for row in table.rows for cell in row.cells):
                assert pieces_of(cell) == first_pieces_of(cell)


def test_a_released_link_still_rolls_the_dice_that_it_first_rolled(book):
    theme = book.table("dungeon-theme")
    staff = Row(("Staff (d1)",) * len(theme.columns), (Span(1, 10),), "1")
    edited = Rulebook(
        {**book.tables, theme.id: Table(theme.id, "T", theme.die, theme.columns, (staff,))},
        editions={"dungeon": "abcd1234"},
    )
    player = Player(edited)
    link = read_fragment("dungeon", player.share("dungeon", "This dungeon"))
    player.open_link("dungeon", write_fragment("dungeon", link))
    assert "Staff (d1)" in str(player.state("dungeon"))
    del link["cells"]
    player.open_link("dungeon", write_fragment("dungeon", link))
    assert "Staff (1)" in str(player.state("dungeon"))


def test_the_table_in_any_form_can_be_found_and_renamed():
    cell = "[[a]] `[[a]]` [[d4 x a + [[b]]: A]] [[one of a, [[b at 2]]]] [[a at sea]]"
    new = {"a": "c", "b": "e", "a at sea": "f"}
    renamed = with_calls_renamed(cell, lambda name: new.get(name, name))
    assert renamed == "[[c]] `[[a]]` [[d4 x c + [[e]]: A]] [[one of a, [[e at 2]]]] [[f]]"
    assert {"a", "b", "a-at-sea"} <= {*ids_called(table_of(cell))}
