"""The journal, grouped by the date it was played and then by game day."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from hexmark.base.features import features
from hexmark.base.language import tr, tr_later
from hexmark.book.journal import NOTE, Logged
from hexmark.dice.source import Roll
from hexmark.host.catalogue import block_in

_MONTHS = (
    *(tr_later("January"), tr_later("February"), tr_later("March"), tr_later("April")),
    *(tr_later("May"), tr_later("June"), tr_later("July"), tr_later("August")),
    *(tr_later("September"), tr_later("October"), tr_later("November"), tr_later("December")),
)
_SOURCES = {NOTE: tr_later("Notes"), **{e.name: e.title for e in features() if e.title}}


@dataclass(frozen=True)
class Stretch:
    """Lines in a row from one tool on one game day."""

    title: str
    lines: list[Logged]


def source_title(source: str, day: int) -> str:
    title = _SOURCES.get(source, (block_in(source) or source).replace("-", " ").capitalize())
    title = title if block_in(source) else tr(title)
    return tr("{title}, day {day}", title=title, day=day) if day else title


def _date(moment: str) -> str:
    try:
        year, month, day = map(int, moment[:10].split("-"))
        return tr("{day} {month} {year}", day=day, month=tr(_MONTHS[month - 1]), year=year)
    except (ValueError, IndexError):
        return tr("Undated")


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
