"""The odds of exploding dice against sums that can be done on paper."""

from fractions import Fraction
from math import comb

import pytest

from hexmark.base.errors import Refusal
from hexmark.dice.notation import odds_of
from hexmark.dice.notation.odds import odds_in_steps


def at_least(total, sides):
    """For one die that explodes on its top face."""
    tops, rest = divmod(total - 1, sides)
    return Fraction(sides - rest, sides ** (tops + 1))


@pytest.mark.parametrize("target", [5, 9, 41, 63])
def test_a_compounded_die_is_followed_as_far_as_its_target(target):
    hit, odds = at_least(target, 4), odds_of(f"2d4!!>=4>={target}")
    assert odds.chances == {0: (1 - hit) ** 2, 1: 2 * hit * (1 - hit), 2: hit**2}


@pytest.mark.parametrize(("expression", "power"), [("3d4!kh1", 3), ("2d4!kl1", -2)])
def test_every_listed_total_of_the_best_or_worst_die_is_exact(expression, power):
    def reached(total):
        one = at_least(total, 4)
        return 1 - (1 - one) ** power if power > 0 else one**-power

    odds = odds_of(expression)
    totals = [total for total in range(1, max(odds.chances) + 1) if total % 4]
    assert odds.chances == {total: reached(total) - reached(total + 1) for total in totals}


def test_every_listed_total_of_a_die_that_explodes_on_two_faces_is_exact():
    # A 1 or a 2 ends it. A 3 or a 4 leaves that much less for the next throw to make.
    odds, chance = odds_of("d4!>=3"), {}
    for total in range(1, max(odds.chances) + 1):
        chance[total] = Fraction(
            (total <= 2) + chance.get(total - 3, 0) + chance.get(total - 4, 0), 4
        )
    assert odds.chances == {total: each for total, each in chance.items() if each}


def test_a_die_that_explodes_low_lists_only_the_totals_that_are_settled():
    # Some 1s and then a face from 2 to 6.
    odds = odds_of("d6!1")
    assert odds.chances == {
        total: sum(Fraction(1, 6 ** (total - last + 1)) for last in range(2, min(total, 6) + 1))
        for total in range(2, max(odds.chances) + 1)
    }


def test_a_penetrating_one_that_adds_nothing_is_as_good_as_a_reroll():
    # After a first 1, the extra 1s add nothing, and a 2, 3 or 4 adds one less.
    odds = odds_of("d4!p1")
    assert odds.chances == dict.fromkeys((2, 3, 4), Fraction(1, 3))


def test_exploding_successes_are_a_negative_binomial():
    odds = odds_of("3d6!>=6>=6")
    assert odds.chances == {
        hits: comb(hits + 2, 2) * Fraction(5**3, 6 ** (hits + 3))
        for hits in range(max(odds.chances) + 1)
    }


def test_explosions_are_followed_as_far_as_is_asked():
    odds = next(filter(None, odds_in_steps("d6!", reach=61)))
    assert odds.chances[61] == Fraction(1, 6**11)


@pytest.mark.parametrize("expression", ["2d6!1>=5f1", "2d6!<3>=5f1"])
def test_explosions_that_may_count_against_the_total_have_no_list(expression):
    with pytest.raises(Refusal, match="no exact list"):
        odds_of(expression)
