import pytest

from hexmark.base.errors import Refusal
from hexmark.book.needs import unmet
from hexmark.games.marks.rules.clearing import buy
from hexmark.games.marks.rules.party import Options
from hexmark.games.marks.rules.pool import Pool
from hexmark.games.marks.rules.sheet import HD, Domain, Gain
from hexmark.games.marks.rules.terms import NEEDS
from support.rules import turn_with
from support.sheets import FEINT, LORE, LUNGE, SWORDS, house_ruled, marks_on, party

RICH = (100, 100, 100)


def bought(book, state, gain, pool, name=""):
    """The sheet afterwards, the marks paid by HD, Swords and Lunge, and the rule cited."""
    turn = turn_with(book)
    after = buy(state, turn, gain=gain, pool=pool, name=name)
    paid = tuple(old - new for old, new in zip(marks_on(state)[:3], marks_on(after), strict=False))
    return after.sheet, paid, turn.entries[0].rule


@pytest.mark.parametrize(
    ("pool", "dice", "paid"),
    [(HD, "3d8", (6, 0, 0)), (SWORDS, "1d12", (0, 10, 0)), (LUNGE, "5d6", (0, 0, 4))],
)
def test_m4_a_size_costs_the_size_however_many_dice(book, pool, dice, paid):
    sheet, *rest = bought(book, party("3d6", 3, RICH, die="d10", trick="5d4"), Gain.SIZE, pool)
    assert (str(sheet.holder(pool).dice), *rest) == (dice, paid, "M4")


def test_m5_six_hd_marks_give_three_domain_marks_split_freely(book):
    state = party(marks=(6, 0, 0))
    for pool in (SWORDS, LORE, LORE):
        state = buy(state, turn_with(book), gain=Gain.MARK, pool=pool)
    assert marks_on(state) == [0, 1, 0, 0, 2]


def test_m6_a_domain_costs_the_domains_held(book):
    state = buy(party(marks=RICH), turn_with(book), gain=Gain.DOMAIN, pool=HD, name="Third")
    sheet, *rest = bought(book, state, Gain.DOMAIN, HD, "Sailing")
    assert (sheet.domains[3], *rest) == (Domain(6, "Sailing", Pool(1, 6), 1), (3, 0, 0), "M6")


def test_m7_a_companion_slot_costs_three_for_each_held(book):
    sheet, *rest = bought(book, party(marks=RICH, companions=("Dog", "")), Gain.COMPANION, HD)
    assert (sheet.companions, *rest) == (("Dog", "", ""), (6, 0, 0), "M7")


@pytest.mark.parametrize(("old", "new", "price"), [("1d6", "2d6", 6), ("3d8", "4d8", 24)])
def test_m8_a_hit_die_costs_the_combined_maximum(book, old, new, price):
    sheet, *rest = bought(book, party(old, 3, RICH), Gain.DIE, HD)
    assert (str(sheet.dice), *rest) == (new, (price, 0, 0), "M8")


def test_m9_six_domain_marks_give_three_trick_marks_split_freely(book):
    state = party(marks=(0, 6, 0))
    for pool in (LUNGE, LUNGE, FEINT):
        state = buy(state, turn_with(book), gain=Gain.MARK, pool=pool)
    assert marks_on(state) == [0, 0, 2, 1, 0]


def test_m10_a_trick_slot_costs_three_for_each_held(book):
    sheet, *rest = bought(book, party(marks=RICH, slots=3), Gain.SLOT, SWORDS)
    assert (sheet.holder(SWORDS).slots, *rest) == (4, (0, 9, 0), "M10")


@pytest.mark.parametrize(("old", "new", "price"), [("2d6", "3d6", 12), ("4d12", "5d12", 48)])
def test_m11_a_trick_die_costs_the_combined_maximum(book, old, new, price):
    sheet, *rest = bought(book, party(marks=RICH, trick=old), Gain.DIE, LUNGE)
    assert (str(sheet.trick(LUNGE).dice), *rest) == (new, (0, 0, price), "M11")


@pytest.mark.parametrize(("uses", "price"), [(1, 3), (3, 9)])
def test_m12_a_use_costs_three_for_each_held(book, uses, price):
    sheet, *rest = bought(book, party(marks=RICH, uses=uses), Gain.USE, LUNGE)
    assert (sheet.trick(LUNGE).uses, *rest) == (uses + 1, (0, 0, price), "M12")


def test_m_a_sizes_stop_at_d12_unless_a_d20_follows(book):
    with pytest.raises(Refusal, match="no size above d12"):
        bought(book, party("1d12", 3, RICH), Gain.SIZE, HD)
    sheet, paid, _ = bought(book, party("1d12", 3, RICH, options=Options(d20=True)), Gain.SIZE, HD)
    assert (str(sheet.dice), paid) == ("1d20", (12, 0, 0))


@pytest.mark.parametrize(("gain", "as_one"), [(Gain.DOMAIN, 1), (Gain.COMPANION, 3)])
def test_m_b_the_first_is_free_unless_zero_is_priced_as_one(book, gain, as_one):
    for option, price in ((False, 0), (True, as_one)):
        state = party(marks=RICH, domains=(), companions=(), options=Options(zero_as_one=option))
        assert bought(book, state, gain, HD, "First")[1] == (price,)


def test_m_d_each_price_is_taken_at_the_moment_of_purchase(book):
    state = party("1d6", 3, (14, 0, 0))
    for gain in (Gain.SIZE, Gain.DIE):
        state = buy(state, turn_with(book), gain=gain, pool=HD)
    assert (str(state.sheet.dice), state.sheet.marks) == ("2d8", 0)


def test_m_d_marks_never_move_up_or_sideways(book):
    state = party(marks=(1, 100, 100))
    with pytest.raises(Refusal, match="cannot buy that"):
        buy(state, turn_with(book), gain=Gain.MARK, pool=HD)
    with pytest.raises(Refusal, match="costs 2 HD marks, and Wren lacks 1"):
        buy(state, turn_with(book), gain=Gain.MARK, pool=LORE)


def test_m_e_better_hd_leave_hp_alone(book):
    assert [bought(book, party(marks=RICH), g, HD)[0].hp for g in (Gain.DIE, Gain.SIZE)] == [3, 3]


def test_m_f_a_trick_mark_is_paid_for_by_its_domain_and_not_by_hd(book):
    assert bought(book, party(marks=RICH), Gain.MARK, LUNGE)[1:] == ((0, 2, -1), "M9")
    with pytest.raises(Refusal, match="2 marks from Swords"):
        bought(book, party(marks=(100, 0, 0)), Gain.MARK, LUNGE)


def test_a_domain_never_gains_a_second_die(book):
    with pytest.raises(Refusal, match="cannot buy that"):
        bought(book, party(marks=RICH), Gain.DIE, SWORDS)


@pytest.mark.parametrize(
    ("row", "gain", "pool", "paid"),
    [
        ("Marks per side to raise a die", Gain.SIZE, HD, (30, 0, 0)),
        ("HD marks per domain mark", Gain.MARK, SWORDS, (5, -1, 0)),
        ("HD marks per domain held", Gain.DOMAIN, HD, (10, 0, 0)),
        ("HD marks per companion slot held", Gain.COMPANION, HD, (5, 0, 0)),
        ("HD marks per point of combined maximum", Gain.DIE, HD, (60, 0, 0)),
        ("Domain marks per trick mark", Gain.MARK, LUNGE, (0, 5, -1)),
        ("Domain marks per trick slot held", Gain.SLOT, SWORDS, (0, 10, 0)),
        ("Trick marks per point of combined maximum", Gain.DIE, LUNGE, (0, 0, 30)),
        ("Trick marks per use held", Gain.USE, LUNGE, (0, 0, 5)),
    ],
)
def test_every_price_comes_from_its_row(book, row, gain, pool, paid):
    assert bought(house_ruled(book, {row: 5}), party(marks=RICH), gain, pool, "New")[1] == paid


def test_a_die_that_a_house_rule_removed_can_still_be_raised(book):
    sparse = house_ruled(book, {"Die sizes": "d4, d8, d12"})
    assert str(bought(sparse, party(marks=RICH), Gain.SIZE, HD)[0].dice) == "2d8"


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"HD marks per domain mark": 0}, "0 is not from 1 to 20"),
        ({"Trick marks per use held": -1}, "-1 is not from 0 to 20"),
        ({"Die sizes": "d6, d4"}, "from small to large"),
        ({"Optional die size": "d12"}, "from small to large"),
        ({"New domain die": "2d6"}, "a single die"),
        ({"Starting HD": "lots"}, "such as 2d6"),
    ],
)
def test_numbers_that_the_rules_cannot_run_on_are_faults(book, values, cause):
    (fault,) = unmet(NEEDS, house_ruled(book, values))
    assert cause in fault.cause
