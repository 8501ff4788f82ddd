"""AP, the four actions, the clock and the long rest."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.base.hexes import Direction, distance, within
from hexmark.games.travel.rules import roster
from hexmark.games.travel.rules.camp import break_camp, make_camp
from hexmark.games.travel.rules.corrections import correct
from hexmark.games.travel.rules.day import explore, move, resupply, scout, short_rest
from hexmark.games.travel.rules.mapping import sight_landmarks
from hexmark.games.travel.rules.party import Injury, Stat
from hexmark.games.travel.rules.skills import skill_check
from hexmark.games.travel.rules.terrain import LANDMARKS, Terrain
from support.rules import turn_with
from support.travel import HIT, QUIET, do, journey, member

QUIET_NIGHT = [QUIET] * 4


def sleep(book, state, **how):
    return do(book, break_camp, do(book, make_camp, state, *QUIET_NIGHT, **how), 1, 1)


def test_t1_the_party_shares_at_most_four_ap(book):
    state = journey(book, member(), member("Fen"))
    assert state.ap == 4
    assert do(book, explore, state, QUIET).ap == 3
    with pytest.raises(Refusal, match="AP runs from 0 to 4"):
        do(book, correct, state, what="ap", value=5)


def test_t2_move_enters_a_new_hex_and_may_meet_something(book):
    state = do(book, move, journey(book), QUIET, direction=Direction.NORTH_WEST)
    assert (state.known.party, state.ap, state.encounters) == ((0, -1), 3, ())
    assert state.known.here.trail == (Direction.SOUTH_EAST,)
    state = do(book, move, state, 2, 4, 4, 4)
    (met,) = state.encounters
    assert (state.known.party, met.disposition) == ((0, -2), "Friendly")
    assert met.text == book.table(state.terrain.encounters).rows[3].cells[0]


def test_t2_with_the_map_off_the_gm_names_the_terrain(book):
    state = do(book, move, journey(book, options=["own_map"]), HIT, 4, 4, 1, terrain=Terrain.MARSH)
    assert (state.terrain, state.known.size) == (Terrain.MARSH, 1)
    assert "otter" in state.encounters[0].text


def test_t3_scout_reveals_eighteen_hexes_and_rolls_perception(book):
    failed = do(book, scout, journey(book), 3, 4, QUIET)
    assert {seen.at for seen in failed.known.hexes()} == set(within((0, 0), 2))
    assert (failed.known.size, failed.encounters, failed.vista) == (19, (), False)
    passed = do(book, scout, journey(book), 4, 4, 4, QUIET)
    assert [each.kind for each in passed.encounters] == ["sighting"]


def test_t3_from_mountains_far_landmarks_can_be_made_out(book):
    with pytest.raises(Refusal, match="mountain"):
        do(book, sight_landmarks, journey(book))
    high = do(book, scout, journey(book, terrain=Terrain.MOUNTAINS), 1, 1, QUIET)
    state = do(book, sight_landmarks, high)
    far = {seen.at for seen in state.known.hexes() if distance(seen.at, (0, 0)) > 2}
    ring = set(within((0, 0), 6)) - set(within((0, 0), 2))
    assert far == {at for at in ring if state.world.hex(at, book).terrain in LANDMARKS} != set()


def test_tk_neighbours_are_not_free_and_all_terrain_costs_the_same(book):
    state = do(book, move, journey(book, terrain=Terrain.MOUNTAINS), QUIET)
    state = do(book, move, state, QUIET, direction=Direction.WEST)
    assert (state.known.size, state.ap, state.terrain) == (2, 2, Terrain.MOUNTAINS)


def test_t4_explore_shifts_the_disposition_upward(book):
    moved = do(book, move, journey(book), HIT, 3, 3, 4)
    explored = do(book, explore, journey(book), 4, 3, 3, 4)
    assert [each.encounters[0].disposition for each in (moved, explored)] == ["Wary", "Friendly"]


def test_t5_short_rest_refills_to_the_maximums(book):
    tired = member(health=1, magic=9, pool=0, max_health=7, max_pool=2)
    absent = member("Fen", health=1, sitting_out=True)
    rested, still_tired = do(book, short_rest, journey(book, tired, absent), QUIET).party
    assert (rested.health, rested.magic, rested.pool, still_tired) == (7, 2, 2, absent)


def test_t6_with_no_ap_the_party_forces_on_or_spends_supply(book):
    spent = journey(book, ap=0)
    assert do(book, move, spent, "sun").check.kind == "march"
    assert do(book, make_camp, spent, *QUIET_NIGHT).supply == 2


def test_ti_the_clock_runs_from_eight_and_dusk_falls_with_the_last_ap(book):
    state, hours = journey(book), []
    for _ in range(4):
        assert not state.dusk
        state = do(book, explore, state, QUIET)
        hours.append(state.hour)
    assert (hours, state.dusk) == ([10, 12, 14, 16], True)
    morning = do(book, break_camp, do(book, make_camp, state, *QUIET_NIGHT), 6, 6)
    assert (morning.day, morning.hour, morning.weather.name) == (2, 8, "Thunderstorm")


def test_t8_watchers_make_the_checks_and_the_first_hour_heals(book):
    state = journey(book, member(health=1, pool=0, watch=2), member("Fen", watch=3))
    seen, surprised = (6, 2, 4, 4, 1), (1, 1, 4, 4, 1)
    night = do(book, make_camp, state, QUIET, HIT, HIT, QUIET, *seen, *surprised)
    assert [each.warning for each in night.encounters] == [
        "Watch 2: Seen coming (Wren 11 against 11).",
        "Watch 3: The party is surprised (Fen 5 against 11).",
    ]
    assert (night.party[0].health, night.party[0].pool) == (3, 3)


def test_tf_four_unwatched_encounters_surprise_but_do_not_cancel_the_rest(book):
    night = do(book, make_camp, journey(book), *[HIT] * 4, *[1, 1, 1] * 4)
    assert [each.kind for each in night.encounters] == ["meeting"] * 4
    assert all("Nobody is awake" in each.warning for each in night.encounters)
    assert do(book, break_camp, night).ap == 4


def test_tf_without_supply_only_a_hungry_rest_is_left(book):
    worn = member(health=1, magic=0, pool=0, rot=2, injuries=(Injury("Sprain", 2),))
    state = journey(book, worn, supply=0, ap=1)
    with pytest.raises(Refusal, match="no Supply"):
        do(book, make_camp, state)
    morning = sleep(book, state, hungry=True)
    assert (morning.day, morning.ap, morning.supply, morning.party) == (2, 4, 0, (worn,))


def test_tf_supply_is_had_in_settlements(book):
    assert do(book, resupply, journey(book)).supply == 4
    with pytest.raises(Refusal, match="only in a settlement"):
        do(book, resupply, journey(book, terrain=Terrain.FOREST))


@pytest.mark.parametrize(
    ("terrain", "injuries"),
    [(Terrain.SETTLEMENT, [("Sprain", 1)]), (Terrain.FOREST, [("Sprain", 2), ("Cut", 1)])],
)
def test_t9_the_morning(book, terrain, injuries):
    hurt = member(
        rot=4, hand=1, discarded=2, burned=3, injuries=(Injury("Sprain", 2), Injury("Cut", 1))
    )
    night = do(book, make_camp, journey(book, hurt, member(rot=5), terrain=terrain), *QUIET_NIGHT)
    night = night.with_member(0, replace(night.party[0], health=0, magic=0, pool=1))
    woken, corrupt = do(book, break_camp, night).party
    assert [(each.name, each.severity) for each in woken.injuries] == injuries
    assert (woken.rot, corrupt.rot) == (3, 5)
    assert (woken.health, woken.magic, woken.pool) == (3, 3, 1)
    assert (woken.hand, woken.discarded, woken.burned) == (4, 0, 0)


@pytest.mark.parametrize(("terrain", "rot"), [(Terrain.SETTLEMENT, 1), (Terrain.HILLS, 2)])
def test_te_by_option_rot_drops_only_in_a_settlement(book, terrain, rot):
    state = journey(book, member(rot=2), terrain=terrain, options=["rot_in_settlement"])
    assert sleep(book, state).party[0].rot == rot


@pytest.mark.parametrize(
    ("members", "dice", "line"),
    [
        ((0,), (4, 4), "The Wits check succeeds: Wren 11 against 11."),
        ((0,), (4, 3), "The Wits check fails: Wren 10 against 11."),
        ((0, 1), (4, 4, 1, 1), "The Wits check succeeds: Wren 11, Fen 7 against 11."),
        ((0, 1, 2), (4, 4, 1, 1, 1, 1), "The Wits check fails: Wren 11, Fen 7, Ash 5 against 11."),
    ],
)
def test_t17_tj_skill_checks_alone_and_as_a_group(book, members, dice, line):
    turn = turn_with(book, *dice)
    state = journey(book, member(), member("Fen", wits=5), member("Ash"))
    skill_check(state, turn, stat=Stat.WITS, target=11, members=members)
    assert [entry.text for entry in turn.entries] == [line]


def test_a_party_has_one_to_twelve_members(book):
    sheet = {"name": "Ash", "body": 4, "spirit": 4, "wits": 4}
    with pytest.raises(Refusal, match="at most 12"):
        do(book, roster.add_member, journey(book, *[member()] * 12), **sheet)
    with pytest.raises(Refusal, match="Someone has to travel"):
        do(book, roster.remove_member, journey(book), member=0)


def test_new_stats_keep_the_full_full_and_the_hurt_hurt(book):
    state = journey(book, member(health=1))
    sheet = {"name": "Wren", "body": 5, "spirit": 5, "wits": 3}
    (wren,) = do(book, roster.edit_member, state, member=0, **sheet).party
    assert (wren.health, wren.full_health, wren.pool, wren.magic) == (1, 5, 5, 5)
