import pytest

from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.tables.calls import call_faults
from hexmark.tables.pages import page_tables
from hexmark.tables.rolling import result_at, row_for
from support.rules import turn_with


def page(table_id, header, *rows):
    return "\n".join([f"<!-- table: {table_id} -->", header, "-|-", *rows, "", ""])


def book_of(*pages):
    return Rulebook({found.id: found.table for found in page_tables("".join(pages), "p.md")})


BOOK = book_of(
    page("road", "d4|Meet|Mood", "1-2|1d4+1 voles, `1d6` each|Calm", "3-4|[[Beast: Name]]|d4 ill"),
    page("beast", "d2|Kind|Name", "1|Owl|Hob", "2|Fox|Old [[beast]]"),
    page("pairs", "d66|Word", "11-16|Low", "21-66|High"),
    page("prices", "Item|Cost", "Rope|`2d6`"),
)


def test_dice_in_a_cell_are_rolled_unless_in_backticks():
    result = turn_with(BOOK, 2, 3).table("road")
    assert (result.total, result.index, result.text) == (2, 0, "4 voles, 1d6 each")
    assert (result["mood"], result["Missing"], result.clamped) == ("Calm", "", False)


def test_calls_roll_other_tables_and_only_the_cell_asked_for():
    assert turn_with(BOOK, 3, 2, 1, 4).table("road").cells == ("Old Owl", "4 ill")
    assert turn_with(BOOK, 3, 2).table("road", column="Mood").text == "2 ill"


@pytest.mark.parametrize(
    ("table", "faces", "modifier", "index"),
    [
        ("beast", [1], -5, 0),
        ("pairs", [6, 6], 9, 1),
        ("pairs", [1, 6], 1, 1),
        ("pairs", [2, 1], -1, 0),
    ],
)
def test_a_modified_total_in_no_row_takes_the_nearest(table, faces, modifier, index):
    result = turn_with(BOOK, *faces).table(table, modifier=modifier)
    assert (result.index, result.clamped) == (index, True)


def test_a_total_looked_up_must_be_in_the_table():
    assert row_for(BOOK.table("beast"), 9).cells[0] == "Fox"
    with pytest.raises(Refusal, match="9 is outside the table"):
        result_at(BOOK.table("beast"), 9, BOOK, turn_with(BOOK).dice)


def test_a_lookup_table_does_not_roll():
    assert BOOK.value("prices", "rope") == "2d6"
    with pytest.raises(Refusal, match="no die"):
        turn_with(BOOK).table("prices")


def ladder(levels, calls=1):
    rungs = [page(f"t{at}", "d1|A", "1|" + f"[[t{at + 1}]]" * calls) for at in range(levels)]
    return book_of(*rungs, page(f"t{levels}", "d1|A", "1|End"))


def test_nesting_and_work_are_limited():
    assert turn_with(ladder(20)).table("t0").text == "End"
    assert not list(call_faults(ladder(20)))
    assert "20 levels" in next(call_faults(ladder(21))).cause
    for book, limit in ((ladder(21), "20 levels"), (ladder(15, calls=3), "limit of")):
        with pytest.raises(Refusal, match=limit):
            turn_with(book).table("t0")


def test_faults_in_calls_name_their_line():
    book = book_of(
        page("a", "d4|A", "1|[[gone]]", "2|[[b: Gone]]", "3|[[c]]", "4|2d0 rats"),
        page("b", "d2|B", "1|[[d]]", "2|Two of [[b]]"),
        page("c", "Item|Cost", "Rope|2"),
        page("d", "d1|D", "1|[[b]]"),
        page("again", "d2|A", "1|End", "2|[[again]] and [[again]]"),
    )
    faults = [str(fault) for fault in call_faults(book)]
    expected = [
        ("p.md:4:", "no table called gone"),
        ("p.md:5:", "no column called Gone"),
        ("p.md:6:", "no die"),
        ("p.md:7:", "“2d0”"),
        ("p.md:12:", "for ever: b → d → b"),
        ("p.md:23:", "for ever: d → b → d"),
    ]
    assert len(faults) == len(expected)
    for fault, (place, cause) in zip(faults, expected, strict=True):
        assert fault.startswith(place) and cause in fault


def test_every_printed_table_rolls(book):
    assert not list(call_faults(book))
    turn = turn_with(book)
    assert all(any(turn.table(name).cells) for name, table in book.tables.items() if table.die)


PAGE = """## Weather

```
| d2 | In code |
|---|---|
```

    | d2 | Indented |
    |---|---|

/// house | *Trees*
<!-- table: trees -->
| d4 | Tree | d4 | Tree |
|---|---|---|---|
| 1 | **Ash** | 3 | Elm |
| 2 | Oak | 4 | Yew |
///

| | |
|---|---|
| 1 | Not rolled |

| d4 | Broken |
|---|---|
| 1 | Only |
"""


def test_the_tables_of_a_page():
    trees, lookup, broken = page_tables(PAGE, "p.md")
    assert (trees.first_line, trees.last_line, trees.header) == (12, 16, ("d4", "Tree"))
    assert trees.rows == (("1", "**Ash**"), ("2", "Oak"), ("3", "Elm"), ("4", "Yew"))
    assert (trees.table.id, trees.table.title, trees.table.line) == ("trees", "Trees", 13)
    assert [(row.cells[0], row.chance, row.line) for row in trees.table.rows[::2]] == [
        ("Ash", "1/4", 15),
        ("Elm", "1/4", 15),
    ]
    assert (lookup.table.die, lookup.table.title) == ("", "Weather")
    assert broken.table is None
    assert str(broken.faults[0]).startswith("p.md:25: Gap after the row 1: d4 can roll 2–4")
