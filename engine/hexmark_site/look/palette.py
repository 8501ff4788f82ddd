"""The colours that an author's stylesheet sets, and the theme's others made to go with them."""

import re
from collections.abc import Mapping

from hexmark_site.look.accent import Colour, as_css, read_colour, readable_on

Palette = Mapping[str, Colour]

# As tokens.css has them, for light pages and for dark.
_OWN: tuple[Palette, Palette] = (
    {"paper": (0xF7, 0xF0, 0xDF), "ink": (0x29, 0x22, 0x1B)},
    {"paper": (0x1B, 0x18, 0x15), "ink": (0xEC, 0xE3, 0xD0)},
)
_TONES: Palette = {
    "ruling": (0x24, 0x5A, 0x78),
    "good": (0x2C, 0x62, 0x33),
    "warn": (0x7D, 0x52, 0x00),
    "bad": (0xA3, 0x23, 0x1B),
    "die-x": (0xA3, 0x23, 0x1B),
    "die-y": (0x24, 0x5A, 0x8C),
}
_PART = re.compile(
    r"(?s)/\*.*?\*/|([^{};/]*+)\{|(\})|--(paper|card|ink)\s*+:\s*+([^;{}!]++)|[^{};/]++"
)


def palettes_in(stylesheet: str) -> tuple[Palette, Palette]:
    """What it sets for light pages, and for dark."""
    light, dark, within = dict[str, Colour](), dict[str, Colour](), list[str]()
    for part in _PART.finditer(re.sub(r"\s+(?=--)", "", stylesheet)):
        if part[1] is not None:
            within.append(part[1])
        elif part[2]:
            del within[-1:]
        elif part[3] and (colour := read_colour(part[4].strip())) and within:
            media = " ".join(within[:-1])
            if within[-1].strip() in (":root", "html", "body") and "print" not in media:
                light |= {} if "dark" in media else {part[3]: colour}
                dark |= {} if "light" in media else {part[3]: colour}
    return light, dark


def whole(given: Palette, *, dark: bool) -> Palette:
    """With the theme's colour for whatever is not given, or one made to go with what is."""
    if not given:
        return _OWN[dark]
    paper = given.get("paper", _OWN[dark]["paper"])
    ink = given.get("ink", readable_on(paper, _OWN[sum(paper) < 384]["ink"]))
    card = given.get("card", _mixed(paper, (255, 255, 255), 0.05 if sum(paper) < 384 else 0.5))
    sunk = _mixed(paper, ink, 0.06)
    return {
        "paper": paper,
        "ink": ink,
        "card": card,
        "sunk": sunk,
        "line": _mixed(paper, ink, 0.2),
        "edge": _mixed(paper, ink, 0.55),
        "soft": readable_on(sunk, _mixed(paper, ink, 0.72)),
        "on-accent": card,
        "lit": _mixed(paper, (0xFF, 0xC8, 0x1E), 0.2 if sum(paper) < 384 else 0.4),
    } | {name: readable_on(sunk, colour) for name, colour in _TONES.items()}


def declared(palette: Palette) -> str:
    return ";".join(f"--{name}:{as_css(colour)}" for name, colour in palette.items())


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
