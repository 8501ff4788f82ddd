import csv
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.dice.notation import odds_of
from hexmark.host.drawing.pictures import file_stem
from hexmark.tables.exporters.table_files import as_csv, as_foundry, as_markdown
from hexmark.tables.importers import read_tables

TABLE = read_tables(
    'Luck:\n1d6-3\tFind\n-2 to -1\t=1+1\n0, 2\t<b>2d6</b> "keys"\n1\t[[other]]\n3+\t@`d4`'
)[0].table


def essence(table):
    return table.die, table.columns, [(row.spans, row.cells) for row in table.rows]


def test_csv_is_safe_to_open_in_a_spreadsheet():
    assert list(csv.reader(as_csv(TABLE).splitlines())) == [
        ["\ufeff1d6-3", "Find"],
        ["'-2 to -1", "'=1+1"],
        ["0, 2", '<b>2d6</b> "keys"'],
        ["1", "[[other]]"],
        ["3+", "'@`d4`"],
    ]


def test_markdown_keeps_text_as_text():
    assert as_markdown(replace(TABLE, id="luck")).splitlines()[:7] == [
        "## Luck",
        "",
        "<!-- table: luck -->",
        "| 1d6-3 | Find |",
        "|---|---|",
        "| -2 to -1 | =1+1 |",
        '| 0, 2 | \\<b\\>2d6\\</b\\> "keys" |',
    ]


def test_a_foundry_table_has_one_result_for_each_range():
    data = json.loads(as_foundry(TABLE))
    assert (data["name"], data["formula"], data["_stats"]["coreVersion"]) == (
        "Luck",
        "1d6-3",
        "13.341",
    )
    assert [(each["range"], each["weight"]) for each in data["results"]] == [
        ([-2, -1], 2),
        ([0, 0], 1),
        ([2, 2], 1),
        ([1, 1], 1),
        ([3, 3], 1),
    ]
    assert data["results"][1]["description"] == "&lt;b&gt;[[/r 2d6]]&lt;/b&gt; &quot;keys&quot;"
    pairs = read_tables("d66,A\n11-66,x")[0].table
    assert json.loads(as_foundry(pairs))["formula"] == "(1d6*10+1d6)"


def test_every_printed_table_reads_back_from_its_exports(book):
    for table in book.tables.values():
        for write in (as_markdown, as_csv, as_foundry)[: 3 if table.die else 2]:
            (found,) = read_tables(write(table), lookup=not table.die)
            assert essence(found.table)[2] == essence(table)[2], table.id


def without_our_notes(table):
    return json.dumps(json.loads(as_foundry(table)) | {"flags": {}})


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("d6!,A\n1-5,x\n7+,y", "1d6x"),
        ("2d66,A\n22-77,x\n78-132,y", "{(1d6*10+1d6),(1d6*10+1d6)}"),
        ("d066,A\n1-33,x\n34-66,y", "1d66"),
        ("2d6ro1,A\n2-7,x\n8-12,y", "2d6r=1"),
        ("2d4!kh1,A\n1-3,x\n5+,y", "{1d4x,1d4x}kh1"),
        ("3d6/2,A\n1-4,x\n5-9,y", "floor(3d6/2)"),
        ("3d6>=5,A\n0,x\n1-3,y", "3d6cs>=5"),
        ("d2,d4,A\n1,1-4,x\n2,1,y\n,2-4,z", "1d2*10+1d4"),
        ("d4+,A\n2-4,x\n5-8,y", "1d4"),
        ("d4,A\n-,never\n1-4,y", "1d4"),
    ],
    ids=lambda value: value[:8],
)
def test_any_die_means_the_same_in_foundry_and_reads_back(text, formula):
    table = read_tables(text)[0].table
    assert json.loads(as_foundry(table))["formula"] == formula
    for write in (as_markdown, as_csv, as_foundry):
        assert essence(read_tables(write(table))[0].table) == essence(table)
    foreign = read_tables(without_our_notes(table))[0].table
    assert odds_of(foreign.die).between(3, 24) == odds_of(table.die).between(3, 24)


def test_code_is_not_rolled_in_foundry_and_an_edit_there_is_believed():
    table = read_tables("d2,A\n1,`2d6` and `[[1d4]]`\n2,x")[0].table
    assert "[[" not in json.loads(as_foundry(table))["results"][0]["description"]
    assert read_tables(without_our_notes(table))[0].table.rows[0].cells == table.rows[0].cells
    edited = as_foundry(table).replace('"description":"x"', '"description":"y"')
    assert read_tables(edited)[0].table.rows[1].cells == ("y",)


def test_a_file_name_keeps_its_marks():
    assert [file_stem(name) for name in ("नाम सूची", "Cafe\u0301/Bar")] == ["नाम-सूची", "café-bar"]


PIECES = [*"|\\`*_[]<>&#\"',;=-+@ \t.:", "a", "1", "2-3", "d6", "[[x]]", "&amp;", "é"]
WORDS = st.lists(st.sampled_from(PIECES), max_size=8).map(
    lambda bits: " ".join("".join(bits).split())
)


@settings(max_examples=300)
@given(WORDS, WORDS)
def test_any_cell_survives_export_and_import(one, other):
    rows = [replace(row, cells=(one, other, "z")) for row in TABLE.rows]
    table = replace(TABLE, columns=("A", "B", "C"), rows=tuple(rows))
    for write in (as_markdown, as_csv, as_foundry):
        assert essence(read_tables(write(table))[0].table) == essence(table)


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*PIECES, *"\n" * 8, "\n1", "\n2", "-|-\n", "0"]), max_size=25))
def test_any_text_gives_tables_faults_or_a_refusal(pieces):
    for lookup in (False, True):
        try:
            tables = read_tables("".join(pieces), lookup=lookup)
        except Refusal:
            continue
        assert all(found.faults or to_data(found.table) for found in tables)
