"""Who is in the party."""

from dataclasses import replace
from typing import Literal

from hexmark.base.named_lists import Who, own_name, place_of, replaced
from hexmark.book import party
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.city.rules.numbers import Count, number
from hexmark.games.city.rules.state import MOST_MEMBERS, City, Member, Name


def recruit(book: Rulebook, name: str) -> Member:
    return Member(name, number(book, "Starting rations"), number(book, "Starting water"))


def member_at(city: City, member: Who) -> Member:
    return city.members[place_of(city.members, member)]


def with_member(city: City, member: Who, changed: Member) -> City:
    return replace(city, members=replaced(city.members, place_of(city.members, member), changed))


def add_member(city: City, turn: Turn, *, name: Name) -> City:
    joining = recruit(turn.book, own_name(name, city.members))
    members = party.joined(city.members, joining, turn, "C9", most=MOST_MEMBERS, field="name")
    return replace(city, members=members)


def remove_member(city: City, turn: Turn, *, member: Who) -> City:
    place = place_of(city.members, member)
    return replace(city, members=party.left(city.members, place, turn, "C9"))


def rename_member(city: City, turn: Turn, *, member: Who, name: Name) -> City:
    old = member_at(city, member)
    new = replace(old, name=own_name(name, city.members, of=place_of(city.members, member)))
    turn.tell(f"{old.name} is now called {new.name}.", "C9")
    return with_member(city, member, new)


def sit_out(city: City, turn: Turn, *, member: Who, on: bool) -> City:
    """Someone who sits out has no downtime, rolls nothing and eats nothing."""
    who = member_at(city, member)
    party.tell_sitting_out(who, turn, "C9", out=on)
    return with_member(city, member, replace(who, sits_out=on))


def set_interrupted(city: City, turn: Turn, *, member: Who, on: bool) -> City:
    who = member_at(city, member)
    turn.tell(f"By hand: {who.name} is {'' if on else 'not '}Exhausted from broken sleep.", "C10")
    return with_member(city, member, replace(who, interrupted=on))


def restock(city: City, turn: Turn, *, member: Who) -> City:
    """C11: after an evening's shopping, rations and water are as they were at the start."""
    who, fresh = member_at(city, member), recruit(turn.book, "Anyone")
    who = replace(who, rations=max(who.rations, fresh.rations), water=max(who.water, fresh.water))
    turn.tell(f"{who.name} restocks: rations {who.rations}, water {who.water}.", "C11")
    return with_member(city, member, who)


def set_resource(
    city: City, turn: Turn, *, member: Who, resource: Literal["rations", "water"], value: Count
) -> City:
    who = member_at(city, member)
    turn.tell(f"By hand: {who.name}'s {resource}, {getattr(who, resource)} to {value}.", "C11")
    changed = replace(who, rations=value) if resource == "rations" else replace(who, water=value)
    return with_member(city, member, changed)
