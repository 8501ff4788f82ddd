"""The kinds of country: our eight, and any others that the terrain table names."""

from enum import StrEnum
from zlib import crc32

from hexmark.tables.model import slug

LONGEST_TERRAIN = 40


class Terrain(StrEnum):
    """`Terrain("Dunes")` is one too. terrain_table.py says how each looks and plays."""

    MEADOW = "meadow"
    FOREST = "forest"
    HILLS = "hills"
    MOUNTAINS = "mountains"
    MARSH = "marsh"
    BLIGHT = "blight"
    RUINS = "ruins"
    SETTLEMENT = "settlement"

    @classmethod
    def _missing_(cls, value: object) -> "Terrain":
        name = " ".join(str(value).split())
        if ours := cls.__members__.get(name.upper()):
            return ours
        if name not in _OTHERS:
            other = _OTHERS[name] = str.__new__(cls, name)
            other._name_ = other._value_ = name
        return _OTHERS[name]

    @property
    def is_ours(self) -> bool:
        return self.value not in _OTHERS

    @property
    def label(self) -> str:
        return self.value[:1].upper() + self.value[1:]

    @property
    def noun(self) -> str:
        """Within a sentence. A name such as "Sea of Glass" keeps its capitals."""
        return self.value.lower() if self.value[1:].islower() else self.value

    @property
    def phrase(self) -> str:
        """As it reads after "into"."""
        return "a settlement" if self is Terrain.SETTLEMENT else self.noun

    @property
    def key(self) -> str:
        """For the id of its drawing."""
        return self.value if self.is_ours else f"own-{crc32(self.value.encode()):x}"

    @property
    def encounters(self) -> str:
        return f"travel-encounters-{slug(self.value)}"


_OTHERS: dict[str, Terrain] = {}

TERRAINS = tuple(Terrain)
# The places of interest, which have names.
LANDMARKS = (Terrain.SETTLEMENT, Terrain.RUINS)
