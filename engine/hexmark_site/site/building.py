"""The whole build, from the content folder to the output folder."""

import sys
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from hexmark.base.errors import Fault, Faults, Refusal
from hexmark.base.language import speaking
from hexmark.tables.model import slug
from hexmark_site.bundling.lighter_pictures import lighten_maps, lighten_pictures
from hexmark_site.bundling.offline import too_heavy
from hexmark_site.checks.checked_book import CheckedBook, check_book
from hexmark_site.output import check_output, publish
from hexmark_site.site.redirects import redirects
from hexmark_site.site.site_files import site_files
from hexmark_site.work.steps import working_on

if TYPE_CHECKING:
    from hexmark_site.printing.pdf import Pdf

PDF_LIBRARIES = '"typst>=0.15.2,<0.16" "fonttools[woff]" pypdf'


def build(
    content: Path,
    output: Path,
    base_url: str = "",
    *,
    keep_going: bool = False,
    strict: bool = False,
    pdf: bool = False,
) -> CheckedBook:
    """Nothing reaches the output folder unless the whole build succeeds."""
    base_url = check_request(content, output, base_url)
    with working_on(content, output):
        return _built(content, output, base_url, keep_going=keep_going, strict=strict, pdf=pdf)


def _built(
    content: Path, output: Path, base_url: str, *, keep_going: bool, strict: bool, pdf: bool
) -> CheckedBook:
    set_pdf = pdf_setter() if pdf else None
    checked = check_book(content, keep_going=keep_going, strict=strict)
    with speaking(checked.book.language):
        files, edition = checked.files | redirects(page.source for page in checked.pages), None
    if set_pdf:
        with speaking(checked.book.language):
            printed = set_pdf(checked, base_url=base_url, strict=strict)
        checked = replace(checked, warnings=[*checked.warnings, *printed.warnings])
        # An author's own file keeps its address.
        names = (pdf_name(checked, "-print" * tries) for tries in count())
        edition = next(name for name in names if name not in files), printed.content
    # After the PDF, which is set from the originals.
    files |= lighten_pictures(checked.pages, checked.files)
    checked = replace(checked, book=lighten_maps(checked.book, checked.pages, files))
    with speaking(checked.book.language):
        site = site_files(checked, base_url, files, edition)
    if cause := too_heavy(site, edition[0] if edition else ""):
        home = next(page.source for page in checked.pages if not page.source.url)
        found = [Fault(home.file, 1, cause)]
        if strict and not keep_going:
            raise Faults(found)
        checked = replace(checked, warnings=[*checked.warnings, *found])
    publish(site, output)
    return checked


def pdf_setter() -> "Callable[..., Pdf]":
    if not all(map(find_spec, ("typst", "fontTools", "pypdf"))):
        # Under uv or pipx, this Python is not the one that the shell would find.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise Refusal(f"A PDF needs Typst. To install it: {python} -m pip install {PDF_LIBRARIES}")
    from hexmark_site.printing.pdf import set_pdf

    return set_pdf


def pdf_name(checked: CheckedBook, ending: str = "") -> str:
    title = next(page.source.title for page in checked.pages if not page.source.url)
    return f"{slug(title)[:60] or 'book'}{ending}.pdf"


def check_request(content: Path, output: Path, base_url: str) -> str:
    """Refuses what no edit to a page could mend. Gives the base URL, ending in a slash."""
    base_url = check_source(content, base_url)
    check_output(output, content)
    return base_url


def check_source(content: Path, base_url: str) -> str:
    if not content.is_dir():
        raise Refusal(f"There is no content folder at {content}.")
    parts = urlsplit(base_url)
    whole = parts.scheme in ("http", "https") and parts.netloc
    if base_url and (not (whole or base_url.startswith("/")) or parts.query or parts.fragment):
        raise Refusal("--base-url must be the site's address, such as https://example.org/rules/.")
    return base_url.rstrip("/") + "/" if base_url else ""
