"""The state of a journey."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

from hexmark.base.errors import Refusal
from hexmark.base.hexes import Direction
from hexmark.base.named_lists import replaced
from hexmark.base.shapes import Between, Length
from hexmark.book.options import option
from hexmark.book.rulebook import Rulebook
from hexmark.games.travel.rules.abilities import Ability, Effect
from hexmark.games.travel.rules.checks import Check, Peril, Text
from hexmark.games.travel.rules.known import KnownMap
from hexmark.games.travel.rules.matching import Symbols
from hexmark.games.travel.rules.numbers import number
from hexmark.games.travel.rules.party import Count, Member, Party
from hexmark.games.travel.rules.terrain import Terrain
from hexmark.games.travel.rules.terrain_table import Country, countries
from hexmark.games.travel.rules.world import World
from hexmark.tables.model import same_name
from hexmark.tables.repeats import Recent

T = TypeVar("T")

MAX_ENCOUNTERS = 24
MAX_EFFECTS = 40
MAX_SUPPLY = 999
LAST_DAY = 1_000_000
HOURS_A_DAY = 24
WATCH = "Watch"

Index = Annotated[int, Between(0, 9999)]
Day = Annotated[int, Between(1, LAST_DAY)]
Supply = Annotated[int, Between(0, MAX_SUPPLY)]
Kind = Literal["meeting", "peril", "discovery", "sighting"]


@dataclass(frozen=True)
class Options:
    travel_dice: bool = option("Roll Travel Dice each morning", "T10")
    extra_die: bool = option("Each further forced march adds a die, not a symbol", "T-b")
    forced_rest: bool = option("A short rest can be forced", "T-d")
    rot_in_settlement: bool = option("Rot drops only in a settlement", "T-e")
    march_is_peril: bool = option("A forced march is a Travel Peril", "T-g")
    own_map: bool = option("Switch the map off and use my own", "T2")


@dataclass(frozen=True)
class Weather:
    name: Text
    severity: int
    detail: Text = ""


@dataclass(frozen=True)
class Encounter:
    kind: Kind
    terrain: Terrain
    # The row of the chances table that brought it about, such as "Move" or "Watch".
    occasion: Annotated[str, Length(0, 40)]
    text: Text = ""
    disposition: Text = ""
    manner: Text = ""
    # Who saw whom first, and in which watch.
    warning: Text = ""
    avoidable: bool = False
    supply: Supply = 0
    peril: Peril | None = None
    # Whether the GM has put it in their own words.
    rewritten: bool = False
    # The table that a meeting came from, where that is not its terrain's own.
    table: str = ""
    # Whether the party has acted since it was met.
    left_over: bool = field(default=False, compare=False)

    @property
    def waits(self) -> bool:
        """Whether it stays until it is dealt with. Any other passes with the next action."""
        return bool(self.supply or self.peril or self.rewritten or self.occasion == WATCH)


@dataclass(frozen=True)
class Journey:
    party: Party
    world: World
    known: KnownMap
    weather: Weather
    ap: Count
    supply: Supply
    hour: Annotated[int, Between(0, HOURS_A_DAY - 1)]
    day: Day = 1
    forced_marches: Count = 0
    # The long rest that is under way.
    camp: Literal["", "fed", "hungry"] = ""
    heading: Direction = Direction.EAST
    # Where the party is while the map is switched off.
    own_terrain: Terrain = Terrain.MEADOW
    # Whether a Scout from this hex could make out far landmarks.
    vista: bool = False
    # The GM's target for perception, if not the rulebook's.
    perception_target: Count | None = None
    encounters: Annotated[tuple[Encounter, ...], Length(0, MAX_ENCOUNTERS)] = ()
    check: Check | None = None
    # Today's unspent Travel Dice, or None until they have been rolled.
    travel_dice: Symbols | None = None
    effects: Annotated[tuple[Effect, ...], Length(0, MAX_EFFECTS)] = ()
    options: Options = Options()
    # A player's map that someone sent. It is shown in place of the journey until put away.
    handout: KnownMap | None = None
    # In such a link itself there is no journey beneath the map, and the other fields only stand in.
    only_a_map: bool = False
    # The encounter whose Peril is being rolled for, to go back to if that is called off.
    faced: Encounter | None = None
    recent: Recent = field(default_factory=dict)
    # Whether the party has gone on into another day since it last slept.
    past_midnight: bool = False
    # Whether the party came by a link, so that it is shown beside a player's map.
    party_sent: bool = False

    def validate(self) -> None:
        if not self.present:
            raise Refusal("Someone has to travel: not everyone can sit out.")
        if self.check and max(self.check.seats) >= len(self.party):
            raise Refusal("Someone in the roll is not in the party.")

    @property
    def present(self) -> dict[int, Member]:
        """The members who are not sitting out, by their places in the party."""
        return {seat: each for seat, each in enumerate(self.party) if not each.sitting_out}

    @property
    def terrain(self) -> Terrain:
        return self.own_terrain if self.options.own_map else self.known.here.terrain

    def country(self, book: Rulebook, terrain: Terrain | None = None) -> Country:
        """That terrain, or the party's: by today's table or, if it has left that, by the map."""
        terrain = terrain or self.terrain
        return countries(book).get(terrain) or self.known.country(terrain)

    def in_settlement(self, book: Rulebook) -> bool:
        return self.country(book).plays_as is Terrain.SETTLEMENT

    @property
    def dusk(self) -> bool:
        """T-i: dusk falls when the last AP is spent or a long rest starts."""
        return not self.ap or bool(self.camp)

    def later(self, hours: int) -> "Journey":
        """T-i: the day turns at midnight."""
        days, hour = divmod(self.hour + hours, HOURS_A_DAY)
        day = min(self.day + days, LAST_DAY)
        return replace(self, day=day, hour=hour, past_midnight=self.past_midnight or days > 0)

    def next_morning(self, book: Rulebook) -> int:
        """T-i: a rest that starts in the small hours ends on the same day."""
        small_hours = self.past_midnight and self.hour < number(book, "Day starts at")
        return self.day if small_hours else min(self.day + 1, LAST_DAY)

    def ap_left(self, book: Rulebook) -> int:
        """T1: never more than the limit, even if that was lowered in the middle of a day."""
        return min(self.ap, number(book, "AP limit"))

    def target(self, book: Rulebook) -> int:
        chosen = self.perception_target
        return number(book, "Perception target") if chosen is None else chosen

    def member(self, seat: int) -> Member:
        return pick(self.party, seat, "member")

    def with_member(self, seat: int, member: Member) -> "Journey":
        return replace(self, party=replaced(self.party, seat, member))

    def with_everyone(self, change: Callable[[Member], Member]) -> "Journey":
        """Change each member who is not sitting out."""
        party = tuple(each if each.sitting_out else change(each) for each in self.party)
        return replace(self, party=party)

    def amount(self, ability: Ability) -> int:
        """How much of an ability stands."""
        return sum(effect.amount for effect in self.effects if effect.ability == ability)

    def ending(self, *abilities: Ability) -> "Journey":
        left = tuple(effect for effect in self.effects if effect.ability not in abilities)
        return replace(self, effects=left)

    def require_no_check(self) -> None:
        if self.check:
            raise Refusal("Finish the roll that is under way first.")

    def chosen(self, seats: Sequence[int]) -> dict[int, Member]:
        """The members ticked on a form, in party order."""
        if not seats:
            raise Refusal("Choose at least one member.", "members")
        return {seat: self.member(seat) for seat in sorted(set(seats))}


def listed_terrain(terrain: Terrain, book: Rulebook, *others: Terrain) -> Terrain:
    """The one that a form named, if the table or `others` have it."""
    choices = dict.fromkeys((*countries(book), *others))
    if found := next((each for each in choices if same_name(each, terrain)), None):
        return found
    raise Refusal(f"Choose one of: {', '.join(each.label for each in choices)}.", "terrain")


def pick(items: Sequence[T], index: int, what: str) -> T:
    if index >= len(items):
        raise Refusal(f"That {what} is no longer there.")
    return items[index]
