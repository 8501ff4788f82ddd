"""Plain skill checks."""

from collections.abc import Mapping

from hexmark.book.turn import Turn
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.numbers import NUMBERS
from hexmark.games.travel.rules.party import Count, Member, Seats, Stat

SKILL_DICE = "Skill check dice"


def roll_skill(
    members: Mapping[int, Member], stat: Stat, target: int, turn: Turn
) -> tuple[str, int]:
    """T17: the dice plus the stat, against the target. Gives the totals, and how many passed."""
    dice = turn.book.value(NUMBERS, SKILL_DICE)
    totals = [
        (each.name, turn.roll(dice, f"{each.name}'s {stat.label} check") + each.score(stat))
        for each in members.values()
    ]
    scores = ", ".join(f"{name} {total}" for name, total in totals)
    return f"{scores} against {target}", sum(total >= target for _, total in totals)


def group_check(
    what: str, members: Mapping[int, Member], stat: Stat, target: int, turn: Turn
) -> bool:
    """T-j: a group succeeds when at least half of its members do."""
    scores, passes = roll_skill(members, stat, target, turn)
    passed = 2 * passes >= len(members)
    verdict = "succeeds" if passed else "fails"
    turn.tell(f"{what} {verdict}: {scores}.", "T-j" if len(members) > 1 else "T17")
    return passed


def skill_check(
    state: Journey, turn: Turn, *, stat: Stat, target: Count, members: Seats = ()
) -> Journey:
    group_check(f"The {stat.label} check", state.chosen(members), stat, target, turn)
    return state
