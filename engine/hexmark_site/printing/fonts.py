"""Gathers the book's fonts, and measures its letters in them. No font of the machine's is used."""

import json
import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

import typst
from fontTools.ttLib import TTFont

from hexmark.base.errors import Fault
from hexmark_site.bundling.node import node_modules
from hexmark_site.printing.code import literal

# These come with Typst.
_TEXT, _SYMBOLS, MONO = "Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"
# Of each of its letters, in ems of the text round it.
MONO_WIDTH = 0.5
_DISPLAY = "Young Serif"
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_FACE = re.compile(r"@font-face\s*\{([^{}]*)\}", re.IGNORECASE)
_FAMILY = re.compile(r"""font-family\s*:\s*["']?([^"';]+)""", re.IGNORECASE)
_FILE = re.compile(r"""url\(\s*["']?([^"')?#]+)""", re.IGNORECASE)
_RANGE = re.compile(r"unicode-range\s*:([^;]*)", re.IGNORECASE)
# No font has this one, so it is drawn as every missing letter is.
_NO_LETTER = "\U0010fffd"
_MEASURE = """#set text(font: %s, size: 100pt, top-edge: "bounds", bottom-edge: "bounds")
#context [#metadata(%s.map(each => {
  let (width, height) = measure(each)
  (width.pt(), height.pt(), measure(strong(each)).width.pt())
}))<sizes>]"""


@dataclass(frozen=True)
class Typefaces:
    fonts: typst.Fonts
    # Families, in the order that a letter is looked for.
    text: list[str]
    display: list[str]


def gather_faces(
    stylesheet: str, files: Mapping[str, bytes], folder: Path, warnings: list[Fault]
) -> Typefaces:
    """The site's display face, and whatever the book's stylesheet brings and names."""
    folder.mkdir()
    own = node_modules() / "@fontsource" / "young-serif" / "files"
    families: dict[str, list[str]] = {}

    def add(family: str, subset: str, content: bytes) -> None:
        # Typst takes one file for each style of a family, so each subset is a family.
        name = f"Face {f'{family.casefold()}{subset}'.encode().hex()}"
        font = TTFont(BytesIO(content), recalcTimestamp=False, recalcBBoxes=False)
        font.flavor = None
        for record in font["name"].names:
            if record.nameID in (1, 16):
                record.string = name
        font.save(folder / f"{len([*folder.iterdir()])}.otf")
        families.setdefault(family.casefold(), []).append(name)

    for subset in ("latin", "latin-ext"):
        add(_DISPLAY, subset, (own / f"young-serif-{subset}-400-normal.woff").read_bytes())
    path = unquote(stylesheet)
    css = _COMMENT.sub("", files.get(path, b"").decode(errors="replace"))
    for family, subset, file in _font_faces(css, path, files):
        try:
            add(family, subset, files[file])
        except Exception:  # A damaged font can fail anywhere in its reader.
            warnings.append(Fault(file, 1, "This font cannot be read, so the PDF does without it."))

    def named(variable: str) -> list[str]:
        written = "".join(re.findall(rf"--{variable}\s*:([^;}}]*)", css)[-1:]).split(",")
        return [n for each in written for n in families.get(each.strip(" \n\"'").casefold(), ())]

    brought = [name for key, names in families.items() if key != "young serif" for name in names]
    text = [*named("text"), _TEXT, *brought, _SYMBOLS, MONO]
    display = [*named("display"), *families[_DISPLAY.casefold()], *text]
    return Typefaces(typst.Fonts(include_system_fonts=False, font_paths=[folder]), text, display)


def _font_faces(css: str, path: str, files: Mapping[str, bytes]) -> Iterator[tuple[str, str, str]]:
    for rule in _FACE.findall(css):
        beside = (posixpath.join(posixpath.dirname(path), unquote(e)) for e in _FILE.findall(rule))
        paths = (posixpath.normpath(each).lstrip("/") for each in beside)
        fonts = [each for each in paths if each in files and not each.endswith((".eot", ".svg"))]
        if fonts and (family := _FAMILY.search(rule)):
            yield family[1].strip(), "".join(_RANGE.findall(rule)), fonts[0]


class Metrics:
    """How wide words are, in ems of the text face."""

    def __init__(self, letters: Iterable[str], faces: Typefaces) -> None:
        asked = [_NO_LETTER, *sorted({*letters, *map(chr, range(32, 127))})]
        probe = (_MEASURE % (literal(faces.text), literal(asked))).encode()
        found = typst.Compiler(probe, font_paths=faces.fonts).query("<sizes>", "value", one=True)
        sizes = dict(zip(asked, json.loads(found), strict=True))
        self._plain = {letter: size[0] / 100 for letter, size in sizes.items()}
        self._bold = {letter: size[2] / 100 for letter, size in sizes.items()}
        self.missing = {
            letter
            for letter in asked[1:]
            if sizes[letter] == sizes[_NO_LETTER] and unicodedata.category(letter)[0] != "Z"
        }

    def width(self, text: str, *, bold: bool = False) -> float:
        widths = self._bold if bold else self._plain
        return sum([widths.get(letter, 1) for letter in text])
