"""Passing spare symbols round after a forced march."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from hexmark.games.travel import SYMBOLS, Symbol
from hexmark.games.travel.rules.matching import Faces, without
from hexmark.games.travel.rules.party import Seat


@dataclass(frozen=True)
class Gift:
    giver: Seat
    taker: Seat
    symbol: Symbol


class Standing(NamedTuple):
    """One member's roll, before any sharing."""

    seat: int
    health: int
    # The Health that each miss costs.
    price: int
    missed: Faces
    spare: Faces


def spares(needed: Faces, faces: Faces) -> Faces:
    """T7: only a member who matched everything has symbols to spare."""
    return () if without(needed, faces) else without(faces, needed)


def standing(seat: int, health: int, price: int, needed: Faces, faces: Faces) -> Standing:
    return Standing(seat, health, price, without(needed, faces), spares(needed, faces))


def bearable_misses(health: int, price: int) -> int:
    """The most that a member can miss and stay up. For one who is down already, it is -1."""
    return (health - 1) // price


class _Plan:
    """Hands out the spares one at a time, reshuffling earlier gifts where that frees a face."""

    def __init__(self, rolls: Sequence[Standing]) -> None:
        self.rolls = rolls
        self.spare = Counter(symbol for roll in rolls for symbol in roll.spare)
        self.given: dict[int, list[Symbol]] = {roll.seat: [] for roll in rolls}

    def help(self, roll: Standing, tried: set[Symbol]) -> bool:
        for symbol in without(roll.missed, self.given[roll.seat]):
            if symbol not in tried:
                tried.add(symbol)
                if self._free(symbol, tried):
                    self.given[roll.seat].append(symbol)
                    return True
        return False

    def _free(self, symbol: Symbol, tried: set[Symbol]) -> bool:
        if self.spare[symbol]:
            self.spare[symbol] -= 1
            return True
        for holder in self.rolls:
            if symbol in self.given[holder.seat] and self.help(holder, tried):
                self.given[holder.seat].remove(symbol)
                return True
        return False

    def health_lost(self) -> int:
        return sum(
            min(roll.health, roll.price * (len(roll.missed) - len(self.given[roll.seat])))
            for roll in self.rolls
        )

    def gifts(self) -> tuple[Gift, ...]:
        gifts = []
        for symbol in SYMBOLS:
            givers = [roll.seat for roll in self.rolls for each in roll.spare if each is symbol]
            takers = [seat for seat, got in self.given.items() for each in got if each is symbol]
            gifts += [Gift(*pair, symbol) for pair in zip(givers, takers, strict=False)]
        return tuple(gifts)


def _to_stay_up(roll: Standing) -> int:
    return len(roll.missed) - bearable_misses(roll.health, roll.price)


def _plan_saving(saved: Sequence[Standing], rolls: Sequence[Standing]) -> _Plan | None:
    """The best plan that keeps these members up, if any does."""
    plan = _Plan(rolls)
    if not all(plan.help(roll, set()) for roll in saved for _ in range(_to_stay_up(roll))):
        return None
    for roll in rolls:
        # A gift is wasted on someone who goes down in spite of it.
        if roll in saved or _to_stay_up(roll) <= 0:
            while plan.help(roll, set()):
                pass
    return plan


def best_sharing(rolls: Sequence[Standing]) -> tuple[Gift, ...]:
    """T-c: fewest members down, then least Health lost, then party order."""
    at_risk = [roll for roll in rolls if _to_stay_up(roll) > 0 and _plan_saving([roll], rolls)]
    on_offer = sum(len(roll.spare) for roll in rolls)
    plans: list[_Plan] = []
    size = len(at_risk)
    while not plans:
        groups = combinations(at_risk, size)
        tried = (
            _plan_saving(each, rolls) for each in groups if sum(map(_to_stay_up, each)) <= on_offer
        )
        plans = [plan for plan in tried if plan]
        size -= 1
    return min(plans, key=_Plan.health_lost).gifts()
