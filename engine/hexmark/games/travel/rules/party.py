"""The travellers."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Between, Length
from hexmark.book.rulebook import Rulebook
from hexmark.games.travel.rules.numbers import number

MAX_MEMBERS = 12
MAX_COUNT = 99
MAX_INJURIES = 12
MAX_WATCHES = 12
LONGEST_MEMBER_NAME = 40

Name = Annotated[str, Length(1, LONGEST_MEMBER_NAME)]
Count = Annotated[int, Between(0, MAX_COUNT)]
Positive = Annotated[int, Between(1, MAX_COUNT)]
Score = Annotated[int, Between(1, 20)]
Seat = Annotated[int, Between(0, MAX_MEMBERS - 1)]
Seats = Annotated[tuple[Seat, ...], Length(0, MAX_MEMBERS)]
Watch = Annotated[int, Between(0, MAX_WATCHES)]


class Stat(StrEnum):
    BODY = "body"
    SPIRIT = "spirit"
    WITS = "wits"

    @property
    def label(self) -> str:
        return self.value.title()


@dataclass(frozen=True)
class Injury:
    name: Name
    severity: Positive


@dataclass(frozen=True)
class Member:
    name: Name
    body: Score
    spirit: Score
    wits: Score
    health: Count
    magic: Count
    pool: Count
    # Left unset, these follow Body and Spirit.
    max_health: Positive | None = None
    max_pool: Count | None = None
    temporary_magic: Count = 0
    rot: Count = 0
    # Whether Rot day damage is waiting to be rolled.
    rot_due: bool = False
    injuries: Annotated[tuple[Injury, ...], Length(0, MAX_INJURIES)] = ()
    hand: Count = 0
    discarded: Count = 0
    burned: Count = 0
    # The watch that they stand, from 1; or 0 for none.
    watch: Watch = 0
    sitting_out: bool = False
    # The further rolls of Rot day damage that wait behind the first.
    rot_backlog: Count = 0
    # Kept from their watch by a Peril, until the next morning.
    off_watch: bool = False

    def validate(self) -> None:
        if self.health > self.full_health:
            raise Refusal(f"{self.name}'s Health is at most {self.full_health}.")
        if self.pool > self.full_pool:
            raise Refusal(f"{self.name}'s Explode Pool is at most {self.full_pool}.")

    @property
    def full_health(self) -> int:
        return self.body if self.max_health is None else self.max_health

    @property
    def full_pool(self) -> int:
        return self.spirit if self.max_pool is None else self.max_pool

    @property
    def down(self) -> bool:
        return not self.health

    @property
    def rot_rolls(self) -> int:
        return self.rot_due + self.rot_backlog

    def owing(self, rolls: int) -> "Member":
        """With this many rolls of Rot day damage waiting."""
        if rolls == self.rot_rolls:
            return self
        return replace(self, rot_due=rolls > 0, rot_backlog=min(max(0, rolls - 1), MAX_COUNT))

    def discarding(self, cards: int) -> "Member":
        cards = min(cards, self.hand)
        return replace(self, hand=self.hand - cards, discarded=plus(self.discarded, cards))

    def score(self, stat: Stat) -> int:
        return {Stat.BODY: self.body, Stat.SPIRIT: self.spirit, Stat.WITS: self.wits}[stat]

    def corrupt(self, book: Rulebook) -> bool:
        """T16: enough Rot makes a creature corrupt."""
        return self.rot >= number(book, "Corrupt at")

    def rested(self) -> "Member":
        """T5: Health refills, and Magic and the Explode Pool go to the Maximum Explode Pool.

        T-j: Rot day damage from before the rest is healed with the rest, rolled or not.
        """
        full = self.full_pool
        return replace(self.owing(0), health=self.full_health, magic=full, pool=full)

    def with_rot(self, rot: int) -> "Member":
        """No roll is owed for Rot that has gone."""
        return replace(self if rot and self.rot else self.owing(0), rot=rot)

    def burning(self, cards: int) -> "Member":
        return replace(self, hand=self.hand - cards, burned=plus(self.burned, cards))

    def hurt(self, harm: int) -> "Member":
        """T-d: Health stops at 0."""
        return replace(self, health=max(0, self.health - harm))


Party = Annotated[tuple[Member, ...], Length(1, MAX_MEMBERS)]


def plus(count: int, more: int) -> int:
    return min(count + more, MAX_COUNT)


def fresh_member(name: str, body: int, spirit: int, wits: int) -> Member:
    return Member(name, body, spirit, wits, health=body, magic=spirit, pool=spirit)
