"""Setting right by hand what the table has played differently."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.book.turn import Turn
from hexmark.games.city.rules.moves import arrive, require_daytime
from hexmark.games.city.rules.numbers import Count, Day
from hexmark.games.city.rules.places import GRID, Base, Place
from hexmark.games.city.rules.state import City


def set_shifts(city: City, turn: Turn, *, value: Count) -> City:
    turn.log(f"By hand: Shifts, {city.shifts} to {value}.", "C1")
    return replace(city, shifts=value)


def set_day(city: City, turn: Turn, *, value: Day) -> City:
    turn.log(f"By hand: it is day {value}.", "C1")
    return replace(city, day=value)


def set_trips(city: City, turn: Turn, *, base: Base, value: Count) -> City:
    turn.log(f"By hand: free trips to {city.name_of(base)}, {city.trips[base]} to {value}.", "C4")
    return replace(city, home_trips=value) if base == "home" else replace(city, work_trips=value)


def set_late(city: City, turn: Turn, *, on: bool) -> City:
    turn.log(f"By hand: the party is {'' if on else 'not '}Exhausted from lateness.", "C7")
    return replace(city, late=on)


def place_party(city: City, turn: Turn, *, place: Place) -> City:
    """Put the party anywhere, with no cost and no scene."""
    require_daytime(city)
    city = arrive(city, place)
    turn.log(f"By hand: the party is at {city.name_of(place)}.", "C8")
    return city


def turn_up(city: City, turn: Turn, *, place: Place) -> City:
    if city.is_face_up(place):
        raise Refusal(f"{city.name_of(place)} is already face up.")
    city = replace(city, turned=tuple(each for each in GRID if each in (*city.turned, place)))
    turn.log(f"By hand: {city.name_of(place)} is turned up.", "C8")
    return city
