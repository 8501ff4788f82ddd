"""The fast sums against brute force."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmark.games.travel import SYMBOLS, Symbol
from hexmark.games.travel.rules import risk
from hexmark.games.travel.rules.matching import without
from hexmark.games.travel.rules.odds import miss_odds, prepare
from hexmark.games.travel.rules.sharing import best_sharing, standing
from hexmark.host.drawing.later import finish
from support.commands import hexmark
from support.rules import cases
from support.travel import symbols

FEW = symbols("sun moon wyld")


def some(least, most, among=SYMBOLS):
    return st.lists(st.sampled_from(among), min_size=least, max_size=most).map(tuple)


@cache
def every_roll(dice, pool):
    """The chance of each sorted set of faces, found one die at a time."""
    if not dice:
        return {(): Fraction(1)}
    found = Counter()
    for face in SYMBOLS:
        explodes = face is Symbol.WYLD and pool > 0
        for rest, chance in every_roll(dice - 1 + explodes, pool - explodes).items():
            found[tuple(sorted((face, *rest)))] += chance / 6
    return found


def every_sharing(rolls):
    """Each member's loss of Health, for every way to hand out the spares."""
    spares = Counter(symbol for roll in rolls for symbol in roll.spare)
    wants = [
        (at, symbol) for at, roll in enumerate(rolls) for symbol in roll.missed if spares[symbol]
    ]
    for picks in product((False, True), repeat=len(wants)):
        given = [want for want, picked in zip(wants, picks, strict=True) if picked]
        if Counter(symbol for _, symbol in given) <= spares:
            yield losses(rolls, [at for at, _ in given])


def losses(rolls, takers):
    return [
        min(each.health, each.price * (len(each.missed) - takers.count(each.seat)))
        for each in rolls
    ]


def badness(rolls, lost):
    down = [loss == roll.health for roll, loss in zip(rolls, lost, strict=True)]
    return sum(down), sum(lost), down, lost


@pytest.mark.parametrize("case", cases("rules")["march"])
def test_the_march_command_gives_the_shared_cases(case):
    flags = f"--body {case['body']} --pool {case['pool']} --symbols {','.join(case['symbols'])}"
    assert json.loads(hexmark("march", "--json", *flags.split()).out) == {"odds": case["odds"]}


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--body 13 --symbols sun", "up to 12 dice"),
        ("--body 3 --pool 13 --symbols sun", "a pool of 12"),
        ("--body 3 --symbols " + "sun," * 13, "12 symbols"),
        ("--body 3 --symbols star", "“star” is not a symbol"),
        ("--body x --symbols sun", "--body"),
    ],
)
def test_the_march_command_refuses_by_name(flags, reason):
    ran = hexmark("march", "--json", *flags.split())
    assert ran.status == 2
    assert reason in ran.err


@given(some(0, 5), st.integers(2, 5), st.integers(0, 3), some(0, 2), some(0, 2))
def test_a_members_odds_equal_brute_force(needed, dice, pool, burns, joined):
    exploded = min(pool, burns.count(Symbol.WYLD))
    expected = Counter()
    for faces, chance in every_roll(dice - len(burns) + exploded, pool - exploded).items():
        expected[len(without(needed, faces + burns + joined))] += chance
    assert miss_odds(needed, prepare(dice, pool, burns, joined)) == expected


def test_the_largest_odds_add_up():
    assert sum(miss_odds(SYMBOLS * 2, prepare(12, 12)).values()) == 1


@given(
    some(1, 3, FEW),
    st.lists(st.tuples(st.integers(0, 3), some(0, 3, FEW)), max_size=4),
    some(0, 4, FEW),
    st.integers(1, 3),
)
def test_tc_the_best_sharing_equals_brute_force(needed, takers, spares, price):
    party = [*takers, (3, needed + spares)]
    rolls = [standing(at, health, price, needed, faces) for at, (health, faces) in enumerate(party)]
    lost = losses(rolls, [gift.taker for gift in best_sharing(rolls)])
    assert badness(rolls, lost) == min(badness(rolls, each) for each in every_sharing(rolls))


def test_tc_greedy_is_not_enough():
    needed = symbols("sun moon")
    party = [(2, ()), (1, symbols("moon")), (3, needed * 2)]
    rolls = [standing(at, health, 1, needed, faces) for at, (health, faces) in enumerate(party)]
    assert [(gift.taker, gift.symbol) for gift in best_sharing(rolls)] == [(1, "sun"), (0, "moon")]


def brute_risks(needed, party):
    tables = []
    for at, (dice, pool, health) in enumerate(party):
        table = Counter()
        for faces, chance in every_roll(dice, pool).items():
            useful = tuple(filter(needed.__contains__, faces))
            table[standing(at, health, 1, needed, useful)] += chance
        tables.append(table)
    hurt = down = Fraction()
    for rolls in product(*tables):
        chance = Fraction(1)
        for table, roll in zip(tables, rolls, strict=True):
            chance *= table[roll]
        best = min(badness(rolls, each) for each in every_sharing(rolls))
        hurt, down = hurt + chance * bool(best[1]), down + chance * bool(best[0])
    return hurt, down


def risks(needed, party):
    def chance(bears):
        marchers = tuple(risk.Marcher(prepare(dice, pool), bears(hp)) for dice, pool, hp in party)
        return finish(risk.party_risk(needed, marchers))

    return chance(lambda _: 0), chance(lambda health: health - 1)


@pytest.mark.parametrize(
    ("needs", "party"),
    [
        ("sun", [(3, 2, 1), (2, 0, 2), (4, 1, 1)]),
        ("sun wyld", [(4, 1, 2), (2, 1, 1), (2, 0, 2)]),
        ("moon moon sword", [(5, 0, 3), (2, 0, 2), (2, 1, 3)]),
        ("sun moon rot", [(5, 0, 2), (2, 0, 2), (1, 0, 3)]),
    ],
)
def test_the_partys_risk_equals_brute_force(needs, party):
    expected = tuple(map(risk.Risk, brute_risks(symbols(needs), party)))
    assert risks(symbols(needs), party) == expected


def test_past_the_budget_the_risk_is_a_close_seeded_estimate(monkeypatch):
    needed, party = symbols("sun wyld"), [(5, 2, 2), (4, 3, 1), (4, 0, 2)]
    exact = risks(needed, party)
    monkeypatch.setattr(risk, "STEP_BUDGET", 10)
    estimates = risks(needed, party)
    assert estimates == risks(needed, party)
    for truth, estimate in zip(exact, estimates, strict=True):
        assert (truth.exact, estimate.exact) == (True, False)
        assert abs(truth.chance - estimate.chance) < 0.025


@pytest.mark.parametrize(("pool", "safe"), [(0, 0), (1, Fraction(1, 36)), (2, Fraction(1, 36))])
def test_an_estimate_spends_the_pool_as_a_real_throw_does(monkeypatch, pool, safe):
    # One die shows two Wylds only by exploding, and three only with a pool of two.
    monkeypatch.setattr(risk, "STEP_BUDGET", 0)

    def chance_of(wylds):
        marchers = (risk.Marcher(prepare(1, pool), 0),)
        return 1 - finish(risk.party_risk((Symbol.WYLD,) * wylds, marchers)).chance

    assert chance_of(2) == pytest.approx(safe, rel=0.3)
    assert (chance_of(3) > 0) == (pool == 2)


def test_those_who_can_bear_every_miss_run_exactly_no_risk(monkeypatch):
    monkeypatch.setattr(risk, "STEP_BUDGET", 0)
    assert finish(risk.party_risk(FEW, (risk.Marcher(prepare(2, 1), 3),))) == (0, True)


@pytest.mark.parametrize("budget", [0, risk.STEP_BUDGET])
def test_a_long_sum_pauses_as_it_goes(monkeypatch, budget):
    monkeypatch.setattr(risk, "STEP_BUDGET", budget)
    pauses = risk.party_risk(FEW, (risk.Marcher(prepare(8, 3), 1),) * 4)
    assert len([*islice(pauses, 5)]) == 5
