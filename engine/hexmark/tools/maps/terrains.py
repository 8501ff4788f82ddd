"""The art and colour for a terrain's name."""

import colorsys
import re
from typing import NamedTuple
from zlib import crc32

from hexmark.base.language import cached_by_language, tr, tr_later
from hexmark.base.terrain_art import COLOURS
from hexmark.base.wording import key_of

# The first word of each takes the colour as it is. The others take shades of it.
_ART = {
    (
        "straw",
        "grass",
    ): tr_later("plain grass grassland meadow field farmland pasture prairie steppe savanna"),
    ("pink", "grass"): tr_later("heath moor moorland scrub"),
    ("green", "trees"): tr_later("forest wood woodland grove thicket copse taiga carr"),
    ("green", "palm"): tr_later("jungle rainforest oasis"),
    ("tan", "hills"): tr_later("hill down highland upland foothill"),
    ("grey", "peaks"): tr_later("mountain peak crag ridge volcano"),
    ("teal", "reeds"): tr_later("marsh swamp fen reed reedbed wetland saltmarsh"),
    ("brown", "mire"): tr_later("bog mire peat mudflat"),
    ("violet", "rot"): tr_later("blight waste wasteland"),
    ("stone", "ruin"): tr_later("ruin"),
    ("peach", "houses"): tr_later("settlement village town city hamlet"),
    ("yellow", "dunes"): tr_later("desert dune sand beach coast"),
    ("blue", "waves"): tr_later("water lake river mere pool lagoon"),
    ("navy", "waves"): tr_later("sea ocean"),
    ("orange", "cactus"): tr_later("badland mesa"),
    ("grey", "rocks"): tr_later("rock scree barren cave cliff canyon"),
    ("white", "snow"): tr_later("snow ice tundra glacier"),
    ("stone", "keyed"): tr_later("tower castle keep fort"),
}


@cached_by_language(4)
def _words() -> dict[str, tuple[str, str, str]]:
    """In English, and in the book's language."""
    lists = [(art, words.split()) for art, words in _ART.items()]
    lists += [(art, key_of(tr(words)).split()) for art, words in _ART.items()]
    return {word: (*art, words[0]) for art, words in lists for word in words}


class TerrainLook(NamedTuple):
    # The same for two spellings of one terrain, and fit to be part of an id.
    id: str
    name: str
    colour: str
    fill: str
    mark: str


BLANK = TerrainLook("blank", "", "", "#f6efdd", "none")
KEYED = TerrainLook("keyed", tr_later("Keyed place"), "peach", COLOURS["peach"], "keyed")


def _code(hue: float, light: float, strength: float) -> str:
    parts = colorsys.hls_to_rgb(hue % 1, min(light, 0.94), strength)
    return "#" + "".join(f"{round(255 * each):02x}" for each in parts)


def _word_for(written: str) -> str:
    spellings = (written, written.removesuffix("s"), written.removesuffix("es"))
    return next((each for each in spellings if each in _words()), "")


@cached_by_language(256)
def look_of(terrain: str) -> TerrainLook:
    """It depends on the name alone, so that a hex looks the same whatever else is revealed."""
    if not (key := key_of(terrain)):
        return BLANK
    digest, name = crc32(key.encode()), terrain[0].upper() + terrain[1:]
    one, two = digest % 256 / 255, digest // 256 % 256 / 255
    words = re.findall(r"\w+", key)
    if not (word := next(filter(None, map(_word_for, reversed(words))), "")):
        sign = "".join(each[0] for each in words[:2]) if words[1:] else name[:2]
        return TerrainLook(
            f"{digest:x}", name, "", _code(one, 0.74 + two / 8, 0.45), sign.capitalize()
        )
    colour, mark, usual = _words()[word]
    if word == usual and not words[1:]:
        return TerrainLook(f"{digest:x}", name, colour, COLOURS[colour], mark)
    hue, light, strength = colorsys.rgb_to_hls(
        *(n / 255 for n in bytes.fromhex(COLOURS[colour][1:]))
    )
    fill = _code(hue + (one - 0.5) / 8, light + (0.07 if two > 0.5 else -0.08), strength)
    return TerrainLook(f"{digest:x}", name, "", fill, mark)
