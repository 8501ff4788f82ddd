"""The weather ladder."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import whole_number
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.checks import clipped
from hexmark.games.travel.rules.journey import Index, Journey, Weather, pick
from hexmark.tables.model import Table

WEATHER = "travel-weather"


def _severity(table: Table, index: int) -> int:
    """A table with no Severity column runs from mildest to worst."""
    written = table.cell(table.rows[index], "Severity")
    return whole_number(written) if written else index


def ladder(book: Rulebook) -> list[Weather]:
    table = book.table(WEATHER)
    return [
        Weather(clipped(row.cells[0]), _severity(table, at), clipped(table.cell(row, "Detail")))
        for at, row in enumerate(table.rows)
    ]


def roll_weather(turn: Turn) -> Weather:
    """T-i: a day starts with a weather roll."""
    rolled = turn.table(WEATHER)
    severity = _severity(rolled.table, rolled.index)
    weather = Weather(clipped(rolled.in_full(turn.book)), severity, clipped(rolled["Detail"]))
    turn.tell(f"Weather: {weather.name}. {weather.detail}".strip(), WEATHER)
    return weather


def milder(weather: Weather, book: Rulebook) -> Weather:
    """T12: one rung down the ladder."""
    below = [rung for rung in ladder(book) if rung.severity < weather.severity]
    if not below:
        raise Refusal("The weather is already as mild as it gets.")
    return max(below, key=lambda rung: rung.severity)


def set_weather(state: Journey, turn: Turn, *, rung: Index | None = None) -> Journey:
    """The GM chooses the weather or, with no choice made, rolls it again."""
    if rung is None:
        return replace(state, weather=roll_weather(turn))
    weather = pick(ladder(turn.book), rung, "weather")
    turn.tell(f"The GM sets the weather: {weather.name}.", WEATHER)
    return replace(state, weather=weather)
