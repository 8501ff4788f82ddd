"""Rolling a pool in play, which is how marks are earned."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import counted
from hexmark.book.turn import Turn
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.pool import Pool
from hexmark.games.marks.rules.sheet import Count, Id, LastRoll, Trick, title
from hexmark.games.marks.rules.terms import Terms, terms_of


def marks_earned(pool: Pool, faces: tuple[int, ...], terms: Terms) -> int:
    """M13: each die on its top face earns a mark."""
    return faces.count(pool.sides) * terms.top_face_marks


def roll(party: Party, turn: Turn, *, pool: Id) -> Party:
    return _roll(party, turn, pool)


def _roll(party: Party, turn: Turn, pool: int, remark: str = "") -> Party:
    sheet, holder = party.sheet, party.sheet.holder(pool)
    dice = holder.dice
    faces = turn.dice.numbers(f"{sheet.name}'s {title(holder)}", dice.count, dice.sides)
    earned = marks_earned(dice, faces, terms_of(turn.book, party.options))
    reward = f" and earns it {counted(earned, 'mark')}" if earned else ""
    turn.tell(f"{sheet.name} rolls {sum(faces)} on {title(holder)}{reward}.{remark}", "M13")
    return party.put(replace(sheet.add_marks(pool, earned), last_roll=LastRoll(pool, dice, faces)))


def use_trick(party: Party, turn: Turn, *, pool: Id) -> Party:
    """Roll a trick, and tick off one of its uses."""
    trick = party.sheet.trick(pool)
    if trick.used == trick.uses:
        raise Refusal(f"{trick.name} has no uses left until a new scene.")
    trick = replace(trick, used=trick.used + 1)
    return _roll(party.put(party.sheet.put(trick)), turn, pool, f" {_uses_left(trick)} left.")


def tick(party: Party, turn: Turn, *, pool: Id, used: Count) -> Party:
    trick = replace(party.sheet.trick(pool), used=used)
    trick.validate()
    turn.tell(f"{trick.name} has {_uses_left(trick)} left this scene.", "M-d")
    return party.put(party.sheet.put(trick))


def _uses_left(trick: Trick) -> str:
    return counted(trick.uses - trick.used, "use")
