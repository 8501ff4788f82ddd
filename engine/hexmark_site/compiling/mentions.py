"""Says what a `[[name]]` or a `dice:` span means: a page, a file or a roll."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hexmark.base.errors import Refusal
from hexmark.blocks.musters import check_muster
from hexmark.blocks.names import one_slip_apart
from hexmark.book.rulebook import Rulebook
from hexmark.tables.grid import without_die
from hexmark.tables.model import CALL, Table, slug
from hexmark.tables.muster_calls import FIGHT, Muster
from hexmark.tables.pages import Found
from hexmark_site.markdown.wikilinks import Wikilink, read_wikilink
from hexmark_site.reading.link_targets import Targets
from hexmark_site.reading.sources import Place


@dataclass(frozen=True)
class RollMention:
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
    # The names of the tables that do not roll, each of which has had its own warning.
    broken: Container[str] = ()

    def meaning(self, written: str, source: Place, *, in_cell: bool) -> RollMention | str | None:
        """A roll, or a file's path. Of the two, prose takes the page and a cell takes the roll."""
        link = read_wikilink(written)
        file = self._file(link, source)
        call = CALL.fullmatch(written)
        if table := call and self.book.find(slug(call[1])):
            roll: RollMention | None = RollMention(table, call[2] or "")
        elif link.place.startswith("^") and in_cell:
            roll = self.table_in(link, source)
        else:
            table = None if file or link.embedded else self.book.find(slug(link.name))
            roll = RollMention(table) if table else None
        return (roll or file) if in_cell else (file or roll)

    def table_in(self, link: Wikilink, source: Place, column: str = "") -> RollMention | None:
        """The table that Dice Roller would roll: a note's first, or the one at a block id."""
        for found in self.tables.get(self._file(link, source) or "", ()):
            if found.table and slug(link.place) in ("", slug(found.block), slug(found.title)):
                table = self.book.find(found.table.id)
                if table and table.die:
                    return RollMention(table, column if table.column(column) is not None else "")
        table = self.book.find(slug(link.place or link.name))
        return RollMention(table) if table and table.die else None

    def doubt(self, name: str, table_id: str) -> str:
        """A warning, if the name fits several tables."""
        rivals, taken = self._namesakes.get(key := slug(name), []), self.book.table(table_id)
        if len(rivals) < 2 or taken.id not in [each.id for each in rivals]:
            return ""
        titles = [slug(each.title) for each in rivals]
        if titles.count(key) == 1 and slug(taken.title) == key:
            return ""
        ways = " or ".join(f"[[{each.title}]]" for each in rivals[:4])
        mend = "put <!-- table: a-name --> above the one that you mean, and write [[a-name]]"
        return (
            f"[[{name}]] fits {len(rivals)} tables, and the one at {taken.file}:{taken.line} was "
            f"taken. To choose, {f'write {ways}' if len({*titles}) == len(titles) else mend}."
        )

    @cached_property
    def _namesakes(self) -> dict[str, list[Table]]:
        """The tables that go by their headings, less what was added to tell them apart."""
        named: dict[str, list[Table]] = {}
        for found in (found for each in self.tables.values() for found in each):
            if found.table and found.table.die and not found.id:
                stem = re.sub(r" \([^()]*+\)$", "", found.table.title)
                named.setdefault(slug(stem), []).append(found.table)
        return named

    def encounter(self, words: str) -> tuple[Muster | None, str]:
        """What Obsidian's `encounter:` starts, or why it cannot. With no Fight, neither."""
        if not (muster := self.book.muster(f"{FIGHT} with {words}")):
            return None, ""
        try:
            check_muster(muster, self.book)
        except Refusal as refusal:
            return None, refusal.reason
        return muster, ""

    def check(self, muster: Muster) -> None:
        check_muster(muster, self.book)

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

    def _file(self, link: Wikilink, source: Place) -> str | None:
        return self.targets.named(link.name, source) if link.name else source.path.as_posix()
