"""Journeys for the tests and the benchmark."""

from dataclasses import replace
from itertools import count

from hexmark.base.hexes import DIRECTIONS, within
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules.checks import Check, Peril, Roller
from hexmark.games.travel.rules.journey import Options
from hexmark.games.travel.rules.mapping import mark_hex, reveal
from hexmark.games.travel.rules.party import Stat, fresh_member
from hexmark.games.travel.rules.start import SAMPLE_PARTY, set_out
from support.rules import turn_with

# On the encounter die.
QUIET, HIT = 6, 1


def symbols(text):
    return tuple(map(Symbol, text.split()))


def member(name="Wren", body=3, spirit=3, wits=3, **changes):
    return replace(fresh_member(name, body, spirit, wits), **changes)


def journey(book, *party, terrain=None, options=(), seed="ember", **changes):
    """Day 1, in a settlement unless `terrain` repaints it. `options` names those that are on."""
    turn = turn_with(book)
    state = set_out(turn, seed, party or (member(),), Options(**dict.fromkeys(options, True)))
    if terrain:
        state = mark_hex(state, turn, q=0, r=0, terrain=terrain)
    return replace(state, **changes)


def facing(state, needs, kind="peril", health=1, **costs):
    peril = Peril(Stat.BODY, symbols(needs), health=health, **costs)
    return replace(state, check=Check(kind, peril, tuple(map(Roller, state.present))))


def do(book, action, state, *dice, **arguments):
    """Run an action on exactly these dice, or on seeded ones if none is given."""
    turn = turn_with(book, *dice)
    after = action(state, turn, **arguments)
    turn.dice.finish()
    assert turn.entries, "every action writes to the journal"
    assert not turn.dice.take_rolls(), "every die is shown on a line"
    return after


def well_travelled(book, hexes):
    """A journey that has walked a widening spiral, scouting all the way, to know so many hexes."""
    state = journey(book, *SAMPLE_PARTY)
    for leg in count():
        for _ in range(leg + 1):
            if state.known.size >= hexes:
                return state
            state, _ = reveal(state, book, within(state.known.party, 2))
            state = replace(state, known=state.known.walked(DIRECTIONS[leg % len(DIRECTIONS)]))
    raise AssertionError
