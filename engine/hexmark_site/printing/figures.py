"""Sets a page's pictures and maps."""

from copy import deepcopy
from html import unescape
from urllib.request import urlopen
from xml.etree.ElementTree import Element, tostring

from hexmark_site.markdown.trees import text_of
from hexmark_site.printing.chapters import Unit, target_of
from hexmark_site.printing.code import Code, call, points
from hexmark_site.printing.job import PageArea, PrintJob
from hexmark_site.printing.pictures import PrintedPicture

# In points. A picture no taller than this stands among the words.
_ICON = 30
# As a share of a page.
_TALLEST = 0.66


class Figures:
    def __init__(self, job: PrintJob, unit: Unit) -> None:
        self._job, self._source = job, unit.source

    def among_words(self, node: Element, room: PageArea) -> str:
        """Its words, if it cannot be drawn."""
        words = unescape(node.get("alt", "")) or text_of(node)
        if not (picture := self._picture(node)):
            return words
        asked = node.get("width", "")[:4]
        width = 0.75 * int(asked) if asked.isdecimal() and int(asked) else picture.width
        shape = picture.height / picture.width
        width = min(width, self._widest(shape, room))
        kind = "icon" if width * shape <= _ICON else "picture"
        return call(kind, picture.path, points(width), words or None)

    def map(self, node: Element, room: PageArea) -> Code:
        paths = [each.path for each in map(self._picture, node.iter("img")) if each]
        pins = [(e.text, float(e.attrib["x"]), float(e.attrib["y"])) for e in node.iter("b")]
        width = self._widest(shape := float(node.attrib["shape"]), room)
        return call("mapped", paths, points(width), points(width * shape), pins, node.get("alt"))

    def _widest(self, shape: float, room: PageArea) -> float:
        return min(room.width, _TALLEST * self._job.paper.down / shape)

    def _picture(self, node: Element) -> PrintedPicture | None:
        address, source = node.get("src", ""), self._source
        if node.tag == "svg":
            content, written = _as_file(node), "<svg"
        elif target := target_of(address, source.url if source else ""):
            content = self._job.checked.files.get(target[0], b"")
            written = target[0].rpartition("/")[2]
        else:
            content, written = _carried_in(address), address[:30]
        if not (picture := self._job.pictures.add(content)) and source:
            cause = f"The picture {written} cannot be drawn, so the PDF has only its words."
            self._job.warnings.append(source.fault_at(written, cause))
        return picture


def _as_file(svg: Element) -> bytes:
    drawing = deepcopy(svg)
    drawing.tail = None
    drawing.set("xmlns", "http://www.w3.org/2000/svg")
    # HTML's parser has put the names into small letters.
    return tostring(drawing, "unicode").replace(" viewbox=", " viewBox=").encode()


def _carried_in(address: str) -> bytes:
    """What a `data:` address holds."""
    try:
        return bytes(urlopen(address).read()) if address.startswith("data:") else b""
    except ValueError:
        return b""
