import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmark.base.errors import Refusal
from hexmark.dice.notation import DICE_IN_TEXT, odds_of, parse, roll_total
from hexmark.dice.notation.roll import roll_expression
from hexmark.dice.notation.words import in_words
from hexmark.dice.source import Dice, NeedDice
from hexmark.dice.streams import Stream
from support.rules import cases

CASES = cases("dice")


def fed(faces):
    return Dice(Stream("test"), faces, ask=True)


def rolled(expression, *faces):
    dice = fed(faces)
    outcome = roll_expression(expression, dice, "test")
    dice.finish()
    return outcome


def every_roll(expression, most_dice=8):
    """The chance of each total, by rolling every sequence of faces up to a length."""
    chances = Counter()

    def follow(faces, chance):
        try:
            chances[roll_total(expression, fed(faces), "")] += chance
        except NeedDice as need:
            for face in need.dice[0].faces if len(faces) < most_dice else ():
                follow([*faces, face], chance / need.dice[0].sides)

    follow([], Fraction(1))
    return chances


@pytest.mark.parametrize("case", CASES["rolls"], ids=lambda case: case["expression"])
def test_the_agreed_rolls(case):
    assert rolled(case["expression"], *case["dice"]).total == case["total"]


@pytest.mark.parametrize("case", CASES["odds"], ids=lambda case: case["expression"])
def test_the_agreed_odds(case):
    chances = odds_of(case["expression"]).chances
    assert {str(total): str(chance) for total, chance in chances.items()} == case["odds"]


@pytest.mark.parametrize("case", CASES["refused"], ids=lambda case: case["why"])
def test_the_agreed_refusals(case):
    with pytest.raises((Refusal, NeedDice) if "dice" in case else Refusal):
        rolled(case["expression"], *case.get("dice", ()))


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2+3*d4", [2], 8),
        ("10-d4-d4", [1, 2], 7),
        ("d6/2", [5], 2),
        ("-d6/2", [5], -3),
        ("d6×10÷4", [3], 7),
        ("2d66", [1, 2, 6, 5], 77),
        ("2d66kl1", [3, 1, 2, 6], 26),
        ("d666", [1, 2, 3], 123),
        ("d100", [0], 100),
        ("4d6dh2", [6, 2, 5, 1], 3),
        ("3d6k2", [3, 3, 1], 6),
        ("2d6!kh1", [6, 5, 1], 7),
        ("2d4!", [4, 4, 4, 1, 2], 15),
        ("d6--1", [2], 3),
        ("4 d 6 k h 3", [1, 2, 3, 4], 9),
        ("4d6d1", [1, 2, 3, 4], 9),
        ("2d6ro<3", [1, 3, 2], 5),
        ("2d6r1", [1, 4, 1, 5], 9),
        ("2d6rr1", [1, 1, 1, 2, 3], 5),
        ("d8!>=7", [7, 8, 2], 17),
        ("d8!7", [8], 8),
        ("d6x", [6, 1], 7),
        ("5d10cs>=8", [1, 8, 9, 2, 3], 2),
        ("3d6<3", [2, 3, 4], 1),
        ("4d6>=5f1", [5, 6, 1, 3], 1),
        ("2d6!>=6>=5", [6, 1, 5], 2),
        ("2d6!!>=6>=5", [6, 1, 5], 1),
        ("{d8,d6}kh1", [3, 5], 5),
        ("min(d6,d8)+1", [3, 2], 3),
        ("3d6min2max5", [1, 3, 6], 10),
        ("1d8+3 [fire]", [4], 7),
        ("d20+5 to hit", [10], 15),
        ("d6 x 1,000 gp", [3], 3000),
        ("max(d6,100)", [3], 100),
    ],
)
def test_totals(expression, faces, total):
    assert rolled(expression, *faces).total == total


def test_dropped_dice_are_named():
    assert rolled("d4+4d6dl1", 1, 5, 2, 6, 3).dropped == (2,)


@pytest.mark.parametrize("expression", ["3ds", "3dS", "3 symbols", "3 Symbol dice"])
def test_symbol_dice_have_faces_but_no_total(expression):
    outcome = rolled(expression, 1, 5, 6)
    assert (outcome.total, outcome.text) == (None, "Sword, Wyld, Rot")
    assert odds_of(expression).chances[0] == Fraction(125, 216)
    with pytest.raises(Refusal, match="no total"):
        roll_total(expression, fed([1, 2, 3]), "")


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("", "Give some dice"),
        ("2d6+", r"ends early.*character 5"),
        ("2d6 twice", r"“twice”.*character 5"),
        ("2d6r<7", "never ends"),
        ("d6!>=1", "never ends"),
        ("5d10f1", "what succeeds"),
        ("3d6min5max2", "min is above"),
        ("max(d6)", "two or more"),
        ("(d4)d6", "cannot be rolled for"),
        ("2d", r"number of faces.*character 3"),
        ("(d6", "closing bracket"),
        ("d6)", r"“\)”.*character 3"),
        ("d6 d6", "character 4"),
        ("1.5d6", "character 2"),
        ("0d6", "at least one die"),
        ("2d6kh3", r"keep 3 of 2 dice.*character 4"),
        ("d6dl1", "drop 1 of 1 die"),
        ("d6/(2-2)", r"zero.*character 3"),
        ("2ds+1", "alone"),
        ("4dF!", "explode"),
        ("600d6+401d6", r"1,000.*character 7"),
        ("1+" * 250 + "1", "500 characters"),
        ("(" * 21 + "1" + ")" * 21, "20 levels"),
        ("d" + "9" * 400, "1,000,000 faces"),
        ("99999999*99999999", "at most"),
    ],
)
def test_a_refusal_says_what_and_where(expression, message):
    with pytest.raises(Refusal, match=message):
        parse(expression)


def test_the_limits_themselves_are_allowed():
    assert roll_total("(" * 20 + "1000d1" + ")" * 20, Dice(Stream(1)), "") == 1000
    assert odds_of("d1" + "+1" * 249).chances == {250: 1}
    assert odds_of("2d1000kh1").chances[1000] == Fraction(1999, 1000**2)
    assert odds_of("1000d6").chances[1001] == Fraction(1000, 6**1000)


POOLS = st.sampled_from(["d2", "2d3", "2dF", "3d2kh2", "2d3kl1", "3d2dl2", "2dFkh1", "3", "-2"])
SIGNS = st.sampled_from("+-*")


@given(POOLS, SIGNS, POOLS, st.sampled_from(["", "/2", "/-3", "/d2", "*2"]))
def test_odds_equal_brute_force(left, sign, right, ending):
    expression = f"({left}{sign}{right}){ending}"
    odds = odds_of(expression)
    assert (odds.chances, odds.more) == (every_roll(expression), 0)


@pytest.mark.parametrize(
    "expression",
    [
        *("2d4ro<3", "3d3ro1kh2", "3d4min2", "3d4max3kl2", "4d3dh1dl1", "2d4!o", "2d3!o>=2>=3"),
        *("4d4>=3", "3d4cs>=3f1", "3d4kh2>2", "2dFro<0", "3d3cf1", "(2d4)>=5", "d4+1>d4"),
        *("{d4,2d3}kh1", "{d4,d3,2}dl1", "{d4,2d2}>=3", "{2d3+d4}kh2", "min(d4,d3)*max(2,d3)"),
        *("ceil(d6/4)", "round(-d6/4)", "abs(d4-d4)", "d20+2 advantage"),
    ],
)
def test_odds_of_modified_dice_equal_brute_force(expression):
    odds = odds_of(expression)
    assert (odds.chances, odds.more) == (every_roll(expression), 0)


@pytest.mark.parametrize(
    "expression",
    ["2d3r1", "d4r<3!", "d3!>=2", "d4!2", "d3!p", "2d3!>=3>=2", "2d3!!>=3>=5", "max(d3!,d2!)"],
)
def test_odds_of_endless_dice_lie_within_what_brute_force_leaves_open(expression):
    odds, brute = odds_of(expression), every_roll(expression)
    uncounted = 1 - sum(brute.values())
    assert uncounted < Fraction(1, 8) and odds.more < Fraction(1, 100)
    assert all(brute[at] <= chance <= brute[at] + uncounted for at, chance in odds.chances.items())
    assert all(total in odds.ways or not odds.reaches(total) for total in +brute)


def test_rerolling_until_leaves_the_other_faces_even():
    assert odds_of("2d6r<3").chances == odds_of("2d4+4").chances


def test_an_exploding_divisor_hides_no_total():
    odds = odds_of("d20/d4!")
    larger = sum(odds_of("d4!").between(face + 1, math.inf) for face in range(1, 21)) / 20
    assert (odds.chances[0], odds.more) == (larger, 0)


@pytest.mark.parametrize(
    ("expression", "meaning"),
    [
        ("2d6ro<3", "Two d6, rerolling 2 or less once."),
        ("4d6d1", "Four d6, keeping the highest three."),
        ("{d8,d6}kh1", "The higher of one d8 and one d6."),
        ("d20+5 to hit", "One d20, plus 5. “to hit” is a label."),
        ("2d6>=7", "put it in brackets"),
    ],
)
def test_what_was_understood_is_said(expression, meaning):
    assert meaning in in_words(expression)


def test_each_die_has_its_fate():
    outcome = rolled("3d6r2>=5f1", 2, 1, 3, 6)
    assert [outcome.fate(at) for at in range(4)] == ["rerolled", "failure", "", "success"]


@pytest.mark.parametrize(
    ("expression", "faces", "fates"),
    [
        ("(2d6+1)>=7", (6, 1), ["", ""]),
        ("d20+5>=15", (12,), [""]),
        ("{2d6,d8}>=7", (6, 5, 8), ["", "", "success"]),
        ("(2d20kh1)>=15", (3, 17), ["dropped", "success"]),
        ("(2d6>=5)>=1", (2, 5), ["", "success"]),
        ("d6!!>=6>=8", (6, 3), ["success", ""]),
    ],
)
def test_a_die_is_no_success_for_being_part_of_a_total(expression, faces, fates):
    outcome = rolled(expression, *faces)
    assert outcome.total and [outcome.fate(at) for at in range(len(faces))] == fates


@pytest.mark.parametrize("expression", ["d66", "2d66", "2d66kh1", "d%", "4d4", "d1"])
def test_odds_of_single_pools_equal_brute_force(expression):
    assert odds_of(expression).chances == every_roll(expression)


@pytest.mark.parametrize(
    "expression", ["d6!", "2d3!+1", "d4!+d3!", "d4!/2", "d4!*d2", "3-d4!", "2d3!kh1", "3d2!kl2"]
)
def test_exploding_odds_are_exact_as_far_as_they_go(expression):
    odds = odds_of(expression)
    brute = every_roll(expression, 11 if "d2!" in expression else 9)
    uncounted = 1 - sum(brute.values())
    for total, chance in odds.chances.items():
        assert brute[total] <= chance <= brute[total] + uncounted
    if "k" not in expression:
        nearest = sorted(odds.chances, reverse=odds.more_is_below)[:6]
        assert [odds.chances[total] for total in nearest] == [brute[total] for total in nearest]
    assert 0 < odds.more == 1 - sum(odds.chances.values()) < Fraction(1, 100)


def test_more_is_the_chance_beyond_the_last_total():
    odds = odds_of("d6!")
    assert (max(odds.chances), odds.more, 6 in odds.chances) == (35, Fraction(1, 6**6), False)
    best = odds_of("2d6!kh1")
    assert best.more == 1 - (1 - Fraction(1, 6 ** (max(best.chances) // 6 + 1))) ** 2


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("1000d1000", "limited to"),
        ("500d6+500d8", "steps"),
        ("200d100kh100", "steps"),
        ("1000d1000000!kh1", "limited to"),
        ("d6/(d2-1)", "zero"),
        ("d6!-d6!", "explode"),
    ],
)
def test_odds_out_of_reach_are_refused(expression, message):
    with pytest.raises(Refusal, match=message):
        odds_of(expression)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Roll 2d6! Then d20, 1d4+2 and 1d4−1.", ["2d6", "d20", "1d4+2", "1d4−1"]),
        ("d66 or d% (4d6kh3), 2d6 × 10 gold", ["d66", "d%", "4d6kh3", "2d6 × 10"]),
        ("2d6 + Wits; 1d6 - 2 are asleep; 3ds", ["2d6", "1d6", "3ds"]),
        ("Rule D6, commit 3d4f, #d6, and2d6, 2d6s, d20_a", []),
    ],
)
def test_dice_are_found_in_prose(text, dice):
    assert DICE_IN_TEXT.findall(text) == dice
