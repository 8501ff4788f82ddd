"""T-a, first half: fix the symbols, then declare burns."""

from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import replaced
from hexmark.base.shapes import Between
from hexmark.base.wording import listed
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules.abilities import Ability
from hexmark.games.travel.rules.checks import Check, Peril, Place, Roller
from hexmark.games.travel.rules.encounters import with_encounter
from hexmark.games.travel.rules.journey import Encounter, Index, Journey, pick
from hexmark.games.travel.rules.matching import MAX_SYMBOLS, Faces, Symbols, without
from hexmark.games.travel.rules.numbers import ApUse, number
from hexmark.games.travel.rules.odds import Throw, prepare
from hexmark.games.travel.rules.party import Count, Seat, Seats, Stat
from hexmark.games.travel.rules.peril_table import PERILS, draw_peril, peril_in
from hexmark.games.travel.rules.rot import rot_due
from hexmark.games.travel.rules.symbol_dice import roll_symbols
from hexmark.games.travel.rules.wording import spelt


def unrolled(state: Journey) -> Check:
    if state.check is None or state.check.rolled:
        raise Refusal("There is no roll waiting to be made.")
    return state.check


def takes_travel_dice(state: Journey, check: Check) -> bool:
    """T11, T-g: a Travel Peril does; a forced march is one only by the option."""
    return check.kind == "peril" or (check.kind == "march" and state.options.march_is_peril)


def eased_places(state: Journey, check: Check) -> tuple[int, ...]:
    """T-g: one less difficulty removes a symbol of the players' choice, or else the last."""
    if check.rolled or not (check.kind == "rot" or takes_travel_dice(state, check)):
        return ()
    places = range(len(check.peril.symbols))
    favourites = dict.fromkeys((*(at for at in check.dropped if at in places), *reversed(places)))
    return tuple(favourites)[: state.amount(Ability.EASIER_PERIL)]


def needed(state: Journey, check: Check) -> Faces:
    eased = eased_places(state, check)
    return tuple(symbol for at, symbol in enumerate(check.peril.symbols) if at not in eased)


def dice_for(state: Journey, check: Check, seat: int) -> int:
    """T13: as many dice as the stat."""
    return state.party[seat].score(check.peril.stat) + check.extra_dice


def throw_for(state: Journey, check: Check, roller: Roller) -> Throw:
    dice = dice_for(state, check, roller.seat)
    return prepare(dice, state.party[roller.seat].pool, roller.burns, check.joined)


def _open(state: Journey, turn: Turn, peril: Peril, seats: Seats) -> Journey:
    state.require_no_check()
    members = state.chosen(seats)
    who = listed(each.name for each in members.values())
    words = f"Peril for {who}: {peril.stat.label}, needing {spelt(peril.symbols)}. {peril.text}"
    turn.tell(words.strip(), "T13")
    return replace(state, check=Check("peril", peril, tuple(map(Roller, members))))


def set_peril(
    state: Journey,
    turn: Turn,
    *,
    stat: Stat,
    members: Seats = (),
    symbols: Symbols = (),
    difficulty: Annotated[int, Between(1, MAX_SYMBOLS)] = 1,
    health: Count = 0,
    rot: Count = 0,
) -> Journey:
    """T13: the GM names a stat and the symbols, or rolls `difficulty` of them."""
    # Refused before anyone is asked for dice.
    state.chosen(members)
    symbols = symbols or roll_symbols(turn, "The Peril's symbols", difficulty)
    return _open(state, turn, Peril(stat, symbols, health=health, rot=rot), members)


def table_peril(state: Journey, turn: Turn, *, row: Index | None = None) -> Journey:
    state.require_no_check()
    if row is not None:
        return _open(state, turn, draw_peril(turn, row), tuple(state.present))
    rolled, recent = turn.fresh_row(PERILS, state.recent)
    return _open(replace(state, recent=recent), turn, peril_in(rolled, turn), tuple(state.present))


def face_peril(state: Journey, turn: Turn, *, index: Index) -> Journey:
    """Take on a Peril that was met as an encounter."""
    met = pick(state.encounters, index, "encounter")
    if met.peril is None:
        raise Refusal("That encounter is not a Peril.")
    state = _open(state, turn, met.peril, tuple(state.present))
    return replace(state, encounters=replaced(state.encounters, index), faced=met)


def rot_check(state: Journey, seat: int, book: Rulebook) -> Check:
    """T16: a Body Peril needing one Rot face for each point."""
    if seat not in rot_due(state, book):
        raise Refusal("No Rot day damage is due.")
    symbols = (Symbol.ROT,) * min(state.party[seat].rot, MAX_SYMBOLS)
    peril = Peril(Stat.BODY, symbols, health=number(book, "Health per Rot miss"))
    return Check("rot", peril, (Roller(seat),))


def face_rot(state: Journey, turn: Turn, *, member: Seat) -> Journey:
    state.require_no_check()
    check = rot_check(state, member, turn.book)
    turn.tell(f"{state.party[member].name} faces Rot day damage.", "T16")
    return replace(state, check=check)


def pick_symbols(state: Journey, turn: Turn, *, symbols: Symbols = ()) -> Journey:
    """T-a: the GM picks the symbols or, with none given, rolls them."""
    check = unrolled(state)
    count = len(check.peril.symbols)
    if check.kind == "rot":
        raise Refusal("Rot day damage always needs Rot faces.")
    if symbols and len(symbols) != count:
        raise Refusal(f"This roll needs {count}.", "symbols")
    symbols = symbols or roll_symbols(turn, "The symbols needed", count)
    turn.tell(f"The symbols needed: {spelt(symbols)}.", "T-a")
    return replace(state, check=replace(check, peril=replace(check.peril, symbols=symbols)))


def drop_symbol(state: Journey, turn: Turn, *, place: Place) -> Journey:
    check = unrolled(state)
    symbol = pick(check.peril.symbols, place, "symbol")
    if not eased_places(state, check):
        raise Refusal("Nothing makes this roll easier.")
    turn.tell(f"The players choose to lose the {symbol.label}.", "T-g")
    dropped = tuple(dict.fromkeys((place, *check.dropped)))
    return replace(state, check=replace(check, dropped=dropped))


def set_roller(state: Journey, turn: Turn, *, member: Seat, rolls: bool) -> Journey:
    check = unrolled(state)
    name = state.member(member).name
    others = [roller for roller in check.rollers if roller.seat != member]
    if check.kind == "rot" or not (rolls or others):
        raise Refusal("Call the roll off instead.")
    rollers = sorted([*others, Roller(member)] if rolls else others, key=lambda each: each.seat)
    turn.tell(f"{name} {'joins' if rolls else 'sits out'} this roll.", "T-a")
    return replace(state, check=replace(check, rollers=tuple(rollers)))


def check_burns(state: Journey, check: Check, roller: Roller) -> None:
    """T15: each burn takes one card from the hand and fixes one die."""
    member = state.party[roller.seat]
    if len(roller.burns) > member.hand:
        raise Refusal(f"{member.name} has too few cards in hand to burn that many.")
    if len(roller.burns) > dice_for(state, check, roller.seat):
        raise Refusal(f"{member.name} has no more dice to fix.")


def burn_card(
    state: Journey, turn: Turn, *, member: Seat, symbol: Symbol, back: bool = False
) -> Journey:
    """T15, T-j: the player names the card's symbol. Until the roll it can be taken `back`."""
    check = unrolled(state)
    old = check.roller(member)
    roller = replace(old, burns=without(old.burns, [symbol]) if back else (*old.burns, symbol))
    if not back:
        check_burns(state, check, roller)
    deed = "takes back" if back else "burns"
    turn.tell(f"{state.party[member].name} {deed} a {symbol.label} card.", "T15")
    rollers = replaced(check.rollers, check.seats.index(member), roller)
    return replace(state, check=replace(check, rollers=rollers))


def burn_travel_die(state: Journey, turn: Turn, *, symbol: Symbol, back: bool = False) -> Journey:
    """T11, T-g: it adds its face to every member's roll."""
    check, dice = unrolled(state), state.travel_dice or ()
    if symbol not in (check.joined if back else dice):
        raise Refusal(f"There is no {symbol.label} Travel Die.")
    if back:
        turn.tell(f"The {symbol.label} Travel Die is kept.", "T11")
        joined, dice = without(check.joined, [symbol]), (*dice, symbol)
    elif takes_travel_dice(state, check):
        turn.tell(f"The {symbol.label} Travel Die joins everyone's roll.", "T11")
        joined, dice = (*check.joined, symbol), without(dice, [symbol])
    else:
        raise Refusal("Travel Dice can be burned only for a Travel Peril.")
    return replace(state, check=replace(check, joined=joined), travel_dice=dice)


def call_off(state: Journey, turn: Turn) -> Journey:
    """A Peril goes back to wait among the encounters, until it is faced or dismissed."""
    check = unrolled(state)
    waits = " The Peril waits until it is faced or dismissed." if check.kind == "peril" else ""
    turn.tell(f"The roll is called off.{waits}", "T-a")
    if waits:
        text = check.peril.text or "A Peril of the GM’s own."
        met = state.faced or Encounter("peril", state.terrain, ApUse.MOVE.label, text)
        state = with_encounter(state, turn, replace(met, peril=check.peril))
    dice = (*(state.travel_dice or ()), *check.joined) if check.joined else state.travel_dice
    return replace(state, check=None, faced=None, travel_dice=dice)
