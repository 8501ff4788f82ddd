"""After a rest: clearing marks, and filling or swapping tricks."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import without
from hexmark.book.turn import Turn
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.purchases import Purchase, offer, take
from hexmark.games.marks.rules.sheet import (
    Character,
    Gain,
    Id,
    Name,
    NameOrBlank,
    Phase,
    Trick,
    Wish,
    title,
)
from hexmark.games.marks.rules.terms import Terms, terms_of
from hexmark.games.marks.rules.wording import marks_of


def check_rested(sheet: Character) -> None:
    """M3, M-d."""
    if sheet.phase is not Phase.RESTED:
        raise Refusal(f"Marks are cleared after a rest. Rest {sheet.name} first.")


def _check_tricks_open(sheet: Character) -> None:
    """M1, M-d. A new character chooses tricks too."""
    if sheet.phase is Phase.PLAYING:
        raise Refusal(f"Tricks are chosen after a rest. Rest {sheet.name} first.")


def wish_for(sheet: Character, gain: Gain, pool: int, name: str = "") -> Wish:
    if not gain.adds_pool:
        return Wish(gain, pool)
    if not name.strip():
        raise Refusal(f"Give the new {gain} a name.", "name")
    return Wish(gain, pool, sheet.fresh_id(), name.strip())


def _claim(sheet: Character, wish: Wish) -> tuple[Character, Wish]:
    """Strike a gain off the wish list if it is there, so that the plan does not buy it again."""
    for place, listed in enumerate(sheet.wishes):
        if replace(listed, new_id=wish.new_id) == wish:
            return replace(sheet, wishes=without(sheet.wishes, place)), listed
    return sheet, wish


def buy(party: Party, turn: Turn, *, gain: Gain, pool: Id, name: NameOrBlank = "") -> Party:
    """M4 to M12, and M1's filling of a slot."""
    (_check_tricks_open if gain is Gain.TRICK else check_rested)(party.sheet)
    sheet, wish = _claim(party.sheet, wish_for(party.sheet, gain, pool, name))
    bought = offer(sheet, wish, terms_of(turn.book, party.options))
    if (lacking := bought.price - bought.payer.marks) > 0:
        price = marks_of(bought.price, title(bought.payer))
        raise Refusal(f"That costs {price}, and {sheet.name} lacks {lacking}.")
    log_purchase(turn, sheet, bought)
    return party.put(take(sheet, bought))


def log_purchase(turn: Turn, sheet: Character, bought: Purchase) -> None:
    paid = marks_of(bought.price, title(bought.payer))
    verb = f"clears {paid}" if bought.price else "pays nothing"
    if bought.wish.gain is Gain.TRICK:
        verb = f"fills a slot of {title(bought.holder)}"
    turn.tell(f"{sheet.name} {verb}: {bought.change}.", bought.rule)


def swap_trick(party: Party, turn: Turn, *, pool: Id, name: Name) -> Party:
    """M1, M-e: the trick swapped in starts new."""
    sheet, old = party.sheet, party.sheet.trick(pool)
    _check_tricks_open(sheet)
    new = terms_of(turn.book, party.options).new_trick(pool, name.strip())
    turn.tell(f"{sheet.name} swaps {old.name} for {new.name}, which starts at {new.dice}.", "M1")
    wishes = tuple(wish for wish in sheet.wishes if wish.pool != pool)
    return party.put(replace(sheet.put(new), wishes=wishes, last_roll=None))


def is_improved(trick: Trick, terms: Terms) -> bool:
    """M-e: whether a swap would lose something earned."""
    new = terms.new_trick(trick.id, trick.name)
    return (trick.dice, trick.uses, trick.marks) != (new.dice, new.uses, new.marks)
