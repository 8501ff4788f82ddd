"""Draws an author's logo, of any common kind, at the sizes that a site needs."""

import base64
import struct
from dataclasses import dataclass
from pathlib import Path

from resvg_py import svg_to_bytes

# With none, an SVG that is measured in millimetres has no size.
_DPI = 96
_PAPER = "#f7f0df"


@dataclass(frozen=True)
class Logo:
    content: bytes
    is_svg: bool

    def _image(self, place: str = "") -> str:
        # The renderer tells the other kinds apart by their first bytes, if it is given no type.
        kind = "image/svg+xml" if self.is_svg else "text/plain"
        return (
            f'<image {place} href="data:{kind};base64,{base64.b64encode(self.content).decode()}"/>'
        )

    def fitted(self, height: int) -> bytes:
        """A PNG of the logo's own shape."""
        svg = f'<svg xmlns="http://www.w3.org/2000/svg">{self._image()}</svg>'
        return svg_to_bytes(
            svg, dpi=_DPI, width=6 * height, height=height, skip_system_fonts=not self.is_svg
        )

    def centred(self, width: int, height: int, share: float, ground: str | None = _PAPER) -> bytes:
        """A PNG in which it takes up this share of each side."""
        margin = f"{50 * (1 - share):g}%"
        place = f'x="{margin}" y="{margin}" width="{100 * share:g}%" height="{100 * share:g}%"'
        size = f'width="{width}" height="{height}"'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{self._image(place)}</svg>'
        return svg_to_bytes(svg, dpi=_DPI, background=ground, skip_system_fonts=not self.is_svg)


def read_logo(path: Path) -> Logo | None:
    """None if nothing can be drawn of it."""
    logo = Logo(path.read_bytes(), path.suffix.lower() == ".svg")
    return (
        None if logo.centred(32, 32, 1, None) == Logo(b"", False).centred(32, 32, 1, None) else logo
    )


def png_size(png: bytes) -> tuple[int, int]:
    width, height = struct.unpack(">II", png[16:24])
    return width, height
