"""A character sheet. HD, each domain and each trick hold dice and marks, and are found by id."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count
from typing import Annotated, ClassVar, Literal

from hexmark.base.errors import Refusal
from hexmark.base.lineage import Lineage, Uid
from hexmark.base.shapes import Between, Length
from hexmark.games.marks.rules.pool import MAX_DICE, MAX_SIDES, Faces, Pool

# The most domains, trick slots, uses or companion slots that a sheet has room for.
MAX_COUNT = 12
MAX_MARKS = 99_999
MAX_WISHES = 60
NAME_LENGTH = 40
# The id of the hit dice.
HD = 0
# The name on a sheet that was made from numbers alone.
STAND_IN = "Adventurer"

Id = Annotated[int, Between(0, 999)]
Name = Annotated[str, Length(1, NAME_LENGTH)]
NameOrBlank = Annotated[str, Length(0, NAME_LENGTH)]
Note = Annotated[str, Length(0, 1000)]
Marks = Annotated[int, Between(0, MAX_MARKS)]
Count = Annotated[int, Between(0, MAX_COUNT)]
AtLeastOne = Annotated[int, Between(1, MAX_COUNT)]
Hp = Annotated[int, Between(0, MAX_DICE * MAX_SIDES)]
Kind = Literal["hd", "domain", "trick"]


class Gain(StrEnum):
    """What a pool can be given."""

    DIE = "die"
    SIZE = "size"
    DOMAIN = "domain"
    COMPANION = "companion"
    SLOT = "slot"
    USE = "use"
    TRICK = "trick"
    MARK = "mark"

    @property
    def adds_pool(self) -> bool:
        return self in (Gain.DOMAIN, Gain.TRICK)


class Phase(StrEnum):
    """M-d: slots may be filled unless `PLAYING`, and marks cleared only when `RESTED`."""

    NEW = "new"
    PLAYING = "playing"
    RESTED = "rested"


@dataclass(frozen=True)
class Wish:
    """One gain for one pool. A domain or trick to come has its id already, for later wishes."""

    gain: Gain
    pool: Id
    new_id: Id | None = None
    name: NameOrBlank = ""

    @property
    def key(self) -> str:
        """Wishes with the same key would buy the same thing."""
        return f"{self.gain}-{self.pool}-{self.new_id}"

    def validate(self) -> None:
        adds_pool = self.gain.adds_pool
        if self.gain is Gain.MARK:
            raise Refusal("A plan converts marks as it needs them. Wish for what they would buy.")
        if adds_pool != (self.new_id is not None) or adds_pool != bool(self.name):
            raise Refusal("Only a wish for a domain or a trick has a name and an id, and it must.")


@dataclass(frozen=True)
class LastRoll:
    pool: Id
    dice: Pool
    faces: Faces


@dataclass(frozen=True)
class Trick:
    kind: ClassVar[Kind] = "trick"

    id: Id
    name: Name
    dice: Pool
    uses: AtLeastOne
    used: Count = 0
    marks: Marks = 0
    note: Note = ""

    def validate(self) -> None:
        if self.used > self.uses:
            raise Refusal(f"{self.name} has no more than {self.uses} to tick off.")


@dataclass(frozen=True)
class Domain:
    kind: ClassVar[Kind] = "domain"

    id: Id
    name: Name
    dice: Pool
    slots: AtLeastOne
    marks: Marks = 0
    tricks: tuple[Trick, ...] = ()

    def validate(self) -> None:
        if self.dice.count != 1:
            raise Refusal("A domain has a single die.")
        if len(self.tricks) > self.slots:
            raise Refusal(f"Each trick of {self.name} needs a slot.", "slots")


@dataclass(frozen=True)
class Character:
    """Its own `dice` and `marks` are those of its HD."""

    kind: ClassVar[Kind] = "hd"
    id: ClassVar[int] = HD

    name: Name
    dice: Pool
    hp: Hp
    marks: Marks = 0
    # A name for each companion slot, blank where it is empty.
    companions: Annotated[tuple[NameOrBlank, ...], Length(0, MAX_COUNT)] = ()
    domains: Annotated[tuple[Domain, ...], Length(0, MAX_COUNT)] = ()
    wishes: Annotated[tuple[Wish, ...], Length(0, MAX_WISHES)] = ()
    phase: Phase = Phase.PLAYING
    sits_out: bool = False
    last_roll: LastRoll | None = None
    note: Note = ""
    # The HP that smaller dice, set by hand, had no room for. Setting them back restores it.
    hp_held: Hp = 0
    # It gets an identity when it is first changed, so a sample or an old save may have none.
    uid: Uid = ""
    lineage: Lineage | None = None

    def validate(self) -> None:
        check_hp(self.hp, self.dice)
        ids = self._ids()
        if len(ids) != len(set(ids)):
            raise Refusal("Each domain and trick must have an id of its own.")

    def holders(self) -> Iterator["Holder"]:
        """HD, then each domain followed by its tricks."""
        yield self
        for domain in self.domains:
            yield domain
            yield from domain.tricks

    def find(self, pool: int) -> "Holder | None":
        return next((holder for holder in self.holders() if holder.id == pool), None)

    def holder(self, pool: int) -> "Holder":
        if holder := self.find(pool):
            return holder
        raise Refusal("That domain or trick is not on the sheet.")

    def trick(self, pool: int) -> Trick:
        holder = self.holder(pool)
        if not isinstance(holder, Trick):
            raise Refusal("That is not a trick.")
        return holder

    def above(self, holder: "Holder") -> "Character | Domain":
        """The pool whose marks convert into this one's: a trick's domain, or else HD."""
        owners = (each for each in self.domains if any(t.id == holder.id for t in each.tricks))
        return next(owners, self)

    def put(self, holder: "Holder") -> "Character":
        """The sheet with this in place of whatever has its id."""
        if isinstance(holder, Character):
            return holder
        if isinstance(holder, Domain):
            domains = tuple(holder if each.id == holder.id else each for each in self.domains)
            return replace(self, domains=domains)
        domain = self.above(holder)
        assert isinstance(domain, Domain)
        tricks = tuple(holder if each.id == holder.id else each for each in domain.tricks)
        return self.put(replace(domain, tricks=tricks))

    def with_hp(self, hp: int) -> "Character":
        return replace(self, hp=hp, hp_held=0)

    def with_hit_dice(self, dice: Pool) -> "Character":
        whole = self.hp + self.hp_held
        hp = min(whole, dice.maximum)
        return replace(self, dice=dice, hp=hp, hp_held=whole - hp)

    def add_marks(self, pool: int, marks: int) -> "Character":
        holder = self.holder(pool)
        return self.put(replace(holder, marks=min(holder.marks + marks, MAX_MARKS)))

    def fresh_id(self) -> int:
        taken = {*self._ids(), *(wish.pool for wish in self.wishes)}
        return next(each for each in count() if each not in taken)

    def _ids(self) -> list[int]:
        promised = [wish.new_id for wish in self.wishes if wish.new_id is not None]
        return [holder.id for holder in self.holders()] + promised


Holder = Character | Domain | Trick


def check_hp(hp: int, hit_dice: Pool, field: str = "hp") -> None:
    if not 0 <= hp <= hit_dice.maximum:
        raise Refusal(f"With {hit_dice}, HP runs from 0 to {hit_dice.maximum}.", field)


def title(holder: Holder) -> str:
    return "HD" if isinstance(holder, Character) else holder.name


def dice_text(holder: Holder) -> str:
    return f"d{holder.dice.sides}" if isinstance(holder, Domain) else str(holder.dice)


def without_orphans(sheet: Character) -> Character:
    """Drop the wishes for pools that are neither on the sheet nor wished for before them."""
    known: set[int | None] = {holder.id for holder in sheet.holders()}
    wishes = []
    for wish in sheet.wishes:
        if wish.pool in known:
            wishes.append(wish)
            known.add(wish.new_id)
    return replace(sheet, wishes=tuple(wishes))
