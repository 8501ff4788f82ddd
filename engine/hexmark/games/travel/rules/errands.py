"""What Move, Scout, Explore and a short rest do, however they were paid for."""

from dataclasses import replace

from hexmark.base.hexes import neighbour
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.abilities import CONDITIONS, Ability
from hexmark.games.travel.rules.checks import Order
from hexmark.games.travel.rules.dusk import settle_dusk
from hexmark.games.travel.rules.encounters import CHANCES, encounter_triggers, meet
from hexmark.games.travel.rules.journey import Encounter, Journey
from hexmark.games.travel.rules.mapping import reveal, survey
from hexmark.games.travel.rules.numbers import ApUse, number
from hexmark.games.travel.rules.party import Member, Stat
from hexmark.games.travel.rules.rot import offer_rot_damage
from hexmark.games.travel.rules.skills import group_check
from hexmark.games.travel.rules.terrain import Terrain


def _move(state: Journey, turn: Turn, order: Order, price: str) -> Journey:
    """T2: enter a new hex. T-k: its neighbours stay hidden."""
    state = replace(state, vista=False)
    if order.terrain:
        turn.tell(f"Move into {order.terrain.phrase} ({price}).", "T2")
        return replace(state, own_terrain=order.terrain)
    state, _ = reveal(state, turn.book, [neighbour(state.known.party, order.direction)])
    known = state.known.walked(order.direction)
    place = f"to {known.here.name}" if known.here.name else f"into {known.here.terrain.phrase}"
    turn.tell(f"Move {order.direction} {place} ({price}).", "T2")
    return replace(state, known=known, heading=order.direction)


def _scout(state: Journey, turn: Turn, _order: Order, price: str) -> Journey:
    """T3: reveal the country around, and make a group perception check."""
    state, seen = survey(state, turn.book)
    turn.tell(f"Scout ({price}): {seen}.", "T3")
    if group_check("Group perception", state.present, Stat.WITS, state.target(turn.book), turn):
        state = meet(state, turn, Encounter("sighting", state.terrain, ApUse.SCOUT.label))
    high = state.country(turn.book).plays_as is Terrain.MOUNTAINS
    return replace(state, vista=high and not state.options.own_map)


def _explore(state: Journey, turn: Turn, _order: Order, price: str) -> Journey:
    """T4: all that it does is in its encounter check."""
    turn.tell(f"Explore the {state.terrain.noun} ({price}).", "T4")
    return state


def _short_rest(state: Journey, turn: Turn, _order: Order, price: str) -> Journey:
    turn.tell(f"Short rest ({price}): Health, Magic and Explode Pools refill.", "T5")
    return state.with_everyone(Member.rested)


_DEEDS = {
    ApUse.MOVE: _move,
    ApUse.SCOUT: _scout,
    ApUse.EXPLORE: _explore,
    ApUse.SHORT_REST: _short_rest,
}


def _check_for_encounter(state: Journey, turn: Turn, errand: ApUse) -> Journey:
    """T-h: under Stealth the party sees an encounter first, and may avoid it."""
    if not encounter_triggers(turn, errand.label):
        turn.log("No encounter.", CHANCES, working=True)
        return state
    stealth = bool(state.amount(Ability.LIE_LOW))
    warning = "Stealth: the party sees it first, and may avoid it." if stealth else ""
    found = Encounter("meeting", state.terrain, errand.label, warning=warning, avoidable=stealth)
    return meet(state, turn, found)


def _wear_conditions(state: Journey, turn: Turn, ap: int) -> Journey:
    """T-h: Scout reveals after each AP, and both conditions run down as AP is spent."""
    if ap and state.amount(Ability.HIGH_GROUND):
        state, seen = survey(state, turn.book)
        turn.tell(f"High ground: {seen}.", "T-h")
    effects = tuple(
        replace(effect, amount=effect.amount - ap) if effect.ability in CONDITIONS else effect
        for effect in state.effects
        if effect.ability not in CONDITIONS or effect.amount > ap
    )
    return replace(state, effects=effects)


def leave_behind(state: Journey) -> Journey:
    """As time moves on, only what is waiting for the GM stays."""
    waiting = (replace(each, left_over=True) for each in state.encounters if each.waits)
    return replace(state, encounters=tuple(waiting))


def _leave_supply(state: Journey, turn: Turn) -> Journey:
    """Supply that was not picked up stays in its hex."""
    if not (supply := sum(each.supply for each in state.encounters)):
        return state
    turn.tell(f"The party leaves behind {supply} Supply that it did not take.", "T-f")
    return leave_behind(
        replace(state, encounters=tuple(replace(each, supply=0) for each in state.encounters))
    )


def carry_out(
    state: Journey, turn: Turn, order: Order, price: str, *, ap: int, wear: int
) -> Journey:
    """Take an action that spends `ap`, and uses up `wear` AP's worth of Scout and Stealth."""
    by_day = not state.dusk
    hours = order.errand.cost(turn.book) * number(turn.book, "Hours per AP")
    state = replace(leave_behind(state).later(hours), ap=state.ap_left(turn.book) - ap)
    state = _DEEDS[order.errand](state, turn, order, price)
    if order.errand is ApUse.MOVE:
        state = _leave_supply(state, turn)
    state = _check_for_encounter(state, turn, order.errand)
    state = _wear_conditions(state, turn, wear)
    return settle_dusk(offer_rot_damage(state, turn.book, by_day), turn)
