"""What the travel rules require of the rulebook."""

from collections.abc import Callable, Mapping

from hexmark.base.errors import Refusal
from hexmark.book.needs import CellCheck, Need, number_from
from hexmark.book.rulebook import Rulebook
from hexmark.dice.notation import parse
from hexmark.games.travel.rules.abilities import AMOUNTS
from hexmark.games.travel.rules.encounters import (
    CHANCES,
    DISCOVERIES,
    DISPOSITION,
    OCCASIONS,
    SIGHTINGS,
)
from hexmark.games.travel.rules.journey import HOURS_A_DAY, MAX_SUPPLY
from hexmark.games.travel.rules.numbers import NUMBERS, ApUse
from hexmark.games.travel.rules.party import MAX_COUNT, MAX_WATCHES
from hexmark.games.travel.rules.peril_table import PERILS, read_costs, read_stat, read_symbols
from hexmark.games.travel.rules.skills import SKILL_DICE
from hexmark.games.travel.rules.terrain_table import TERRAIN_TABLE, check_terrains
from hexmark.games.travel.rules.weather import WEATHER
from hexmark.tables.model import Table

_BOUNDS = {
    "AP limit": (1, 24),
    **{f"{errand.label} cost": (1, 12) for errand in ApUse},
    "Hours per AP": (0, HOURS_A_DAY),
    "Day starts at": (0, HOURS_A_DAY - 1),
    "Miles per hex": (1, 1000),
    "Scout range": (1, 6),
    "Mountain range": (1, 12),
    "Further march dice": (0, 6),
    "Health per march miss": (1, MAX_COUNT),
    "Health per Rot miss": (1, MAX_COUNT),
    "Long rest Supply": (0, MAX_COUNT),
    "Starting Supply": (0, MAX_SUPPLY),
    "Watches": (1, MAX_WATCHES),
    "Injury recovery": (0, MAX_COUNT),
    "Rot recovery": (0, MAX_COUNT),
    "Corrupt at": (1, MAX_COUNT),
    "Perception target": (0, MAX_COUNT),
    "Encounter die": (2, 1000),
    "Travel Dice": (1, 6),
    **dict.fromkeys(AMOUNTS.values(), (1, MAX_COUNT)),
}


def _affordable(table: Table, book: Rulebook) -> None:
    for errand in ApUse:
        if errand.cost(book) > book.number(table.id, "AP limit"):
            raise Refusal(f"{errand.label} cost is more than the AP limit.")


def _with_optional(checks: Mapping[str, CellCheck]) -> Callable[..., None]:
    """Checks the cells of columns that a GM's table is free to leave out, or leave blank."""

    def check_all(table: Table, _book: Rulebook) -> None:
        for row in table.rows:
            for column, check in checks.items():
                try:
                    if text := table.cell(row, column):
                        check(text)
                except Refusal as refusal:
                    raise Refusal(f"{row.cells[0][:40]}, {column}: {refusal.reason}") from None

    return check_all


_ANY_SHIFT = number_from(-MAX_COUNT, MAX_COUNT)

NEEDS = (
    Need(
        NUMBERS,
        rolls=False,
        rows={**{name: number_from(*span) for name, span in _BOUNDS.items()}, SKILL_DICE: parse},
        whole=_affordable,
    ),
    Need(
        CHANCES,
        rolls=False,
        rows=dict.fromkeys(OCCASIONS, number_from(0, 1000)),
        whole=_with_optional({"Shift": _ANY_SHIFT}),
    ),
    Need(TERRAIN_TABLE, whole=check_terrains),
    Need(WEATHER, whole=_with_optional({"Severity": _ANY_SHIFT})),
    Need(
        PERILS,
        whole=_with_optional({"Stat": read_stat, "Symbols": read_symbols, "Also": read_costs}),
    ),
    *map(Need, (DISPOSITION, DISCOVERIES, SIGHTINGS)),
)
