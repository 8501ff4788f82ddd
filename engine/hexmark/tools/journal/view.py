"""The journal, grouped by the date it was played and then by game day."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from hexmark.base.features import features
from hexmark.book.journal import NOTE, Logged
from hexmark.dice.source import Roll
from hexmark.host.catalogue import block_in

_MONTHS = "January February March April May June July August September October November December"
_SOURCES = {NOTE: "Notes", **{each.name: each.title for each in features() if each.title}}


@dataclass(frozen=True)
class Stretch:
    """Lines in a row from one tool on one game day."""

    title: str
    lines: list[Logged]


def source_title(source: str, day: int) -> str:
    title = _SOURCES.get(source, (block_in(source) or source).replace("-", " ").capitalize())
    return f"{title}, day {day}" if day else title


def _date(moment: str) -> str:
    try:
        year, month, day = map(int, moment[:10].split("-"))
        return f"{day} {_MONTHS.split()[month - 1]} {year}"
    except (ValueError, IndexError):
        return "Undated"


def by_day(lines: Iterable[Logged]) -> list[tuple[str, list[Stretch]]]:
    return [
        (
            date,
            [
                Stretch(source_title(*source), list(stretch))
                for source, stretch in groupby(sitting, lambda line: (line.slice, line.day))
            ],
        )
        for date, sitting in groupby(lines, lambda line: _date(line.at))
    ]


def roll_in_words(roll: Roll) -> str:
    faces = ", ".join(die.read(face) for die, face in zip(roll.dice, roll.faces, strict=True))
    return f"{roll.label}: {faces}"
