"""A dungeon as it is saved: its plan, its key, and how far the party has got."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import replaced
from hexmark.base.shapes import Between, Length
from hexmark.book.notes import NoteText
from hexmark.book.options import option
from hexmark.dice.seeds import Seed
from hexmark.games.dungeon.rules.numbers import HIGHEST_LEVEL
from hexmark.games.dungeon.rules.plan import (
    MOST_EXITS,
    MOST_ROOMS,
    Plan,
    RoomKind,
    RoomNumber,
    next_kind,
)

Level = Annotated[int, Between(0, HIGHEST_LEVEL)]
Title = Annotated[str, Length(0, 80)]
ExitPlaces = Annotated[tuple[int, ...], Length(0, MOST_EXITS)]
# D6: a die for each column, or one die for a whole row.
ThemeRoll = Literal["mixed", "row"]
DoorKind = Literal["open", "closed", "locked"]


@dataclass(frozen=True)
class DungeonOptions:
    every_door: bool = option("After the boss, a room lies behind every remaining door", "D-f")


@dataclass(frozen=True)
class Door:
    text: str
    kind: DoorKind


@dataclass(frozen=True)
class Stock:
    """One room's entry in the key."""

    name: str
    detail: str = ""
    contents: str = ""
    # The Kind column of the contents table, where it has one.
    kind: str = ""
    # Headings with their text, such as a boss's want and weakness.
    facts: Annotated[tuple[tuple[str, str], ...], Length(0, 100)] = ()
    secret: str = ""
    note: NoteText = ""
    # The parts that the GM wrote: name, detail, contents, secret, a fact's heading, a door's side.
    # A room that was saved before this was tracked has None, and any part may be theirs.
    written: tuple[str, ...] | None = field(default=None, compare=False)

    def by_hand(self, *parts: str) -> bool:
        """Whether the GM may have written one of these."""
        return self.written is None or any(part in self.written for part in parts)

    @property
    def parts(self) -> dict[str, str]:
        own = {"name": self.name, "detail": self.detail, "contents": self.contents}
        return {**dict(self.facts), **own, "secret": self.secret}

    def rolled(self, part: str) -> "Stock":
        """With this part no longer the GM's."""
        return replace(self, written=self.written and tuple(p for p in self.written if p != part))


@dataclass(frozen=True)
class Dungeon:
    seed: Seed
    level: Level
    boss_level: Level
    # One part for each column of the table. The first names the place.
    theme: Annotated[tuple[str, ...], Length(1, 100)]
    theme_roll: ThemeRoll
    plan: Plan
    # One for each of the plan's rooms, and one for each of its exits.
    key: tuple[Stock, ...]
    doors: tuple[Door, ...]
    # The rooms on the players' map, ending with the one where the party stands.
    seen: Annotated[tuple[RoomNumber, ...], Length(1, MOST_ROOMS)] = (0,)
    boss_beaten: bool = False
    # Rolled to its end ahead of the party, and not door by door.
    whole: bool = False
    options: DungeonOptions = field(default_factory=DungeonOptions)
    # Rolling the rest must not redraw the players' map. So these are kept, as places in the plan's
    # exits: the hidden doors that it showed, and its doors that have collapsed unknown to them.
    found_hidden: ExitPlaces = ()
    untried: ExitPlaces = ()
    # The GM's own name for it.
    title: Title = ""

    def validate(self) -> None:
        if (len(self.key), len(self.doors)) != (len(self.plan.rooms), len(self.plan.exits)):
            raise Refusal("The key must have an entry for each room and each door.")
        seen, ways_in = set(self.seen), self.plan.ways_in()
        reached = all(room in ways_in and ways_in[room].room in seen for room in seen - {0})
        if not reached or len(seen) < len(self.seen):
            raise Refusal("The party has seen a room that it could not have reached.")
        if not all(0 <= at < len(self.doors) for at in (*self.found_hidden, *self.untried)):
            raise Refusal("The party knows of a door that is not there.")
        if self.boss_beaten and self.plan.boss_room is None:
            raise Refusal("A boss cannot be beaten before it is found.")

    @property
    def name(self) -> str:
        return self.title or self.theme[0]

    @property
    def setting(self) -> str:
        """As much of the theme as its name does not say."""
        place = (f"{self.theme[0].rstrip('.')}.",) if self.title else ()
        return " ".join((*place, *self.theme[1:]))

    @property
    def next_kind(self) -> RoomKind | None:
        """What lies behind the next exit opened. None once the map is finished."""
        if not any(way.unexplored for way in self.plan.exits):
            return None
        return next_kind(self.plan.rooms, self.plan.count, every_door=self.options.every_door)

    @property
    def finished(self) -> bool:
        """The boss is beaten, and no room is left to find."""
        return self.boss_beaten and self.next_kind is None and len(self.seen) == len(self.key)

    def with_entry(self, room: int, entry: Stock) -> "Dungeon":
        return replace(self, key=replaced(self.key, room, entry))

    def entry(self, room: int) -> Stock:
        if room >= len(self.key):
            raise Refusal(f"There is no room {room}.")
        return self.key[room]

    def showing(self, *rooms: int) -> "Dungeon":
        """With these rooms seen too, and the party where it was."""
        return replace(self, seen=(*(each for each in rooms if each not in self.seen), *self.seen))

    def entering(self, *rooms: int) -> "Dungeon":
        return replace(self, seen=(*(each for each in self.seen if each not in rooms), *rooms))
