"""Editing the party."""

from dataclasses import replace
from typing import Literal

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import own_name, replaced
from hexmark.book import party
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.journey import Index, Journey, pick
from hexmark.games.travel.rules.numbers import number
from hexmark.games.travel.rules.party import (
    MAX_COUNT,
    MAX_INJURIES,
    MAX_MEMBERS,
    Count,
    Injury,
    Name,
    Positive,
    Score,
    Seat,
    Watch,
    fresh_member,
)

Tracked = Literal[
    "health", "magic", "temporary_magic", "pool", "rot", "hand", "discarded", "burned"
]
# What each is called, and the rule behind it.
TRACKED: dict[Tracked, tuple[str, str]] = {
    "health": ("Health", "T-d"),
    "rot": ("Rot", "T16"),
    "magic": ("Magic", "T5"),
    "temporary_magic": ("Temporary Magic", "T-i"),
    "pool": ("Explode Pool", "T14"),
    "hand": ("Cards in hand", "T-j"),
    "discarded": ("Discarded", "T-j"),
    "burned": ("Burned", "T-j"),
}


def add_member(
    state: Journey, turn: Turn, *, name: Name, body: Score, spirit: Score, wits: Score
) -> Journey:
    """A newcomer takes the first watch that nobody stands."""
    stood = [each.watch for each in state.present.values()]
    free = (at for at in range(1, number(turn.book, "Watches") + 1) if at not in stood)
    name = own_name(name, state.party)
    member = replace(fresh_member(name, body, spirit, wits), watch=next(free, 0))
    return replace(state, party=party.joined(state.party, member, turn, "T17", most=MAX_MEMBERS))


def edit_member(
    state: Journey,
    turn: Turn,
    *,
    member: Seat,
    name: Name,
    body: Score,
    spirit: Score,
    wits: Score,
    max_health: Positive | None = None,
    max_pool: Count | None = None,
) -> Journey:
    """Whatever was full stays full under a new maximum."""
    old = state.member(member)
    name = own_name(name, state.party, of=member)
    new = replace(old, name=name, body=body, spirit=spirit, wits=wits)
    new = replace(new, max_health=max_health, max_pool=max_pool)

    def carried(now: int, old_most: int, new_most: int) -> int:
        return new_most if now == old_most else min(now, new_most)

    new = replace(
        new,
        health=carried(old.health, old.full_health, new.full_health),
        pool=carried(old.pool, old.full_pool, new.full_pool),
        magic=new.full_pool if old.magic == old.full_pool else old.magic,
    )
    turn.tell(f"{new.name} has Body {body}, Spirit {spirit} and Wits {wits}.", "T17")
    return state.with_member(member, new)


def _require_company(state: Journey, seat: int) -> None:
    if list(state.present) == [seat]:
        raise Refusal("Someone has to travel. Add or bring back another member first.")


def remove_member(state: Journey, turn: Turn, *, member: Seat) -> Journey:
    state.require_no_check()
    _require_company(state, member)
    watch = state.member(member).watch
    return _cover(replace(state, party=party.left(state.party, member, turn, "T1")), turn, watch)


def _cover(state: Journey, turn: Turn, watch: int) -> Journey:
    """T8: a watch that has lost its only watcher goes to the first member who has none."""
    stood = {each.watch for each in state.present.values()}
    if watch in stood or 0 not in stood or watch > number(turn.book, "Watches"):
        return state
    seat, who = next((seat, each) for seat, each in state.present.items() if not each.watch)
    turn.tell(f"{who.name} takes over watch {watch}.", "T8")
    return state.with_member(seat, replace(who, watch=watch))


def sit_out(state: Journey, turn: Turn, *, member: Seat, out: bool) -> Journey:
    """Someone who sits out makes no roll, stands no watch and gains nothing from a rest."""
    state.require_no_check()
    if out:
        _require_company(state, member)
    who = state.member(member)
    party.tell_sitting_out(who, turn, "T1", out=out)
    state = state.with_member(member, replace(who, sitting_out=out))
    return _cover(state, turn, who.watch) if out else state


def set_watch(state: Journey, turn: Turn, *, member: Seat, watch: Watch) -> Journey:
    who = state.member(member)
    if watch > (watches := number(turn.book, "Watches")):
        raise Refusal(f"A night has {watches} watches.", "watch")
    turn.tell(f"{who.name} stands {f'watch {watch}' if watch else 'no watch'}.", "T8")
    return state.with_member(member, replace(who, watch=watch, off_watch=False))


def correct_member(
    state: Journey, turn: Turn, *, member: Seat, what: Tracked, value: int
) -> Journey:
    who, (label, rule) = state.member(member), TRACKED[what]
    most = {"health": who.full_health, "pool": who.full_pool}.get(what, MAX_COUNT)
    if not 0 <= value <= most:
        raise Refusal(f"For {who.name}, {label} runs from 0 to {most}.", "value")
    turn.tell(f"{who.name}, {label}: {getattr(who, what)} to {value}.", rule)
    if what == "rot":
        return state.with_member(member, who.with_rot(value))
    return state.with_member(member, replace(who, **{what: value}))  # type: ignore[arg-type]


def spend_magic(state: Journey, turn: Turn, *, member: Seat) -> Journey:
    """T-i: temporary Magic is spent first."""
    who = state.member(member)
    if who.temporary_magic:
        turn.tell(f"{who.name} spends 1 temporary Magic.", "T-i")
        return state.with_member(member, replace(who, temporary_magic=who.temporary_magic - 1))
    if not who.magic:
        raise Refusal(f"{who.name} has no Magic left.")
    turn.tell(f"{who.name} spends 1 Magic.", "T-i")
    return state.with_member(member, replace(who, magic=who.magic - 1))


def discard_card(state: Journey, turn: Turn, *, member: Seat) -> Journey:
    who = state.member(member)
    if not who.hand:
        raise Refusal(f"{who.name} has no card in hand.")
    turn.tell(f"{who.name} plays or discards a card.", "T-j")
    return state.with_member(member, who.discarding(1))


def add_injury(
    state: Journey, turn: Turn, *, member: Seat, injury: Name, severity: Positive = 1
) -> Journey:
    who = state.member(member)
    if len(who.injuries) >= MAX_INJURIES:
        raise Refusal(f"A member has at most {MAX_INJURIES} injuries.")
    turn.tell(f"{who.name} is injured: {injury.strip()} {severity}.", "T9")
    injuries = (*who.injuries, Injury(injury.strip(), severity))
    return state.with_member(member, replace(who, injuries=injuries))


def correct_injury(
    state: Journey, turn: Turn, *, member: Seat, index: Index, value: Count
) -> Journey:
    """At 0 an injury is gone."""
    who = state.member(member)
    injury = pick(who.injuries, index, "injury")
    turn.tell(f"{who.name}, {injury.name}: {injury.severity} to {value}.", "T9")
    left = [replace(injury, severity=value)] if value else []
    return state.with_member(member, replace(who, injuries=replaced(who.injuries, index, *left)))
