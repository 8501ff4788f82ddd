import heapq
import re
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmark.base.errors import Refusal
from hexmark.games.marks.rules.clearing import buy
from hexmark.games.marks.rules.corrections import erase
from hexmark.games.marks.rules.party import Options
from hexmark.games.marks.rules.planner import cheapest_plan, plan_in_order
from hexmark.games.marks.rules.sheet import HD, Gain, Phase, Wish
from hexmark.games.marks.rules.terms import terms_of
from hexmark.games.marks.rules.wishing import apply_plan, unwish, wish, wish_sooner
from support.player import Player
from support.rules import turn_with
from support.sheets import FEINT, LORE, LUNGE, SWORDS, house_ruled, marks_on, party

DIE, SIZE, SLOT, USE, COMPANION = Gain.DIE, Gain.SIZE, Gain.SLOT, Gain.USE, Gain.COMPANION
ONE_LINE = [
    (DIE, HD),
    (SIZE, HD),
    (COMPANION, HD),
    (SIZE, SWORDS),
    (SLOT, SWORDS),
    (DIE, LUNGE),
    (SIZE, LUNGE),
    (USE, LUNGE),
]
PRICE_ROWS = (
    "Marks per side to raise a die",
    "HD marks per companion slot held",
    "HD marks per point of combined maximum",
    "Domain marks per trick slot held",
    "Trick marks per point of combined maximum",
    "Trick marks per use held",
)
RATE_ROWS = ("HD marks per domain mark", "Domain marks per trick mark")

some_marks = st.tuples(*[st.integers(0, 15)] * 3)


def prices(most):
    rows = dict.fromkeys(PRICE_ROWS, st.integers(0, most))
    return st.fixed_dictionaries(rows | dict.fromkeys(RATE_ROWS, st.integers(1, most)))


def wishing(state, *wanted):
    return state.put(replace(state.sheet, wishes=tuple(Wish(*each) for each in wanted)))


def plan_of(book, state):
    return cheapest_plan(state.sheet, terms_of(book, state.options))


def fewest_hd_marks(wanted, marks, values):
    """Search every purchase and conversion from d4s, sharing no code with the planner."""
    size_price, companion, hit_die, slot, trick_die, use = (values[row] for row in PRICE_ROWS)
    to_domain, to_trick = (values[row] for row in RATE_ROWS)

    def price(gain, pool, left):
        def gained(kind):
            return wanted.count((kind, pool)) - left.count((kind, pool))

        sides, held = 4 + 2 * gained(SIZE), 1 + gained(gain)
        die = (hit_die if pool == HD else trick_die) * held * sides
        each = {DIE: die, SIZE: size_price * sides, SLOT: slot * (held + 1), USE: use * held}
        return each.get(gain, companion * held)

    queue, seen = [(0, tuple(sorted(wanted)), marks[1], marks[2])], set()
    while True:
        spent, left, domain, trick = heapq.heappop(queue)
        if not left:
            return spent
        if (left, domain, trick) in seen:
            continue
        seen.add((left, domain, trick))
        moves = [
            (spent + to_domain, left, domain + 1, trick),
            (spent, left, domain - to_trick, trick + 1),
        ]
        for at, (gain, pool) in enumerate(left):
            paid = {HD: 0, SWORDS: 0, LUNGE: 0, pool: price(gain, pool, left)}
            rest = left[:at] + left[at + 1 :]
            moves.append((spent + paid[HD], rest, domain - paid[SWORDS], trick - paid[LUNGE]))
        for move in moves:
            if min(move[2:]) >= 0:
                heapq.heappush(queue, move)


@given(st.lists(st.sampled_from(ONE_LINE), min_size=2, max_size=4), some_marks, prices(2))
def test_m_g_the_plan_equals_a_search_of_every_move_at_any_prices(book, wanted, marks, values):
    state = wishing(party("1d4", 1, marks, die="d4", trick="1d4"), *wanted)
    assert plan_of(house_ruled(book, values), state).hd_marks == fewest_hd_marks(
        wanted, marks, values
    )


@settings(max_examples=30)
@given(
    st.lists(
        st.sampled_from([*ONE_LINE, (DIE, FEINT), (SIZE, FEINT), (SIZE, LORE)]),
        min_size=4,
        max_size=5,
    ),
    some_marks,
    prices(5),
)
def test_m_g_no_order_of_the_wishes_is_cheaper(book, wanted, marks, values):
    sheet = wishing(party(marks=marks), *wanted).sheet
    terms = terms_of(house_ruled(book, values), Options())
    plan = cheapest_plan(sheet, terms)
    every = [plan_in_order(sheet, order, terms) for order in permutations(range(len(wanted)))]
    assert plan.price == min(other.price for other in every)
    assert plan.hd_marks == min(other.hd_marks for other in every)


@given(st.lists(st.sampled_from(ONE_LINE), min_size=1, max_size=3), some_marks)
def test_m_g_applying_a_plan_is_making_its_purchases_by_hand(book, wanted, marks):
    state = wishing(party(marks=marks), *wanted)
    state = state.put(replace(state.sheet, marks=plan_of(book, state).hd_marks))
    by_hand = state
    for step in plan_of(book, state).steps:
        for converted in step.conversions:
            for _ in range(converted.gained):
                by_hand = buy(by_hand, turn_with(book), gain=Gain.MARK, pool=converted.target.id)
        by_hand = buy(
            by_hand, turn_with(book), gain=step.offer.wish.gain, pool=step.offer.wish.pool
        )
    assert apply_plan(state, turn_with(book)) == by_hand
    assert (by_hand.sheet.marks, by_hand.sheet.wishes) == (0, ())


def test_m_g_dice_go_before_their_sizes_and_all_else_keeps_its_order(book):
    state = wishing(party(), (USE, LUNGE), (SIZE, HD), (SLOT, LORE), (DIE, LUNGE), (DIE, HD))
    assert [step.place for step in plan_of(book, state).steps] == [0, 4, 1, 2, 3]


def test_m_g_own_marks_are_spent_first_and_only_the_shortfall_converted(book):
    turn = turn_with(book)
    state = apply_plan(wishing(party(marks=(10, 1, 4)), (DIE, LUNGE)), turn)
    assert marks_on(state) == [4, 0, 0, 0, 0]
    assert [(line.text, line.rule) for line in turn.entries[1:]] == [
        ("Wren turns 6 HD marks into 3 marks on Swords.", "M5"),
        ("Wren turns 4 marks from Swords into 2 marks on Lunge.", "M9"),
        ("Wren clears 6 marks from Lunge: dice 1d6 → 2d6.", "M11"),
    ]


def test_m_g_applying_stops_at_the_first_step_not_affordable(book):
    state = wishing(party(marks=(8, 0, 3)), (COMPANION, HD), (SIZE, SWORDS), (USE, LUNGE))
    assert [step.lacking for step in plan_of(book, state).steps] == [0, 7, 7]
    state = apply_plan(state, turn_with(book))
    assert marks_on(state) == [5, 0, 3, 0, 0]
    assert state.sheet.wishes == (Wish(SIZE, SWORDS), Wish(USE, LUNGE))
    with pytest.raises(Refusal, match="first step lacks 7 HD marks"):
        apply_plan(state, turn_with(book))


def test_a_plan_is_applied_only_after_a_rest(book):
    with pytest.raises(Refusal, match="after a rest"):
        apply_plan(
            wishing(party(marks=(9, 0, 0), phase=Phase.PLAYING), (SIZE, HD)), turn_with(book)
        )


def new_domain_plan(book):
    state = wish(party(marks=(14, 0, 0)), turn_with(book), gain=Gain.DOMAIN, pool=HD, name="Fire")
    state = wish(state, turn_with(book), gain=Gain.TRICK, pool=5, name="Spark")
    return wish(state, turn_with(book), gain=USE, pool=6)


def test_wishes_can_build_on_a_domain_that_is_only_wished_for(book):
    sheet = apply_plan(new_domain_plan(book), turn_with(book)).sheet
    assert (sheet.domains[2].name, sheet.trick(6).name, sheet.trick(6).uses, sheet.marks) == (
        "Fire",
        "Spark",
        2,
        0,
    )


def test_wishes_go_with_what_they_build_on(book):
    assert unwish(new_domain_plan(book), turn_with(book), place=0).sheet.wishes == ()
    state = erase(wishing(party(), (USE, LUNGE), (DIE, HD)), turn_with(book), pool=SWORDS)
    assert state.sheet.wishes == (Wish(DIE, HD),)


def test_a_purchase_by_hand_comes_off_the_list_and_keeps_what_builds_on_it(book):
    state = buy(new_domain_plan(book), turn_with(book), gain=Gain.DOMAIN, pool=HD, name="Fire")
    assert [str(step.offer) for step in plan_of(book, state).steps] == [
        "Fire: new trick Spark",
        "Spark: uses per scene 1 → 2",
    ]


def test_a_wish_moves_up_unless_that_is_dearer_or_impossible(book):
    state = wishing(party(), (DIE, HD), (SIZE, HD), (USE, LUNGE))
    assert wish_sooner(state, turn_with(book), place=2).sheet.wishes[1] == Wish(USE, LUNGE)
    with pytest.raises(Refusal, match="dice come before its sizes"):
        wish_sooner(state, turn_with(book), place=1)
    with pytest.raises(Refusal, match="needs the one before"):
        wish_sooner(new_domain_plan(book), turn_with(book), place=1)


def test_a_wish_that_has_become_impossible_is_left_out_with_its_reason(book):
    plan = plan_of(book, wishing(party("1d12"), (SIZE, HD), (COMPANION, HD)))
    assert (plan.barred, plan.price) == (((0, "There is no size above d12."),), 3)


def test_a_step_that_needs_no_more_marks_only_waits_for_the_one_before(book):
    state = wishing(party(marks=(8, 0, 3)), (COMPANION, HD), (SIZE, SWORDS), (USE, LUNGE))
    player = Player(book)
    player.put("marks", state)
    tags = re.findall(r'"tag warn">(.*?)<', player.html("marks", tab="plan"))
    assert tags == ["lacks 7 HD marks", "waits its turn"]
