"""Cards as they are drawn, on screen and in files alike."""

from functools import lru_cache
from typing import NamedTuple

from hexmark.games.city.rules.deck import District
from hexmark.games.city.rules.places import ACCESS, GRID, OFF_GRID, Place, short_name
from hexmark.games.city.rules.players import Faces
from hexmark.tables.model import slug

# Beyond this, even a squeezed name cannot be read.
_LONGEST_CAPTION = 16
# In halves of an ordinary letter.
_CAPTION_ROOM = 20


class Face(NamedTuple):
    place: Place
    # Empty while the card is face down, as are the look and the cost.
    name: str = ""
    look: str = ""
    cost: int | None = None

    @property
    def access(self) -> bool:
        return self.place in ACCESS

    @property
    def square(self) -> str:
        return "" if self.place in OFF_GRID else short_name(self.place)

    @property
    def caption(self) -> str:
        name = short_name(self.place) if self.place in OFF_GRID else self.name
        return name if len(name) <= _LONGEST_CAPTION else f"{name[: _LONGEST_CAPTION - 1]}…"

    @property
    def squeezed(self) -> bool:
        """Whether the caption needs more than the card's width, by a rough count of its letters."""
        broad = sum(
            each.isupper() + (each in "MWmw") + 2 * (each > "\u2e7f") for each in self.caption
        )
        return 2 * len(self.caption) + broad > _CAPTION_ROOM

    @property
    def hue(self) -> int:
        """Tells apart the districts that have no look of their own."""
        return sum(map(ord, self.name))

    @property
    def words(self) -> str:
        """All that the drawing says."""
        if self.place in OFF_GRID:
            return self.name
        what = f"{self.name}, cost {self.cost}" if self.name else "face down"
        return f"{self.square}, {what}{', subway access' if self.access else ''}"


@lru_cache(maxsize=64)
def _face(place: Place, card: District | None) -> Face:
    return Face(place, card.name, slug(card.name), card.cost) if card else Face(place)


def drawn_faces(faces: Faces) -> list[Face]:
    """The grid row by row, and then the three cards beside it."""
    grid = [*map(_face, GRID, faces)]
    beside: tuple[Place, ...] = ("home", "work", "station")
    return grid + [Face(place, OFF_GRID[place], place) for place in beside]
