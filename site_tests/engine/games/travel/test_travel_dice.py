"""Travel Dice, and each of the twelve abilities from activation to lapse."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules import declaring, travel_dice
from hexmark.games.travel.rules.abilities import FOR_BATTLE, Ability
from hexmark.games.travel.rules.camp import break_camp, make_camp
from hexmark.games.travel.rules.day import explore, move
from hexmark.games.travel.rules.encounters import dismiss_encounter
from hexmark.games.travel.rules.resolving import accept_check, roll_check
from hexmark.games.travel.rules.roster import sit_out, spend_magic
from hexmark.games.travel.rules.rot import rot_due
from hexmark.games.travel.rules.weather import ladder, set_weather
from support.travel import HIT, QUIET, do, facing, journey, member, symbols


def holding(book, dice, *party, options=(), **changes):
    options = ["travel_dice", *options]
    return journey(book, *party, options=options, travel_dice=symbols(dice), **changes)


def spend(book, state, ability, **arguments):
    return do(book, travel_dice.spend_die, state, ability=ability, **arguments)


def using(book, ability, *party, **changes):
    before = holding(book, ability.face, *party, **changes)
    state = spend(book, before, ability)
    assert (state.travel_dice, state.ap) == ((), before.ap)
    return state


def next_day(book, state):
    return do(book, break_camp, state if state.camp else do(book, make_camp, state))


def test_t10_they_are_off_unless_chosen(book):
    assert next_day(book, journey(book)).travel_dice is None
    with pytest.raises(Refusal, match="not in use"):
        do(book, travel_dice.roll_travel_dice, journey(book))


def test_t10_tg_one_player_sways_them_with_cards_that_have_just_refreshed(book):
    night = do(book, make_camp, holding(book, "rot rot", member(), member("Fen", burned=1)))
    state = do(book, break_camp, night, 1, 1, "wyld", member=1, burns=(None, Symbol.SUN))
    assert state.travel_dice == symbols("sun wyld")
    assert (state.party[1].hand, state.party[1].burned) == (0, 1)
    with pytest.raises(Refusal, match="Wren can burn 0 cards"):
        do(book, break_camp, night, member=0, burns=symbols("sun"))


def test_tg_they_are_rolled_once_on_the_first_morning_too(book):
    state = journey(book, options=["travel_dice"])
    state = do(book, travel_dice.roll_travel_dice, state, "wyld", "wyld")
    assert state.travel_dice == symbols("wyld wyld")
    with pytest.raises(Refusal, match="once each morning"):
        do(book, travel_dice.roll_travel_dice, state)


def test_t11_a_burned_die_joins_every_roll_and_never_explodes(book):
    state = facing(holding(book, "wyld sun", member(body=1), member("Fen", body=1)), "wyld")
    state = do(book, declaring.burn_travel_die, state, symbol=Symbol.WYLD)
    assert sorted(do(book, declaring.call_off, state).travel_dice) == ["sun", "wyld"]
    state = do(book, roll_check, state, "rot", "moon")
    assert [each.faces for each in state.check.rollers] == [
        symbols("rot wyld"),
        symbols("moon wyld"),
    ]
    assert state.travel_dice == symbols("sun")


def test_tg_a_forced_march_is_a_travel_peril_only_by_option(book):
    with pytest.raises(Refusal, match="only for a Travel Peril"):
        do(
            book,
            declaring.burn_travel_die,
            facing(holding(book, "sun"), "sun", "march"),
            symbol=Symbol.SUN,
        )
    state = facing(holding(book, "sun", options=["march_is_peril"]), "sun", "march")
    assert do(book, declaring.burn_travel_die, state, symbol=Symbol.SUN).check.joined == ("sun",)


def test_t12_a_die_buys_only_its_own_faces_abilities(book):
    with pytest.raises(Refusal, match="no Moon Travel Die"):
        spend(book, holding(book, "sun"), Ability.LIE_LOW)


@pytest.mark.parametrize("ability", FOR_BATTLE)
def test_t12_battle_abilities_stand_until_the_combat_is_over(book, ability):
    state = next_day(book, using(book, ability))
    assert state.amount(ability) == 1
    assert do(book, travel_dice.end_combat, state).effects == ()


def test_t12_easier_peril_removes_the_chosen_symbol_once(book):
    state = using(book, Ability.EASIER_PERIL)
    march = facing(state, "sun moon", "march")
    assert do(book, roll_check, march).amount(Ability.EASIER_PERIL) == 1
    state = do(book, declaring.drop_symbol, facing(state, "sun moon rot"), place=0)
    state = do(book, roll_check, state)
    assert (state.check.peril.symbols, state.effects) == (symbols("moon rot"), ())


def test_t12_th_high_ground_reveals_after_each_of_two_ap(book):
    state, sizes = using(book, Ability.HIGH_GROUND), []
    for _ in range(3):
        state = do(book, move, state, QUIET)
        sizes.append(state.known.size)
    assert (sizes, state.effects) == ([19, 24, 24], ())


def test_t12_good_weather_is_one_rung_milder(book):
    state = do(book, set_weather, holding(book, "sun sun"), 3, 3)
    state = spend(book, state, Ability.GOOD_WEATHER)
    assert state.weather.name == "Clear"
    with pytest.raises(Refusal, match="as mild as it gets"):
        spend(book, state, Ability.GOOD_WEATHER)


def test_t12_th_lie_low_lets_two_aps_encounters_be_avoided(book):
    state = using(book, Ability.LIE_LOW)
    for _ in range(2):
        state = do(book, explore, state, HIT, 3, 3, 1)
        assert do(book, dismiss_encounter, state, index=0, avoid=True).encounters == ()
    with pytest.raises(Refusal, match="Stealth"):
        do(book, dismiss_encounter, do(book, explore, state, HIT, 3, 3, 1), index=0, avoid=True)


def test_th_a_forced_action_wears_a_condition_a_free_move_does_not_and_camp_ends_it(book):
    state = spend(book, holding(book, "moon wyld", ap=0), Ability.LIE_LOW)
    state = do(book, move, spend(book, state, Ability.FREE_MOVE), QUIET)
    assert state.amount(Ability.LIE_LOW) == 2
    state = do(book, accept_check, do(book, roll_check, do(book, move, state)))
    assert state.amount(Ability.LIE_LOW) == 1
    assert do(book, make_camp, state).effects == ()


def test_t12_ti_dusk_magic_comes_at_dusk_is_spent_first_and_goes_by_morning(book):
    state = using(book, Ability.DUSK_MAGIC, member(), member("Fen"), ap=1)
    assert state.party[0].temporary_magic == 0
    state = do(book, spend_magic, do(book, explore, state, QUIET), member=0)
    assert [(each.magic, each.temporary_magic) for each in state.party] == [(3, 3), (3, 4)]
    night = do(book, make_camp, state)
    assert (night.party[1].temporary_magic, next_day(book, night).party[1].temporary_magic) == (
        4,
        0,
    )


def test_ti_dusk_magic_comes_at_once_after_dusk_and_with_an_early_camp(book):
    assert using(book, Ability.DUSK_MAGIC, ap=0).party[0].temporary_magic == 4
    assert do(book, make_camp, using(book, Ability.DUSK_MAGIC)).party[0].temporary_magic == 4


def test_t12_free_move_costs_no_ap_once_and_lapses_overnight(book):
    state = using(book, Ability.FREE_MOVE)
    moved = do(book, move, state, QUIET)
    assert (moved.known.party, moved.ap, moved.hour) == ((1, 0), 4, 10)
    assert do(book, move, moved, QUIET).ap == 3
    assert next_day(book, state).effects == ()


def test_t12_everyone_present_draws_a_card(book):
    state = using(book, Ability.DRAW_CARDS, member(hand=1), member(), member(sitting_out=True))
    assert ([each.hand for each in state.party], state.effects) == ([2, 1, 0], ())


def test_t12_tg_a_played_peril_waits_on_its_target_until_sprung(book):
    with pytest.raises(Refusal, match="Name the creature"):
        spend(book, holding(book, "rot"), Ability.PLAY_PERIL, row=3)
    state = spend(book, holding(book, "rot"), Ability.PLAY_PERIL, row=3, target="the bailiff")
    (effect,) = next_day(book, state).effects
    assert (effect.target, effect.peril.symbols) == ("the bailiff", symbols("sun moon"))
    assert do(book, travel_dice.spring_peril, state, "sun", "rot", index=0, dice=2).effects == ()


def test_t12_rot_ward_lasts_the_rest_of_today(book):
    state = do(book, explore, holding(book, "rot", member(rot=3)), QUIET)
    state = spend(book, state, Ability.ROT_WARD)
    assert not rot_due(state, book)
    assert not rot_due(do(book, explore, state, QUIET), book)
    assert rot_due(do(book, explore, next_day(book, state), QUIET), book)


def test_tg_unused_dice_last_the_night_and_lapse_with_it(book):
    night = do(book, make_camp, holding(book, "rot rot"))
    assert night.travel_dice == symbols("rot rot")
    assert next_day(book, replace(night, options=journey(book).options)).travel_dice is None


@pytest.mark.parametrize("ability", ["high-ground", "lie-low", "free-move", "rot-ward"])
def test_th_what_ends_with_the_long_rest_cannot_be_bought_in_camp(book, ability):
    state = do(book, make_camp, holding(book, Ability(ability).face))
    with pytest.raises(Refusal, match="would lapse unused"):
        spend(book, state, Ability(ability))


def test_t12_good_weather_is_one_rung_milder_from_any_rung(book):
    rungs = ladder(book)
    after = [using(book, Ability.GOOD_WEATHER, weather=each).weather for each in rungs[1:]]
    assert after == rungs[:-1]


def test_t16_rot_spares_whoever_sits_out_even_once_they_are_back(book):
    state = journey(book, member(rot=2), member("Fen", rot=2, sitting_out=True))
    state = do(book, sit_out, do(book, explore, state, QUIET), member=1, out=False)
    assert list(rot_due(state, book)) == [0]
