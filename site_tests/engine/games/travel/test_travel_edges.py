"""The first and last of each range, the blank cell, and the one that is not there."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.base.hexes import DIRECTIONS, distance, neighbour, towards, within
from hexmark.book.needs import unmet
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules import roster
from hexmark.games.travel.rules.abilities import Ability, Effect
from hexmark.games.travel.rules.action_targets import by_identity, injury_keys
from hexmark.games.travel.rules.camp import break_camp
from hexmark.games.travel.rules.checks import Check, Peril, Roller
from hexmark.games.travel.rules.day import explore, short_rest
from hexmark.games.travel.rules.declaring import set_peril, set_roller
from hexmark.games.travel.rules.encounters import add_encounter, disposition_shift
from hexmark.games.travel.rules.journey import pick
from hexmark.games.travel.rules.known import KnownMap, SeenHex
from hexmark.games.travel.rules.mapping import reveal_hex, route_to
from hexmark.games.travel.rules.matching import MAX_SYMBOLS
from hexmark.games.travel.rules.needs import NEEDS
from hexmark.games.travel.rules.odds import prepare
from hexmark.games.travel.rules.party import Injury, Stat
from hexmark.games.travel.rules.peril_table import draw_peril, read_stat, read_symbols
from hexmark.games.travel.rules.resolving import accept_check, roll_check
from hexmark.games.travel.rules.sharing import Gift
from hexmark.games.travel.rules.skills import skill_check
from hexmark.games.travel.rules.terrain import Terrain
from hexmark.games.travel.rules.terrain_table import LONGEST_TERRAIN, countries, plain
from support.city import with_table
from support.rules import turn_with
from support.travel import QUIET, do, facing, journey, member, symbols


def test_a_step_towards_any_hex_comes_one_nearer():
    start = (5, -2)
    for goal in set(within(start, 3)) - {start}:
        assert distance(neighbour(start, towards(start, goal)), goal) == distance(start, goal) - 1
    assert tuple(towards(start, neighbour(start, way)) for way in DIRECTIONS) == DIRECTIONS


def test_names_and_hexes_are_found_where_they_were_drawn():
    named = {(0, 0), (3, 1), (-1, 6), (13, -9)}
    drawn = (SeenHex(at, Terrain.MEADOW, "Here" * (at in named)) for at in within((0, 0), 20))
    known = KnownMap().showing(drawn)
    assert set(known.named()) == named
    window = {(q, r) for q in range(-1, 9) for r in range(3, 9)}
    assert {each.at for each in known.hexes(((-1, 3), (8, 8)))} == window


def test_a_terrain_of_ours_in_other_colours_is_in_the_legend():
    meadow, usual = [SeenHex((0, 0), Terrain.MEADOW)], plain(Terrain.MEADOW)
    odd = replace(usual, mark="Q")
    assert KnownMap().showing(meadow, {Terrain.MEADOW: usual}).legend == ()
    assert KnownMap().showing(meadow, {Terrain.MEADOW: odd}).legend == (odd,)


def test_a_terrain_s_name_has_from_one_letter_to_the_most(book):
    def named(name):
        return list(countries(with_table(book, "travel-terrain", "d1 | Terrain", f"1 | {name}")))

    assert len(named("X") + named("X" * LONGEST_TERRAIN)) == 2
    with pytest.raises(Refusal, match="a name of 1 to"):
        named("X" * (LONGEST_TERRAIN + 1))


def test_a_peril_that_gives_only_words_tests_body_against_one_symbol(book):
    book = with_table(book, "travel-perils", "d1 | Peril", "1 | Bees")
    assert draw_peril(turn_with(book, 1, "moon")) == Peril(Stat.BODY, symbols("moon"), "Bees")


def test_a_peril_s_stat_and_symbols_are_read_as_written():
    assert [read_stat(text) for text in (" Wits ", "spirit")] == [Stat.WITS, Stat.SPIRIT]
    assert read_symbols("Sun and 6") == symbols("sun rot")
    assert len(read_symbols("sun " * MAX_SYMBOLS)) == MAX_SYMBOLS
    with pytest.raises(Refusal, match="at most"):
        read_symbols("sun " * (MAX_SYMBOLS + 1))


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("travel-perils", "Stat"),
        ("travel-perils", "Symbols"),
        ("travel-perils", "Also"),
        ("travel-weather", "Severity"),
    ],
)
def test_an_optional_column_may_be_blank_but_not_nonsense(book, table, column):
    def faults(cell):
        own = with_table(book, table, f"d1 | Name | {column}", f"1 | Hail | {cell}")
        return [fault.cause for fault in unmet(NEEDS, own)]

    (cause,) = faults("turnip")
    assert f"Hail, {column}:" in cause and faults("") == []


def test_t4_with_no_shift_column_nothing_is_shifted(book):
    bare = with_table(book, "travel-encounter-chance", "Action | Encounter on", "Explore | 4")
    assert [disposition_shift(each, "Explore") for each in (book, bare)] == [2, 0]


def test_th_a_forced_rest_uses_up_one_ap_of_stealth(book):
    state = journey(book, options=["forced_rest"], ap=0, effects=(Effect(Ability.LIE_LOW, 3),))
    state = do(book, roll_check, do(book, short_rest, state, "sun"), "sun", "sun", "sun")
    state = do(book, accept_check, state, QUIET)
    assert (state.amount(Ability.LIE_LOW), state.ap) == (2, 0)


def test_tk_a_free_move_shortens_a_route_but_not_from_camp(book):
    state = journey(book, effects=(Effect(Ability.FREE_MOVE),))
    assert [route_to((3, 0), replace(state, camp=camp), book).ap for camp in ("", "fed")] == [2, 3]


def test_t15_burning_every_die_leaves_none_to_roll():
    assert prepare(2, 3, symbols("sun moon"), ()).dice == 0
    assert prepare(1, 3, symbols("sun moon"), ()).dice == 0


@pytest.mark.parametrize(("giver", "taker"), [(0, 1), (1, 0)])
def test_tc_both_ends_of_a_gift_must_have_rolled(giver, taker):
    peril, gifts = Peril(Stat.BODY, symbols("sun"), health=1), (Gift(giver, taker, Symbol.SUN),)
    with pytest.raises(Refusal, match="Only those who rolled"):
        Check("march", peril, (Roller(0),), gifts=gifts).validate()


def test_tj_two_make_a_group_and_one_does_not(book):
    state, turn = journey(book, member(), member("Fen")), turn_with(book)
    for members in ((0,), (0, 1)):
        skill_check(state, turn, stat=Stat.WITS, target=9, members=members)
    assert [entry.rule for entry in turn.entries] == ["T17", "T-j"]


def test_t8_a_newcomer_takes_the_first_watch_if_it_is_free(book):
    state = journey(book, member(watch=2))
    state = do(book, roster.add_member, state, name="Fen", body=3, spirit=3, wits=3)
    assert state.party[1].watch == 1


def test_one_past_the_end_of_a_list_is_refused():
    assert pick("abc", 2, "letter") == "c"
    with pytest.raises(Refusal, match="letter"):
        pick("abc", 3, "letter")


def test_members_and_injuries_are_named_by_what_they_are(book):
    hurt = member("Fen", injuries=(Injury("Cut", 1), Injury("Cut", 2), Injury("Burn", 3)))
    state = journey(book, member(), hurt, member("Ash"))
    faced = do(book, by_identity(set_peril), state, stat=Stat.BODY, members=("Fen", "Ash"))
    assert faced.check.seats == (1, 2)
    heal = by_identity(roster.correct_injury)
    healed = do(book, heal, state, member="Fen", index=injury_keys(hurt)[1], value=0)
    assert healed.party[1].injuries == (Injury("Cut", 1), Injury("Burn", 3))


def test_tc_nobody_gives_a_spare_that_they_did_not_roll():
    peril, gifts = Peril(Stat.BODY, symbols("sun"), health=1), (Gift(0, 1, Symbol.SUN),)

    def check(faces):
        rollers = (Roller(0, faces=symbols(faces)), Roller(1, faces=symbols("rot")))
        return Check("march", peril, rollers, gifts=gifts)

    check("sun sun").validate()
    with pytest.raises(Refusal, match="A spare cancels"):
        check("sun moon").validate()


def test_t7_a_march_may_need_the_most_symbols_and_no_more(book):
    state = journey(book, ap=0, forced_marches=MAX_SYMBOLS - 1)
    assert len(do(book, explore, state).check.peril.symbols) == MAX_SYMBOLS
    with pytest.raises(Refusal, match="at most"):
        do(book, explore, replace(state, forced_marches=MAX_SYMBOLS))


def test_t9_the_morning_tells_only_of_those_whose_injuries_changed(book):
    party = (member(injuries=(Injury("Cut", 2),)), member("Fen", injuries=(Injury("Cut", 1),)))
    break_camp(journey(book, *party, member("Ash"), camp="fed"), turn := turn_with(book))
    assert turn.entries[0].text.endswith("Wren's injuries ease. Fen's injuries have healed.")


def test_a_hex_is_revealed_alone_and_only_once(book):
    state = do(book, reveal_hex, journey(book), q=4, r=-1)
    assert {each.at for each in state.known.hexes()} == {(0, 0), (4, -1)}
    with pytest.raises(Refusal, match="already"):
        do(book, reveal_hex, state, q=4, r=-1)


@pytest.mark.parametrize(("kind", "left"), [("peril", 7), ("march", 3)])
def test_t13_a_peril_harms_once_and_a_march_for_each_miss(book, kind, left):
    state = facing(journey(book, member(max_health=9, health=9)), "sun sun sun", kind, health=2)
    state = do(book, accept_check, do(book, roll_check, state, "rot", "rot", "rot"))
    assert state.party[0].health == left


@pytest.mark.parametrize(("rot", "told"), [(3, False), (4, True), (5, False)])
def test_t16_corruption_is_told_as_it_happens(book, rot, told):
    state = facing(journey(book, member(rot=rot)), "sun", rot=1)
    accept_check(do(book, roll_check, state, "rot", "rot", "rot"), turn := turn_with(book))
    assert ("is corrupt" in turn.entries[0].text) == told


def test_a_member_leaves_a_roll_and_comes_back_but_the_last_cannot_leave(book):
    state = facing(journey(book, member(), member("Fen")), "sun")
    state = do(book, set_roller, state, member=0, rolls=False)
    assert do(book, set_roller, state, member=0, rolls=True).check.seats == (0, 1)
    with pytest.raises(Refusal, match="Call the roll off"):
        do(book, set_roller, state, member=1, rolls=False)


@pytest.mark.parametrize(("brings", "manner"), [("Meeting", "Bows"), ("Discovery", "")])
def test_only_a_meeting_has_a_manner(book, brings, manner):
    rows = ("d1 | Mood | Brings | Manner", f"1 | Kind | {brings} | Bows")
    book = with_table(book, "travel-disposition", *rows)
    assert do(book, add_encounter, journey(book)).encounters[0].manner == manner
