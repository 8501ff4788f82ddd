import csv
import json
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from hexmark.core.codec import to_data
from hexmark.core.errors import Refusal
from hexmark.core.tables.imports import read_tables
from hexmark.views.table_files import as_csv, as_foundry, as_markdown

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
        for write in (as_markdown, as_csv):
            (found,) = read_tables(write(table), lookup=not table.die)
            assert essence(found.table)[2] == essence(table)[2], table.id


PIECES = [*"|\\`*_[]<>&#\"',;=-+@ \t.:", "a", "1", "2-3", "d6", "[[x]]", "&amp;", "é"]
WORDS = st.lists(st.sampled_from(PIECES), max_size=8).map(
    lambda bits: " ".join("".join(bits).split())
)


@settings(max_examples=300)
@given(WORDS, WORDS)
def test_any_cell_survives_export_and_import(one, other):
    rows = [replace(row, cells=(one, other, "z")) for row in TABLE.rows]
    table = replace(TABLE, columns=("A", "B", "C"), rows=tuple(rows))
    for write in (as_markdown, as_csv):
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
