"""Spending the day's AP, and forcing the march once it is gone."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.hexes import Direction
from hexmark.base.named_lists import replaced
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.abilities import Ability
from hexmark.games.travel.rules.checks import Check, Order, Peril, Roller
from hexmark.games.travel.rules.errands import carry_out
from hexmark.games.travel.rules.journey import MAX_SUPPLY, Journey, listed_terrain
from hexmark.games.travel.rules.matching import MAX_SYMBOLS, Faces
from hexmark.games.travel.rules.numbers import ApUse, number
from hexmark.games.travel.rules.party import MAX_COUNT, Stat
from hexmark.games.travel.rules.symbol_dice import roll_symbols
from hexmark.games.travel.rules.terrain import Terrain
from hexmark.games.travel.rules.wording import spelt


def is_free(state: Journey, errand: ApUse) -> bool:
    return errand is ApUse.MOVE and bool(state.amount(Ability.FREE_MOVE))


def is_forced(state: Journey, errand: ApUse, book: Rulebook) -> bool:
    return not is_free(state, errand) and errand.cost(book) > state.ap_left(book)


def can_force(state: Journey, errand: ApUse) -> bool:
    """T-d: anything but a short rest, unless the option allows that too."""
    return errand is not ApUse.SHORT_REST or state.options.forced_rest


def march_demands(state: Journey, errand: ApUse, book: Rulebook) -> tuple[int, int]:
    """T7, T-b: the symbols that the next forced march needs, and the extra dice it grants."""
    further = state.forced_marches * number(book, "Further march dice")
    if state.options.extra_die:
        return errand.cost(book), min(further, MAX_COUNT)
    return errand.cost(book) + further, 0


def march_check(
    state: Journey, book: Rulebook, symbols: Faces, order: Order | None, extra_dice: int
) -> Check:
    """T7, T-a: a complex Body check, with the same symbols for every member."""
    peril = Peril(Stat.BODY, symbols, health=number(book, "Health per march miss"))
    return Check("march", peril, tuple(map(Roller, state.present)), order, extra_dice)


def _force(state: Journey, turn: Turn, order: Order) -> Journey:
    if not can_force(state, order.errand):
        raise Refusal("A short rest needs AP, and cannot be forced. Take a long rest.")
    count, extra_dice = march_demands(state, order.errand, turn.book)
    if count > MAX_SYMBOLS:
        raise Refusal(f"A forced march needs at most {MAX_SYMBOLS} symbols. Take a long rest.")
    symbols = roll_symbols(turn, "Symbols for the forced march", count)
    turn.tell(f"Forced march to {order.errand.label}: everyone needs {spelt(symbols)}.", "T7")
    return replace(state, check=march_check(state, turn.book, symbols, order, extra_dice))


def _take(state: Journey, turn: Turn, order: Order) -> Journey:
    """T1, T6: pay with AP or, with none left, force the march."""
    state.require_no_check()
    if state.camp:
        raise Refusal("The party is in camp. End the long rest first.")
    if is_free(state, order.errand):
        used = [effect.ability for effect in state.effects].index(Ability.FREE_MOVE)
        state = replace(state, effects=replaced(state.effects, used))
        return carry_out(state, turn, order, "free", ap=0, wear=0)
    if is_forced(state, order.errand, turn.book):
        return _force(state, turn, order)
    cost = order.errand.cost(turn.book)
    return carry_out(state, turn, order, f"{cost} AP", ap=cost, wear=cost)


def move(
    state: Journey,
    turn: Turn,
    *,
    direction: Direction | None = None,
    terrain: Terrain | None = None,
) -> Journey:
    """With no choice made, the party keeps its heading, or its terrain if the map is off."""
    terrain = terrain and listed_terrain(terrain, turn.book, state.terrain)
    entered = (terrain or state.own_terrain) if state.options.own_map else None
    return _take(state, turn, Order(ApUse.MOVE, direction or state.heading, entered))


def scout(state: Journey, turn: Turn) -> Journey:
    return _take(state, turn, Order(ApUse.SCOUT))


def explore(state: Journey, turn: Turn) -> Journey:
    return _take(state, turn, Order(ApUse.EXPLORE))


def short_rest(state: Journey, turn: Turn) -> Journey:
    return _take(state, turn, Order(ApUse.SHORT_REST))


def resupply(state: Journey, turn: Turn) -> Journey:
    """T-f: Supply comes from settlements. What it costs there is for the GM to say."""
    if not state.in_settlement(turn.book):
        raise Refusal("Supply can be had only in a settlement, or from a discovery.")
    supply = min(state.supply + 1, MAX_SUPPLY)
    turn.tell(f"The party takes on Supply, and has {supply}.", "T-f")
    return replace(state, supply=supply)
