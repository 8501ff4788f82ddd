import random

import pytest

from hexmark.base.errors import Refusal
from hexmark.blocks.checking.block_faults import check_block
from hexmark.tables.calls import call_warnings
from support.blocks import block, book_of, chances_of, faults_of, ran, table, values
from support.player import Player

TORCH = values("Torch|0 to 6|6", "Mood|Calm, Extreme|")


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("- A: {{Troch + 1}}", "Did you mean Torch?"),
        ("- A: (Troch)d6", "Did you mean Torch?"),
        ("- A: [[nmaes]]", "Did you mean names?"),
        ("- A: [[3 x nmaes]]", "Did you mean names?"),
        ("- A: [[names + Troch]]", "Did you mean Torch?"),
        ("- A: [[names+1]]", "names"),
        ("- A: [[Torch]]", "write {{Torch}}"),
        ("- A: [[trades: Tol]]", "Did you mean Tool?"),
        ("- A: {{[[trades]].Tol}}", "Did you mean Tool?"),
        ("- A: {{Torch.Tool}}", "names no row"),
        ("- A: [[fords]]", "has no die"),
        ('- A: [[fords at "Dep"]]', "Did you mean Deep?"),
        ("- A: [[names at 1, 2]]", "not read with two dice"),
        ("- A: [[5 different names]]", "only 4 rows"),
        ("- A: [[one of names]]", "commas"),
        ("- Torch: Torch - 1", "{{Torch - 1}}"),
        ("- Torch: {{Torch}} - 1", "{{Torch - 1}}"),
        ("- A: d20 + Torch", "{{d20 + Torch}}"),
        ("- Mood: Angry", "Calm or Extreme"),
        ("- If Mood = Extreme:\n  - A: 1", '"Extreme"'),
        ("- If 4 <= Torch <= 9:\n  - A: 1", "is 4-9"),
        ("- If Torch => 1:\n  - A: 1", "Write >="),
        ("- If Torch > 1\n  - A: 1", "colon"),
        ("- If Torch > 1: dark", "under it"),
        ("- Otherwise:\n  - A: 1", "must follow an If"),
        ("- d6: 3", "is a die"),
        ("- Not: 3", "is a keyword"),
        ("- If: 3", "is a keyword"),
        ("- A (secrte): 3", "(secret)"),
        ("- just words", "a name and a colon"),
        ("- A: {{Torch", "needs its }}"),
        ("- A: {{Torch d6}}", "(Level)d6"),
        ("- A: {{floor(Torch)}}", "The functions are"),
        ("- A: {{Torch * 1.5}}", "whole numbers"),
        ("- A: {{B}}\n- B: 1", "Move its step up"),
        ("- A: {{last(Torch)}}", "tracker's button"),
        ("- For each copy:\n  - A: 1", "tracker's button"),
        ("- A: [[it]]", "for ever: it → it"),
        ("#### Go", "only a tracker"),
        ("> {{Nobody}}", "Nothing is called “Nobody”"),
        ("- A: {{" + "(" * 11 + "1" + ")" * 11 + "}}", "10 levels"),
    ],
)
def test_a_fault_has_its_line_and_its_mend(line, mend):
    (fault,) = faults_of(block(TORCH + line))
    assert (fault.file, fault.line) == ("p.md", 7) and mend in fault.cause


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (block(values("A|1-5|") + "- B: 1"), 4, "Write 1 to 5"),
        (block(values("A|5 to 1|")), 4, "lower number first"),
        (block(values("A|deck of omen|")), 4, "Did you mean omens?"),
        (block(values("A|1 to 5|", "a|text|")), 5, "already a value"),
        (block(values("A (shared)|1 to 5|")), 4, "(shared) means nothing here"),
        (block(values("A|1 to 5|", "B|0 to 9|A")), 5, "write {{A}}"),
        (block(values("A|0 to d6|")), 4, "use no chance"),
        (block("- A: d6", "tracker"), 2, "use no chance"),
        (block(TORCH + "- Torch: 1", "tracker"), 7, "Only a button"),
        (block("- A: 1\n#### Go\n- A: 2", "tracker"), 4, "always on show"),
        (block("#### Go\n- A: d6\n#### On\n- B: {{A}}", "tracker"), 5, "last(A)"),
        (block("#### Go\n#### go", "tracker"), 3, "a name of its own"),
        (block("- A: 1", title="Names"), 1, "A table already has the id names"),
        (block("- A: 1", "tracker", "T") + block("- A: [[t]]"), 6, "only a generator"),
        (block("- A: [[t]]") + table("t", "d1|A", "1|[[2 x it]]"), 8, "for ever: t → it → t"),
        (table("t", "d1|A", "1|[[names + Doom]]"), 4, "only the book's numbers"),
        ("/// generator | Open\n- A: 1", 1, "never closed"),
        ("/// generator\n- A: 1\n///", 1, "title"),
        (block("- A: 1\n" * 600), 502, "at most 500 steps"),
    ],
)
def test_faults_of_a_whole_block(text, line, cause):
    fault = faults_of(text)[0]
    assert fault.line == line and cause in fault.cause


def test_a_block_that_can_stop_calling_itself_is_sound():
    assert (
        ran(block("- If d6 = 6:\n  - More: [[it]]\n- A: x{{More}}\n> {{A}}"), 6, 6, 1)["A"] == "xxx"
    )


def test_warnings():
    book = book_of(
        block(TORCH + "- Torhc: 1\n- Meal: [[Meals at sea]]\n- Roll: {{Torch}}d6")
        + table("meals-at-sea", "d2|Meal", "1|Biscuit", "2|[[Meals at sea]] twice")
    )
    faults, warnings = check_block(book.blocks["it"], book)
    assert not faults and [each.line for each in warnings] == [7, 8, 9]
    assert "the value Torch?" in warnings[0].cause and "looks like a form" in warnings[1].cause
    assert [each.line for each in call_warnings(book)] == [16]


SOUND = [
    values(
        "HP|0 to Max HP|{{Max HP}}", "Max HP|1 to 9|d6", "Omens|deck of omens|", "W|one of fords|"
    )
    + "- Half: {{HP / 2}}\n\n#### Go\n- Roll: (HP)d6kh2\n"
    + "- If count(Roll, 5+) >= W.Target or not HP:\n"
    + "  - Refuse: No\n- Otherwise:\n  - For each copy:\n"
    + "    - Seen (add): [[Omens]] {{last(Roll)}}",
    '- T (hidden): [[trades + 1]]\n- G: [[d2 different gems]]\n- If T is 1-2, 4+ or T = "usher":\n'
    + '  - K: [[{{T.Kit}}]] [[one of a, d4 b]]\n- C: [[fords at "Deep": Cost]]\n\n'
    + "> **A/an {{capital(T)}}** {{total(G.Worth)}}",
]
SCRAPS = [
    *'{}[]()|:.,"-+*/=<>#`\n\t ٣²é\\',
    "{{",
    "}}",
    "[[",
    "]]",
    "d",
    "0",
    " x ",
    " at ",
    "\n  - ",
]


@pytest.mark.long
def test_a_mutated_definition_gives_a_fault_with_a_line_or_runs():
    chance = random.Random(13)
    outcomes = {"fault": 0, "ran": 0}
    for number in range(500):
        kind, text = ("tracker", "generator")[number % 2], SOUND[number % 2]
        for _ in range(chance.choice([1, 1, 1, 3])):
            at, other = chance.randrange(len(text)), chance.randrange(len(text))
            put = chance.choice(["", chance.choice(SCRAPS), text[other : other + 12]])
            text = text[:at] + put + text[at + chance.choice([0, 1, 1, 6]) :]
        text = block(text, kind)
        if faults := faults_of(text):
            assert all(1 <= each.line <= text.count("\n") for each in faults), text
            outcomes["fault"] += 1
            continue
        presses = ["Go"] * 2 if kind == "tracker" else []
        try:
            names = ran(text, press=presses)
            outcomes["ran"] += 1
            if number % 10 == 1:
                chances_of(text, next(iter(names)), press=presses)
        except Refusal:
            pass
    assert min(outcomes.values()) > 10


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("- Torch: +2", "write {{Torch + 2}}"),
        ("- Torch: -1", "write {{Torch - 1}}"),
        ("- A: {Torch} hours", "write {{Torch}}"),
        ("> {Mood}", "write {{Mood}}"),
        ("- A: [names]", "write [[names]]"),
        ("- Torch: 2", ""),
        ("- A: +2", ""),
        ("- A: `{Torch}` {sic} {{Torch}}", ""),
        ("- A: [sic]", ""),
    ],
)
def test_a_step_that_reads_well_but_is_a_likely_slip_gets_a_warning(line, mend):
    book = book_of(block(TORCH + line))
    faults, warnings = check_block(book.blocks["it"], book)
    assert (faults, [mend in each.cause for each in warnings]) == ([], [True] * bool(mend))


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("- If Roll = 1 or 2:\n  - A: x", "Write “Roll = 1 or Roll = 2”"),
        ("- If Roll = 1 or -1:\n  - A: x", "Write “Roll = 1 or Roll = -1”"),
        ("- If Roll != 1 and 2:\n  - A: x", "Write “Roll != 1 and Roll != 2”"),
        ('- A: {{Roll = "a" or "b"}}', 'Write “Roll = "a" or Roll = "b"”'),
        ("- If Roll = 1-3:\n  - A: x", "write “Roll is 1-3”"),
        *((f"{mark}Hat: d4", "“- Hat: d4”") for mark in ("-", "  -", "+", "*", "2.", "• ", "– ")),
    ],
)
def test_a_line_that_cannot_mean_what_it_says_is_a_fault_that_an_edition_outlives(line, mend):
    text = block(f"- Roll: d6\n{line}")
    (fault,) = faults_of(text)
    assert fault.line == 3 and mend in fault.cause
    assert Player(book_of(text)).open_link("run/it", "seed=a")["Roll"]


@pytest.mark.parametrize(
    "line",
    [
        "*Note: roll twice.*",
        "**Note:** twice",
        "-1 to hit: always",
        "- A: {{Roll is 1 or 2 or no}}",
    ],
)
def test_words_that_only_look_like_a_slip_are_none(line):
    assert faults_of(block(f"- Roll: d6\n\n{line}")) == []
