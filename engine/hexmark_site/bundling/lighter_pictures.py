"""Lighter copies of oversized pictures: a small one for the page, and a large one to zoom into."""

import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import product
from pathlib import Path
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

import PIL
from PIL import Image, ImageOps

from hexmark.book.rulebook import Rulebook
from hexmark_site.caching import cached, digest
from hexmark_site.markdown.trees import DRAWN
from hexmark_site.rendering.rendered_page import RenderedPage
from hexmark_site.work.steps import in_threads

_KINDS = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".gif", ".bmp")
_WEBP_LONGEST_SIDE = 16_383
_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


@dataclass(frozen=True)
class LighterCopy:
    folder: str
    widest: int
    most_pixels: int
    # A file of no more bytes than this is left alone, if it has few enough pixels.
    light_enough: int

    def address(self, original: str) -> str:
        """The service worker works out the large copy's address in the same way."""
        return f"assets/{self.folder}/{original}.webp"


# Twice the width of the text.
SMALL = LighterCopy("small", 1400, 6_000_000, 200_000)
# As many pixels as an iPhone will draw on.
LARGE = LighterCopy("large", _WEBP_LONGEST_SIDE, 4096 * 4096, 1_500_000)


def original_of(address: str) -> str:
    """Any address that is not a copy's is given back as it is."""
    return re.sub(rf"^assets/(?:{SMALL.folder}|{LARGE.folder})/(.+)\.webp$", r"\1", address)


def lighten_pictures(pages: Iterable[RenderedPage], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Points the pages at the copies, and gives those by address. Each original stays as it is."""
    urls = [url for url in files if url.lower().endswith(_KINDS)]
    folders = in_threads("Making pictures lighter", _copies_of, [files[url] for url in urls])
    made = dict(zip(urls, folders, strict=True))
    wanted = {(url, LARGE) for url in made if (made[url] / LARGE.folder).exists()}
    for page in pages:
        root = page.source.root
        for node in (*page.loose("img"), *([] if page.cover is None else [page.cover])):
            if (url := unquote(node.get("src", "").removeprefix(root))) not in made:
                continue
            copies = [each for each in (SMALL, LARGE) if (made[url] / each.folder).exists()]
            _give_size(node, made[url] / "size")
            if copies:
                wanted.add((url, copies[0]))
                detail = LARGE.address(url) if LARGE in copies else url
                node.set("src", root + quote(copies[0].address(url)))
                node.set("data-detail", root + quote(detail))
    return {copy.address(url): (made[url] / copy.folder).read_bytes() for url, copy in wanted}


def lighten_maps(book: Rulebook, pages: Iterable[RenderedPage], copies: Container[str]) -> Rulebook:
    """A block that names an oversized picture is given its large copy."""
    large = {
        url: LARGE.address(url) for url in book.pictures if LARGE.address(unquote(url)) in copies
    }
    for page in pages:
        for node, (old, new) in product(page.loose(DRAWN), large.items()):
            old, new = (f'href="{page.source.root}{each}"' for each in (old, new))
            node.set("html", node.get("html", "").replace(old, new))
    linked = {
        block: {written: large.get(url, url) for written, url in targets.items()}
        for block, targets in book.linked.items()
    }
    sizes = {new: book.pictures[old] for old, new in large.items()}
    return replace(book, linked=linked, pictures={**book.pictures, **sizes}) if large else book


def _give_size(node: Element, noted: Path) -> None:
    """So that a copy is laid out as its original was, and no text moves when it arrives."""
    written = node.get("width", "")
    if noted.exists() and "height" not in node.attrib and (written.isdecimal() or not written):
        width, height = map(int, noted.read_text().split())
        shown = int(written or width)
        node.attrib |= {"width": str(shown), "height": str(max(1, round(shown * height / width)))}


def _copies_of(content: bytes) -> Path:
    """A folder with its size and whichever copies it needs. It is empty for one that is unsound."""

    def make(folder: Path) -> None:
        made: list[tuple[str, bytes]] = []
        with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            made.extend(_drawn(content))
        for name, each in made:
            (folder / name).write_bytes(each)

    return cached("picture", [Path(__file__), PIL.__version__, digest(content)], make)


def _drawn(content: bytes) -> Iterator[tuple[str, bytes]]:
    with Image.open(BytesIO(content)) as opened:
        turned = opened.getexif().get(_ORIENTATION) in _ON_ITS_SIDE
        width, height = opened.size[:: -1 if turned else 1]
        yield "size", f"{width} {height}".encode()
        # A camera's second frame is a preview, and no animation.
        if getattr(opened, "is_animated", False) and opened.format != "MPO":
            return
        pixels, to_beat = None, len(content)
        for copy in (LARGE, SMALL):
            room = math.sqrt(copy.most_pixels / (width * height))
            scale = min(1, room, copy.widest / width, _WEBP_LONGEST_SIDE / height)
            if room >= 1 and to_beat <= copy.light_enough:
                continue
            if pixels is None:
                pixels = ImageOps.exif_transpose(opened)
                if pixels.mode.startswith("I"):
                    pixels = pixels.point(lambda level: level / 256)
                pixels = pixels.convert("RGBA" if pixels.has_transparency_data else "RGB")
            size = max(1, round(width * scale)), max(1, round(height * scale))
            pixels = pixels.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
            in_colour = opened.mode in ("RGB", "RGBA", "P")
            profile, saved = opened.info.get("icc_profile") if in_colour else None, BytesIO()
            pixels.save(saved, "webp", quality=85, method=2, icc_profile=profile or b"")
            # Line art may be smaller as it is, but too many pixels are a burden at any weight.
            if room < 1 or saved.tell() < 0.8 * to_beat:
                to_beat = saved.tell()
                yield copy.folder, saved.getvalue()
