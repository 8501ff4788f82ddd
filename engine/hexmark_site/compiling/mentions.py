"""Says what a `[[name]]` or a `dice:` span means: a page, a file or a roll."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hexmark.blocks.names import one_slip_apart
from hexmark.book.rulebook import Rulebook
from hexmark.tables.grid import without_die
from hexmark.tables.model import CALL, Table, slug
from hexmark.tables.pages import Found
from hexmark_site.markdown.wikilinks import Wikilink, read_wikilink
from hexmark_site.reading.link_targets import Targets
from hexmark_site.reading.sources import Source


@dataclass(frozen=True)
class TableRoll:
    table: Table
    column: str = ""

    @property
    def call(self) -> str:
        return f"[[{self.table.id}: {self.column}]]" if self.column else f"[[{self.table.id}]]"


@dataclass(frozen=True)
class Mentions:
    book: Rulebook
    targets: Targets
    withheld: Targets
    # The tables of each page, by its path.
    tables: Mapping[str, Sequence[Found]]

    def meaning(self, written: str, source: Source, *, in_cell: bool) -> TableRoll | str | None:
        """A roll, or a file's path. Of the two, prose takes the page and a cell takes the roll."""
        link = read_wikilink(written)
        file = self._file(link, source)
        call = CALL.fullmatch(written)
        if table := call and self.book.find(slug(call[1])):
            roll: TableRoll | None = TableRoll(table, call[2] or "")
        elif link.place.startswith("^") and in_cell:
            roll = self.table_in(link, source)
        else:
            table = None if file or link.embedded else self.book.find(slug(link.name))
            roll = TableRoll(table) if table else None
        return (roll or file) if in_cell else (file or roll)

    def table_in(self, link: Wikilink, source: Source, column: str = "") -> TableRoll | None:
        """The table that Dice Roller would roll: a note's first, or the one at a block id."""
        for found in self.tables.get(self._file(link, source) or "", ()):
            places = ("", f"^{found.block.lower()}", found.title.lower())
            if found.table and link.place.lower() in places:
                table = self.book.find(found.table.id)
                if table and table.die:
                    return TableRoll(table, column if table.column(column) is not None else "")
        table = self.book.find(slug(link.place or link.name))
        return TableRoll(table) if table and table.die else None

    def likely_meant(self, name: str) -> str:
        """A sentence to follow a warning, or nothing."""
        key = slug(name)
        near = (
            title
            for each, title in self._titles.items()
            if one_slip_apart(key, each) or key == slug(without_die(title))
        )
        return f" Did you mean [[{title}]]?" if len(key) > 3 and (title := next(near, "")) else ""

    @cached_property
    def _titles(self) -> dict[str, str]:
        """What can be named, each as an author would write it."""
        named = {key: each.title for key, each in self.book.tables.items()}
        named |= {key: each.title for key, each in self.book.blocks.items()}
        pages = {
            slug(page.title): page.title for page in self.targets.pages.values() if not page.made
        }
        return pages | {key: title if slug(title) == key else key for key, title in named.items()}

    def _file(self, link: Wikilink, source: Source) -> str | None:
        return self.targets.named(link.name, source) if link.name else source.path.as_posix()
