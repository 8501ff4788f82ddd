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
from hexmark_site.look.accent import (
    DARK_GROUND,
    LIGHT_GROUND,
    Colour,
    as_css,
    read_colour,
    readable_on,
)
from hexmark_site.look.logo import Logo, read_logo
from hexmark_site.markdown.trees import BARE, html_of
from hexmark_site.reading.folder import shown_path
from hexmark_site.reading.sources import Source

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")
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

    def accents(self) -> tuple[str, str]:
        """For light pages, and for dark."""
        if self.accent is None:
            return "#8a2b1d", "#f0a58a"
        light, dark = (readable_on(each, self.accent) for each in (LIGHT_GROUND, DARK_GROUND))
        return as_css(light), as_css(dark)

    def styles(self) -> str:
        light, dark = (f":root{{--accent:{each}}}" for each in self.accents())
        return (
            f"{light}@media screen and (prefers-color-scheme:dark){{{dark}}}" if self.accent else ""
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
    written = _first(page, "language", "lang").replace("_", "-")
    return written if _LANGUAGE.fullmatch(written) else ""


def footer_text(home: Source, paths: Container[str]) -> str:
    """As Markdown. `paths` are those of the pages and files, one of which may be the licence."""
    licence = _first(home, "licence", "license")
    if licence in paths:
        licence = f"[Licence]({quote(licence)})"
    elif licence:
        licence = re.sub(r"^https?://\S+$", r"<\g<0>>", licence)
        # A name needs saying what it is, and a sentence says so itself.
        licence = licence if licence.endswith(".") else f"Licence: {licence}"
    return f"{home.setting('footer')}\n\n{licence}"


class LookReader:
    """`files` has those that may be published, by their addresses."""

    def __init__(self, home: Source, files: Mapping[str, Path], warnings: list[Fault]) -> None:
        self._home, self._files, self._warnings = home, files, warnings

    def read(self, footer: Element) -> Look:
        language = _language(self._home)
        if not language and (written := _first(self._home, "language", "lang")):
            self._warn(
                "lang", f"The language must be a code such as en, fr or pt-BR, not “{written}”."
            )
        return Look(
            self._home.setting("tagline"),
            self._logo(),
            self._accent(),
            language or Look.language,
            footer,
            self._stylesheet(),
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

    def _logo(self) -> Logo | None:
        path = self._file("logo")
        logo = read_logo(self._files[path]) if path else None
        if path and not logo:
            self._warn("logo", f"The logo {path} is not a PNG, JPEG, WebP, GIF or SVG picture.")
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
        text = self._files[path].read_text("utf-8", "replace") if path else ""
        for number, line in enumerate(text.splitlines(), 1):
            for address in _ELSEWHERE.findall(line):
                cause = (
                    f"{address} will be blocked, as the site works offline. Put a copy beside this."
                )
                self._warnings.append(Fault(shown_path(self._files[path]), number, cause))
        return quote(path)
