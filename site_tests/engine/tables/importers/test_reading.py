import json

import pytest

from hexmark.base.errors import Refusal
from hexmark.tables.importers import decode, read_tables
from hexmark.tables.rolling import index_for
from support.rules import cases

CASES = cases("tables")


def table_in(text, file=""):
    (found,) = read_tables(text, file)
    assert not found.faults
    return found.table


def cells_at(table, total):
    return list(table.rows[index_for(table, total)].cells)


def faults_in(text):
    return [str(fault) for found in read_tables(text) for fault in found.faults]


def each_line(change):
    return lambda text: "\n".join(map(change, text.splitlines()))


SAVINGS = {
    "as given": str.encode,
    "old Mac": lambda text: "\r".join(text.splitlines()).encode(),
    "Notepad": lambda text: "\r\n".join(text.splitlines()).encode("utf-8-sig"),
    "Windows": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "stray spaces": lambda text: each_line(lambda line: f"     {line}\xa0 ")(text).encode(),
    "empty rows": lambda text: ("\n\n" + each_line(lambda line: f"{line}\n")(text)).encode(),
    "a heading": lambda text: f"# Things\n\n{text}".encode(),
    "a title": lambda text: f"Things, and more:\n{text}".encode(),
    "fenced": lambda text: f"```\n{text}```\n".encode(),
}


@pytest.mark.parametrize("case", CASES["read"], ids=lambda case: case["name"])
def test_the_agreed_tables_however_they_are_saved(case):
    for name, save in SAVINGS.items():
        table = table_in(decode(save(case["text"])))
        assert {total: cells_at(table, int(total)) for total in case["rows"]} == case["rows"], name
    shouted = table_in(case["text"].upper())
    assert [row.spans for row in shouted.rows] == [row.spans for row in table.rows]


@pytest.mark.parametrize("case", CASES["refused"], ids=lambda case: case["name"])
def test_the_agreed_refusals(case):
    said = " ".join(fault.cause for fault in read_tables(case["text"])[0].faults)
    assert all(word in said for word in case["mentions"])


@pytest.mark.parametrize(
    "text",
    [
        "d4\tSky\n1\tFog\n2-3\tRain\n4\tHail",
        "Roll,Sky\n1,Fog\n2–3,Rain\n4,Hail\n,\n",
        "sep=;\nd4;Sky\n1;Fog\n2-3;Rain\n4;Hail",
        'Weather,,\n,,\n,d4,Sky\n,1.0,Fog\n,="2-3",Rain\n,\'4, "Hail" ',
        "Sky,d4\nFog,1\nRain,2-3\nHail,4",
        "Min,Max,Sky\n1,,Fog\n2,3,Rain\n4,4,Hail",
        'd4,Sky\n1,Fog\n"2,3",Rain\nd4,Sky\n4,Hail\n\nFrom my notes',
        "1,Fog\n2-3,Rain\n4,Hail",
        "d4 | Sky\n1 | Fog\n2 or 3 | Rain\n4 | Hail",
        "| 1 | Fog |\n|-|-|\n| 2..3 | Rain |\n| 4 | Hail |",
        "| | |\n|-|-|\n| `d4` | Sky |\n| 1 | *Fog* |\n| 2-3 | [Rain](x.md) |\n| ≥4 | Hail |",
        "> | d4 | Sky |\n> |-|-|\n> | <2 | Fog |\n> | 2-3 | Rain |\n> | 4 | Hail |",
        "| d4 | Sky | d4 | Sky |\n|-|-|-|-|\n| 1 | Fog | 4 | Hail |\n| 2-3 | Rain | | |",
        "| d4 | Sky | Roll | More |\n|-|-|-|-|\n| 1 | Fog | 4 | Hail |\n| 2--3 | Rain | | |",
        "+---+\n| d4 | Sky |\n+===+\n| 1 | Fog |\n+---+\n| 2-3 | Rain |\n+---+\n| 4 | Hail |",
        "d4,Sky,,d4,Sky\n1,Fog,,2-3,Rain\n4,Hail,,,",
        "---\ntitle: Sky\n---\nSome words.\n\n1) Fog\n2-3) Rain\n4) Hail",
        "d4 Weather\n1 Fog\n2 - 3 Rain\n4 Hail",
        "1 - Fog\n2-3 - Rain\n4 - Hail",
        "1: Fog\n2, 3: Rain\n4: Hail",
        "1 Fog\n2, 3 Rain\n4 Hail",
        "- **1.** Fog\n- **2–3.** Rain\n- **4.** Hail",
        "(1) Fog\n(2-3) Rain\n(4) Hail",
        "1.\tFog\n2-3.\tRain\n4.\tHail",
        "1.Fog\n2-3 Rain\n4.Hail",
        "1\nFog\n2-3\nRain\n4\nHail",
        "1. Fog 2-3. Rain 4. Hail",
        "1. Fog    4. Hail\n2-3. Rain",
        "1. Fog\n1. Rain\n1. Rain\n1. Hail",
        "Weather\n* Fog\n* Rain\n* Rain\n* Hail",
        "Weather (d4)\nFog\nRain\nRain\nHail",
        "Weather\n\nFog\nRain\nRain\nHail",
        "Weather\n=======\nFog\nRain\nRain\nHail",
        "| Sky |\n|---|\n| Fog |\n| Rain |\n| Rain |\n| Hail |",
        json.dumps(
            {
                "formula": "1d4",
                "results": [
                    {"range": [1, 1], "text": "Fog"},
                    {"range": [2, 3], "description": "<p>Rain</p>"},
                    {"range": [4, 4], "description": "Hail"},
                ],
            }
        ),
    ],
)
def test_one_table_in_many_hands(text):
    table = table_in(text)
    assert table.die in ("d4", "1d4")
    assert [cells_at(table, total) for total in (1, 2, 3, 4)] == [
        ["Fog"],
        ["Rain"],
        ["Rain"],
        ["Hail"],
    ]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Rope, frayed\nCoin, bent", [["Rope, frayed"], ["Coin, bent"]]),
        ("1. Rope, frayed\n2. Coin; bent", [["Rope, frayed"], ["Coin; bent"]]),
        ("1, 4 wolves\n2, 2 bears", [["4 wolves"], ["2 bears"]]),
        ("1 - 2 wolves\n2 - Owl", [["2 wolves"], ["Owl"]]),
        ("3 wolves\n2 bears\n10 gold", [["3 wolves"], ["2 bears"], ["10 gold"]]),
        ("Owl\n1 wolf\nFox\nHare", [["Owl"], ["1 wolf"], ["Fox"], ["Hare"]]),
        ("10-foot pole\n2-handed axe", [["10-foot pole"], ["2-handed axe"]]),
        ("- A long\nrope\n- Owl\nBat", [["A long rope"], ["Owl"], ["Bat"]]),
        ("9999999999999 ants\n2 bears", [["9999999999999 ants"], ["2 bears"]]),
        ("2d6 wolves\n1d4 bears", [["2d6 wolves"], ["1d4 bears"]]),
        ("1 March hare\n2 May flies", [["March hare"], ["May flies"]]),
        ("1. A band of\n12 voles\n2. See 3. Run", [["A band of 12 voles"], ["See 3. Run"]]),
        ('d2,Find\n1,"Two\nlines ""here"""\n2,"Open', [['Two lines "here"'], ['"Open']]),
        ('1\t"Halt" he says\n2\t6" nail', [['"Halt" he says'], ['6" nail']]),
        ("Name,Job\nAnn,Cook\nBo,", [["Ann", "Cook"], ["Bo", ""]]),
        ("d2  Who  Job\n1  Old Ann  Cook\n2  Bo  Smith", [["Old Ann", "Cook"], ["Bo", "Smith"]]),
        ("d2,Kit,Cost,Coin\n1,Axe,3,gp\n2,Bow,4,sp", [["Axe", "3", "gp"], ["Bow", "4", "sp"]]),
        ("d2,Loot\n1,2d6\n2,1d4", [["2d6"], ["1d4"]]),
        ("d2|A\n-|-\n1|a \\| b<br>c &amp; d\n2|2*3*4 a_b_c", [["a | b c & d"], ["2*3*4 a_b_c"]]),
    ],
)
def test_words_are_not_mistaken_for_structure(text, rows):
    assert [list(row.cells) for row in table_in(text).rows] == rows


def numbered(numbers):
    return "\n".join(f"{number}. Row" for number in numbers)


@pytest.mark.parametrize(
    ("text", "die", "first_chance"),
    [
        (numbered(range(2, 13)), "2d6", "1/36"),
        (numbered(["3-10", "11-18"]), "3d6", "1/2"),
        (numbered(["11-16", "21-66"]), "d66", "1/6"),
        (numbered(["01-05", "06-00"]), "d100", "1/20"),
        (numbered(["00-04", "05-99"]), "d100", "1/20"),
        (numbered([*range(1, 10), 0]), "d10", "1/10"),
        (numbered(range(4)), "d4-1", "1/4"),
        (numbered(range(1, 67)), "d066", "1/66"),
        ("1d4 - 3|A\n-|-\n−2–−1|x\n0|y\n+1|z", "1d4-3", "1/2"),
        ("Row\n" * 66, "d066", "1/66"),
        ("Roll 2d6:\n" + "Row\n" * 11, "2d6", "1/36"),
        ("d6\n" + numbered(["1-3", "4-6", "7-8", "9+"]), "d6", "1/2"),
        ("d6!\n" + numbered(["1-5", "7+"]), "d6!", "5/6"),
        ("d10\n" + numbered(["0 or less", "1-10"]), "d10", "0"),
    ],
    ids=lambda value: value[:12],
)
def test_the_die_and_the_chances(text, die, first_chance):
    table = table_in(text)
    assert (table.die, table.rows[0].chance) == (die, first_chance)


@pytest.mark.parametrize(
    "text",
    [
        "## Sky\n\nd2|A\n-|-\n1|Fog\n2|Sun\n\nProse.\n\n## Road\n\nd2|B\n-|-\n1|Mud\n2|Dust",
        "d2|Sky\n-|-\n1|Fog\n2|Sun\n\nd2|Road\n-|-\n1|Mud\n2|Dust",
        "d2,Sky\n1,Fog\n2,Sun\nd2,Road\n1,Mud\n2,Dust",
        "Sky,\nd2,A\n1,Fog\n2,Sun\n,\nRoad,\nd2,A\n1,Mud\n2,Dust",
        "d2,Sky,,d2,Road\n1,Fog,,1,Mud\n2,Sun,,2,Dust",
        "Sky\n1. Fog\n2. Sun\nRoad\n1. Mud\n2. Dust",
        "# Sky\n1. Fog\n2. Sun\n\nRoad\n\nd2|B\n-|-\n1|Mud\n2|Dust",
        "Sky:\nFog\nSun\n\nRoad:\nMud\nDust",
        "Sky:\nFog\nSun\nRoad:\nMud\nDust",
        "# Sky\nFog\nSun\n# Road\nMud\nDust",
        "# Sky\n- Fog\n- Sun\n# Road\n- Mud\n- Dust",
    ],
)
def test_each_table_of_a_file_is_offered(text):
    tables = [found.table for found in read_tables(text)]
    assert [(table.title, [row.cells for row in table.rows]) for table in tables] == [
        ("Sky", [("Fog",), ("Sun",)]),
        ("Road", [("Mud",), ("Dust",)]),
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        *(
            (f"d4,A\n{date},x\n3-4,y", 2, f"“{date}” is a date")
            for date in ("02-Jan", "Jan-02", "1/2/2025", "2025-01-02 00:00:00", "45659", "1/2")
        ),
        ("A,B\n01-Feb,x\n03-Apr,y", 2, "is a date"),
        ("d4,A\n1-2,x\n,y\n3-4,z", 3, "no number"),
        ("d4,A\none,x\n2-4,z", 2, "“one” is not a number"),
        ("d4,A\n1-2,x\n4-3,y", 3, "backwards"),
        ("d4,A\n1-2,x\n3-6,y", 3, "holds 5–6, which d4 cannot roll"),
        ("d6,A\n1-2,x\n3-4,y", 3, "can roll 5–6"),
        ("d66,A\n11-66,x\n17-20,y", 3, "Overlap"),
        ("d2,A\n1,Rope, frayed\n2,y", 2, "“frayed” is beyond"),
        ("d0,A\n1,x", 1, "cannot be used"),
        ("d6!,A\n1-5,x\n7-99,y", 3, "Gap after"),
        ("1. a\n2. b\n4. c", 3, "can roll 3"),
        ("1. a\n2. b\n2. c", 3, "both hold 2"),
        ("1 a\n2 b\n4 c", 3, "can roll 3"),
        ("5 or less: a\n6+: b", 1, "which die"),
        ("d6 Beasts\nFox\nOwl", 2, "6 totals, but 2 rows"),
        ("| d6 | A |\n|-|-|", 1, "no rows"),
        ("x\n" * 2001, 1, "2,000 rows"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_names_its_line_and_its_cause(text, line, cause):
    assert any(f.startswith(f"Line {line}:") and cause in f for f in faults_in(text))


def test_what_was_guessed_is_said():
    assert "read as a 2d6" in read_tables(numbered(range(2, 13)))[0].notes[0]
    assert "is a header" in read_tables("Name,Job\nAnn,Cook")[0].choices[-1].taken
    assert "Line 4 has no number" in read_tables("1. a\n2. b\n\nPage 12")[0].notes[0]


def test_a_lookup_table_keeps_every_column():
    for text in ("Step|Name\n-|-\n1|Calm\n5|Gale", "Step, Name\n1, Calm\n5, Gale"):
        table = read_tables(text, lookup=True)[0].table
        assert (table.die, table.rows[1].cells) == ("", ("5", "Gale"))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b" \n\n",
        b"PK\x03\x04...",
        b"%PDF-1",
        b"\xff\xfea",
        b'{"a": 1}',
        b"<table><tr>",
        b"1. Fog and ice\n2. Ra\0in and hail!",
    ],
)
def test_what_holds_no_table_is_refused(data):
    with pytest.raises(Refusal):
        read_tables(decode(data))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_not_guessed_at(encoding):
    with pytest.raises(Refusal, match="Save it as CSV or plain text in UTF-8"):
        decode("1. Fog\n2. Épée\n".encode(encoding))


@pytest.mark.parametrize("text", ["£5, 10€", "# é\n", "1\tÉpée\n2\tCafé\n", "§1 ¶2 †3 ‡4 •5"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_file_of_odd_characters_is_not_taken_for_noise(text, encoding):
    assert decode(text.encode(encoding)) == text
