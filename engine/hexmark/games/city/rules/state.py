"""A game in the city, as it is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.shapes import Length
from hexmark.book.notes import NoteText
from hexmark.book.options import option
from hexmark.dice.seeds import Seed
from hexmark.games.city.rules.deck import Layout
from hexmark.games.city.rules.numbers import Count, Day, Level
from hexmark.games.city.rules.places import (
    ACCESS,
    CENTRE,
    GRID,
    NEIGHBOURS,
    OFF_GRID,
    PLACES,
    Base,
    Place,
)
from hexmark.games.city.rules.players import PlayerMap
from hexmark.games.dungeon.rules import sketch
from hexmark.games.dungeon.rules.state import Dungeon
from hexmark.tables.repeats import Recent

MOST_MEMBERS = 12
MOST_ACTIVITIES = 6

Name = Annotated[str, Length(1, 40)]
# Notes are saved as the GM taps elsewhere, which is no time to be told that they are too long.
Notes = NoteText
# "other" is a row of a GM's own table that names none of the rest.
Kind = Literal["quiet", "clue", "npc", "encounter", "dungeon", "other"]


@dataclass(frozen=True)
class Options:
    home_by_centre: bool = option("Home adjoins the centre card", "C-a")
    wilderness: bool = option("Wilderness: one downtime activity is a watch", "C9")
    resources: bool = option("Track rations and water", "C11")


@dataclass(frozen=True)
class Activity:
    name: str
    effect: str = ""


@dataclass(frozen=True)
class Member:
    name: Name
    rations: Count = 0
    water: Count = 0
    sits_out: bool = False
    # Exhausted by a broken night (C10). Lateness belongs to the whole party.
    interrupted: bool = False
    # Tonight's choices, with None for one not yet made.
    downtime: Annotated[tuple[Activity | None, ...], Length(0, MOST_ACTIVITIES)] = ()


Members = Annotated[tuple[Member, ...], Length(1, MOST_MEMBERS)]


@dataclass(frozen=True)
class Sleep:
    """How one member's night went."""

    name: Name
    encounter: str
    interrupted: bool
    warning: str = ""


@dataclass(frozen=True)
class Trait:
    """One column of the table of people, and what was rolled in it."""

    label: str
    text: str


@dataclass(frozen=True)
class Npc:
    day: Day
    level: Level
    traits: Annotated[tuple[Trait, ...], Length(1, 100)]
    # The GM's own words, which stand in for all but the name.
    description: str = ""


@dataclass(frozen=True)
class FoundDungeon:
    day: Day
    level: Level
    entrance: str
    # None until the party first goes in.
    crawl: Dungeon | None = None


@dataclass(frozen=True)
class Site:
    """What stays with a card."""

    notes: Notes = ""
    npcs: tuple[Npc, ...] = ()
    dungeons: tuple[FoundDungeon, ...] = ()

    @property
    def is_blank(self) -> bool:
        return not (self.notes or self.npcs or self.dungeons)


@dataclass(frozen=True)
class CityScene:
    """What is going on where the party stands. Its NPC or dungeon is the last of that site's."""

    level: Level
    kind: Kind
    text: str = ""
    # Whether the GM has put it in their own words.
    written: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class City:
    seed: Seed
    layout: Layout
    members: Members
    shifts: Count
    home_trips: Count
    work_trips: Count
    options: Options = field(default_factory=Options)
    day: Day = 1
    night: bool = False
    # Exhausted by getting Home late (C7).
    late: bool = False
    at: Place = "home"
    # At the Station, the access card that the party came in by (C-b).
    came_in_by: Place | None = None
    turned: Annotated[tuple[Place, ...], Length(0, len(GRID))] = ()
    scene: CityScene | None = None
    # Which of Home and Work have had today's encounter (C-g).
    encountered: Annotated[tuple[Base, ...], Length(0, 2)] = ()
    # Kept from waking until the first move.
    last_night: Annotated[tuple[Sleep, ...], Length(0, MOST_MEMBERS)] = ()
    sites: Mapping[Place, Site] = field(default_factory=dict)
    # Which of this site's dungeons the party is in.
    inside: int | None = None
    # A players' map that came by link, of a city or of a dungeon. It lies over this game.
    handout: PlayerMap | None = None
    dungeon_handout: sketch.PlayerMap | None = None
    # In such a link itself there is no game beneath the map, and the other fields only stand in.
    only_a_map: bool = False
    recent: Recent = field(default_factory=dict)
    # Whether the party came by a link, so that it is shown beside a players' map.
    party_sent: bool = False

    def validate(self) -> None:
        if any(place in OFF_GRID for place in self.turned):
            raise Refusal("Only cards of the grid can be turned up.")
        if self.at in GRID and not {self.at, *NEIGHBOURS[self.at]} <= set(self.turned):
            raise Refusal("The party's card, and those around it, must be face up.")
        if self.came_in_by and (self.at != "station" or self.came_in_by not in ACCESS):
            raise Refusal("The Station is entered only by a card with subway access.")
        if self.night and self.at != "home":
            raise Refusal("Nights are spent at Home.")
        kind = self.scene.kind if self.scene else None
        if (kind == "npc" and not self.here.npcs) or (kind == "dungeon" and not self.here.dungeons):
            raise Refusal("The scene's NPC or dungeon is missing from its card.")
        entered = [at for at, found in enumerate(self.here.dungeons) if found.crawl]
        if self.inside is not None and self.inside not in entered:
            raise Refusal("The party is in a dungeon that its card does not have.")

    @property
    def here(self) -> Site:
        return self.site(self.at)

    @property
    def has_handout(self) -> bool:
        return bool(self.handout or self.dungeon_handout)

    @property
    def trips(self) -> dict[Base, int]:
        """C4: the free trips that are left today."""
        return {"home": self.home_trips, "work": self.work_trips}

    @property
    def dungeons(self) -> dict[str, Dungeon]:
        """Those that the party has been into, by a key such as "c3-0", in which 0 is the first."""
        return {
            f"{place}-{at}": found.crawl
            for place, site in self.sites.items()
            for at, found in enumerate(site.dungeons)
            if found.crawl
        }

    def site(self, place: Place) -> Site:
        return self.sites.get(place) or Site()

    def with_site(self, place: Place, site: Site) -> "City":
        return replace(self, sites={**self.sites, place: site})

    def is_face_up(self, place: Place) -> bool:
        """C-a: the centre is face up from the start if Home adjoins it."""
        by_home = place == CENTRE and self.options.home_by_centre
        return by_home or place in self.turned or place in OFF_GRID

    def district_at(self, place: Place) -> str:
        return OFF_GRID.get(place) or self.layout[PLACES.index(place)].name

    def name_of(self, place: Place) -> str:
        """A place as the party knows it, so never the district of a face-down card."""
        if place in OFF_GRID:
            return OFF_GRID[place]
        if self.is_face_up(place):
            return f"{self.district_at(place)} ({place.upper()})"
        return f"{place.upper()} (face down)"
