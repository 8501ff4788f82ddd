"""A campaign's own tables, and the house tables that they stand in for."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.book.table_roll import RowIndex, TableRoll
from hexmark.dice.notation import odds_of
from hexmark.tables.coverage import Coverage
from hexmark.tables.library import InForce
from hexmark.tables.model import Table, slug
from hexmark.tables.renaming import redirected

MAX_TABLES = 200
MAX_TITLE = 80

_CHANCE = re.compile(r"[01]|[0-9]{1,2000}/[1-9][0-9]{0,2000}")

TableId = Annotated[str, Length(0, 200)]


@dataclass(frozen=True)
class Own:
    """A record of its own, so that a table is checked once and not at every roll."""

    table: Table

    def validate(self) -> None:
        table = self.table
        if not table.id or not 0 < len(table.title) <= MAX_TITLE:
            raise Refusal(
                tr("A table needs an id, and a name of at most {most} characters.", most=MAX_TITLE)
            )
        if not table.die:
            return
        if any(span.low is span.high is None for row in table.rows for span in row.spans):
            raise Refusal(tr("Every row of {title} needs a range.", title=table.title))
        coverage = Coverage(table.die, odds_of(table.die))
        for _, cause in coverage.faults(table.rows):
            raise Refusal(f"{table.title}: {cause}")
        # How far explosions are followed may differ from one release to the next.
        endless = coverage.odds.more and all(_CHANCE.fullmatch(row.chance) for row in table.rows)
        if not endless and any(row.chance != coverage.chance(row.spans) for row in table.rows):
            raise Refusal(tr("The chances of {title} are not those of its die.", title=table.title))


OwnTables = Annotated[tuple[Own, ...], Length(0, MAX_TABLES)]


@dataclass(frozen=True)
class Shelf:
    own: OwnTables = ()
    # For each house table that is replaced, the id of the own table that stands in.
    stand_ins: Mapping[TableId, TableId] = field(default_factory=dict)
    # The table last kept or rolled.
    chosen: TableId = ""
    last: TableRoll | None = None
    # The row that `last` hit.
    row: RowIndex | None = None

    def validate(self) -> None:
        tables = self.tables
        if len(tables) < len(self.own):
            raise Refusal(tr("Two tables have the same id."))
        if any(house in tables or mine not in tables for house, mine in self.stand_ins.items()):
            raise Refusal(tr("A house table is replaced by a table that is not here."))

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {each.table.id: each.table for each in self.own}

    @property
    def names(self) -> set[str]:
        """All that its tables answer to: ids, titles, and the ids that they stand in for."""
        return {*self.tables, *self.stand_ins, *(slug(each.table.title) for each in self.own)}

    def table(self, table_id: str) -> Table:
        if table := self.tables.get(table_id):
            return table
        raise Refusal(tr("You have no table called {name}.", name=table_id))

    def in_force(self) -> Mapping[str, Table]:
        """Own tables by their ids, and each stand-in under the id of the table it replaces."""
        tables = self.tables
        return InForce(tables, {house: tables[mine] for house, mine in self.stand_ins.items()})


def _unused(name: str, taken: Collection[str]) -> str:
    stem = slug(slug(name)[:60]) or "table"
    return next(each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem) not in taken)


def renamed(
    tables: Sequence[Table], taken: Collection[str], elsewhere: Mapping[str, str] | None = None
) -> list[Table]:
    """The tables under ids that are free, with their calls to each other following suit.

    `elsewhere` gives new ids for other tables that they may call.
    """
    used, ids = {*taken}, []
    for table in tables:
        ids.append(_unused(table.id or table.title, used))
        used.add(ids[-1])
    backwards = [*zip(tables, ids, strict=True)][::-1]
    new_ids = {slug(table.title): new for table, new in backwards if slug(table.title) not in taken}
    new_ids |= {
        **(elsewhere or {}),
        **{slug(table.id or table.title): new for table, new in backwards},
    }

    return [replace(redirected(table, new_ids.get), id=new) for table, new in backwards[::-1]]


def with_tables(shelf: Shelf, tables: Sequence[Table]) -> Shelf:
    """Each takes the place of the table with its id, or else goes at the end."""
    own = {each.table.id: each for each in (*shelf.own, *map(Own, tables))}
    if len(own) > MAX_TABLES:
        raise Refusal(
            tr("A campaign holds at most {most} tables of its own. Delete some.", most=MAX_TABLES)
        )
    return replace(shelf, own=tuple(own.values()), chosen=tables[0].id, last=None, row=None)


def retitled(shelf: Shelf, table: Table) -> Shelf:
    """Ready for one of its tables to take a new name: calls to the old one use its id instead."""
    old = shelf.table(table.id)
    if old.title == table.title or slug(old.title) in (*shelf.tables, *shelf.stand_ins):
        return shelf

    def settled(own: Own) -> Own:
        moved = redirected(own.table, {slug(old.title): old.id}.get)
        return own if moved is own.table else Own(moved)

    return replace(shelf, own=tuple(map(settled, shelf.own)))
