"""Copies pictures to where Typst can read them, in a kind that it can draw."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import typst
from PIL import Image, ImageOps
from resvg_py import svg_to_bytes

from hexmark_site.caching import digest
from hexmark_site.look.logo import png_size

_POINTS_IN_A_PIXEL = 0.75


@dataclass(frozen=True)
class PrintedPicture:
    path: str
    # In points, at the size that a browser shows it.
    width: float
    height: float


class Pictures:
    def __init__(self, root: Path, fonts: typst.Fonts) -> None:
        self._root, self._fonts = root, fonts
        self._made: dict[str, PrintedPicture | None] = {}

    def add(self, content: bytes) -> PrintedPicture | None:
        """None if it cannot be drawn."""
        if (name := digest(content)) not in self._made:
            try:
                is_svg = content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
                kind, content, size = self._drawing(content) if is_svg else _photograph(content)
            except (
                OSError,
                ValueError,
                SyntaxError,
                Image.DecompressionBombError,
                typst.TypstError,
            ):
                self._made[name] = None
            else:
                (self._root / f"{name}.{kind}").write_bytes(content)
                width, height = (_POINTS_IN_A_PIXEL * each for each in size)
                self._made[name] = PrintedPicture(f"/{name}.{kind}", width, height)
        return self._made[name]

    def _drawing(self, content: bytes) -> tuple[str, bytes, tuple[int, int]]:
        # Tried by itself, so that one bad picture does not stop the book.
        trial = {"main.typ": b'#image("drawing.svg")', "drawing.svg": content}
        typst.Compiler(trial, font_paths=self._fonts).compile()  # type: ignore[type-var]
        drawn = svg_to_bytes(content.decode("utf-8-sig"), dpi=96, skip_system_fonts=True)
        return "svg", content, png_size(drawn)


def _photograph(content: bytes) -> tuple[str, bytes, tuple[int, int]]:
    """Written afresh, so that nothing but its pixels is published."""
    opened, written = Image.open(BytesIO(content)), BytesIO()
    upright = ImageOps.exif_transpose(opened)
    kind = "jpeg" if opened.format in ("JPEG", "MPO") else "png"
    pixels = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    pixels.info = {}
    pixels.save(written, kind, quality=92, compress_level=1)
    return kind, written.getvalue(), pixels.size
