"""A complex check on the table: a forced march, a Peril or Rot day damage."""

from dataclasses import dataclass
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.hexes import Direction
from hexmark.base.shapes import Between, Length
from hexmark.base.wording import counted, listed
from hexmark.games.travel.rules.matching import MAX_SYMBOLS, Faces, Symbols, without
from hexmark.games.travel.rules.numbers import ApUse
from hexmark.games.travel.rules.party import MAX_MEMBERS, Count, Seat, Stat
from hexmark.games.travel.rules.sharing import Gift, spares
from hexmark.games.travel.rules.terrain import Terrain

LONGEST_TEXT = 2000
Text = Annotated[str, Length(0, LONGEST_TEXT)]
Place = Annotated[int, Between(0, MAX_SYMBOLS - 1)]
SHARING_RULE = "A spare cancels one unmatched symbol of its own face, once."


def clipped(text: str) -> str:
    """A table's words, cut to what a journey keeps."""
    return text[:LONGEST_TEXT]


@dataclass(frozen=True)
class Order:
    """An action. A Move has a direction or, with the map off, the terrain that it enters."""

    errand: ApUse
    direction: Direction = Direction.EAST
    terrain: Terrain | None = None


@dataclass(frozen=True)
class Peril:
    stat: Stat
    symbols: Symbols
    text: Text = ""
    # What failing costs: once in a Travel Peril, and for each miss in any other check.
    health: Count = 0
    rot: Count = 0
    failure: Text = ""
    # The party's Supply is lost once. Each member who fails discards cards, and may lose a watch.
    supply: Count = 0
    cards: Count = 0
    no_watch: bool = False

    @property
    def consequence(self) -> str:
        """What failing does, in words."""
        costs = {
            f"lose {self.health} Health": self.health,
            f"gain {self.rot} Rot": self.rot,
            f"discard {counted(self.cards, 'card')}": self.cards,
            "stand no watch tonight": self.no_watch,
            f"cost the party {self.supply} Supply": self.supply,
        }
        paid = [words for words, amount in costs.items() if amount]
        return (f"{listed(paid)}. {self.failure}" if paid else self.failure).strip()


@dataclass(frozen=True)
class Roller:
    seat: Seat
    burns: Symbols = ()
    # Every die once rolled: burned cards, then rolled and exploded dice, then Travel Dice.
    faces: Annotated[Faces, Length(0, 300)] = ()


@dataclass(frozen=True)
class Check:
    kind: Literal["march", "peril", "rot"]
    peril: Peril
    rollers: Annotated[tuple[Roller, ...], Length(1, MAX_MEMBERS)]
    # The action that a forced march pays for.
    order: Order | None = None
    extra_dice: Count = 0
    # Travel Dice burned for it.
    joined: Symbols = ()
    # The places of the symbols that the players would most like to lose, favourite first.
    dropped: Annotated[tuple[Place, ...], Length(0, MAX_SYMBOLS)] = ()
    rolled: bool = False
    gifts: Annotated[tuple[Gift, ...], Length(0, MAX_SYMBOLS * MAX_MEMBERS)] = ()

    def validate(self) -> None:
        if list(self.seats) != sorted(set(self.seats)):
            raise Refusal("Each member rolls once, in party order.")
        if self.kind != "peril" and not self.peril.health:
            raise Refusal("Each miss in this roll must cost Health.")
        for gift in self.gifts:
            if gift.giver not in self.seats or gift.taker not in self.seats:
                raise Refusal("Only those who rolled can share.")
        for seat in self.seats if self.gifts else ():
            needed, faces = self.peril.symbols, self.roller(seat).faces
            unowned = without(self.given(seat), spares(needed, faces))
            if unowned or without(self.received(seat), without(needed, faces)):
                raise Refusal(SHARING_RULE)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(roller.seat for roller in self.rollers)

    def roller(self, seat: int) -> Roller:
        if seat not in self.seats:
            raise Refusal("That member is not in this roll.")
        return self.rollers[self.seats.index(seat)]

    def given(self, seat: int) -> Faces:
        return tuple(gift.symbol for gift in self.gifts if gift.giver == seat)

    def received(self, seat: int) -> Faces:
        return tuple(gift.symbol for gift in self.gifts if gift.taker == seat)

    def missed(self, seat: int) -> Faces:
        """What a member has not matched, with gifts counted."""
        return without(self.peril.symbols, self.roller(seat).faces + self.received(seat))

    def harm(self, misses: int) -> int:
        """T7, T16: each miss costs Health. A Travel Peril has one price for failing."""
        return self.peril.health * (min(misses, 1) if self.kind == "peril" else misses)

    def open_gifts(self) -> list[Gift]:
        """T-c: a spare symbol cancels one unmatched symbol of the same face, once."""
        left = {
            each.seat: without(spares(self.peril.symbols, each.faces), self.given(each.seat))
            for each in self.rollers
        }
        return [
            Gift(giver, taker, symbol)
            for taker in (self.seats if self.kind == "march" else ())
            for symbol in dict.fromkeys(self.missed(taker))
            for giver in self.seats
            if symbol in left[giver]
        ]
