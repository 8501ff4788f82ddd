"""Draws the installed app's icon: a hexagon with a mark in it."""

import math
import struct
import zlib
from pathlib import Path

from hexmark_site.bundling.assets import Assets, cached
from hexmark_site.paths import STATIC

SIZES = (180, 192, 512)

_GROUND, _INK = (0x8A, 0x2B, 0x1D), (0xF7, 0xF0, 0xDF)


def _distance(x: float, y: float) -> float:
    """How far outside the drawing a point is. It fits the circle that a phone may crop to."""
    x, y = abs(x), abs(y)
    ring = abs(max(x, x / 2 + y * math.sqrt(3) / 2) - 0.27) - 0.028
    diamond = (x / 0.115 + y / 0.17 - 1) * 0.095
    return min(ring, diamond)


def _png(size: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    def shade(column: int, row: int) -> int:
        outside = _distance((column + 0.5) / size - 0.5, (row + 0.5) / size - 0.5) * size
        return round(255 * min(1.0, max(0.0, 0.5 - outside)))

    pixels = b"".join(bytes([0, *(shade(x, y) for x in range(size))]) for y in range(size))
    blends = (
        a + (b - a) * n // 255 for n in range(256) for a, b in zip(_GROUND, _INK, strict=True)
    )
    header = struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0)
    chunks = (
        (b"IHDR", header),
        (b"PLTE", bytes(blends)),
        (b"IDAT", zlib.compress(pixels)),
        (b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


def add_icons(assets: Assets) -> None:
    def draw(folder: Path) -> None:
        for size in SIZES:
            (folder / f"icon-{size}.png").write_bytes(_png(size))

    for path in sorted(cached("icons", [Path(__file__)], draw).iterdir()):
        assets.add(path.name, path.read_bytes())
    assets.add("icon.svg", (STATIC / "icon.svg").read_bytes())
