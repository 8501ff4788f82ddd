"""What dusk brings."""

from dataclasses import replace

from hexmark.book.turn import Turn
from hexmark.games.travel.rules.abilities import Ability
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.party import plus


def settle_dusk(state: Journey, turn: Turn) -> Journey:
    """T-i: once dusk has fallen, each member gains any Magic that a Moon die promised."""
    magic = state.amount(Ability.DUSK_MAGIC)
    if not (state.dusk and magic):
        return state
    turn.tell(f"Dusk: each member gains {magic} temporary Magic.", "T-i")
    return state.ending(Ability.DUSK_MAGIC).with_everyone(
        lambda each: replace(each, temporary_magic=plus(each.temporary_magic, magic))
    )
