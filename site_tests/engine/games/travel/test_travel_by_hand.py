"""What the table spends or sets by hand changes that one thing."""

from dataclasses import replace

import pytest

from hexmark.base.errors import Refusal
from hexmark.games.travel.rules import roster
from hexmark.games.travel.rules.abilities import Ability, Effect
from hexmark.games.travel.rules.day import resupply
from hexmark.games.travel.rules.encounters import rewrite_encounter, take_supply
from hexmark.games.travel.rules.journey import Encounter
from hexmark.games.travel.rules.party import Injury
from hexmark.games.travel.rules.peril_table import peril_titles
from hexmark.games.travel.rules.resolving import roll_rot_damage
from hexmark.games.travel.rules.terrain import Terrain
from support.city import with_table
from support.travel import do, journey, member

FEN = member("Fen", body=4, spirit=5, hand=2, health=3, magic=2)


@pytest.mark.parametrize(
    ("action", "arguments", "changes"),
    [
        (roster.spend_magic, {}, {"magic": 1}),
        (roster.discard_card, {}, {"hand": 1, "discarded": 1}),
        (roster.add_injury, {"injury": " Cut ", "severity": 2}, {"injuries": (Injury("Cut", 2),)}),
        (roster.correct_member, {"what": "health", "value": 4}, {"health": 4}),
        (roster.correct_member, {"what": "pool", "value": 0}, {"pool": 0}),
        (roster.set_watch, {"watch": 3}, {"watch": 3}),
        (
            roster.edit_member,
            {"name": "Fen", "body": 9, "spirit": 7, "wits": 2},
            {"body": 9, "spirit": 7, "wits": 2, "pool": 7},
        ),
    ],
)
def test_a_change_to_one_member(book, action, arguments, changes):
    after = do(book, action, journey(book, member(), FEN), member=1, **arguments)
    assert after.party == (member(), replace(FEN, **changes))


@pytest.mark.parametrize(("what", "value"), [("health", 5), ("pool", 6), ("rot", -1)])
def test_a_correction_past_a_member_s_own_limit_is_refused(book, what, value):
    with pytest.raises(Refusal, match="runs from 0"):
        do(book, roster.correct_member, journey(book, FEN), member=0, what=what, value=value)


def test_tf_supply_is_bought_one_at_a_time_and_found_once(book):
    found = Encounter("discovery", Terrain.MEADOW, "Move", "A cache", supply=2)
    state = do(book, resupply, journey(book, supply=5, encounters=(found,)))
    state = do(book, take_supply, state, index=0)
    assert (state.supply, state.encounters[0].supply) == (8, 0)


@pytest.mark.parametrize(("disposition", "manner"), [("Wary", "Keeps its distance"), ("Kind", "")])
def test_an_encounter_written_over_keeps_its_manner_only_with_its_mood(book, disposition, manner):
    met = Encounter(
        "meeting", Terrain.MEADOW, "Move", disposition="Wary", manner="Keeps its distance"
    )
    words = {"text": "A heron", "disposition": disposition}
    state = do(book, rewrite_encounter, journey(book, encounters=(met,)), index=0, **words)
    assert (state.encounters[0].text, state.encounters[0].manner) == ("A heron", manner)


@pytest.mark.parametrize(("sufferers", "left", "health"), [(1, 0, 2), (2, 1, 1)])
def test_tg_an_easier_peril_goes_on_rot_only_when_one_member_rolls(book, sufferers, left, health):
    party = (member(name, rot=2, rot_due=True) for name in ("Wren", "Fen")[:sufferers])
    state = journey(book, *party, effects=(Effect(Ability.EASIER_PERIL),))
    state = do(book, roll_rot_damage, state, *["sun"] * 3 * sufferers)
    assert (state.amount(Ability.EASIER_PERIL), state.party[0].health) == (left, health)


def test_perils_are_offered_by_their_first_column(book):
    book = with_table(
        book, "travel-perils", "d2 | Peril | Stat", "1 | Bees | Wits", "2 | Mud | Body"
    )
    assert peril_titles(book) == ["Bees", "Mud"]
