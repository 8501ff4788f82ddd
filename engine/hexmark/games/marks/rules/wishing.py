"""Keeping a wish list, which is open at any time (M-d), and applying its plan."""

from dataclasses import replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import without
from hexmark.base.shapes import Between
from hexmark.base.wording import counted
from hexmark.book.turn import Turn
from hexmark.games.marks.rules.clearing import check_rested, log_purchase, wish_for
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.planner import cheapest_order, cheapest_plan
from hexmark.games.marks.rules.purchases import offer
from hexmark.games.marks.rules.sheet import MAX_WISHES, Gain, Id, NameOrBlank, without_orphans
from hexmark.games.marks.rules.terms import terms_of
from hexmark.games.marks.rules.wording import marks_of

WishPlace = Annotated[int, Between(0, MAX_WISHES - 1)]


def wish(party: Party, turn: Turn, *, gain: Gain, pool: Id, name: NameOrBlank = "") -> Party:
    sheet, terms = party.sheet, terms_of(turn.book, party.options)
    if len(sheet.wishes) == MAX_WISHES:
        raise Refusal(f"A wish list holds {MAX_WISHES} wishes.")
    wanted = wish_for(sheet, gain, pool, name)
    wanted.validate()
    offered = offer(cheapest_plan(sheet, terms).goal, wanted, terms)
    turn.tell(f"{sheet.name} plans for {offered}.", "M-g")
    return party.put(replace(sheet, wishes=(*sheet.wishes, wanted)))


def unwish(party: Party, turn: Turn, *, place: WishPlace, key: str = "") -> Party:
    sheet = party.sheet
    left = without_orphans(replace(sheet, wishes=without(sheet.wishes, _find(party, place, key))))
    dropped = counted(len(sheet.wishes) - len(left.wishes), "step")
    turn.tell(f"{sheet.name} takes {dropped} out of the plan.", "M-g")
    return party.put(left)


def clear_wishes(party: Party, turn: Turn) -> Party:
    turn.tell(f"{party.sheet.name} starts a fresh plan.", "M-g")
    return party.put(replace(party.sheet, wishes=()))


def wish_sooner(party: Party, turn: Turn, *, place: WishPlace, key: str = "") -> Party:
    """Move a wish one step up the plan."""
    sheet, terms = party.sheet, terms_of(turn.book, party.options)
    order = cheapest_order(sheet.wishes)
    at = order.index(_find(party, place, key))
    if at == 0:
        raise Refusal("That is already the first step.")
    order[at - 1], order[at] = order[at], order[at - 1]
    moved = replace(sheet, wishes=tuple(sheet.wishes[each] for each in order))
    if cheapest_order(moved.wishes) != sorted(order):
        raise Refusal("A pool's dice come before its sizes, because that is cheaper.")
    if len(cheapest_plan(moved, terms).barred) > len(cheapest_plan(sheet, terms).barred):
        raise Refusal("That step needs the one before it.")
    turn.tell(f"{sheet.name} moves step {at + 1} of the plan up to {at}.", "M-g")
    return party.put(moved)


def _find(party: Party, place: int, key: str) -> int:
    """The wish with that key, wherever it has moved to. Its place tells equal ones apart."""
    wishes = enumerate(party.sheet.wishes)
    found = [at for at, each in wishes if (each.key == key if key else at == place)]
    if not found:
        raise Refusal("That step is not in the plan.")
    return min(found, key=lambda at: abs(at - place))


def apply_plan(party: Party, turn: Turn) -> Party:
    """M-g: take the steps in order, and stop at the first that cannot be afforded."""
    sheet = party.sheet
    check_rested(sheet)
    plan = cheapest_plan(sheet, terms_of(turn.book, party.options))
    if not plan.steps:
        raise Refusal("There is nothing in the plan to buy.")
    taken = plan.affordable
    if not taken:
        raise Refusal(f"The first step lacks {marks_of(plan.steps[0].lacking, 'HD')}.")
    turn.tell(f"{sheet.name} takes {len(taken)} of {counted(len(plan.steps), 'step')}.", "M-g")
    for step in taken:
        for converted in step.conversions:
            turn.tell(f"{sheet.name} turns {converted}.", converted.rule)
        log_purchase(turn, sheet, step.offer)
    done = {step.place for step in taken}
    left = tuple(each for place, each in enumerate(sheet.wishes) if place not in done)
    return party.put(replace(taken[-1].sheet_after, wishes=left))
