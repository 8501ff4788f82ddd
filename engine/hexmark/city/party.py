"""Who is in the party."""

from dataclasses import replace
from typing import Literal

from hexmark.city.numbers import Count, number
from hexmark.city.state import MOST_MEMBERS, City, Member, Name
from hexmark.core.errors import Refusal
from hexmark.core.rulebook import Rulebook
from hexmark.core.tables.model import same_name
from hexmark.core.turn import Turn


def recruit(book: Rulebook, name: str) -> Member:
    return Member(name, number(book, "Starting rations"), number(book, "Starting water"))


def member_at(city: City, member: int) -> Member:
    if not 0 <= member < len(city.members):
        raise Refusal("There is no such member.")
    return city.members[member]


def with_member(city: City, member: int, changed: Member) -> City:
    return replace(city, members=(*city.members[:member], changed, *city.members[member + 1 :]))


def _unused(name: str, others: tuple[Member, ...]) -> str:
    if any(same_name(name, other.name) for other in others):
        raise Refusal(f"The party already has someone called {name.strip()}.", "name")
    return name.strip()


def add_member(city: City, turn: Turn, *, name: Name) -> City:
    if len(city.members) >= MOST_MEMBERS:
        raise Refusal(f"A party has at most {MOST_MEMBERS} members.", "name")
    joining = recruit(turn.book, _unused(name, city.members))
    turn.log(f"{joining.name} joins the party.", "C9")
    return replace(city, members=(*city.members, joining))


def _others(city: City, member: int) -> tuple[Member, ...]:
    return (*city.members[:member], *city.members[member + 1 :])


def remove_member(city: City, turn: Turn, *, member: int) -> City:
    leaving = member_at(city, member)
    if len(city.members) == 1:
        raise Refusal("A party needs at least one member.")
    turn.log(f"{leaving.name} leaves the party.", "C9")
    return replace(city, members=_others(city, member))


def rename_member(city: City, turn: Turn, *, member: int, name: Name) -> City:
    old = member_at(city, member)
    new = replace(old, name=_unused(name, _others(city, member)))
    turn.log(f"{old.name} is now called {new.name}.", "C9")
    return with_member(city, member, new)


def sit_out(city: City, turn: Turn, *, member: int, on: bool) -> City:
    """Someone who sits out has no downtime, rolls nothing and eats nothing."""
    who = member_at(city, member)
    turn.log(f"{who.name} {'sits out' if on else 'is back'}.", "C9")
    return with_member(city, member, replace(who, sits_out=on))


def set_interrupted(city: City, turn: Turn, *, member: int, on: bool) -> City:
    who = member_at(city, member)
    turn.log(f"By hand: {who.name} is {'' if on else 'not '}Exhausted from broken sleep.", "C10")
    return with_member(city, member, replace(who, interrupted=on))


def set_resource(
    city: City, turn: Turn, *, member: int, resource: Literal["rations", "water"], value: Count
) -> City:
    who = member_at(city, member)
    turn.log(f"By hand: {who.name}'s {resource}, {getattr(who, resource)} to {value}.", "C11")
    changed = replace(who, rations=value) if resource == "rations" else replace(who, water=value)
    return with_member(city, member, changed)
