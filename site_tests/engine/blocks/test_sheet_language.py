"""Pools, boxes, lists, choices of values, bands, sheets and moves, as a shell runs them."""

from fractions import Fraction

import pytest

from hexmark import run_block
from hexmark.base.errors import Refusal
from hexmark.blocks.checking.block_faults import check_block
from hexmark.blocks.layout import groups_of
from hexmark.blocks.reading.definitions import definition_of
from support.blocks import block, book_of, chances_of, faults_of, ran, table, values
from support.characters import CREW, MOTH, PILGRIM

KIT = table("kit", "d3|Item|Slots|Uses|Weight", "1|Rope|2||5", "2|Lamp||3|1", "3|Coin|0||")


def sheet(rows, rest=""):
    return KIT + block(values(*rows) + rest, "sheet")


def test_a_pool_starts_full_and_stops_at_its_own_maximum():
    text = sheet(["STR, DEX|pool of 10|2d6"], "#### Go\n- STR: {{STR + 5}}\n- DEX: {{DEX - 1}}")
    assert ran(text, 2, 3, 6, 6, press=["Go"]) == {"STR": 5, "Max STR": 5, "DEX": 9, "Max DEX": 10}
    assert ran(text, STR=7, DEX=2, **{"Max DEX": 4}) == {
        "STR": 7,
        "Max STR": 7,
        "DEX": 2,
        "Max DEX": 4,
    }
    with pytest.raises(Refusal, match="STR can be 0 to 10, not 11"):
        ran(text, STR=11)


def test_boxes_count_ticks():
    text = sheet(["A|6 boxes|", "B|10 boxes of 4|3"], "#### Go\n- A: 99\n- B: 99")
    assert ran(text) == {"A": 0, "B": 3} and ran(text, press=["Go"]) == {"A": 6, "B": 40}


def test_a_name_that_ends_in_slots_is_still_a_limit():
    assert ran(sheet(["Free slots|1 to 9|4", "Load|0 to Free slots|7"]))["Load"] == 4


def test_lists_take_items_and_are_read():
    steps = """
        #### Go
        - Pack (add): Rope, 50 ft
        - Pack (remove): rope
        - Pack (remove): Anvil
        - Has: {{Pack has "ROPE"}} {{Pack has "Anvil"}} {{not Pack has "Lamp"}}
        - Sums: {{count(Pack)}} {{total(Pack.Slots)}} {{total(Pack.Weight)}}
    """.replace("        ", "")
    text = sheet(['Pack|2 slots of kit|Rope, "Ink, red", [[2 x kit]], Coin'], steps)
    found = ran(text, 1, 2, press=["Go"])
    assert found["Pack"] == ['"Ink, red"', "Rope", "Lamp", "Coin", "Rope, 50 ft"]
    assert (found["Has"], found["Sums"]) == ("yes no no", "5 5 6")


def test_a_choice_of_values_is_a_number_only_among_numbers():
    steps = """
        - Mod: {{STR / 2}}
        #### Go
        |Value|Can be|Starts|
        |-|-|-|
        |Stat|STR, Mod, Pack size||

        - Said: {{Stat}} {{Stat + 0}} {{Stat = 9}} {{Stat = "STR"}} {{max(Stat, 5)}} {{3 < Stat}}
    """.replace("        ", "")
    text = sheet(["STR|1 to 18|9"], steps)
    said = [ran(text, press=["Go"], Stat=each)["Said"] for each in ("str", "Mod", "Pack size")]
    assert said == ["STR 9 yes yes 9 yes", "Mod 4 no no 5 yes", "Pack size 6 no no 6 yes"]


@pytest.mark.parametrize(
    ("dice", "outcome", "strain", "lessons"),
    [
        ((4, 4), "You come through dry.", 0, 0),
        ((4, 3), "You come through, and it costs you.", 1, 0),
        ((2, 3), "You come through, and it costs you.", 1, 0),
        ((2, 2), "The river has its way.", 0, 1),
    ],
)
def test_a_band_gives_its_words_and_takes_its_steps(dice, outcome, strain, lessons):
    given = {"Name": "A", "Steady": 0, "Sly": 2, "Warm": 0, "Stat": "Sly"}
    found = ran(CREW, *dice, block_id="crew", press=["Hold your course"], **given)
    assert [found[e] for e in ("Roll outcome", "Strain", "Lessons")] == [outcome, strain, lessons]


def test_odds_of_a_move_follow_only_the_value_chosen():
    rows = values("A, B, C, D1, E, F|pool of 18|3d6").replace("D1", "G")
    asks = values("Stat|A, B, C, G, E, F|")
    text = block(rows, "sheet") + block(
        asks + "- Roll: {{d20 - Stat}}\n  - 0-: Saved\n  - 1+: Failed", "move", "Save"
    )
    for given, saved in (({}, Fraction(21, 40)), ({"Stat": "E", "E": 5}, Fraction(1, 4))):
        assert chances_of(text, "Roll outcome", press=["Save"], **given).outcomes["Saved"] == saved


def test_a_character_is_made_of_the_card_of_its_seed():
    book = book_of(MOTH)
    for seed in "abc":
        card = run_block(book, "new-moth", seed=seed).results
        moth = run_block(book, "moth", seed=seed).values
        assert card.items() <= moth.items() and moth["Max Wit"] == card["Wit"]
        assert moth["Claws"] == ["Thorn"] and 1 <= moth["Dust"] <= 6
    assert run_block(book, "moth", values={"Wit": 18}).values["Max Wit"] == 18
    odds = chances_of(book, "Result", block_id="moth", press=["Save"], Stat="Wit")
    assert odds.outcomes["Saved"] == Fraction(21, 40)


def test_a_move_and_a_characters_tracker_run_by_their_own_ids():
    stats = {"Name": "A", "Bone": 1, "Breath": 1, "Lore": 1}
    book = book_of(PILGRIM)
    assert run_block(book, "press-on", values=stats, dice=[6, 1, 1]).values["Momentum"] == 2
    kept = run_block(book, "vow", values=stats | {"Progress": 40}, press=["Keep it"], dice=[3, 9])
    assert (kept.values["Miles"], kept.values["Momentum"]) == (2, 3)
    with pytest.raises(Refusal, match="not open to this character"):
        run_block(book, "pilgrim", press=["Spend momentum"])


SHEET = block(values("HP|0 to 9|"), "sheet", "Hero")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (block("- A: d6\n  - 1-3: x\n  - 3+: y"), 4, "1-3 and 3+ overlap"),
        (block("- A: d6\n  - 4-: x\n  - 9+: y\n  - 1: z"), 5, "overlap"),
        (block("- A: d6\n  - 1: x\n  - B: 2"), 4, "A band is a range"),
        (block("- A (add): d6\n  - 1: x"), 2, "no bands"),
        (block("- A: d6", "move"), 1, "there is none"),
        (SHEET + SHEET.replace("Hero", "Ship") + block("- A: d6", "move"), 13, "hero or ship"),
        (SHEET + "/// move | It\n    for: herp\n- A: {{HP}}\n///", 8, "Did you mean hero?"),
        (SHEET + "/// move | It\n    if: HQ > 1\n- A: d6\n///", 8, "Nothing is called “HQ”"),
        (SHEET + "/// move | It\n    if: d6 > 1\n- A: d6\n///", 8, "no chance"),
        (SHEET + "/// move | It\n    from: hero\n- A: d6\n///", 8, "no “from:” line"),
        (SHEET + block("#### Go\n- A: d6", "move"), 8, "one button"),
        (SHEET + block("- A: [[nothing]]", "move"), 8, "no table called nothing"),
        (SHEET + block("- HP (add): 1", "move"), 8, "not a list"),
        ("/// sheet | It\n    from: names\n\n" + values("A|text|") + "///", 2, "no generator"),
        (block(values("A|101 boxes|"), "sheet"), 4, "from 1 to 100 boxes"),
        (block(values("A|4 boxes of many|"), "sheet"), 4, "from 1 to 10 ticks"),
        (block(values("A|6 slots of nothing|"), "sheet"), 4, "no table called nothing"),
        (block(values("A|pool of 6|", "Max A|text|"), "sheet"), 5, "already a value called Max A"),
    ],
)
def test_each_fault_is_told_once_at_its_line(text, line, cause):
    (fault,) = faults_of(text)
    assert fault.line == line and cause in fault.cause


def test_a_gap_between_bands_is_a_warning_and_an_empty_outcome():
    text = block("- A: d20\n  - 5-: low\n  - 7+: high")
    book = book_of(text)
    (warning,) = check_block(book.blocks["it"], book)[1]
    assert "No band has 6" in warning.cause and ran(text, 6) == {"A": 6}


def test_a_sheet_reaches_its_whole_family_and_lays_itself_out():
    assert [*book_of(PILGRIM).reach(["vow"])[1]] == ["pilgrim", "press-on", "spend-momentum", "vow"]
    book = book_of(MOTH)
    groups = groups_of(definition_of(book.blocks["moth"], book))
    assert [(g.caption, [[e.name for e in line.values] for line in g.lines]) for g in groups] == [
        ("", [["HP", "Dust"], ["Wing", "Nerve", "Wit"]]),
        ("Carried", [["Claws", "Pack"]]),
        ("", [["Notes"]]),
    ]
