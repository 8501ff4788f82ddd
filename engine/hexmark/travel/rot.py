"""Who is offered Rot day damage."""

from dataclasses import replace

from hexmark.core.rulebook import Rulebook
from hexmark.travel.abilities import Ability
from hexmark.travel.journey import Journey
from hexmark.travel.party import Member


def _suffers(member: Member, book: Rulebook) -> bool:
    """T16: those with some Rot, but not enough to be corrupt."""
    return member.rot > 0 and not member.corrupt(book) and not member.sitting_out


def offer_rot_damage(state: Journey, book: Rulebook, by_day: bool) -> Journey:
    """T-j: it is offered after each daytime action, unless a Rot die has warded it off."""
    exposed = by_day and not state.amount(Ability.ROT_WARD)
    due = [exposed and _suffers(each, book) for each in state.party]
    party = tuple(
        each if each.rot_due == now else replace(each, rot_due=now)
        for each, now in zip(state.party, due, strict=True)
    )
    return replace(state, party=party)


def rot_due(state: Journey, book: Rulebook) -> dict[int, Member]:
    due = state.present.items()
    return {seat: each for seat, each in due if each.rot_due and _suffers(each, book)}
