"""The world, the known map and the encounters in it."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from hexmark.base.codec import from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.base.hexes import DIRECTIONS, neighbour, within
from hexmark.book.needs import unmet
from hexmark.games.travel.rules import encounters
from hexmark.games.travel.rules.chances import outlooks
from hexmark.games.travel.rules.day import explore, move
from hexmark.games.travel.rules.declaring import face_peril
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.known import KnownMap
from hexmark.games.travel.rules.mapping import Route, mark_hex, reveal, route_to
from hexmark.games.travel.rules.needs import NEEDS
from hexmark.games.travel.rules.terrain import LANDMARKS, TERRAINS, Terrain
from hexmark.games.travel.rules.world import World, terrain_shares
from hexmark.games.travel.views.sheet import Window, lay_out, near
from hexmark.host.drawing.later import finish
from hexmark.tables.pages import page_tables
from support.travel import HIT, do, journey, well_travelled


def with_table(book, table_id, *lines):
    text = "\n".join([f"<!-- table: {table_id} -->", lines[0], "|---|---|", *lines[1:]])
    (found,) = page_tables(text, "own.md")
    return book.with_own({**book.own, table_id: found.table})


def spread(book):
    """The terrain of hexes too far apart to be alike."""
    hexes = [World("ember").hex((q * 17, r * 19), book) for q in range(70) for r in range(70)]
    return {
        terrain: count / len(hexes) for terrain, count in Counter(h.terrain for h in hexes).items()
    }


def test_the_house_tables_meet_the_needs(book):
    assert list(unmet(NEEDS, book)) == []
    assert min(len(book.table(each.encounters).rows) for each in TERRAINS) >= 12


def test_each_terrain_covers_its_share_of_the_table(book):
    shares = {
        each: float(share) for each, share in terrain_shares(book.table("travel-terrain")).items()
    }
    assert spread(book) == pytest.approx(shares, abs=0.02)


def test_another_terrain_table_makes_another_world(book):
    fens = with_table(
        book, "travel-terrain", "| d4 | Terrain |", "| 1-3 | marsh |", "| 4 | Ruins |"
    )
    assert spread(fens) == pytest.approx({Terrain.MARSH: 0.75, Terrain.RUINS: 0.25}, abs=0.02)


def test_country_forms_regions_and_landmarks_are_named_and_apart(book):
    land = {at: World("ember").hex(at, book) for at in within((40, 0), 22)}
    pairs = [
        (seen, land[other])
        for at, seen in land.items()
        for way in DIRECTIONS
        if (other := neighbour(at, way)) in land
    ]
    by_chance = sum(share**2 for share in terrain_shares(book.table("travel-terrain")).values())
    assert sum(one.terrain is other.terrain for one, other in pairs) / len(pairs) > 2 * by_chance
    assert not any(one.terrain in LANDMARKS and other.terrain in LANDMARKS for one, other in pairs)
    assert all(bool(seen.name) == (seen.terrain in LANDMARKS) for seen in land.values())


def test_the_world_is_the_same_whichever_way_it_is_explored(book):
    hexes = list(within((999_000, -999_000), 3))
    one, _ = reveal(journey(book), book, hexes)
    other, _ = reveal(journey(book.with_own({})), book.with_own({}), reversed(hexes))
    assert one.known == other.known
    assert one.known != reveal(journey(book, seed="ash"), book, hexes)[0].known


def test_a_marking_in_the_fog_stays_secret_until_the_party_comes(book):
    marking = {"terrain": Terrain.RUINS, "name": "Owl Hall", "note": "A trap"}
    state = do(book, mark_hex, journey(book), q=1, r=0, **marking)
    assert state.known.size == 1
    known = do(book, move, state).known
    assert known.here.title == "Owl Hall (ruins)"
    assert "trap" not in str(to_data(known))


@pytest.mark.parametrize(
    ("ap", "goal", "route"),
    [
        (4, (4, 0), Route(4, 20, 4, 1, 0)),
        (4, (2, 3), Route(5, 25, 5, 2, 1)),
        (1, (-5, 10), Route(10, 50, 10, 4, 3)),
        (0, (1, 0), Route(1, 5, 1, 2, 1)),
    ],
)
def test_a_far_hex_has_its_miles_ap_days_and_supply(book, ap, goal, route):
    assert route_to(goal, journey(book, ap=ap), book) == route


def test_a_big_map_is_saved_compactly_and_only_what_is_in_sight_is_drawn(book):
    state = well_travelled(book, 2000)
    known = state.known
    assert known.size >= 2000
    assert from_data(Journey, to_data(state)) == state
    moved = do(book, move, state).known
    assert sum(region is not known.regions.get(key) for key, region in moved.regions.items()) <= 2
    box = near((0, 0))
    drawn = {tile.seen.at for tile in lay_out(known, box).tiles}
    assert drawn == {seen.at for seen in known.hexes() if seen.at in Window.of(box)}
    assert len(drawn) < 150


@pytest.mark.parametrize(
    "damage",
    [
        {"terrain": "x" * 64},
        {"trail": "9" * 64},
        {"names": {"63": "Nowhere"}},
        {"terrain": "." * 64},
    ],
)
def test_a_damaged_map_is_refused(book, damage):
    data = to_data(journey(book).known)
    with pytest.raises(Refusal):
        from_data(KnownMap, {**data, "regions": {"0,0": {**data["regions"]["0,0"], **damage}}})


def test_explore_is_measurably_kinder(book):
    found = {each.occasion: (each.encounter, each.good) for each in finish(outlooks(book))}
    assert found["Move"] == (Fraction(1, 3), Fraction(15, 36))
    assert found["Explore"] == (Fraction(2, 3), Fraction(26, 36))


def test_a_discovery_gives_its_supply_once_and_waits_until_the_party_leaves(book):
    state = do(book, explore, journey(book), HIT, 6, 6, 1)
    assert do(book, explore, state, 6).encounters == state.encounters
    assert do(book, move, state, 6).encounters == ()
    state = do(book, encounters.take_supply, state, index=0)
    assert state.supply == 5
    with pytest.raises(Refusal, match="no Supply"):
        do(book, encounters.take_supply, state, index=0)


def test_the_gm_may_reroll_replace_or_dismiss_an_encounter(book):
    state = do(book, explore, journey(book), HIT, 3, 3, 1)
    (first,) = state.encounters
    (again,) = do(book, encounters.reroll_encounter, state, 3, index=0).encounters
    assert again == replace(first, text=book.table("travel-encounters-settlement").rows[2].cells[0])
    (cross,) = do(book, encounters.reroll_encounter, state, 1, 2, index=0, mood=True).encounters
    assert (cross.text, cross.disposition) == (first.text, "Hostile")
    (own,) = do(book, encounters.rewrite_encounter, state, index=0, text="A toad.").encounters
    assert own.text == "A toad."
    assert do(book, encounters.dismiss_encounter, state, index=0).encounters == ()


def test_a_dire_encounter_is_a_peril_to_face(book):
    state = do(book, face_peril, do(book, move, journey(book), HIT, 1, 1, 5), index=0)
    peril = state.check.peril
    assert (peril.stat, peril.symbols, peril.health) == ("body", ("sword", "shield"), 2)


def test_bare_lists_serve_for_the_house_tables(book):
    for name in ("weather", "disposition", "perils", "settlement-names"):
        book = with_table(book, f"travel-{name}", "| d2 | Result |", "| 1 | Ash |", "| 2 | Elm |")
    assert list(unmet(NEEDS, book)) == []
    state = do(book, encounters.add_encounter, journey(book), 2, 1)
    assert state.encounters[0].disposition == "Elm"
    assert state.known.here.name in ("Ash", "Elm")


def test_the_first_version_of_the_world_never_changes(book):
    line = " ".join(World("ember").hex((q * 3, -q), book).terrain for q in range(-5, 6))
    assert line == (
        "meadow blight forest hills hills settlement forest forest meadow blight meadow"
    )
