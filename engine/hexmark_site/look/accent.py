"""Turns an author's colour into one for light pages and one for dark, each readable as text."""

import colorsys
import zlib

from resvg_py import svg_to_bytes

Colour = tuple[int, int, int]

# Of the grounds in tokens.css that accented text lies on, the nearest to it in each scheme.
LIGHT_GROUND: Colour = (0xEE, 0xE4, 0xCD)
DARK_GROUND: Colour = (0x4D, 0x3D, 0x12)
_READABLE = 4.6
_ONE_PIXEL = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


def read_colour(text: str) -> Colour | None:
    """Whatever CSS calls a colour. The renderer knows them all, so it is asked to paint a pixel."""
    for written in (text, f"#{text}"):
        try:
            png = svg_to_bytes(_ONE_PIXEL, background=written, skip_system_fonts=True)
        except ValueError:
            continue
        _, red, green, blue, opacity = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
        return (red, green, blue) if opacity else None
    return None


def as_css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def contrast(first: Colour, second: Colour) -> float:
    """As WCAG reckons it."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def readable_on(ground: Colour, colour: Colour) -> Colour:
    """The same hue, made no darker or lighter than it must be."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    limit = 0 if _luminance(ground) > 0.5 else 1
    for step in range(101):
        moved = lightness + (limit - lightness) * step / 100
        red, green, blue = (
            round(255 * part) for part in colorsys.hls_to_rgb(hue, moved, saturation)
        )
        if contrast((red, green, blue), ground) >= _READABLE:
            break
    return red, green, blue
