"""Finds the pages and pictures that a block names, so that its tool can show them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, ParseError, parse

from PIL import ExifTags, Image

from hexmark.base.errors import Fault, Refusal
from hexmark.base.features import player_of
from hexmark.book.rulebook import Rulebook
from hexmark.host.contract import Target
from hexmark.tables.block_source import BlockSource
from hexmark_site.markdown.wikilinks import read_wikilink
from hexmark_site.reading.sources import Source
from hexmark_site.rendering.crosslinks import Crosslinks, Link

_LENGTH = re.compile(r"\s*([0-9]*\.?[0-9]+)\s*[a-z]*\s*")
_DRAWING_PIXELS = 4000
# From this value on, a photo's orientation turns it on its side.
_SIDEWAYS = 5


def _drawing_size(path: Path) -> tuple[float, float]:
    root = parse(path).getroot()
    lengths = [_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height")]
    given = [each[1] for each in lengths if each]
    width, height = given if given[1:] else root.get("viewBox", "").replace(",", " ").split()[2:]
    scale = _DRAWING_PIXELS / max(float(width), float(height))
    return float(width) * scale, float(height) * scale


def picture_size(path: Path) -> tuple[int, int]:
    """The way up that a browser shows it."""
    try:
        if path.suffix.lower() == ".svg":
            width, height = _drawing_size(path)
        else:
            with Image.open(path) as picture:
                sideways = picture.getexif().get(ExifTags.Base.Orientation, 1) >= _SIDEWAYS
                width, height = picture.size[::-1] if sideways else picture.size
        return max(1, round(width)), max(1, round(height))
    except (OSError, ValueError, ArithmeticError, ParseError, Image.DecompressionBombError):
        raise Refusal(f"{path.name} is not a picture whose size can be read.") from None


@dataclass
class BlockTargets:
    """`find` them before any tool is drawn. They are published and checked with the other links."""

    links: Crosslinks
    files: Mapping[str, Path]
    faults: list[Fault]
    _found: dict[tuple[str, str], Link] = field(default_factory=dict)
    _sizes: dict[str, tuple[int, int]] = field(default_factory=dict)

    def find(self, sources: Sequence[Source]) -> None:
        for source in sources:
            for block in source.blocks:
                for target in player_of(block.kind).targets(block):
                    try:
                        self._find(target, block, source)
                    except Refusal as refusal:
                        kept = self.faults if target.is_picture else self.links.warnings
                        kept.append(Fault(block.file, block.line + target.line, refusal.reason))

    def _find(self, target: Target, block: BlockSource, source: Source) -> None:
        written, targets, withheld = target.written, self.links.targets, self.links.withheld
        if written.startswith("[["):
            wikilink = read_wikilink(written)
            path, fragment = wikilink.name, wikilink.place
            file, hidden = targets.named(path, source), withheld.named(path, source)
        else:
            path, _, fragment = map(unquote, written.partition("#"))
            file = None if withheld.has_beside(path, source) else targets.linked(path, source)
            hidden = withheld.linked(path, source)
        if re.match(r"[a-z]+://", written, re.IGNORECASE):
            raise Refusal(f"{written} is not in the book. Put it beside the page.")
        if path and not file:
            cause = "is withheld" if hidden else "names no page or file"
            raise Refusal(f"{written} {cause}, so the {block.kind} cannot show it.")
        url = targets.addresses[file] if path and file else source.url
        if target.is_picture != (url in self.files):
            raise Refusal(f"{written} is not a {'picture' if target.is_picture else 'page'}.")
        if target.is_picture:
            self._sizes[url] = picture_size(self.files[url])
        fragment, line = "" if target.is_picture else fragment, block.line + target.line
        link = Link(Element("a"), "href", source, written, url, fragment, line=line)
        self._found[block.id, written] = link
        self.links.links.append(link)

    def in_book(self, book: Rulebook) -> Rulebook:
        """Once the links are finished, each anchor is spelt as its page has it."""
        linked: dict[str, dict[str, str]] = {}
        pictures: dict[str, tuple[int, int]] = {}
        for (block_id, written), link in self._found.items():
            href = link.node.get("href", "#")
            address = (
                quote(link.url) + href if href[:1] == "#" else href.removeprefix(link.source.root)
            )
            if link.node.tag == "a":
                linked.setdefault(block_id, {})[written] = address = address.rstrip("#") or "./"
                pictures |= {address: self._sizes[link.url]} if link.url in self._sizes else {}
        return replace(book, linked=linked, pictures=pictures)
