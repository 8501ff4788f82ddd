"""Setting out."""

from dataclasses import replace
from typing import Annotated

from hexmark.base.hexes import ORIGIN, within
from hexmark.base.shapes import Length
from hexmark.book.turn import Turn
from hexmark.dice.seeds import fresh_seed
from hexmark.games.travel.rules.journey import Journey, Options
from hexmark.games.travel.rules.known import KnownMap
from hexmark.games.travel.rules.mapping import reveal
from hexmark.games.travel.rules.numbers import number
from hexmark.games.travel.rules.party import Party, fresh_member
from hexmark.games.travel.rules.terrain import Terrain
from hexmark.games.travel.rules.terrain_table import TERRAIN_TABLE, countries
from hexmark.games.travel.rules.weather import roll_weather
from hexmark.games.travel.rules.world import World

SAMPLE_PARTY = tuple(
    replace(fresh_member(*sheet), hand=2, watch=watch)
    for watch, sheet in enumerate(
        (("Bramwell", 5, 3, 3), ("Sorrel", 4, 3, 5), ("Tansy", 3, 5, 4), ("Pike", 4, 4, 4)), 1
    )
)
_HOME_COUNTRY = ((-2, 0), 2)


def set_out(turn: Turn, seed: str, party: Party, options: Options) -> Journey:
    """The first morning in a world of which only the first hex is known."""
    world = World(seed)
    known = KnownMap().showing([world.hex(ORIGIN, turn.book)], countries(turn.book))
    turn.tell(f"A new journey sets out from {known.here.title}.", TERRAIN_TABLE)
    return Journey(
        party,
        world,
        known,
        roll_weather(turn.seeded(seed, "weather")),
        ap=number(turn.book, "AP limit"),
        supply=number(turn.book, "Starting Supply"),
        hour=number(turn.book, "Day starts at"),
        options=options,
        own_terrain=Terrain.MEADOW
        if Terrain.MEADOW in countries(turn.book)
        else known.here.terrain,
    )


def sample(turn: Turn, seed: str) -> Journey:
    """A party at the eastern edge of its home country, so that the first map is not all fog."""
    journey = set_out(turn, seed, SAMPLE_PARTY, Options())
    return reveal(journey, turn.book, within(*_HOME_COUNTRY))[0]


def carried_over(party: Party) -> Party:
    """The party, less what belonged to one day of its last journey."""
    return tuple(replace(member.owing(0), temporary_magic=0, off_watch=False) for member in party)


def new_world(state: Journey, turn: Turn, *, seed: Annotated[str, Length(0, 60)] = "") -> Journey:
    """The same party and options, on day 1 of another world."""
    party = carried_over(state.party)
    new = set_out(turn, seed.strip() or fresh_seed(turn.dice.stream), party, state.options)
    return replace(new, own_terrain=new.known.here.terrain) if new.options.own_map else new
