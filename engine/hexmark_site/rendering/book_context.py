"""All that a page may ask of the rest of the book. It is rendered again if an answer changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import catalogue_of
from hexmark_site.compiling.block_pages import tool_named
from hexmark_site.compiling.mentions import Mentions
from hexmark_site.compiling.navigation import TopFolder, folder_of
from hexmark_site.compiling.page import Page
from hexmark_site.compiling.references import fill_references
from hexmark_site.reading.private_text import PrivateText
from hexmark_site.reading.sources import Place
from hexmark_site.rendering.entries import collections_in
from hexmark_site.rendering.first_views import site_parts
from hexmark_site.work.fingerprints import fingerprint


@dataclass(frozen=True)
class WholeRulebook:
    """For what runs the engine, which may read any of it."""

    book: Rulebook

    @cached_property
    def fingerprinted(self) -> bytes:
        return fingerprint(self.book)


@dataclass(frozen=True)
class BookContext:
    """Pages get it as `Asked`: they can call its methods and those of its parts, and no more."""

    mentions: Mentions
    folders: list[TopFolder]
    private: PrivateText
    _breaks_lines: bool
    # Mounted tools that are left out, because the tables that they need have faults.
    stopped: tuple[str, ...]
    # By their paths.
    pages: Mapping[str, Page]

    @property
    def book(self) -> Rulebook:
        return self.mentions.book

    def breaks_lines(self) -> bool:
        return self._breaks_lines

    def has_symbol_dice(self) -> bool:
        return self._has_symbol_dice

    def whole_rulebook(self) -> WholeRulebook:
        return self._whole_rulebook

    def tool_named(self, written: str) -> str:
        return tool_named(written, self.book)

    def tool_title(self, name: str) -> str:
        return catalogue_of(self.book).title(name)

    def entry_name(self, address: str) -> str | None:
        """Of the collection's entry that starts there."""
        return self._entry_names.get(address)

    def filled(
        self, text: str, figures: tuple[tuple[str, str], ...]
    ) -> tuple[str, list[str], list[str]]:
        """With its references filled in. Also gives the faults and the warnings."""
        book, faults, warnings = self.book, list[str](), list[str]()

        def report(name: str, cause: str) -> None:
            if self.private.has_name(name.partition(":")[0]):
                faults.append(f"{cause} What is in a draft or a comment cannot be quoted.")
            # In a book with no numbers to quote, it was written for some other program.
            elif figures or book.number_tables or book.find(name.partition(":")[0]):
                faults.append(cause)
            else:
                warnings.append(cause)

        return fill_references(text, book, dict(figures), report), faults, warnings

    def listing(self, name: str, place: Place) -> str:
        """The cards of a folder's pages, or nothing if every one is hidden or withheld."""
        for folder in self.folders:
            if folder.folder == name:
                return str(site_parts().pages(folder, place))
        every = (*self.mentions.targets.pages.values(), *self.mentions.withheld.pages.values())
        if not any(each.url and folder_of(each) == name for each in every):
            raise Refusal(f"There is no folder of pages called “{name}”.")
        return ""

    @cached_property
    def _has_symbol_dice(self) -> bool:
        return self.book.has_symbol_dice

    @cached_property
    def _whole_rulebook(self) -> WholeRulebook:
        return WholeRulebook(self.book)

    @cached_property
    def _entry_names(self) -> dict[str, str]:
        return {
            entry.address: row.cells[0]
            for table in reversed(collections_in(self.book))
            for entry, row in zip(table.entries, table.rows, strict=True)
        }
