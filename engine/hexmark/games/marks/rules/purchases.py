"""M4 to M12: what marks buy, at what price, and what it does to the sheet."""

from dataclasses import dataclass, replace
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.games.marks.rules.pool import MAX_DICE
from hexmark.games.marks.rules.sheet import (
    MAX_COUNT,
    MAX_MARKS,
    Character,
    Domain,
    Gain,
    Holder,
    Trick,
    Wish,
    dice_text,
    title,
)
from hexmark.games.marks.rules.terms import Terms


@dataclass(frozen=True)
class Purchase:
    """One gain for one pool, priced from the sheet as it stands (M-d)."""

    wish: Wish
    rule: str
    price: int
    # What it changes, and from what to what: "uses per scene", 1, 2.
    what: str
    before: int | str
    after: int | str
    # The pool as it is now, the pool as it would be, and the pool whose marks pay.
    holder: Holder
    improved: Holder
    payer: Holder

    @property
    def change(self) -> str:
        if self.wish.gain.adds_pool:
            return f"new {self.wish.gain} {self.wish.name}"
        return f"{self.what} {self.before} → {self.after}"

    def __str__(self) -> str:
        return f"{title(self.holder)}: {self.change}"


def offer(sheet: Character, wish: Wish, terms: Terms) -> Purchase:
    """Refuses what no number of marks could buy."""
    holder = sheet.holder(wish.pool)
    match holder, wish.gain:
        case _, Gain.SIZE:
            return _bigger_dice(holder, wish, terms)
        case Character() | Trick(), Gain.DIE:
            return _another_die(holder, wish, terms)
        case Domain() | Trick(), Gain.MARK:
            return _converted_mark(sheet, holder, wish, terms)
        case Character(), Gain.DOMAIN:
            return _new_domain(holder, wish, terms)
        case Character(), Gain.COMPANION:
            return _companion_slot(holder, wish, terms)
        case Domain(), Gain.SLOT:
            return _trick_slot(holder, wish, terms)
        case Domain(), Gain.TRICK:
            return _new_trick(holder, wish, terms)
        case Trick(), Gain.USE:
            return _another_use(holder, wish, terms)
    raise Refusal(f"Marks cannot buy that for {title(holder)}.")


def take(sheet: Character, bought: Purchase) -> Character:
    """Pay for an offer that the sheet can afford. HP stays as it is (M-e)."""
    return sheet.put(bought.improved).add_marks(bought.payer.id, -bought.price)


def _bigger_dice(holder: Holder, wish: Wish, terms: Terms) -> Purchase:
    """M4: the price goes by the size, however many dice there are."""
    sides = terms.next_size(holder.dice.sides)
    if sides is None:
        raise Refusal(f"There is no size above d{holder.dice.sides}.")
    improved = replace(holder, dice=replace(holder.dice, sides=sides))
    price = terms.size_price * holder.dice.sides
    before, after = dice_text(holder), dice_text(improved)
    return Purchase(wish, "M4", price, "die size", before, after, holder, improved, holder)


def _another_die(holder: Character | Trick, wish: Wish, terms: Terms) -> Purchase:
    """M8 and M11: the price goes by the combined maximum."""
    _room(holder.dice.count, MAX_DICE, "dice in a pool")
    rule, each = (
        ("M8", terms.hit_die_price) if holder.kind == "hd" else ("M11", terms.trick_die_price)
    )
    improved = replace(holder, dice=replace(holder.dice, count=holder.dice.count + 1))
    price, before, after = each * holder.dice.maximum, str(holder.dice), str(improved.dice)
    return Purchase(wish, rule, price, "dice", before, after, holder, improved, holder)


def _converted_mark(sheet: Character, holder: Domain | Trick, wish: Wish, terms: Terms) -> Purchase:
    """M5 and M9: the pool above pays, and no other can (M-d, M-f)."""
    rule, rate = conversion(holder, terms)
    _room(holder.marks, MAX_MARKS, "marks on a pool")
    what = f"marks on {holder.name}"
    bought = _one_more(holder, wish, rule, rate, what, holder.marks, marks=holder.marks + 1)
    return replace(bought, payer=sheet.above(holder))


def conversion(holder: Domain | Trick, terms: Terms) -> tuple[str, int]:
    """The rule by which this pool gains a mark from the one above, and what each costs."""
    if isinstance(holder, Domain):
        return "M5", terms.domain_mark_price
    return "M9", terms.trick_mark_price


def _new_domain(sheet: Character, wish: Wish, terms: Terms) -> Purchase:
    """M6."""
    assert wish.new_id is not None
    held = _room(len(sheet.domains), MAX_COUNT, "domains")
    domains = (*sheet.domains, terms.new_domain(wish.new_id, wish.name))
    price = terms.domain_price * _priced_as(held, terms)
    return _one_more(sheet, wish, "M6", price, "domains", held, domains=domains)


def _companion_slot(sheet: Character, wish: Wish, terms: Terms) -> Purchase:
    """M7."""
    held = _room(len(sheet.companions), MAX_COUNT, "companion slots")
    price, companions = terms.companion_price * _priced_as(held, terms), (*sheet.companions, "")
    return _one_more(sheet, wish, "M7", price, "companion slots", held, companions=companions)


def _trick_slot(domain: Domain, wish: Wish, terms: Terms) -> Purchase:
    """M10."""
    held = _room(domain.slots, MAX_COUNT, "trick slots in a domain")
    price = terms.slot_price * held
    return _one_more(domain, wish, "M10", price, "trick slots", held, slots=held + 1)


def _new_trick(domain: Domain, wish: Wish, terms: Terms) -> Purchase:
    """M1: filling a slot is free."""
    assert wish.new_id is not None
    if len(domain.tricks) == domain.slots:
        raise Refusal(f"{domain.name} has no empty trick slot.")
    tricks = (*domain.tricks, terms.new_trick(wish.new_id, wish.name))
    return _one_more(domain, wish, "M1", 0, "tricks", len(domain.tricks), tricks=tricks)


def _another_use(trick: Trick, wish: Wish, terms: Terms) -> Purchase:
    """M12."""
    held = _room(trick.uses, MAX_COUNT, "uses of a trick")
    price = terms.use_price * held
    return _one_more(trick, wish, "M12", price, "uses per scene", held, uses=held + 1)


def _one_more(
    holder: Holder, wish: Wish, rule: str, price: int, what: str, held: int, **changes: Any
) -> Purchase:
    improved = replace(holder, **changes)
    return Purchase(wish, rule, price, what, held, held + 1, holder, improved, holder)


def _priced_as(held: int, terms: Terms) -> int:
    """M-b: the first is free, unless a count of zero is priced as one."""
    return max(held, 1) if terms.options.zero_as_one else held


def _room(held: int, most: int, what: str) -> int:
    if held >= most:
        raise Refusal(f"A sheet has room for {most:,} {what}.")
    return held
