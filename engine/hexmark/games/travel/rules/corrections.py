"""Putting the party's shared numbers right by hand."""

from dataclasses import replace
from typing import Literal

from hexmark.base.errors import Refusal
from hexmark.book import options
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.dusk import settle_dusk
from hexmark.games.travel.rules.journey import (
    HOURS_A_DAY,
    LAST_DAY,
    MAX_SUPPLY,
    Journey,
    listed_terrain,
)
from hexmark.games.travel.rules.numbers import number
from hexmark.games.travel.rules.party import MAX_COUNT
from hexmark.games.travel.rules.terrain import Terrain

Shared = Literal["ap", "supply", "day", "hour", "forced_marches", "perception_target"]
# What each is called, the rule behind it, and its bounds.
SHARED: dict[Shared, tuple[str, str, int, int]] = {
    "ap": ("AP", "T1", 0, MAX_COUNT),
    "supply": ("Supply", "T-f", 0, MAX_SUPPLY),
    "day": ("Day", "T-i", 1, LAST_DAY),
    "hour": ("Hour", "T-i", 0, HOURS_A_DAY - 1),
    "forced_marches": ("Forced marches today", "T-b", 0, MAX_COUNT),
    "perception_target": ("Perception target", "T17", 0, MAX_COUNT),
}


def correct(state: Journey, turn: Turn, *, what: Shared, value: int) -> Journey:
    label, rule, least, most = SHARED[what]
    if what == "ap":
        most = number(turn.book, "AP limit")
    if not least <= value <= most:
        raise Refusal(f"{label} runs from {least} to {most:,}.", "value")
    turn.log(f"{label} set to {value}.", rule)
    return settle_dusk(replace(state, **{what: value}), turn)  # type: ignore[arg-type]


def set_terrain(state: Journey, turn: Turn, *, terrain: Terrain) -> Journey:
    """Where the party stands on the GM's own map."""
    terrain = listed_terrain(terrain, turn.book, state.terrain)
    turn.log(f"The party is in {terrain.phrase}.", "T2")
    return replace(state, own_terrain=terrain)


def set_option(state: Journey, turn: Turn, *, name: str, on: bool) -> Journey:
    """Switching the map off leaves the party in the country where it stood."""
    changed: Journey = options.set_option(state, turn, name=name, on=on)
    return replace(changed, own_terrain=state.terrain) if changed.options.own_map else changed
