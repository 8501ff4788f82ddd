"""Who is offered Rot day damage."""

from dataclasses import replace

from hexmark.book.rulebook import Rulebook
from hexmark.games.travel.rules.abilities import Ability
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.party import Member


def _suffers(member: Member, book: Rulebook) -> bool:
    """T16: those with some Rot, but not enough to be corrupt."""
    return member.rot > 0 and not member.corrupt(book) and not member.sitting_out


def offer_rot_damage(state: Journey, book: Rulebook, by_day: bool) -> Journey:
    """T-j: each daytime action brings a roll, unless it is warded off. Earlier ones still wait."""
    exposed = by_day and not state.amount(Ability.ROT_WARD)
    party = (each.owing((each.rot_rolls + exposed) * _suffers(each, book)) for each in state.party)
    return replace(state, party=tuple(party))


def without_rot_damage(state: Journey) -> Journey:
    return replace(state, party=tuple(each.owing(0) for each in state.party))


def rot_due(state: Journey, book: Rulebook) -> dict[int, Member]:
    due = state.present.items()
    return {seat: each for seat, each in due if each.rot_due and _suffers(each, book)}
