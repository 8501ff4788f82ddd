"""What the city requires of the rulebook."""

from hexmark.book.needs import Need, number_from, one_of
from hexmark.dice.notation import parse
from hexmark.games.city.rules.deck import DECK, check_deck
from hexmark.games.city.rules.downtime import DOWNTIME
from hexmark.games.city.rules.nights import REST_ENCOUNTERS
from hexmark.games.city.rules.numbers import MOST, NUMBERS
from hexmark.games.city.rules.people import PEOPLE
from hexmark.games.city.rules.places import OFF_GRID
from hexmark.games.city.rules.scenes import ANY_STREET, POINTS, TEXT_TABLES
from hexmark.games.city.rules.state import MOST_ACTIVITIES
from hexmark.tables.model import slug

_COUNT = number_from(0, MOST)
_COUNTS = (
    "Diagonal surcharge",
    "Subway fare",
    "Centre to Home",
    "Free trips Home",
    "Free trips to Work",
    "Shifts lost when late",
    "Rations a night",
    "Water a night",
    "Starting rations",
    "Starting water",
)

NEEDS = (
    Need(
        NUMBERS,
        rolls=False,
        rows={
            "Shifts a day": number_from(1, MOST),
            "Scene level": parse,
            "Downtime activities": number_from(0, MOST_ACTIVITIES),
            **dict.fromkeys(_COUNTS, _COUNT),
        },
    ),
    Need(DECK, rolls=False, columns={"Cards": _COUNT, "Cost": _COUNT}, whole=check_deck),
    Need(REST_ENCOUNTERS, columns={"Interrupts": one_of("yes", "no")}),
    *(Need(table) for table in (POINTS, PEOPLE, DOWNTIME, ANY_STREET, *TEXT_TABLES.values())),
    *(Need(f"city-encounters-{slug(name)}") for name in OFF_GRID.values()),
)
