"""Reads the look. A slip is a warning and never a fault, since the site is whole without it."""

import posixpath
import re
from collections.abc import Container, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

from markupsafe import Markup

from hexmark.base.errors import Fault
from hexmark.base.language import tr
from hexmark_site.look.accent import (
    DARK_GROUND,
    LIGHT_GROUND,
    Colour,
    as_css,
    read_colour,
    readable_on,
)
from hexmark_site.look.logo import Logo, read_logo
from hexmark_site.look.palette import Palette, declared, palettes_in, whole
from hexmark_site.markdown.trees import BARE, html_of
from hexmark_site.reading.folder import shown_path
from hexmark_site.reading.language import language_code
from hexmark_site.reading.sources import Source

_ACCENTS = ((0x8A, 0x2B, 0x1D), (0xF0, 0xA5, 0x8A))
_COVER = re.compile(
    r"(?:^|/)(?:(?:front|book)[-_ ]?)?cover\.(?:png|jpe?g|webp|svg)$", re.IGNORECASE
)
_RIGHT_TO_LEFT = ("ar", "dv", "fa", "he", "ps", "ur", "yi")
_ELSEWHERE = re.compile(r"""(?:url\(|@import)\s*["']?((?:https?:)?//[^\s"')]+)""")


@dataclass(frozen=True)
class Look:
    tagline: str = ""
    logo: Logo | None = None
    accent: Colour | None = None
    language: str = "en-GB"
    # With its links as from the home page.
    footer: Element = field(default_factory=lambda: Element(BARE))
    # Its address. It keeps its own name, so that an edit to it changes no page.
    stylesheet: str = ""
    cover: Logo | None = None
    cover_file: str = ""
    logo_file: str = ""
    # What the stylesheet sets, for light pages and for dark.
    palettes: tuple[Palette, Palette] = ({}, {})

    def _scheme(self, *, dark: bool) -> Palette:
        """The colours that differ from the theme's."""
        given = self.palettes[dark]
        colours = whole(given, dark=dark) if given else {}
        ground = colours.get("sunk", DARK_GROUND if dark else LIGHT_GROUND)
        accent = self.accent or (_ACCENTS[sum(ground) < 384] if given else None)
        return {**colours, "accent": readable_on(ground, accent)} if accent else {}

    def colours(self, name: str) -> tuple[str, str]:
        """The paper, ink or accent of light pages, and of dark."""
        light, dark = (
            {"accent": _ACCENTS[dark], **whole({}, dark=dark), **self._scheme(dark=dark)}[name]
            for dark in (False, True)
        )
        return as_css(light), as_css(dark)

    def accents(self) -> tuple[str, str]:
        return self.colours("accent")

    def styles(self) -> str:
        schemes = {"light": self._scheme(dark=False), "dark": self._scheme(dark=True)}
        printed = (
            f":root{{--accent:{as_css(readable_on(LIGHT_GROUND, self.accent))}}}"
            if self.accent
            else ""
        )
        return printed + "".join(
            f"@media screen and (prefers-color-scheme:{name}){{:root{{{declared(each)}}}}}"
            for name, each in schemes.items()
            if each
        )

    def footer_from(self, root: str) -> Markup:
        footer = deepcopy(self.footer)
        for node in footer.iter():
            inward = (name for name in ("href", "src") if node.get(name, "").startswith("./"))
            node.attrib |= {name: root + node.attrib[name][2:] for name in inward}
        return Markup(html_of([footer]))

    def language_of(self, page: Source) -> str:
        return _language(page) or self.language

    def is_right_to_left(self, page: Source) -> bool:
        return self.language_of(page).partition("-")[0].lower() in _RIGHT_TO_LEFT


def _first(page: Source, *names: str) -> str:
    return next(filter(None, map(page.setting, names)), "")


def _language(page: Source) -> str:
    return language_code(_first(page, "language", "lang"))


def footer_text(home: Source, paths: Container[str]) -> str:
    """As Markdown. `paths` are those of the pages and files, one of which may be the licence."""
    licence = _first(home, "licence", "license")
    if licence in paths:
        licence = "[" + tr("Licence") + f"]({quote(licence)})"
    elif licence:
        licence = re.sub(r"^https?://\S+$", r"<\g<0>>", licence)
        # A name needs saying what it is, and a sentence says so itself.
        licence = licence if licence.endswith(".") else tr("Licence: {name}", name=licence)
    return f"{home.setting('footer')}\n\n{licence}"


class LookReader:
    """`files` has those that may be published, by their addresses."""

    def __init__(self, home: Source, files: Mapping[str, Path], warnings: list[Fault]) -> None:
        self._home, self._files, self._warnings = home, files, warnings

    def read(self) -> Look:
        language = _language(self._home)
        if not language and (written := _first(self._home, "language", "lang")):
            self._warn(
                "lang", f"The language must be a code such as en, fr or pt-BR, not “{written}”."
            )
        logo, stylesheet = (
            self._picture("logo", logo_file := self._file("logo")),
            self._stylesheet(),
        )
        named = sorted(filter(_COVER.search, () if logo else self._files), key=len)
        # Deeper down, it would be the cover of one adventure.
        path = self._file("cover") or next((each for each in named if each.count("/") < 2), "")
        cover = self._picture("cover", path)
        css = (
            self._files[unquote(stylesheet)].read_text("utf-8-sig", "replace") if stylesheet else ""
        )
        return Look(
            self._home.setting("tagline"),
            logo,
            self._accent(),
            language or Look.language,
            stylesheet=stylesheet,
            cover=cover,
            cover_file=path if cover else "",
            logo_file=logo_file if logo else "",
            palettes=palettes_in(css),
        )

    def _line(self, name: str) -> tuple[int, str]:
        lines = enumerate(self._home.front_lines, 1)
        return next((each for each in lines if each[1].lower().startswith(name)), (1, ""))

    def _warn(self, name: str, cause: str) -> None:
        self._warnings.append(Fault(self._home.file, self._line(name)[0], cause))

    def _file(self, name: str) -> str:
        written = self._home.setting(name).removeprefix("[[").removesuffix("]]")
        for way in (written, unquote(written)):
            path = posixpath.normpath(way.lstrip("/"))
            if path in self._files:
                return path
        if written:
            cause = f"The {name} must be a file among the pages, and there is none at {written}."
            self._warn(name, cause)
        return ""

    def _picture(self, name: str, path: str) -> Logo | None:
        logo = read_logo(self._files[path]) if path else None
        if path and not logo:
            self._warn(name, f"The {name} {path} is not a PNG, JPEG, WebP, GIF or SVG picture.")
        return logo

    def _accent(self) -> Colour | None:
        if "accent" not in self._home.metadata:
            return None
        # With no quotes round it, YAML takes #2a6 for a comment.
        bare = re.search(r"#\w+", self._line("accent")[1])
        written = self._home.setting("accent") or (bare[0] if bare else "")
        colour = read_colour(written)
        if not colour:
            self._warn(
                "accent", f"The accent must be a colour such as teal or #2a6f4e, not “{written}”."
            )
        return colour

    def _stylesheet(self) -> str:
        path = self._file("stylesheet")
        if path and not path.lower().endswith(".css"):
            self._warn(
                "stylesheet", f"The stylesheet's name must end in .css, and {path} does not."
            )
            return ""
        text = self._files[path].read_text("utf-8-sig", "replace") if path else ""
        for number, line in enumerate(text.splitlines(), 1):
            for address in _ELSEWHERE.findall(line):
                cause = (
                    f"{address} will be blocked, as the site works offline. Put a copy beside this."
                )
                self._warnings.append(Fault(shown_path(self._files[path]), number, cause))
        return quote(path)
