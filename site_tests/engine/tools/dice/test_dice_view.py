from fractions import Fraction

import pytest

from hexmark.dice.notation import odds_of
from hexmark.host.drawing.later import Later, finish
from hexmark.tools.dice.odds_chart import chart_for, chart_job
from hexmark.tools.dice.view import with_die, with_modifier, with_suffix


def chart(expression, mode="equal", target=None):
    return finish(chart_job(expression, mode, target))


def bars(expression, mode):
    return {bar.label: bar.chance for bar in chart(expression, mode).bars}


def test_the_three_charts_of_2d6():
    assert [bars("2d6", mode)["9"] for mode in ("equal", "least", "most")] == [
        Fraction(4, 36),
        Fraction(10, 36),
        Fraction(30, 36),
    ]
    shown = chart("2d6-9", target=0)
    assert shown.target == (Fraction(4, 36), Fraction(10, 36), Fraction(30, 36))
    assert (shown.lowest, shown.average, shown.highest) == ("−7", "−2", "3")
    assert [chart(each).average for each in ("4d6kh3", "4dF", "20d4")] == ["12.24", "0", "50"]


@pytest.mark.parametrize("expression", ["d100", "20d100", "d20*d20", "d50-60", "30d6!", "9-9d8!"])
def test_many_totals_are_gathered_into_exact_bands(expression):
    odds = odds_of(expression)
    shown = chart(expression)
    assert shown.grouped and 10 <= len(shown.bars) <= 26
    assert sum(bar.chance for bar in shown.bars) == 1
    for bar in chart(expression, "least").bars:
        listed = sum(chance for total, chance in odds.chances.items() if total >= bar.low)
        assert bar.chance == listed + (0 if odds.more_is_below else odds.more)


def test_bands_fall_on_round_numbers():
    assert list(bars("d100", "equal"))[:2] == ["1–5", "6–10"]
    assert bars("d100", "least")["50"] == Fraction(51, 100)
    assert bars("d100", "most")["50"] == Fraction(1, 2)


def test_a_target_past_the_explosions_followed_is_not_guessed():
    assert chart("d6!", target=7).target == (Fraction(1, 36), Fraction(1, 6), Fraction(31, 36))
    assert chart("d6!", target=61).target[1] == Fraction(1, 6**10)
    assert chart("d6!", target=10**9).target is None


def test_only_large_sums_wait():
    assert chart_for("2d6", "equal", None, Later()).bars
    assert chart_for("d500+d500", "equal", None, Later()) is None
    assert "limited to" in chart_for("1000d1000", "equal", None, Later()).problem


def test_keys_build_an_expression():
    steps = [
        (with_die, "d6", "d6"),
        (with_modifier, 1, "d6+1"),
        (with_die, "d6", "2d6+1"),
        (with_die, "d10", "2d6+d10+1"),
        (with_die, "d100", "2d6+d10+d100+1"),
        (with_modifier, -1, "2d6+d10+d100"),
        (with_die, "d100", "2d6+d10+2d100"),
        (with_modifier, -1, "2d6+d10+2d100-1"),
        (with_suffix, "dl1", "2d6+d10+2d100dl1-1"),
        (with_suffix, "!", "2d6+d10+2d100!dl1-1"),
        (with_suffix, "kh1", "2d6+d10+2d100!kh1-1"),
        (with_suffix, "kh1", "2d6+d10+2d100!-1"),
    ]
    expression = ""
    for key, argument, expected in steps:
        expression = key(expression, argument)
        assert expression == expected
