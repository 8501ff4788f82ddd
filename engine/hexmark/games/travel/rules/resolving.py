"""T-a, second half: roll, explode, share, take harm."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import replaced
from hexmark.base.wording import counted, listed
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel import Symbol
from hexmark.games.travel.rules.abilities import Ability
from hexmark.games.travel.rules.checks import SHARING_RULE, Check, Roller
from hexmark.games.travel.rules.declaring import (
    check_burns,
    eased_places,
    needed,
    rot_check,
    throw_for,
    unrolled,
)
from hexmark.games.travel.rules.errands import carry_out
from hexmark.games.travel.rules.journey import Index, Journey, pick
from hexmark.games.travel.rules.matching import Faces, without
from hexmark.games.travel.rules.numbers import ApUse
from hexmark.games.travel.rules.party import Member, Seat, plus
from hexmark.games.travel.rules.rot import rot_due, without_rot_damage
from hexmark.games.travel.rules.sharing import Gift, best_sharing, standing
from hexmark.games.travel.rules.symbol_dice import roll_symbols
from hexmark.games.travel.rules.wording import spelt

RULES = {"march": "T7", "peril": "T13", "rot": "T16"}


def roll_exploding(turn: Turn, label: str, dice: int, pool: int) -> tuple[Faces, int]:
    """T14: each Wyld adds a die and takes 1 from the pool. Gives the faces and the pool left."""
    faces = wave = roll_symbols(turn, label, dice)
    while explosions := min(wave.count(Symbol.WYLD), pool):
        pool -= explosions
        wave = roll_symbols(turn, f"{label}: Wyld explodes", explosions)
        faces += wave
    return faces, pool


def health_at_stake(member: Member, check: Check) -> int:
    """T-d: a forced short rest heals before it harms."""
    resting = check.order and check.order.errand is ApUse.SHORT_REST and not member.sitting_out
    return member.full_health if resting else member.health


def proposal(state: Journey, check: Check) -> tuple[Gift, ...]:
    if check.kind != "march":
        return ()
    health = {seat: health_at_stake(state.party[seat], check) for seat in check.seats}
    price, symbols = check.peril.health, check.peril.symbols
    return best_sharing(
        [standing(one.seat, health[one.seat], price, symbols, one.faces) for one in check.rollers]
    )


def down_marchers(state: Journey, check: Check) -> list[str]:
    marchers = (state.party[seat] for seat in check.seats if check.kind == "march")
    return [member.name for member in marchers if member.down]


def _roll_member(state: Journey, turn: Turn, check: Check, roller: Roller) -> tuple[Member, Roller]:
    check_burns(state, check, roller)
    member, throw = state.party[roller.seat], throw_for(state, check, roller)
    label = f"{member.name}'s {check.peril.stat.label}"
    rolled, pool = roll_exploding(turn, label, throw.dice, throw.pool)
    faces = roller.burns + rolled + check.joined
    missed = without(check.peril.symbols, faces)
    burning = f", burning {spelt(roller.burns)}," if roller.burns else ""
    outcome = f"misses {spelt(missed)}" if missed else "matches everything"
    turn.log(f"{member.name}{burning} {outcome}.", RULES[check.kind], working=True)
    return replace(member.burning(len(roller.burns)), pool=pool), replace(roller, faces=faces)


def roll_check(state: Journey, turn: Turn, *, say_so: bool = False) -> Journey:
    """T13. T-d: forcing on with a member who is down takes the GM's say-so."""
    check = unrolled(state)
    if (down := down_marchers(state, check)) and not say_so:
        raise Refusal(f"Forcing on with {listed(down)} down takes the GM's say-so.")
    symbols = needed(state, check)
    eased = " (made easier)" if eased_places(state, check) else ""
    joined = f", with {spelt(check.joined)} from the Travel Dice" if check.joined else ""
    turn.log(
        f"Roll {check.peril.stat.label} for {spelt(symbols)}{eased}{joined}.", "T-a", working=True
    )
    if eased:
        state = state.ending(Ability.EASIER_PERIL)
    check = replace(check, peril=replace(check.peril, symbols=symbols), dropped=(), rolled=True)
    rollers = []
    for roller in check.rollers:
        member, rolled = _roll_member(state, turn, check, roller)
        state = state.with_member(roller.seat, member)
        rollers.append(rolled)
    check = replace(check, rollers=tuple(rollers))
    return replace(state, check=replace(check, gifts=proposal(state, check)))


def _rolled(state: Journey) -> Check:
    if state.check is None or not state.check.rolled:
        raise Refusal("Roll the dice first.")
    return state.check


def _gift_words(state: Journey, gift: Gift) -> str:
    giver, taker = state.party[gift.giver].name, state.party[gift.taker].name
    return f"{giver} gives {taker} a spare {gift.symbol.label}"


def give_spare(state: Journey, turn: Turn, *, giver: Seat, taker: Seat, symbol: Symbol) -> Journey:
    """T7: a member who matched everything may give spare symbols to others."""
    check, gift = _rolled(state), Gift(giver, taker, symbol)
    if gift not in check.open_gifts():
        raise Refusal(SHARING_RULE)
    turn.tell(f"Offered: {_gift_words(state, gift)}.", "T-c")
    return replace(state, check=replace(check, gifts=(*check.gifts, gift)))


def keep_spare(state: Journey, turn: Turn, *, index: Index) -> Journey:
    check = _rolled(state)
    turn.tell(f"Withdrawn: {_gift_words(state, pick(check.gifts, index, 'gift'))}.", "T-c")
    return replace(state, check=replace(check, gifts=replaced(check.gifts, index)))


def share_best(state: Journey, turn: Turn) -> Journey:
    check = _rolled(state)
    turn.tell("The spares are shared as well as they can be.", "T-c")
    return replace(state, check=replace(check, gifts=proposal(state, check)))


def _fate(before: Member, after: Member, book: Rulebook) -> tuple[str, str]:
    """What a failure did, as it is said of one member and of several."""
    lost, gained = before.health - after.health, after.rot - before.rot
    cards = counted(before.hand - after.hand, "card")
    changes = {
        (f"loses {lost} Health", f"lose {lost} Health"): lost > 0,
        (f"gains {gained} Rot", f"gain {gained} Rot"): gained > 0,
        (f"discards {cards}", f"discard {cards}"): after.hand < before.hand,
        ("stands no watch tonight", "stand no watch tonight"): after.off_watch > before.off_watch,
        ("is down", "are down"): after.down,
        ("is corrupt", "are corrupt"): after.corrupt(book) and not before.corrupt(book),
    }
    happened = [words for words, true in changes.items() if true] or [("fails", "fail")]
    return listed(one for one, _ in happened), listed(several for _, several in happened)


def _take_harm(state: Journey, turn: Turn, check: Check) -> Journey:
    fates: dict[tuple[str, str], list[str]] = {}
    for seat in check.seats:
        if misses := len(check.missed(seat)):
            before = state.party[seat]
            after = before.hurt(check.harm(misses)).with_rot(plus(before.rot, check.peril.rot))
            after = after.discarding(check.peril.cards)
            after = replace(after, off_watch=after.off_watch or check.peril.no_watch)
            state = state.with_member(seat, after)
            fates.setdefault(_fate(before, after, turn.book), []).append(after.name)
    sentences = [
        f"{listed(names)} {several}." if names[1:] else f"{names[0]} {one}."
        for (one, several), names in fates.items()
    ]
    if sentences and (lost := min(check.peril.supply, state.supply)):
        state = replace(state, supply=state.supply - lost)
        sentences.append(f"The party loses {lost} Supply, and has {state.supply}.")
    outcome = [*sentences, check.peril.failure] if sentences else ["Nobody is harmed."]
    shared = [f"{_gift_words(state, gift)}." for gift in check.gifts]
    turn.tell(" ".join([*shared, *outcome]).strip(), RULES[check.kind])
    return state


def accept_check(state: Journey, turn: Turn) -> Journey:
    """Take the harm and, after a forced march, the action that it paid for."""
    check = _rolled(state)
    state = replace(state, check=None, faced=None)
    if check.kind == "rot":
        who = state.party[check.seats[0]]
        state = state.with_member(check.seats[0], who.owing(max(0, who.rot_rolls - 1)))
    if check.order is None:
        return _take_harm(state, turn, check)
    state = replace(state, forced_marches=plus(state.forced_marches, 1))
    if check.order.errand is ApUse.SHORT_REST:
        return _take_harm(carry_out(state, turn, check.order, "forced", ap=0, wear=1), turn, check)
    return carry_out(_take_harm(state, turn, check), turn, check.order, "forced", ap=0, wear=1)


def roll_rot_damage(state: Journey, turn: Turn) -> Journey:
    """T16, once for everyone to whom it is offered, with no cards burned.

    T-g: among several, it is for the players to say whose roll is made easier, so none is.
    """
    state.require_no_check()
    if not (due := rot_due(state, turn.book)):
        raise Refusal("No Rot day damage is due.")
    turn.tell(f"Rot day damage for {listed(each.name for each in due.values())}.", "T16")
    effects = state.effects
    if len(due) > 1:
        state = state.ending(Ability.EASIER_PERIL)
    for seat in due:
        state = roll_check(replace(state, check=rot_check(state, seat, turn.book)), turn)
        state = accept_check(state, turn)
    return replace(state, effects=effects) if len(due) > 1 else state


def waive_rot_damage(state: Journey, turn: Turn) -> Journey:
    turn.tell("The party is under cover: no Rot day damage.", "T16")
    return without_rot_damage(state)
