"""The terrains that a map's key lists, and that it needs drawings of."""

from collections.abc import Iterable

from hexmark.book.rulebook import Rulebook
from hexmark.games.travel.rules.known import KnownMap
from hexmark.games.travel.rules.terrain import Terrain
from hexmark.games.travel.rules.terrain_table import Country, countries


def legend(
    known: KnownMap, book: Rulebook, drawn: Iterable[Terrain], *, sent: bool = False
) -> dict[Terrain, Country]:
    """The table's, then any that have left it. A map that was `sent` looks as its sender saw it."""
    table = {} if sent and known.legend else countries(book)
    return {each: table.get(each) or known.country(each) for each in (*table, *drawn)}
