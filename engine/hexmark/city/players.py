"""What players may see: the only input to their map, its link and its file name."""

from dataclasses import dataclass
from typing import Annotated

from hexmark.city.deck import District
from hexmark.city.numbers import Day
from hexmark.city.places import GRID, Place
from hexmark.core.shapes import Length

# Row by row, with None for a card that is face down.
Faces = Annotated[tuple[District | None, ...], Length(len(GRID), len(GRID))]


@dataclass(frozen=True)
class PlayerMap:
    faces: Faces
    at: Place
    day: Day
