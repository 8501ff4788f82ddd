"""Travel Dice: the morning roll, and the abilities on which they are spent."""

from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import replaced
from hexmark.base.shapes import Length
from hexmark.base.wording import counted, listed
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules.abilities import AMOUNTS, FOR_BATTLE, FOR_TODAY, Ability, Effect
from hexmark.games.travel.rules.dusk import settle_dusk
from hexmark.games.travel.rules.journey import MAX_EFFECTS, Index, Journey, pick
from hexmark.games.travel.rules.matching import MAX_SYMBOLS, without
from hexmark.games.travel.rules.numbers import number
from hexmark.games.travel.rules.party import Count, Score, Seat, plus
from hexmark.games.travel.rules.peril_table import draw_peril
from hexmark.games.travel.rules.resolving import roll_exploding
from hexmark.games.travel.rules.rot import rot_due, without_rot_damage
from hexmark.games.travel.rules.symbol_dice import roll_symbols
from hexmark.games.travel.rules.weather import milder
from hexmark.games.travel.rules.wording import spelt

# A form has one choice for each Travel Die, left blank for a die that is to be rolled.
Sway = Annotated[tuple[Symbol | None, ...], Length(0, MAX_SYMBOLS)]


def roll_travel_dice(
    state: Journey, turn: Turn, *, member: Seat | None = None, burns: Sway = ()
) -> Journey:
    """T10: one player may burn cards beforehand to sway them. T-g: they never explode."""
    if not state.options.travel_dice:
        raise Refusal("Travel Dice are not in use. Switch them on under Set-up.")
    if state.travel_dice is not None:
        raise Refusal("The Travel Dice are rolled once each morning.")
    count = number(turn.book, "Travel Dice")
    fixed = tuple(symbol for symbol in burns if symbol)
    sway = ""
    if fixed:
        if member not in state.present or member is None:
            raise Refusal("Choose who burns the cards.", "member")
        player = state.party[member]
        if len(fixed) > min(player.hand, count):
            most = counted(min(player.hand, count), "card")
            raise Refusal(f"{player.name} can burn {most} at most.", "member")
        state = state.with_member(member, player.burning(len(fixed)))
        sway = f" {player.name} burned {spelt(fixed)}."
    dice = fixed + roll_symbols(turn, "Travel Dice", count - len(fixed))
    turn.tell(f"Travel Dice: {spelt(dice)}.{sway}", "T10")
    return replace(state, travel_dice=dice)


def size_of(ability: Ability, book: Rulebook) -> int:
    return number(book, AMOUNTS[ability]) if ability in AMOUNTS else 1


def too_late_for(state: Journey, ability: Ability) -> bool:
    """T-h: in camp, what ends with the long rest could never be used."""
    return bool(state.camp) and ability in FOR_TODAY


def _standing(state: Journey, effect: Effect) -> Journey:
    if len(state.effects) >= MAX_EFFECTS:
        raise Refusal(f"At most {MAX_EFFECTS} effects can stand. End some first.")
    return replace(state, effects=(*state.effects, effect))


def spend_die(
    state: Journey,
    turn: Turn,
    *,
    ability: Ability,
    row: Index | None = None,
    target: Annotated[str, Length(0, 80)] = "",
) -> Journey:
    """T12: spend a die, at no AP, on an ability of its face. A Peril takes a `row` and `target`."""
    dice = (state.travel_dice or ()) if state.options.travel_dice else ()
    if ability.face not in dice:
        raise Refusal(f"There is no {ability.face.label} Travel Die to spend.")
    if too_late_for(state, ability):
        raise Refusal(f"The party has made camp, so {ability.label} would lapse unused.")
    state = replace(state, travel_dice=without(dice, [ability.face]))
    effect = Effect(ability, size_of(ability, turn.book))
    detail = ""
    if ability is Ability.GOOD_WEATHER:
        state = replace(state, weather=milder(state.weather, turn.book))
        detail = f" Now: {state.weather.name}."
    elif ability is Ability.DRAW_CARDS:
        state = state.with_everyone(lambda each: replace(each, hand=plus(each.hand, 1)))
    elif ability is Ability.PLAY_PERIL:
        if not target.strip():
            raise Refusal("Name the creature or the hex on which it falls.", "target")
        peril = draw_peril(turn, row)
        state = _standing(state, replace(effect, peril=peril, target=target.strip()))
        detail = f" On {target.strip()}: {peril.text}"
    else:
        state = _standing(state, effect)
    if ability is Ability.ROT_WARD and rot_due(state, turn.book):
        state, detail = without_rot_damage(state), " What was due is warded off too."
    promise = ability.promise(effect.amount)
    turn.tell(f"{ability.face.label} die, {ability.label}: {promise}.{detail}", "T12")
    return settle_dusk(state, turn)


def end_combat(state: Journey, turn: Turn) -> Journey:
    used = [each.label for each in FOR_BATTLE if state.amount(each)]
    if not used:
        raise Refusal("Nothing is waiting for a combat.")
    turn.tell(f"The combat is over, and with it {listed(used)}.", "T12")
    return state.ending(*FOR_BATTLE)


def spring_peril(
    state: Journey, turn: Turn, *, index: Index, dice: Score, pool: Count = 0
) -> Journey:
    """T-g: a played Peril falls on its creature, or on whatever enters its hex."""
    effect = pick(state.effects, index, "effect")
    if effect.peril is None:
        raise Refusal("That is not a Peril.")
    faces, _ = roll_exploding(turn, f"{effect.peril.stat.label} against the Peril", dice, pool)
    missed = without(effect.peril.symbols, faces)
    outcome = f"{spelt(missed)} missed." if missed else "it is beaten."
    if missed and effect.peril.consequence:
        outcome += f" On a failure: {effect.peril.consequence}"
    turn.tell(f"The Peril on {effect.target} is sprung: {outcome}", "T-g")
    return replace(state, effects=replaced(state.effects, index))


def correct_effect(state: Journey, turn: Turn, *, index: Index, value: Count) -> Journey:
    """Set how much of an effect is left. At 0 it ends."""
    effect = pick(state.effects, index, "effect")
    if not value:
        turn.tell(f"{effect.ability.label} ends.", "T12")
        return replace(state, effects=replaced(state.effects, index))
    turn.tell(f"Corrected: {effect.ability.promise(value)}.", "T12")
    return replace(state, effects=replaced(state.effects, index, replace(effect, amount=value)))
