import copy
from dataclasses import replace

import pytest

from hexmark.base.codec import from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.tables.cell_text import ids_called
from hexmark.tables.exporters.table_files import as_markdown_rows
from hexmark.tools.tables import tool as tables
from hexmark.tools.tables.joining import join
from hexmark.tools.tables.links import broken_stand_ins
from hexmark.tools.tables.shelf import Shelf
from support.rules import turn_with

PAIR = "# Meet\n1. A [[Beast]]\n2. Nobody\n\n# Beast\n1. fox\n2. owl\n\n# Other\n1. x\n2. y"


@pytest.fixture
def act(book):
    def run(action, shelf, *dice, **arguments):
        turn = turn_with(book.with_own(shelf.in_force()), *dice)
        after = action(shelf, turn, **arguments)
        assert turn.entries
        return from_data(Shelf, to_data(after))

    return run


def test_keeping_one_table_brings_those_it_calls(act):
    shelf = act(tables.keep, Shelf(), text=PAIR)
    assert list(shelf.tables) == ["meet", "beast"]
    assert len(act(tables.keep, Shelf(), text=PAIR, every=True).own) == 3
    rolled = act(tables.roll, shelf, 2, 2, table="meet", modifier=-1)
    assert (rolled.row, rolled.last.entry.text) == (0, "Meet (d2 − 1 = 1): A owl")


def test_a_new_table_never_takes_the_place_of_another(act):
    shelf = act(tables.keep, act(tables.keep, Shelf(), text=PAIR), text=PAIR)
    assert ids_called(shelf.tables["meet-2"]) == ["beast-2"]
    named_like_ours = act(tables.keep, Shelf(), text="a\nb", name="Dungeon numbers")
    assert list(named_like_ours.in_force()) == ["dungeon-numbers-2"]


def test_an_edit_keeps_the_id_that_others_call(act):
    shelf = act(tables.keep, Shelf(), text=PAIR)
    shelf = act(tables.keep, shelf, text="bat\nrat\ncat", name="Vermin", editing="beast")
    assert [table.title for table in shelf.tables.values()] == ["Meet", "Vermin"]
    assert act(tables.roll, shelf, 1, 3, table="meet").last.cells == (("Result", "A cat"),)


def test_a_renamed_table_answers_to_its_new_name_and_its_old(act):
    shelf = act(tables.keep, Shelf(), text="bat", name="Beast")
    shelf = act(tables.keep, shelf, text="bat", name="Vermin", editing="beast")
    shelf = act(tables.keep, shelf, text="[[Vermin]], [[2 x beast]]", name="Cave")
    assert act(tables.roll, shelf, 1, 1, 1, 1, table="cave").last.cells[0][1] == "bat, bat and bat"
    with pytest.raises(Refusal, match="called by Cave"):
        act(tables.delete, shelf, table="beast")
    shelf = act(tables.keep, shelf, text="rat", name="Pests", editing="beast")
    assert act(tables.roll, shelf, 1, 1, 1, 1, table="cave").last.cells[0][1] == "rat, rat and rat"


def test_a_link_to_a_note_keeps_its_brackets(act):
    shelf = act(tables.keep, Shelf(), text="1. [[Old Marn]]\n2. [[dungeon-traps]]", name="Who")
    assert [row.cells[0] for row in shelf.tables["who"].rows] == [
        "[[Old Marn]]",
        "[[dungeon-traps]]",
    ]


def test_columns_are_rolled_apart_and_one_again(act):
    shelf = act(
        tables.keep, Shelf(), text="d2,Who,Want\n1,Cook,1d4 eggs\n2,Smith,Iron", name="Folk"
    )
    shelf = act(tables.roll, shelf, 2, 1, 3, table="folk", apart=True)
    assert shelf.last.entry.text == "Folk (d2 for each column = 2 · 1): Who: Smith · Want: 3 eggs"
    again = act(tables.roll_column, shelf, 1, table="folk", column=0)
    assert (again.last.cells, again.last.lit_rows(again.row)) == (
        (("Who", "Cook"), ("Want", "3 eggs")),
        [0, 0],
    )
    whole = act(tables.roll, shelf, 2, table="folk")
    assert act(tables.roll_column, whole, 1, 4, table="folk", column=1).last.lit_rows(1) == [1, 0]
    edited = act(tables.keep, whole, text="Cook\nSmith", editing="folk")
    with pytest.raises(Refusal, match="first"):
        act(tables.roll_column, edited, table="folk", column=0)


def test_a_stand_ins_extra_columns_are_shown(act, book):
    text = "d2,Number,Creature,Mood\n1-2,1d6,Wolves,Shy"
    shelf = act(tables.keep, Shelf(), text=text, replacing="dungeon-creatures")
    turn = turn_with(book.with_own(shelf.in_force()), 4, 1, 6)
    assert turn.table("dungeon-contents").text == "Wolves (Number: 6, Mood: Shy)"


def test_stand_ins_that_would_break_a_tool_are_found(act, book):
    shelf = act(tables.keep, Shelf(), text="Pit\nNet", name="Traps", replacing="dungeon-traps")
    assert broken_stand_ins(shelf, book) == {}
    forced = replace(shelf, stand_ins={**shelf.stand_ins, "city-deck": "traps"})
    assert list(broken_stand_ins(forced, book)) == ["city-deck"]


def test_calls_are_checked_on_every_change(act):
    shelf = act(tables.keep, Shelf(), text="# Meet\n1. [[beast]]\n\n# Beast\n1. fox")
    for action, arguments, cause in [
        (tables.keep, {"text": "1. a\n2. [[beast: Gone]]"}, "Line 2: .*no column called Gone"),
        (tables.keep, {"text": "1. [[meet]]", "editing": "beast"}, "for ever"),
        (tables.keep, {"text": "1. a\n3. b"}, "Line 2: Gap"),
        (tables.delete, {"table": "beast"}, "called by Meet"),
    ]:
        with pytest.raises(Refusal, match=cause):
            act(action, shelf, **arguments)
    assert list(act(tables.delete, shelf, table="meet").tables) == ["beast"]


def test_a_copy_of_every_house_table_can_stand_in_for_it(act, book):
    for house, table in book.tables.items():
        shelf = act(tables.keep, Shelf(), text=as_markdown_rows(table), replacing=house)
        assert [row.cells for row in shelf.in_force()[house].rows] == [
            row.cells for row in table.rows
        ]


def test_a_number_is_house_ruled_and_restored(act, book):
    text = as_markdown_rows(book.table("dungeon-numbers"))
    replacing = {"replacing": "dungeon-numbers", "name": "Mine"}
    shelf = act(tables.keep, Shelf(), text=text.replace("level | 5", "level | 9"), **replacing)
    assert book.with_own(shelf.in_force()).number("dungeon-numbers", "Boss level") == 9
    with pytest.raises(Refusal, match="Boss level: “high” is not a whole number"):
        act(tables.keep, shelf, text=text.replace("level | 5", "level | high"), editing="mine")
    with pytest.raises(Refusal, match="needs a die"):
        act(tables.stand_in, shelf, table="mine", house="dungeon-traps")
    assert list(act(tables.go_back, shelf, house="dungeon-numbers").in_force()) == ["mine"]
    assert not act(tables.delete, shelf, table="mine").in_force()


def test_a_bare_list_stands_in_only_where_the_tools_can_run_on_it(act, book):
    shelf = act(tables.keep, Shelf(), text="Pit\nNet", name="Traps")
    used = act(tables.stand_in, shelf, table="traps", house="dungeon-traps")
    assert turn_with(book.with_own(used.in_force()), 2).table("dungeon-traps").text == "Net"
    with pytest.raises(Refusal, match="needs a row called"):
        act(tables.stand_in, shelf, table="traps", house="dungeon-numbers")


def test_joining_overwrites_nothing_and_repeats_nothing(act):
    mine = act(tables.keep, Shelf(), text=PAIR)
    assert join(mine, mine).own == mine.own
    joined = join(mine, act(tables.keep, Shelf(), text=PAIR.replace("fox", "elk")))
    assert joined.own[:2] == mine.own
    assert act(tables.roll, joined, 1, 1, table="meet-2").last.cells[0][1] == "A elk"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, table: table.update(die="d0"),
        lambda data, table: table.update(die="d6"),
        lambda data, table: table.update(id="beast"),
        lambda data, table: table["rows"][0].update(spans=[]),
        lambda data, table: table["rows"][0].update(spans=[{"low": None, "high": None}]),
        lambda data, table: table["rows"][0].update(chance="1/0"),
        lambda data, table: table["rows"][0].update(cells=[]),
        lambda data, table: data.update(stand_ins={"dungeon-traps": "gone"}),
    ],
)
def test_a_damaged_shelf_is_refused(act, damage):
    data = copy.deepcopy(to_data(act(tables.keep, Shelf(), text=PAIR)))
    damage(data, data["own"][0]["table"])
    with pytest.raises(Refusal):
        from_data(Shelf, data)
