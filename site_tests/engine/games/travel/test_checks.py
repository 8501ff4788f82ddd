"""Forced marches, Perils and Rot day damage."""

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules.camp import break_camp, make_camp
from hexmark.games.travel.rules.day import explore, move, short_rest
from hexmark.games.travel.rules.declaring import burn_card, pick_symbols, set_peril, set_roller
from hexmark.games.travel.rules.party import Stat
from hexmark.games.travel.rules.resolving import (
    accept_check,
    give_spare,
    keep_spare,
    roll_check,
    roll_rot_damage,
    waive_rot_damage,
)
from hexmark.games.travel.rules.rot import rot_due
from hexmark.games.travel.rules.sharing import Gift
from support.travel import QUIET, do, facing, journey, member, symbols


def health(state):
    return [each.health for each in state.party]


def roll(book, state, faces, **arguments):
    return do(book, roll_check, state, *faces.split(), **arguments)


def test_t7_each_miss_costs_health_and_then_the_action_happens(book):
    state = do(book, move, journey(book, member(), member("Fen"), ap=0, forced_marches=1), 3, 4)
    assert (state.check.peril.symbols, state.known.party) == (symbols("sun moon"), (0, 0))
    state = do(book, accept_check, roll(book, state, "rot rot rot sun rot rot"), QUIET)
    assert (health(state), state.known.party, state.ap) == ([1, 2], (1, 0), 0)


def test_t7_only_a_member_who_matched_everything_can_give(book):
    state = facing(journey(book, member(), member("Fen")), "sun moon", "march")
    state = roll(book, state, "sun sun rot moon moon rot")
    assert state.check.gifts == ()
    with pytest.raises(Refusal, match="spare"):
        do(book, give_spare, state, giver=0, taker=1, symbol=Symbol.SUN)


def test_ta_the_gm_may_pick_the_symbols_until_the_roll(book):
    state = do(book, explore, journey(book, ap=0), 6)
    assert state.check.peril.symbols == symbols("rot")
    state = do(book, pick_symbols, state, symbols=symbols("moon"))
    assert state.check.peril.symbols == symbols("moon")
    with pytest.raises(Refusal, match="no roll waiting"):
        do(book, pick_symbols, roll(book, state, "sun sun sun"), symbols=symbols("sun"))


def test_tb_each_further_march_needs_one_more_symbol_until_a_long_rest(book):
    state = do(book, explore, journey(book, ap=0), "sun")
    state = do(book, accept_check, roll(book, state, "sun rot rot"), QUIET)
    assert len(do(book, explore, state, "sun", "sun").check.peril.symbols) == 2
    assert do(book, break_camp, do(book, make_camp, state)).forced_marches == 0


def test_tb_by_option_it_is_an_extra_die(book):
    state = do(book, explore, journey(book, ap=0, forced_marches=2, options=["extra_die"]), "sun")
    assert roll(book, state, "rot rot rot rot sun").check.missed(0) == ()


def test_tc_the_table_may_change_the_proposed_sharing(book):
    party = member(), member("Fen"), member("Ash", health=1)
    state = roll(book, facing(journey(book, *party), "sun", "march"), "sun sun " + "rot " * 7)
    assert state.check.gifts == (Gift(0, 2, Symbol.SUN),)
    with pytest.raises(Refusal, match="once"):
        do(book, give_spare, state, giver=0, taker=1, symbol=Symbol.SUN)
    state = do(book, keep_spare, state, index=0)
    state = do(book, give_spare, state, giver=0, taker=1, symbol=Symbol.SUN)
    assert health(do(book, accept_check, state)) == [3, 3, 0]


def test_td_a_short_rest_is_forced_only_by_option_and_heals_first(book):
    with pytest.raises(Refusal, match="cannot be forced"):
        do(book, short_rest, journey(book, ap=0))
    state = journey(book, member(health=1), ap=0, options=["forced_rest"])
    state = roll(book, do(book, short_rest, state, "sun"), "rot rot rot")
    assert health(do(book, accept_check, state, QUIET)) == [2]


def test_td_health_stops_at_zero_and_going_on_takes_the_gms_say_so(book):
    state = facing(journey(book, member(health=1)), "sun sun", "march")
    state = do(book, accept_check, roll(book, state, "rot rot rot"))
    assert health(state) == [0]
    with pytest.raises(Refusal, match="say-so"):
        do(book, roll_check, facing(state, "sun", "march"))
    assert roll(book, facing(state, "sun", "march"), "sun sun sun", say_so=True).check.rolled


def test_t13_each_die_matches_one_symbol_and_wyld_is_no_wildcard(book):
    state = journey(book, member(wits=2, pool=0), member("Fen"))
    peril = {"stat": Stat.WITS, "symbols": symbols("sun sun"), "health": 2, "rot": 1}
    state = roll(book, do(book, set_peril, state, members=(0,), **peril), "sun wyld")
    assert state.check.missed(0) == symbols("sun")
    after = do(book, accept_check, state)
    assert [(each.health, each.rot) for each in after.party] == [(1, 1), (3, 0)]


def test_t13_spares_are_not_shared_in_a_peril(book):
    state = facing(journey(book, member(), member("Fen")), "sun")
    check = roll(book, state, "sun sun sun rot rot rot").check
    assert (check.gifts, check.open_gifts()) == ((), [])


def test_t14_wylds_explode_in_turn_until_the_pool_is_dry(book):
    state = roll(book, facing(journey(book), "sun"), "wyld wyld rot wyld wyld wyld")
    assert (len(state.check.rollers[0].faces), state.party[0].pool) == (6, 0)


def test_t15_tj_a_burned_card_fixes_a_die_and_a_wyld_so_fixed_explodes(book):
    state = facing(journey(book, member(hand=2)), "sun")
    for symbol in symbols("sun wyld"):
        state = do(book, burn_card, state, member=0, symbol=symbol)
    with pytest.raises(Refusal, match="too few cards"):
        do(book, burn_card, state, member=0, symbol=Symbol.MOON)
    state = roll(book, state, "rot moon")
    assert state.check.rollers[0].faces == symbols("sun wyld rot moon")
    assert (state.party[0].hand, state.party[0].burned, state.party[0].pool) == (0, 2, 2)


def test_a_member_can_sit_out_one_roll(book):
    state = facing(journey(book, member(), member("Fen")), "sun", "march")
    state = roll(book, do(book, set_roller, state, member=0, rolls=False), "rot rot rot")
    assert health(do(book, accept_check, state)) == [3, 2]


def test_t16_rot_needs_a_face_a_point_and_spares_the_corrupt(book):
    state = do(book, explore, journey(book, member(rot=3), member(), member(rot=5)), QUIET)
    assert list(rot_due(state, book)) == [0]
    state = do(book, roll_rot_damage, state, "rot", "sun", "moon")
    assert health(state) == [1, 3, 3]
    with pytest.raises(Refusal, match="No Rot day damage"):
        do(book, roll_rot_damage, state)


def test_tj_rot_damage_is_offered_after_daytime_actions_only(book):
    state = do(book, explore, journey(book, member(rot=1), ap=1), QUIET)
    assert rot_due(state, book)
    assert not rot_due(do(book, waive_rot_damage, state), book)
    forced = roll(book, do(book, explore, state, "sun"), "sun sun sun")
    assert do(book, accept_check, forced, QUIET).party[0].rot_rolls == 1
