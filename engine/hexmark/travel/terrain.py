"""The kinds of country."""

from enum import StrEnum


class Terrain(StrEnum):
    MEADOW = "meadow"
    FOREST = "forest"
    HILLS = "hills"
    MOUNTAINS = "mountains"
    MARSH = "marsh"
    BLIGHT = "blight"
    RUINS = "ruins"
    SETTLEMENT = "settlement"

    @property
    def label(self) -> str:
        return self.value.title()

    @property
    def phrase(self) -> str:
        """As it reads after "into"."""
        return "a settlement" if self is Terrain.SETTLEMENT else self.value

    @property
    def encounters(self) -> str:
        return f"travel-encounters-{self.value}"


TERRAINS = tuple(Terrain)
# The places of interest, which have names.
LANDMARKS = (Terrain.SETTLEMENT, Terrain.RUINS)
