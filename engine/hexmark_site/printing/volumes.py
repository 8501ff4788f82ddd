"""Runs Typst. It holds all that it sets in memory, so a long book is set in volumes, and joined."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, cast

import typst
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Destination, Fit, IndirectObject, NameObject

from hexmark.base.errors import Refusal
from hexmark_site.printing.fitting import fit
from hexmark_site.printing.paper import Paper

# In letters of code, each of which costs Typst up to a kilobyte and a half.
MOST_IN_A_VOLUME = 850_000
# styles/text.typ links so to a place in another volume.
_ELSEWHERE = "place:"
_FOUND = """{
  let spot(each) = (each.location().page(), each.location().position().y.pt())
  (
    query(metadata).filter(each => type(each.value) == array).map(e => (..e.value, spot(e))),
    query(heading).map(each => (each.level, each.body.at("text", default: ""), spot(each))),
    // The cover and the imprint have no foot.
    calc.max(2, ..query(<foot>).map(each => each.location().page())),
  )
}"""

# A page's number, and the points from its top.
Spot = tuple[int, float]


@dataclass(frozen=True)
class Typescript:
    # What every volume starts with.
    opening: str
    # Each starts a new page.
    parts: Sequence[str]


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (typst.TypstError, RuntimeError) as error:
        raise Refusal(f"Typst could not set this book: {' '.join(str(error).split())}") from None


class Typesetter:
    """`root` holds the styles, and all else that Typst may read."""

    def __init__(self, root: Path, fonts: typst.Fonts, paper: Paper) -> None:
        self._root, self._fonts, self._paper = root, fonts, paper
        self._spots: dict[str, Spot] = {}
        self._headings: list[tuple[int, str, Spot]] = []

    @_refusing()
    def book(self, document: Typescript) -> bytes:
        volumes = ["\n#".join((document.opening, *each)) for each in _divided(document.parts)]
        if len(volumes) == 1:
            return self._pdf(self._fitted(volumes[0], before=0, alone=True)[0], tagged=True)
        # Pages are found for all of the places, and then the volumes that look ahead are set again.
        proofs, before = [], 0
        for code in volumes:
            compiler, state = self._fitted(code, before=before, alone=False)
            proofs.append((code, state, (self._root / "fits.json").read_text(), before % 2))
            before = self._note_places(compiler, state["offset"])
        contents = [(self._pdf(compiler, tagged=False), proofs.pop()[-1])]
        for code, state, fits, blank in reversed(proofs):
            (self._root / "fits.json").write_text(fits)
            compiler = self._compiler(code, state | {"later": self._pages()})
            contents.insert(0, (self._pdf(compiler, tagged=False), blank))
        return self._joined(contents)

    @_refusing()
    def booklet(self, book: bytes, pages: int) -> bytes:
        (self._root / "book.pdf").write_bytes(book)
        code = f'#import "booklet.typ": booklet\n#booklet({pages})'
        return self._pdf(self._compiler(code, {}), tagged=False)

    def _compiler(self, code: str, state: dict[str, Any]) -> typst.Compiler:
        # Typst forgets what it has not used in its last ten runs.
        for _ in range(12):
            typst.Compiler(b"", font_paths=self._fonts).compile()
        (self._root / "main.typ").write_text(code, encoding="utf-8")
        (self._root / "volume.json").write_text(json.dumps(state))
        return typst.Compiler(self._root / "main.typ", root=self._root, font_paths=self._fonts)

    def _fitted(
        self, code: str, *, before: int, alone: bool
    ) -> tuple[typst.Compiler, dict[str, Any]]:
        # One that starts on a left-hand page is given a blank page first, which is then dropped.
        state: dict[str, Any] = {"offset": before - before % 2, "blank": bool(before % 2)}
        state |= {"alone": alone, "earlier": self._pages(), "later": {}, "steady": False}
        compiler = self._compiler(code, state)
        fit(compiler, self._root / "fits.json", self._paper)
        _, warnings = compiler.compile_with_warnings(pdf_tags=False)
        if any("converge" in each.message for each in warnings):
            # Page numbers keep moving the pages that they name, so give each the same room.
            compiler = self._compiler(code, state := state | {"steady": True})
        return compiler, state

    def _pdf(self, compiler: typst.Compiler, *, tagged: bool) -> bytes:
        return cast(bytes, compiler.compile(pdf_tags=tagged))

    def _pages(self) -> dict[str, int]:
        return {place: page for place, (page, _) in self._spots.items()}

    def _note_places(self, compiler: typst.Compiler, offset: int) -> int:
        """Gives the number of the volume's last page."""
        places, headings, pages = json.loads(compiler.eval(_FOUND))
        for place, (page, y) in places:
            self._spots.setdefault(str(place), (page + offset, y))
        self._headings += (
            (level, title, (page + offset, y)) for level, title, (page, y) in headings
        )
        return int(offset + pages)

    def _joined(self, contents: Sequence[tuple[bytes, int]]) -> bytes:
        """Each comes with the number of blank pages to drop from its start."""
        book, written = PdfWriter(), BytesIO()
        readers = [(PdfReader(BytesIO(content)), blank) for content, blank in contents]
        for reader, blank in readers:
            book.append(reader, pages=(blank, len(reader.pages)), import_outline=False)
        first, pages = readers[0][0], [*book.pages]
        book.metadata = first.metadata
        book.root_object[NameObject("/Lang")] = first.root_object["/Lang"]

        def view(spot: Spot) -> tuple[IndirectObject, Fit]:
            page = pages[spot[0] - 1]
            assert page.indirect_reference
            return page.indirect_reference, Fit.xyz(top=page.mediabox.height - spot[1] + 20)

        for link in (each.get_object() for page in pages for each in page.annotations or ()):
            address = link["/A"].get("/URI", "") if "/A" in link else ""
            if address.startswith(_ELSEWHERE):
                del link["/A"]
                if spot := self._spots.get(address.removeprefix(_ELSEWHERE)):
                    link[NameObject("/Dest")] = Destination("", *view(spot)).dest_array
        above: list[tuple[int, IndirectObject]] = []
        for level, title, spot in self._headings:
            above = [each for each in above if each[0] < level]
            (page, place), parent = view(spot), above[-1][1] if above else None
            mark = book.add_outline_item(
                title=title, page_number=page, parent=parent, fit=place, is_open=False
            )
            above.append((level, mark))
        book.write(written)
        return written.getvalue()


def _divided(parts: Sequence[str]) -> list[list[str]]:
    """Into as few volumes as will do, of much the same length."""
    total = sum(map(len, parts))
    share, done = total / math.ceil(total / MOST_IN_A_VOLUME), 0
    volumes: dict[int, list[str]] = {}
    for part in parts:
        volumes.setdefault(int((done + len(part) / 2) / share), []).append(part)
        done += len(part)
    return [*volumes.values()]
