"""A complex check, with its odds before the roll and its matches after."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from hexmark.base.errors import Refusal
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules.checks import Check, Roller
from hexmark.games.travel.rules.declaring import (
    dice_for,
    eased_places,
    needed,
    takes_travel_dice,
    throw_for,
)
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.matching import Faces
from hexmark.games.travel.rules.odds import check_limits, miss_odds
from hexmark.games.travel.rules.party import Member
from hexmark.games.travel.rules.resolving import down_marchers, health_at_stake, proposal
from hexmark.games.travel.rules.risk import Marcher, party_risk
from hexmark.games.travel.rules.sharing import bearable_misses
from hexmark.games.travel.views.view import TravelScene


class Prospect(NamedTuple):
    """One member's odds, before any sharing."""

    roller: Roller
    member: Member
    dice: int
    fails: Fraction = Fraction()
    # The chance of each loss of Health.
    losses: tuple[tuple[int, Fraction], ...] = ()
    # Why there are no odds, if there are none.
    too_large: str = ""

    @property
    def hurt(self) -> Fraction:
        return sum((chance for lost, chance in self.losses if lost), Fraction())


def prospect(state: Journey, check: Check, roller: Roller) -> Prospect:
    member, symbols = state.party[roller.seat], needed(state, check)
    dice = dice_for(state, check, roller.seat)
    try:
        check_limits(dice, member.pool, len(symbols))
    except Refusal as refusal:
        return Prospect(roller, member, dice, too_large=refusal.reason)
    odds = miss_odds(symbols, throw_for(state, check, roller))
    losses: dict[int, Fraction] = {}
    for misses, chance in odds.items():
        lost = min(check.harm(misses), health_at_stake(member, check))
        losses[lost] = losses.get(lost, Fraction()) + chance
    return Prospect(roller, member, dice, 1 - odds.get(0, Fraction()), tuple(losses.items()))


def marchers(state: Journey, check: Check, *, to_go_down: bool) -> tuple[Marcher, ...]:
    """The party, as `party_risk` takes it. Someone already down has nothing left to lose."""
    found = []
    for roller in check.rollers:
        health = health_at_stake(state.party[roller.seat], check)
        bears = bearable_misses(health, check.peril.health) if to_go_down else 0
        throw = throw_for(state, check, roller)
        found.append(Marcher(throw, bears if health else len(check.peril.symbols)))
    return tuple(found)


class Outcome(NamedTuple):
    member: Member
    # Each die, and whether it matched a symbol.
    dice: list[tuple[Symbol, bool]]
    received: Faces
    missed: Faces
    loss: int
    goes_down: bool


def outcome(state: Journey, check: Check, roller: Roller) -> Outcome:
    member, missed = state.party[roller.seat], check.missed(roller.seat)
    wanted = Counter(check.peril.symbols)
    dice = []
    for face in roller.faces:
        wanted[face] -= 1
        dice.append((face, wanted[face] >= 0))
    health = health_at_stake(member, check)
    loss = min(health, check.harm(len(missed)))
    return Outcome(member, dice, check.received(roller.seat), missed, loss, 0 < loss == health)


def check_context(scene: TravelScene, check: Check) -> dict[str, object]:
    state = scene.state
    if check.rolled:
        outcomes = [outcome(state, check, roller) for roller in check.rollers]
        return {
            "outcomes": outcomes,
            "best": Counter(check.gifts) == Counter(proposal(state, check)),
        }
    symbols = needed(state, check)
    risks = [
        (label, scene.later(party_risk, symbols, marchers(state, check, to_go_down=down)))
        for label, down in (("Anyone loses Health", False), ("Anyone goes down", True))
        if check.kind == "march"
    ]
    usable = state.options.travel_dice and takes_travel_dice(state, check)
    return {
        "prospects": [prospect(state, check, roller) for roller in check.rollers],
        "risks": risks,
        "eased": eased_places(state, check),
        "joinable": (state.travel_dice or ()) if usable else (),
        "down": down_marchers(state, check),
        "absent": [seat for seat in state.present if seat not in check.seats],
    }
