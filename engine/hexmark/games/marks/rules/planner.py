"""M-g: the cheapest order for a wish list, with conversions counted.

A price depends only on the count that the purchase raises, with one exception: a die costs more
once its pool's size has risen, while a size costs the same for any number of dice. So dice
before sizes is cheapest at any prices, and no other change of order saves a mark.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import counted
from hexmark.games.marks.rules.pool import Pool
from hexmark.games.marks.rules.purchases import Purchase, conversion, offer
from hexmark.games.marks.rules.sheet import Character, Gain, Holder, Wish, title
from hexmark.games.marks.rules.terms import Terms
from hexmark.games.marks.rules.wording import marks_of


@dataclass(frozen=True)
class Conversion:
    rule: str
    source: Holder
    spent: int
    target: Holder
    gained: int

    def __str__(self) -> str:
        spent = marks_of(self.spent, title(self.source))
        return f"{spent} into {counted(self.gained, 'mark')} on {title(self.target)}"


@dataclass(frozen=True)
class PlannedPurchase:
    # Its place in the wish list.
    place: int
    offer: Purchase
    conversions: tuple[Conversion, ...]
    # The HD marks still to be earned before this step, and all before it, can be paid for.
    lacking: int
    sheet_after: Character


@dataclass(frozen=True)
class PurchasePlan:
    steps: tuple[PlannedPurchase, ...]
    # The places of wishes that no number of marks could grant, each with the reason.
    barred: tuple[tuple[int, str], ...]
    # The sheet once every step is taken.
    goal: Character
    # All that it draws from HD, conversions included.
    hd_marks: int

    @property
    def price(self) -> int:
        return sum(step.offer.price for step in self.steps)

    @property
    def lacking(self) -> int:
        return self.steps[-1].lacking if self.steps else 0

    @property
    def affordable(self) -> tuple[PlannedPurchase, ...]:
        """The steps before the first that cannot be paid for."""
        return tuple(step for step in self.steps if not step.lacking)


def cheapest_order(wishes: Sequence[Wish]) -> list[int]:
    """The wishes' places, with each die moved just ahead of its pool's first size."""
    first_size: dict[int, int] = {}
    ranks = []
    for place, wish in enumerate(wishes):
        if wish.gain is Gain.SIZE:
            first_size.setdefault(wish.pool, place)
        slot = first_size.get(wish.pool, place) if wish.gain is Gain.DIE else place
        ranks.append((slot, wish.gain is Gain.SIZE, place))
    return [place for *_, place in sorted(ranks)]


def cheapest_plan(sheet: Character, terms: Terms) -> PurchasePlan:
    return plan_in_order(sheet, cheapest_order(sheet.wishes), terms)


def saving(sheet: Character, plan: PurchasePlan, terms: Terms) -> int:
    """How much less the plan's purchases cost than they would in the order wished."""
    return plan_in_order(sheet, range(len(sheet.wishes)), terms).price - plan.price


def plan_in_order(sheet: Character, order: Sequence[int], terms: Terms) -> PurchasePlan:
    """HD marks are allowed to run into debt, which is what the plan lacks."""
    steps, barred, goal = [], [], sheet
    for place in order:
        try:
            bought = offer(goal, sheet.wishes[place], terms)
        except Refusal as refusal:
            barred.append((place, refusal.reason))
            continue
        goal, conversions = _pay(goal.put(bought.improved), bought.payer.id, bought.price, terms)
        steps.append(PlannedPurchase(place, bought, conversions, max(0, -goal.marks), goal))
    return PurchasePlan(tuple(steps), tuple(barred), goal, sheet.marks - goal.marks)


def _pay(
    sheet: Character, pool: int, price: int, terms: Terms
) -> tuple[Character, tuple[Conversion, ...]]:
    """Spend a pool's own marks first, and convert only the shortfall."""
    holder = sheet.holder(pool)
    shortfall = price - holder.marks
    if isinstance(holder, Character) or shortfall <= 0:
        return sheet.add_marks(pool, -price), ()
    source, (rule, rate) = sheet.above(holder), conversion(holder, terms)
    sheet, earlier = _pay(sheet.put(replace(holder, marks=0)), source.id, shortfall * rate, terms)
    return sheet, (*earlier, Conversion(rule, source, shortfall * rate, holder, shortfall))


def wishes_between(holder: Holder, goal: Pool, terms: Terms) -> tuple[Wish, ...]:
    """The wishes that bring a pool's dice up to these."""
    dice = holder.dice
    if goal.count < dice.count or goal.sides < dice.sides:
        raise Refusal(f"Marks only improve a pool, so {dice} cannot become {goal}.")
    sizes = sum(dice.sides < size <= goal.sides for size in terms.sizes)
    gains = [Gain.SIZE] * sizes + [Gain.DIE] * (goal.count - dice.count)
    return tuple(Wish(gain, holder.id) for gain in gains)
