"""The one step that decides what may be published. Nothing after it reads the content folder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import ENGLISH, Language, speaking
from hexmark_site.reading.language import code_of, language_of
from hexmark_site.reading.old_site import OldSite
from hexmark_site.reading.own_order import in_their_own_order
from hexmark_site.reading.page_reader import PageReader
from hexmark_site.reading.private_text import PrivateText
from hexmark_site.reading.sources import Source
from hexmark_site.reading.stat_blocks import with_stat_blocks
from hexmark_site.reading.withholding import Withholding


@dataclass(frozen=True)
class Publishable:
    site: OldSite
    pages: Sequence[Source]
    # The files that are published if a page uses them, by their addresses.
    files: Mapping[str, Path]
    # Those of them, and the editions, that are published in any case.
    always: frozenset[str]
    # The reason for each page and file that is withheld, by its path.
    withheld: Mapping[str, str]
    # It answers whether something would give private text away, and never shows that text.
    private: PrivateText
    is_private_and_absent: Callable[[str], bool]
    faults: Sequence[Fault]
    warnings: Sequence[Fault]
    # As the book gives it, which may be not at all, and as the engine speaks it.
    language_code: str = ""
    language: Language = ENGLISH


def read_publishable(content: Path) -> Publishable:
    if not content.is_dir():
        raise Refusal(f"There is no content folder at {content}.")
    code = code_of(site := OldSite(content))
    language, slips = language_of(site, code)
    with speaking(language):
        withheld = Withholding(site)
        reader = PageReader(site, withheld)
        if not (pages := reader.every_page()):
            raise withheld.nothing_to_publish()
        pages = with_stat_blocks(pages, withheld.warnings)
        pages = in_their_own_order(pages, site, withheld, reader)
    withheld.warn_of_slips()
    return Publishable(
        site,
        pages,
        withheld.files(),
        withheld.always(),
        dict(sorted(withheld.reasons.items())),
        PrivateText(withheld.private_pages(), reader.comments, reader.uncut),
        withheld.is_private_and_absent,
        withheld.faults,
        [*withheld.warnings, *slips],
        code,
        language,
    )
