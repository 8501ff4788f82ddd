"""Puts the pages in the order that their book gives them, in whichever list it has."""

from pathlib import PurePosixPath

from hexmark_site.reading.contents import (
    CATEGORY_FILES,
    LISTS_OF_CONTENTS,
    entries_in,
    entries_of_nav,
    in_listed_order,
    is_a_list,
    with_categories,
)
from hexmark_site.reading.old_site import OldSite
from hexmark_site.reading.page_reader import PageReader
from hexmark_site.reading.sources import Source
from hexmark_site.reading.withholding import Withholding


def in_their_own_order(
    pages: list[Source], site: OldSite, withheld: Withholding, reader: PageReader
) -> list[Source]:
    """A list of contents is no page. Its name alone does not make it private."""

    def is_usable(name: str) -> bool:
        only_named = f"the name {PurePosixPath(name).name} starts with _"
        return withheld.reasons.get(name, only_named) == only_named

    def called(*wanted: str) -> list[str]:
        names = (name for name in withheld.paths if name.rpartition("/")[2] in wanted)
        return sorted(filter(is_usable, names), key=lambda name: name.count("/"))

    entries = entries_of_nav(site.mkdocs.get("nav"))
    for name in () if entries else called(*LISTS_OF_CONTENTS)[:1]:
        if withheld.is_unmarked(name):
            source = next((e for e in pages if str(e.path) == name), None)
            if (source := source or reader.page(name)) and is_a_list(source.document):
                entries = [*entries_in(source.document, name.rpartition("/")[0])]
        others = [each for each in pages if str(each.path) != name]
        if any(each.under is not None for each in in_listed_order(others, entries, {})):
            pages = others
    pages = with_categories(pages, site, called(*CATEGORY_FILES))
    return in_listed_order(pages, entries, withheld.reasons) if entries else pages
