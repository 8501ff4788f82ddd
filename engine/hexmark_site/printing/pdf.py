"""Sets a checked book as a PDF. Typst is given a folder that holds only what may be published."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from html import unescape
from io import BytesIO
from pathlib import Path

from pypdf import PdfReader

from hexmark.base.errors import Fault, Faults, Refusal
from hexmark_site.checks.checked_book import CheckedBook
from hexmark_site.printing.chapters import Unit, units_of
from hexmark_site.printing.edition import document_of, settings_of
from hexmark_site.printing.fonts import Metrics, gather_faces
from hexmark_site.printing.job import PrintJob
from hexmark_site.printing.paper import PAPERS
from hexmark_site.printing.pictures import Pictures
from hexmark_site.printing.places import Places
from hexmark_site.printing.tools import put_on_paper
from hexmark_site.printing.volumes import Typesetter

_STYLES = Path(__file__).parent / "styles"
_MOST_NAMED = 8


@dataclass(frozen=True)
class Pdf:
    content: bytes
    # Of the book, however they lie on a booklet's sheets.
    pages: int
    warnings: list[Fault]


def set_pdf(
    checked: CheckedBook,
    paper: str = "a5",
    base_url: str = "",
    *,
    booklet: bool = False,
    strict: bool = False,
) -> Pdf:
    """`base_url` ends in a slash. Paper can use it only if it names the host."""
    base_url, look = base_url if "://" in base_url else "", checked.look
    if not (units := units_of(checked)):
        raise Refusal("There is no page to print.")
    for unit in units:
        put_on_paper(unit, checked.book, base_url)
    home = next(page.source for page in checked.pages if not page.source.url)
    front = Unit(home.title, "chapter", 0, home, look.footer, look.tagline)
    letters = {unit: _letters_of(unit) for unit in (front, *units)}
    with tempfile.TemporaryDirectory() as scratch:
        root, warnings = Path(scratch) / "book", list[Fault]()
        shutil.copytree(_STYLES, root)
        faces = gather_faces(look.stylesheet, checked.files, Path(scratch) / "fonts", warnings)
        metrics = Metrics(set[str]().union(*letters.values()), faces)
        warnings += _missing_letters(letters, metrics.missing)
        places, pictures = Places(units, [look.footer], base_url), Pictures(root, faces.fonts)
        job = PrintJob(checked, PAPERS[paper], places, metrics, pictures, warnings)
        (root / "settings.typ").write_text(settings_of(job, faces), encoding="utf-8")
        document = document_of(job, units, base_url)
        if strict and warnings:
            raise Faults(sorted(set(warnings)))
        typesetter = Typesetter(root, faces.fonts, job.paper)
        content = typesetter.book(document)
        pages = len(PdfReader(BytesIO(content)).pages)
        content = typesetter.booklet(content, pages) if booklet else content
    return Pdf(content, pages, sorted(set(warnings)))


def _letters_of(unit: Unit) -> set[str]:
    return set(unescape("".join((unit.title, unit.subtitle, *unit.tree.itertext())))) - set(
        "\t\r\n"
    )


def _missing_letters(letters: dict[Unit, set[str]], missing: Set[str]) -> Iterator[Fault]:
    for unit, used in letters.items():
        if unit.source and (lacking := sorted(used & missing)):
            cause = (
                f"No font has {_named(lacking)}, so the PDF shows a box instead. "
                "Add a font that does to your stylesheet, with @font-face."
            )
            yield unit.source.fault_at(lacking[0], cause)


def _named(letters: Sequence[str]) -> str:
    named = ", ".join(f"{each} (U+{ord(each):04X})" for each in letters[:_MOST_NAMED])
    return named + f" and {len(letters) - _MOST_NAMED} more" * (len(letters) > _MOST_NAMED)
