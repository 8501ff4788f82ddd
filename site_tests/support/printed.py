"""Reads a PDF back, with a reader that has no part in setting it."""

import re
from functools import cached_property
from io import BytesIO
from itertools import groupby

import pypdfium2
from pypdf import PdfReader

from hexmark_site.printing.paper import PAPERS
from hexmark_site.printing.pdf import set_pdf
from support.books import checked_book

HOME = {"index.md": "# Marsh\n"}
# Sentences of a known length, to push things about on the page.
FILLER = "The reeds close behind the punt, and the water goes still again. "


def squeezed(text):
    """As it is however the lines break."""
    return re.sub(r"[\s\-\u00ad\u200b\ufffe\x02]", "", text).casefold()


class Printed:
    def __init__(self, pdf, paper="a5"):
        self.content, self.warnings, self.paper = pdf.content, pdf.warnings, PAPERS[paper]
        self.document = pypdfium2.PdfDocument(pdf.content)
        self.pages = [page.get_textpage().get_text_range() for page in self.document]
        self._squeezed = [*map(squeezed, self.pages)]
        self._whole = "".join(self._squeezed)

    def __contains__(self, words):
        return squeezed(words) in self._whole

    def pages_with(self, words, start=1):
        found = enumerate(self._squeezed, 1)
        return [number for number, text in found if squeezed(words) in text and number >= start]

    @cached_property
    def reader(self):
        return PdfReader(BytesIO(self.content))

    def bookmarks(self):
        """The depth, title and page of each."""
        marks = self.document.get_toc()
        return [(each.level, each.get_title(), each.get_dest().get_index() + 1) for each in marks]

    def links(self, number):
        """The words of each on this page, with the page or the address that it leads to."""
        text, found = self.document[number - 1].get_textpage(), []
        for link in (each.get_object() for each in self.reader.pages[number - 1].annotations or ()):
            left, low, right, high = map(float, link["/Rect"])
            middle = (low + high) / 2
            words = text.get_text_bounded(left, min(low + 1, middle), right, high - 1)
            if "/Dest" in link:
                found.append((words, self._numbers[link["/Dest"][0].idnum]))
            else:
                found.append((words, link["/A"]["/URI"]))
        # Each run of type has a link of its own.
        runs = groupby(found, lambda each: each[1])
        return [("".join(words for words, _ in each), lead) for lead, each in runs]

    @cached_property
    def _numbers(self):
        return {page.indirect_reference.idnum: at for at, page in enumerate(self.reader.pages, 1)}

    def overruns(self):
        """Whatever is in a margin after the cover, other than the running head and page number."""
        paper, found = self.paper, []
        for number, page in [*enumerate(self.document, 1)][1:]:
            (width, height), text = page.get_size(), page.get_textpage()
            left, right = (paper.inside, paper.outside)[:: 1 if number % 2 else -1]
            top, bottom = paper.top, paper.bottom
            if width > height:
                left, right, top, bottom = paper.top, paper.top, paper.inside, paper.outside
            sides = text.get_text_bounded(-999, -999, left - 2, 9999)
            sides += text.get_text_bounded(width - right + 2, -999, 9999, 9999)
            head = text.get_text_bounded(0, height - top + 6, width, 9999).strip()
            foot = text.get_text_bounded(0, -9999, width, bottom - 4).strip()
            if sides.strip() or head != head.upper() or foot not in ("", str(number)):
                found.append((number, sides, head, foot))
        return found


def printed(folder, files, paper="a5", **options):
    return Printed(set_pdf(checked_book(folder, HOME | files), paper, **options), paper)
