"""Sizes and names for exported maps."""

import re
import unicodedata
from zlib import crc32

from hexmark.base.codec import to_data, to_json
from hexmark.host.drawing.scene import Picture

# Phones hand back a blank picture from any larger canvas.
LONGEST_SIDE = 4096
_LONGEST_STEM = 60


def fit_picture(svg: str, width: float, height: float) -> Picture:
    """A picture of this many pixels, or the largest of its shape that a phone can draw."""
    scale = min(1, LONGEST_SIDE / max(width, height, 1))
    return Picture(svg, max(1, round(width * scale)), max(1, round(height * scale)))


def file_stem(name: str) -> str:
    """A file name, less its ending, that every system accepts: "Mole's End" is `moles-end`."""
    # A mark, such as a vowel sign in Hindi, is part of its word but is no letter.
    kept = (
        each if unicodedata.category(each)[0] in "LNM" else " "
        for each in unicodedata.normalize("NFC", re.sub("['’]", "", name.lower()))
    )
    words = "".join(kept).split()
    return "-".join(words)[:_LONGEST_STEM].rstrip("-") or "map"


def players_stem(seen: object, words: str) -> str:
    """A name of its own for each players' map, made from that record and words that it shows."""
    return f"{file_stem(f'players map {words}')}-{crc32(to_json(to_data(seen)).encode()):08x}"
