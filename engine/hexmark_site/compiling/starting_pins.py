"""The pins that a new campaign's screen starts with, from the home page's `pins`."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from hexmark.base.errors import Fault
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import catalogue_of
from hexmark.tables.model import slug
from hexmark.tools.screen.tool import pin_named
from hexmark_site.reading.names import loosely
from hexmark_site.reading.sources import Source
from hexmark_site.reading.titles import heading_words


def with_starting_pins(
    book: Rulebook, sources: Sequence[Source], warnings: list[Fault]
) -> Rulebook:
    home = next(source for source in sources if not source.url)
    pages = {source.path.as_posix(): source for source in sources}
    pins = []
    for name in home.settings("pins"):
        page, _, heading = name.partition("#")
        if heading and page in pages:
            pins.append(f"{pages[page].url}#{_anchor(heading, pages[page])}")
        elif not heading and _can_be_pinned(name, book):
            pins.append(name)
        else:
            cause = (
                f"“{name}” cannot be pinned. Give dice, the id of a table, rule or generator, "
                "a tool's name, or a heading, as in combat.md#damage."
            )
            warnings.append(Fault(home.file, 1, cause))
    return replace(book, pins=tuple(pins))


def _can_be_pinned(name: str, book: Rulebook) -> bool:
    """Not every tool has a short form for the screen."""
    pin = pin_named(name, book)
    return bool(pin and (pin.kind != "tool" or catalogue_of(book).tool(pin.ref).pinned))


def _anchor(written: str, page: Source) -> str:
    """A heading may be named by its words, or by any generator's anchor for it."""
    headings = (heading_words(text) for _, _, text in page.document.headings())
    return next((slug(each) for each in headings if loosely(each) == loosely(written)), written)


def dead_pins(book: Rulebook, ids: Mapping[str, Set[str]], home: Source) -> Iterator[Fault]:
    """`ids` has the anchors of each page, by its address."""
    for url, _, anchor in (pin.partition("#") for pin in book.pins):
        if anchor and anchor not in ids.get(url, ()):
            yield Fault(home.file, 1, f"“{anchor}” is pinned, but /{url} has no such heading.")
