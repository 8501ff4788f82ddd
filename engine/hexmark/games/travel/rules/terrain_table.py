"""Reads the terrain table: each terrain's share, colour and mark, and the rules it plays by."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from zlib import crc32

from hexmark.base.errors import Refusal
from hexmark.base.terrain_art import COLOURS, MARKS
from hexmark.book.rulebook import Rulebook
from hexmark.games.travel.rules.terrain import LANDMARKS, LONGEST_TERRAIN, TERRAINS, Terrain
from hexmark.tables.model import Row, Table, slug

TERRAIN_TABLE = "travel-terrain"
MOST_TERRAINS = 32

# Besides those that are drawn, a mark may be a letter or two, or an emoji.
_LONGEST_SIGN = 2
# The table that names each kind of landmark, and what joins the two halves.
NAME_TABLES = {
    Terrain.SETTLEMENT: ("travel-settlement-names", ""),
    Terrain.RUINS: ("travel-ruin-names", " "),
}

Shares = Mapping[Terrain, Fraction]


@dataclass(frozen=True)
class Country:
    """One terrain, as the table describes it."""

    terrain: Terrain
    colour: str
    mark: str
    # The one of our eight whose rules, tables and place on the map it takes.
    plays_as: Terrain | None = None

    def validate(self) -> None:
        if self.colour not in COLOURS and not re.fullmatch(r"#([0-9a-f]{3}){1,2}", self.colour):
            raise Refusal(f"A colour is written as #e3c878, or is one of: {', '.join(COLOURS)}.")
        if self.mark not in MARKS and len(self.mark) > _LONGEST_SIGN:
            raise Refusal(f"A mark is a letter or two, or one of: {', '.join(MARKS)}.")
        if self.plays_as and not self.plays_as.is_ours:
            raise Refusal(f"A terrain plays as one of: {', '.join(e.label for e in TERRAINS)}.")

    @property
    def fill(self) -> str:
        return COLOURS.get(self.colour, self.colour)


def plain(terrain: Terrain, plays_as: Terrain | None = None) -> Country:
    """How it looks where the table does not say. Our eight take the first colours and marks."""
    role, colours = plays_as or (terrain if terrain.is_ours else None), [*COLOURS]
    if role and role.is_ours:
        return Country(terrain, colours[TERRAINS.index(role)], MARKS[TERRAINS.index(role)], role)
    spare = colours[len(TERRAINS) :]
    return Country(terrain, spare[crc32(terrain.encode()) % len(spare)], terrain.label[0], role)


def _country(table: Table, row: Row) -> Country:
    def cell(*headings: str) -> str:
        return next(filter(None, (table.cell(row, each).strip(" `-–—") for each in headings)), "")

    if not 1 <= len(row.cells[0].strip()) <= LONGEST_TERRAIN:
        raise Refusal(f"Give each terrain a name of 1 to {LONGEST_TERRAIN} characters.")
    usual = plain(Terrain(row.cells[0]), Terrain(role) if (role := cell("Plays as")) else None)
    colour, mark = cell("Colour", "Color").lower().replace("gray", "grey"), cell("Mark")
    mark = mark.lower() if mark.lower() in MARKS else mark
    return Country(usual.terrain, colour or usual.colour, mark or usual.mark, usual.plays_as)


@lru_cache(maxsize=4)
def countries(book: Rulebook) -> Mapping[Terrain, Country]:
    """In the table's order. Where a terrain has several rows, the first describes it."""
    table, found = book.table(TERRAIN_TABLE), {}
    for row in table.rows:
        if (country := _country(table, row)).terrain not in found:
            found[country.terrain] = country
    return found


def terrain_shares(table: Table) -> Shares:
    """How much of the world each terrain covers: the chance of its rows."""
    shares = dict.fromkeys(TERRAINS, Fraction())
    for row in table.rows:
        terrain = Terrain(row.cells[0])
        shares[terrain] = shares.get(terrain, Fraction()) + Fraction(row.chance)
    return shares


def _first_that_rolls(book: Rulebook, *table_ids: str) -> str:
    return next((each for each in table_ids if (table := book.find(each)) and table.die), "")


def encounter_table(country: Country, book: Rulebook) -> str:
    """Its own, or that of what it plays as, or else the first that the terrain table leads to."""
    roles = ((each.terrain, each.plays_as) for each in (country, *countries(book).values()))
    terrains = (terrain for pair in (*roles, TERRAINS) for terrain in pair if terrain)
    return _first_that_rolls(book, *(each.encounters for each in terrains))


def name_table(country: Country, book: Rulebook) -> tuple[str, str]:
    """For a landmark: the table that names it, and what joins the two halves."""
    usual, joint = NAME_TABLES[country.plays_as or Terrain.RUINS]
    own = _first_that_rolls(book, f"travel-{slug(country.terrain)}-names")
    return (own, " ") if own and own != usual else (usual, joint)


def check_terrains(table: Table, book: Rulebook) -> None:
    for row in table.rows:
        try:
            _country(table, row).validate()
        except Refusal as refusal:
            raise Refusal(f"{row.cells[0][:LONGEST_TERRAIN]}: {refusal.reason}") from None
    try:
        shares = terrain_shares(table).values()
    except (ValueError, ZeroDivisionError):
        raise Refusal("Each row needs a chance that can be worked out.") from None
    if min(shares) < 0 or sum(shares) > 1:
        raise Refusal("The chances of its rows do not add up.")
    if len(countries(book)) > MOST_TERRAINS:
        raise Refusal(f"A map has at most {MOST_TERRAINS} terrains.")
    for country in countries(book).values():
        own = country.terrain.encounters
        wanted = [own if book.find(own) else encounter_table(country, book) or own]
        wanted += name_table(country, book)[:1] if country.plays_as in LANDMARKS else ()
        for table_id in wanted:
            if not _first_that_rolls(book, table_id):
                raise Refusal(f"{country.terrain.label} needs a table {table_id}, with a die.")
