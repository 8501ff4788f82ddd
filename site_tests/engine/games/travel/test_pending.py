"""What is announced happens, what is pending waits, and a tap names its target."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.travel.keeping import keeps
from hexmark.games.travel.rules.abilities import Ability, Effect
from hexmark.games.travel.rules.camp import break_camp, make_camp, watchers
from hexmark.games.travel.rules.day import explore, move, short_rest
from hexmark.games.travel.rules.declaring import call_off, face_peril, face_rot, table_peril
from hexmark.games.travel.rules.encounters import add_encounter, rewrite_encounter
from hexmark.games.travel.rules.journey import MAX_ENCOUNTERS
from hexmark.games.travel.rules.peril_table import read_costs
from hexmark.games.travel.rules.resolving import (
    accept_check,
    roll_check,
    roll_rot_damage,
    waive_rot_damage,
)
from hexmark.games.travel.rules.roster import correct_member
from support.monkey import Drawn
from support.player import Player
from support.travel import HIT, QUIET, do, journey, member

SWORD = 1


def failed(book, row, **changes):
    pair = (member(name, 1, 1, 1, hand=2, watch=at) for at, name in enumerate(("Ash", "Bo"), 1))
    state = do(book, table_peril, journey(book, *pair, **changes), row=row - 1)
    return do(book, accept_check, do(book, roll_check, state, SWORD, SWORD))


def test_a_perils_further_costs_are_paid(book):
    assert [(each.hand, each.discarded) for each in failed(book, 4).party] == [(1, 1)] * 2
    assert [failed(book, 10, supply=supply).supply for supply in (3, 0)] == [2, 0]
    stung = failed(book, 8)
    assert (watchers(stung, 1), stung.supply, stung.party[0].hand) == ({}, 3, 2)
    morning = do(book, break_camp, do(book, make_camp, stung))
    assert list(watchers(morning, 1)) == [0]


def test_the_costs_are_read_as_an_author_would_write_them():
    assert read_costs("2 Cards, no watch and 1 supply.") == {
        "cards": 2,
        "no_watch": True,
        "supply": 1,
    }
    assert read_costs("—") == {}
    with pytest.raises(Refusal, match="“a boot” is not a cost"):
        read_costs("a boot")


def test_a_peril_a_rewritten_meeting_and_the_nights_wait_and_a_passing_one_does_not(book):
    state = do(book, add_encounter, journey(book), 1, 1, 5)
    for row in (1, 3):
        state = do(book, add_encounter, state, 3, 3, row)
    state = do(book, rewrite_encounter, state, index=1, text="My own")
    state = do(book, make_camp, do(book, move, state, QUIET), HIT, QUIET, QUIET, QUIET, 3, 3, 4)
    state = do(book, explore, do(book, break_camp, state), QUIET)
    peril, own, night = state.encounters
    assert (peril.kind, own.text, night.occasion) == ("peril", "My own", "Watch")


def test_a_peril_that_is_called_off_can_still_be_faced(book):
    met = do(book, add_encounter, journey(book), 1, 1, 5)
    assert do(book, call_off, do(book, face_peril, met, index=0)) == met
    chosen = do(book, table_peril, journey(book), row=3)
    assert do(book, face_peril, do(book, call_off, chosen), index=0).check == chosen.check


def test_with_no_room_left_a_passing_encounter_goes_before_a_waiting_one(book):
    state = do(book, add_encounter, journey(book), 1, 1, 5)
    for _ in range(MAX_ENCOUNTERS):
        state = do(book, add_encounter, state, 3, 3, 3)
    assert (len(state.encounters), state.encounters[0].kind) == (MAX_ENCOUNTERS, "peril")


def test_rot_damage_adds_up_and_waits_through_a_hungry_night(book):
    state = journey(book, member(body=9, rot=2))
    state = do(book, explore, do(book, explore, state, QUIET), QUIET)
    state = do(book, make_camp, state, hungry=True)
    assert state.party[0].rot_rolls == 2
    assert do(book, roll_rot_damage, state).party[0].rot_rolls == 1
    assert do(book, waive_rot_damage, state).party[0].rot_rolls == 0


def test_easier_peril_is_spent_only_on_whoever_is_chosen(book):
    sick = (member(name, rot=1, rot_due=True) for name in ("Ash", "Bo"))
    state = journey(book, *sick, effects=(Effect(Ability.EASIER_PERIL),))
    rolled = do(book, roll_rot_damage, state, *[SWORD] * 6)
    assert ([each.health for each in rolled.party], rolled.effects) == ([2, 2], state.effects)
    assert do(book, roll_check, do(book, face_rot, state, member=1)).effects == ()


def test_newcomers_take_over_the_watches_of_those_who_leave(player):
    for name in ("Ash", "Bo", "Cy"):
        player.act("travel", "add_member", name=name, body=3, spirit=3, wits=3)
    with pytest.raises(Refusal, match="already called Bramwell"):
        player.act("travel", "add_member", name=" bramwell", body=3, spirit=3, wits=3)
    for name in ("Bramwell", "Sorrel", "Tansy", "Pike"):
        player.act("travel", "remove_member", member=name)
    assert [each.watch for each in player.state("travel").party] == [1, 2, 3]


def tap(html, action):
    carriers = (each.form or each for each in Drawn(html).controls)
    return next(each for each in carriers if each.attributes.get("data-act") == action).json(
        "data-args"
    )


@pytest.mark.parametrize(
    ("action", "view"),
    [
        ("remove_member", {"tab": "party", "member": "Bramwell"}),
        ("correct_injury", {"tab": "party", "member": "Bramwell"}),
        ("dismiss_encounter", {}),
        ("correct_effect", {}),
    ],
)
def test_a_second_tap_does_not_fall_on_the_next_in_the_list(player, action, view):
    effects = (Effect(Ability.INITIATIVE), Effect(Ability.FREE_MOVE))
    player.put("travel", replace(player.state("travel"), effects=effects))
    for row, injury in enumerate(("Limp", "Cough"), 1):
        player.act("travel", "add_injury", member="Bramwell", injury=injury)
        player.act("travel", "add_encounter", dice=[3, 3, row + 3])
    args = tap(player.html("travel", **view), action) | {"value": 0}
    player.act("travel", action, **args)
    with pytest.raises(Refusal, match=r"no longer there|no member called"):
        player.act("travel", action, **args)


def test_switching_the_map_off_leaves_the_party_in_its_settlement(player):
    player.act("travel", "set_option", name="own_map", on=True)
    player.act("travel", "resupply")
    player.act("travel", "new_world")
    assert player.state("travel").terrain == "settlement"


def test_a_hex_that_was_annotated_does_not_turn_the_move_button(player):
    html = player.html("travel", tab="map", q=-2, r=0)
    views = (each.json("data-view") for each in Drawn(html).controls)
    assert "Move E<" in player.html("travel", **next(v for v in views if v.get("tab") == "journey"))


@pytest.mark.parametrize(
    "fragment", ["seed=oak", "kind=chances", "kind=peril&symbols=sun&scores=3&roll=on"]
)
def test_keep_takes_what_was_played_in_a_link_and_says_what_it_replaces(player, fragment):
    mine = replace(player.state("travel"), day=6)
    player.open_link("travel", fragment)
    player.act("travel", "add_member", name="Ash", body=3, spirit=3, wits=3)
    shown = player.state("travel")
    assert "your journey of 6 days" in keeps(mine, shown, "world")[0].replaces
    player.keep("travel")
    assert player.state("travel") == shown


def test_a_partys_link_brings_its_options_and_a_map_has_no_journey_behind_it(player, book):
    player.act("travel", "set_option", name="extra_die", on=True)
    reader = Player(book)
    reader.open_link("travel", player.share("travel", "The party"))
    reader.keep("travel")
    assert reader.state("travel").options.extra_die
    reader.open_link("travel", player.share("travel"))
    assert "put_away_handout" not in reader.html("travel")


def test_the_gms_tab_can_save_the_players_map_and_the_gms_says_whose_it_is(player):
    player.act("travel", "note_hex", q=0, r=0, note="A traitor")
    theirs, mine = (player.export("travel", "map", players=each)["text"] for each in (True, False))
    assert ("traitor" in theirs, "GM" in theirs) == (False, False)
    assert ("traitor" in mine, "For the GM only" in mine) == (True, True)


def test_a_rest_heals_the_rot_damage_that_was_not_rolled(book):
    state = journey(book, member(body=9, rot=3))
    state = do(book, explore, do(book, explore, state, QUIET), QUIET)
    assert do(book, break_camp, do(book, make_camp, state)).party[0].rot_rolls == 0
    # The short rest itself is spent in daylight.
    assert do(book, short_rest, state, QUIET).party[0].rot_rolls == 1


def test_cured_rot_leaves_no_roll_for_the_next(book):
    state = do(book, explore, journey(book, member(rot=1)), QUIET)
    for value in (0, 1):
        state = do(book, correct_member, state, member=0, what="rot", value=value)
    assert state.party[0].rot_rolls == 0
    assert member(rot=0, rot_due=True).with_rot(1).rot_rolls == 0


def test_the_day_turns_at_midnight_and_only_once(book):
    state = do(book, explore, journey(book, day=5, hour=22), QUIET)
    assert (state.day, state.hour) == (6, 0)
    for hour, morning in ((0, 6), (12, 7)):
        woken = do(book, break_camp, do(book, make_camp, replace(state, hour=hour)))
        assert (woken.day, woken.past_midnight) == (morning, False)
