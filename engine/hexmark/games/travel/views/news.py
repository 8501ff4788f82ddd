"""An encounter's card tells its own line of the latest result, which is then not shown twice."""

from collections.abc import Sequence

from hexmark.book.journal import Entry
from hexmark.games.travel.rules.encounters import source_table
from hexmark.games.travel.rules.journey import Encounter, Journey


def _tells(line: Entry, encounter: Encounter) -> bool:
    same_table = line.rule == source_table(encounter)
    return same_table and encounter.text in line.text and encounter.warning in line.text


def line_of(encounter: Encounter, latest: Sequence[Entry]) -> Entry | None:
    """The line that announced this encounter, if the last action did."""
    return next((line for line in latest if _tells(line, encounter)), None)


def untold(state: Journey, latest: Sequence[Entry]) -> list[Entry]:
    return [line for line in latest if not any(_tells(line, each) for each in state.encounters)]
