"""Takes the likeliest of several readings, or the one asked for, and remembers the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexmark.tables.assembly import Choice, Found


@dataclass(frozen=True)
class Reading:
    name: str
    # A sentence that says how the text was read.
    words: str
    tables: Sequence[Found]

    @property
    def is_sound(self) -> bool:
        return all(found.table for found in self.tables)

    @property
    def outcome(self) -> list[object]:
        return [(found.rows, found.faults) for found in self.tables]


def weighed(question: str, readings: Sequence[Reading], asked: Sequence[str]) -> list[Found]:
    """`readings` has the likeliest first. `asked` holds requests from earlier Choices."""
    by_request = {f"{question}={each.name}": each for each in reversed(readings)}
    taken = next((by_request[each] for each in reversed(asked) if each in by_request), readings[0])
    distinct = [taken]
    for each in readings:
        plausible = each.is_sound or each is readings[0]
        if plausible and all(each.outcome != seen.outcome for seen in distinct):
            distinct.append(each)
    if len(distinct) == 1:
        return list(taken.tables)
    others = tuple((each.words, f"{question}={each.name}") for each in distinct[1:])
    choice = Choice(taken.words, others)
    return [replace(found, choices=(choice, *found.choices)) for found in taken.tables]
