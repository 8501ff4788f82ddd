"""The reader's weighing of one reading against another."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmark.tables.cell_text import ids_called
from hexmark.tables.importers import read_tables
from hexmark.tables.importers.inference import Settler
from hexmark.tables.importers.linking import linked
from hexmark.tables.rolling import index_for

CELLS = st.one_of(
    st.sampled_from(
        [
            *("Rope", "Old Ann", "a wet dog", "Rope, frayed", "Salt; pepper", 'A 6" nail'),
            *("25 gp", "1,000 gp", "£3.50", "2d6", "d4", "1d4+1 rats", "2d6 x 10gp", "3 Wolves"),
            *("10-foot pole", "Café", "Level 2", "Arrows (20)", "50%", "+1", "2-3", "Heal 2 HP"),
        ]
    ),
    st.integers(0, 24).map(str),
)


@st.composite
def tables(draw, most_columns=4):
    """A header and rows, each with its range first."""
    die, low, high = draw(
        st.sampled_from([("d4", 1, 4), ("d6", 1, 6), ("2d6", 2, 12), ("d20", 1, 20)])
    )
    starts = [low, *sorted(draw(st.sets(st.integers(low + 1, high), min_size=1, max_size=7)))]
    width = draw(st.integers(1, most_columns))
    rows = [
        [
            f"{start}-{stop - 1}" if stop > start + 1 else str(start),
            *draw(st.lists(CELLS, min_size=width, max_size=width)),
        ]
        for start, stop in zip(starts, [*starts[1:], high + 1], strict=True)
    ]
    return [[die, *["Item", "Value", "Number", "Note"][:width]], *rows]


def delimited(lines, mark):
    file = io.StringIO()
    csv.writer(file, delimiter=mark).writerows(lines)
    return file.getvalue()


def as_markdown(lines):
    header, *rows = (f"| {' | '.join(line)} |" for line in lines)
    return "\n".join([header, "|---" * len(lines[0]) + "|", *rows])


def aligned(lines):
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)) for line in lines)


def as_read(text):
    (found,) = read_tables(text)
    assert not found.faults, text
    cells = [[row[0], *read.cells] for row, read in zip(found.rows, found.table.rows, strict=True)]
    return [[found.table.die, *found.table.columns], *cells]


@settings(max_examples=150)
@given(tables())
def test_any_table_reads_back_the_same_in_every_format(lines):
    for text in (*(delimited(lines, mark) for mark in ",;\t"), as_markdown(lines), aligned(lines)):
        assert as_read(text) == lines, text


@settings(max_examples=150)
@given(tables(most_columns=1), st.sampled_from([". ", ") ", ": ", "\t", ".  "]))
def test_any_list_reads_back_the_same(lines, stop):
    text = "\n".join([f"Things ({lines[0][0]})", *(stop.join(line) for line in lines[1:])])
    assert as_read(text)[1:] == lines[1:], text


def said(found, total):
    return " / ".join(found.table.rows[index_for(found.table, total)].cells)


@pytest.mark.parametrize(
    ("text", "total", "cells"),
    [
        ("Roll\tItem\tCost\tNote\n1\tRope\t3\tFrayed\n2\tLamp\t4\tDented", 2, "Lamp / 4 / Dented"),
        ("Roll,Item,Weight\n1,Rope,5\n2,Lamp,1", 2, "Lamp / 1"),
        ("Item,Weight,Cost\nRope,5,1 gp\nLamp,1,2 gp", 2, "Lamp / 1 / 2 gp"),
        ("Result,Weight\nRain,5\nFog,2", 6, "Fog"),
        ("Weight,Result\n3,Rain\n2,Fog\n1,Hail", 4, "Fog"),
        ("Sky\tChance\nRain\t62.5%\nFog\t37.5%", 126, "Fog"),
        ("Sky;Weight\nRain;2,5\nFog;1\nTotal;3,5", 7, "Fog"),
        ("75% Rain\n25% Fog", 76, "Fog"),
        ("Name,Age\nAnn,3\nBo,5", 2, "Bo / 5"),
        ("d4 Sky\n1 Fog\n2 Sun\n\nd4 Sky\n3-4 Hail", 2, "Sun"),
        ("Day (d6),Night (d8),Who\n1-4,1,Cook\n5-6,2-8,Thief", 5, "Thief"),
        ("d2,d2,Who\n1,1,Cook\n1,2,Smith\n2,any,Thief", 22, "Thief"),
        ("- Rain^5\n- Fog^0.5\n- Hail", 11, "Fog"),
        ("Qty,Item\n3,Rope\n1,Lamp\n10,Nails", 3, "10 / Nails"),
        ("Ring\t25 gp\nIdol\t250 gp", 1, "Ring / 25 gp"),
        (
            "d2  Who      Job    Want\n1   Old Ann         Salt\n2   Bo       Smith  Ink",
            1,
            "Old Ann /  / Salt",
        ),
        ("d2  Who  Job\n--  ---  ---\n1   Ann  Cook\n2   Bo   Smith", 2, "Bo / Smith"),
        ("Frogs fall\n1 goose appears\nIt snows\n2 bells ring\nA door opens", 4, "2 bells ring"),
        ("d6 Mishap\n1 - 3 Trip\n4 - 5 Slip\n6 Fall", 2, "Trip"),
        ("d2 Crate\n1 A pole of\n10 feet.\n2 A bag of\n2 eels", 1, "A pole of 10 feet."),
        ("1\tA long\nrope\n2\tA sail", 1, "A long rope"),
        ("1 Ada 4 Dov\n2 Bel 5 Eir\n3 Cai 6 Fen", 5, "Eir"),
        ("1 Sack of 4 coins\n2 Bag of 5 coins\n3 Box of 6 coins", 2, "Bag of 5 coins"),
        ("d4,1-3,4\nSky,Fog,Sun", 4, "Sun"),
        ("d2\td4\tJob\n1\t1-2\tCook\n\t3-4\tSmith\n2\t1-4\tScout", 14, "Smith"),
        ("d4+,Ruler\n2-4,Elder\n5-8,Mayor", 6, "Mayor"),
        ("d6,Deck\n--,Gangway\n1-3,Hold\n4-6,Galley", 4, "Galley"),
        ("d4|A\n-|-\n1-2|Tar\n\n## Scents, continued\n\nd4|A\n-|-\n3-4|Mint", 3, "Mint"),
        ("---\ntitle: Sky\n\ntags:\n  - a\n  - b\n---\nFog\nSun", 2, "Sun"),
        ("Before:\n\n- Look up.\n- Ask.\n\n# Today\n\nd2|Sky\n-|-\n1|Rain\n2|Sun", 1, "Rain"),
        ("1. Look up.\n2. Ask.\n\n# Today\n\nd2|Sky\n-|-\n1|Rain\n2|Sun", 1, "Rain"),
        ("d2|Who\n-|-\n1|[[People/Marn|the ferryman]] %%a spy%%\n2|Owl", 1, "the ferryman"),
        ("d2|Blood\n-|-\n1|{gold|silver} blood\n2|None", 1, "[[one of gold, silver]] blood"),
        (
            "d2|A\n-|-\n1|`dice: 2[[N#^b]]\\|B` `dice: 1d4`\n2|x\n\nB|C\n-|-\ny|z\n^b",
            1,
            "[[2 x b: B]] 1d4",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_the_writer_meant(text, total, cells):
    found = read_tables(text)[0]
    assert not found.faults
    assert said(found, total) == cells


@pytest.mark.parametrize(
    ("text", "taken", "offer", "first_row"),
    [
        ("Name,Job\nAnn,Cook\nBo,Smith", "is a header", "is a result", "Name / Job"),
        ("Beasts\nFox\nOwl", "is a result", "is a header", "Fox"),
        ("Ann, cook\nBo, smith\nCy, scout", "one result", "commas", "Bo / smith"),
        ("1\tAsh\t3\tElm\n2\tOak\t4\tYew", "side by side", "first column", "Ash / 3 / Elm"),
        ("Item,Weight\nRope,5\nLamp,1", "weights", "as likely", "Rope / 5"),
        ("1 Ada 3 Cai\n2 Bel 4 Dov", "several", "its roll", "Ada 3 Cai"),
        ("1 wolf\n2 bears", "its roll", "one result", "1 wolf"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_plausible_second_reading_is_offered_and_can_be_undone(text, taken, offer, first_row):
    (found,) = read_tables(text)
    (choice,) = (each for each in found.choices if taken in each.taken)
    (request,) = (request for words, request in choice.others if offer in words)
    (other,) = read_tables(text, asked=[request])
    assert said(other, 1) == first_row
    back = [back for each in other.choices for words, back in each.others if taken in words]
    assert read_tables(text, asked=[request, *back]) == [found]


@pytest.mark.parametrize("text", ["d2,Item,Value\n1,Ring,25 gp\n2,Idol,3", "1. Fog\n2. Rain, cold"])
def test_what_is_explicit_offers_nothing_else(text):
    assert read_tables(text)[0].choices == ()


@pytest.mark.parametrize(
    "text",
    [
        "1. Bird\n   1. Owl\n   2. Jay\n2. Fish\n   a. Eel\n   b. Cod\n   c. Dab",
        "d2,Kind,Roll,Beast\n1,Bird,1,Owl\n,,2,Jay\n2,Fish,1,Eel\n,,2,Cod\n,,3,Dab",
    ],
)
def test_sub_tables_with_dice_of_their_own_are_called(text):
    outer, birds, fish = read_tables(text)
    assert [(each.title, each.table.die) for each in (birds, fish)] == [
        ("Bird", "d2"),
        ("Fish", "d3"),
    ]
    assert ids_called(outer.table) == [birds.id, fish.id]


def test_a_range_column_for_each_region():
    coast, inland = read_tables("Coast,Inland,Bird\n1-4,1,Gulls\n5-6,2-8,Crows")
    assert (coast.title, said(coast, 3)) == ("Coast", "Gulls")
    assert (inland.table.die, said(inland, 3)) == ("d8", "Crows")


def test_a_link_to_no_table_stays_with_a_note():
    text = "d2|Who\n-|-\n1|[[Inn at the Ford]]\n2|[[weather]] `[[as typed]]`"
    (found,) = linked(read_tables(text), lambda name: name == "weather")
    assert [said(found, total) for total in (1, 2)] == [
        "[[Inn at the Ford]]",
        "[[weather]] `[[as typed]]`",
    ]
    assert "“Inn at the Ford”" in found.notes[0]


def test_too_many_rows_are_refused_unread(monkeypatch):
    monkeypatch.setattr(Settler, "settle", None)
    for row in ("{}. Rope", "{},Rope", "| {} | Rope |", "Rope"):
        (found,) = read_tables("\n".join(map(row.format, range(1, 19_001))))
        assert "at most 2,000 rows" in found.faults[0].cause


@pytest.mark.parametrize("run", ["[[\t", "[[", "~~a ", " ", "<!--", "{a|", "`dice:", "%%"])
def test_long_runs_of_marks_are_read_through(run):
    cell = "[[" + run * (4000 // len(run)) + "x"
    found = linked(read_tables(f"d2,Odd\n1,{cell}\n2,End"), lambda _: False)[0]
    assert said(found, 2) == "End"
