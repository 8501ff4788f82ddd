"""How likely each action is to bring an encounter, and a good one."""

from collections.abc import Generator
from fractions import Fraction
from typing import NamedTuple

from hexmark.book.rulebook import Rulebook
from hexmark.dice.notation import odds_of
from hexmark.games.travel.rules.encounters import CHANCES, DISPOSITION, OCCASIONS, disposition_shift
from hexmark.games.travel.rules.numbers import number
from hexmark.tables.model import Table, same_name
from hexmark.tables.rolling import row_for


def encounter_chance(book: Rulebook, occasion: str) -> Fraction:
    sides = number(book, "Encounter die")
    return Fraction(min(book.number(CHANCES, occasion), sides), sides)


class Outlook(NamedTuple):
    occasion: str
    encounter: Fraction
    # The chance that an encounter is good, if the disposition table says which rows are.
    good: Fraction | None


def _good_chance(table: Table, shift: int) -> Fraction | None:
    if table.column("Good") is None:
        return None
    good = (
        chance
        for total, chance in odds_of(table.die).chances.items()
        if same_name(table.cell(row_for(table, total + shift), "Good"), "yes")
    )
    return sum(good, Fraction())


def outlooks(book: Rulebook) -> Generator[None, None, list[Outlook]]:
    found = []
    for occasion in OCCASIONS:
        good = _good_chance(book.table(DISPOSITION), disposition_shift(book, occasion))
        found.append(Outlook(occasion, encounter_chance(book, occasion), good))
        yield
    return found
