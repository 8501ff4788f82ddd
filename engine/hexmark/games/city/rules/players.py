"""What players may see: the only input to their map, its link and its file name."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.base.shapes import Length
from hexmark.games.city.rules.deck import District
from hexmark.games.city.rules.numbers import Day
from hexmark.games.city.rules.places import GRID, Place

# Row by row, with None for a card that is face down.
Faces = Annotated[tuple[District | None, ...], Length(len(GRID), len(GRID))]


@dataclass(frozen=True)
class PlayerMap:
    faces: Faces
    at: Place
    day: Day
