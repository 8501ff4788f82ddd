"""What the city requires of the rulebook."""

from hexmark.city.deck import DECK, check_deck
from hexmark.city.downtime import DOWNTIME
from hexmark.city.nights import REST_ENCOUNTERS
from hexmark.city.numbers import MOST, NUMBERS
from hexmark.city.people import PEOPLE
from hexmark.city.places import OFF_GRID
from hexmark.city.scenes import ANY_STREET, POINTS, TEXT_TABLES
from hexmark.city.state import MOST_ACTIVITIES
from hexmark.core.needs import Need, number_from, one_of
from hexmark.core.notation import parse
from hexmark.core.tables.model import slug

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
