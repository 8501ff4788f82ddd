"""The tables and blocks that a cell or a step can name. The rulebook is one, with more besides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from hexmark.base.codec import from_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of, whole_number
from hexmark.dice.source import Dice
from hexmark.tables.block_source import BlockSource
from hexmark.tables.cell_text import looks_like_form, name_and_column
from hexmark.tables.model import Table, slug
from hexmark.tables.muster_calls import MUSTER, Muster
from hexmark.tables.renaming import without_calls_to_nothing

T = TypeVar("T")
# The id of a table or a generator, and the place of one of its columns.
Called = tuple[str, int]


class Lazy(Mapping[str, T]):
    """Reads each record on first use, so that start-up pays for none."""

    def __init__(self, kind: type[T], data: Mapping[str, Any]) -> None:
        self.data, self._kind = data, kind
        self._read: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._read:
            self._read[name] = from_data(self._kind, self.data[name])
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)


class InForce(dict[str, Table]):
    """A campaign's tables, which tells its stand-ins from those that only share a printed id."""

    def __init__(self, tables: Mapping[str, Table], stand_ins: Mapping[str, Table]) -> None:
        super().__init__(tables)
        self.update({house: replace(table, id=house) for house, table in stand_ins.items()})
        self.tables, self.stand_ins = tables, stand_ins


class Vocabulary(NamedTuple):
    """The names that an expression may take from the book, by their keys."""

    numbers: frozenset[str]
    columns: frozenset[str]


@dataclass(frozen=True, eq=False)
class Library(ABC):
    # The tables printed in the pages.
    tables: Mapping[str, Table]
    # A campaign's own tables. One with the id of a printed table stands in for it.
    own: Mapping[str, Table] = field(default_factory=dict)
    # Other names of printed tables, such as a note's block id, and the id that each stands for.
    aliases: Mapping[str, str] = field(default_factory=dict)
    # Whether cells are read as release 1.0.0 read them, for the sake of one of its links.
    first_reading: bool = False
    # The generators, calculators and trackers of the pages, and those of a campaign's workshop.
    blocks: Mapping[str, BlockSource] = field(default_factory=dict)
    own_blocks: Mapping[str, BlockSource] = field(default_factory=dict)
    # The tables written in the workshop, which stand in for no other.
    workshop_tables: Mapping[str, Table] = field(default_factory=dict)
    # The ids of a GM's own tables, which may call one that is not kept yet.
    shelved: frozenset[str] = frozenset()

    # A cell may hold a form or call a generator, which only the language of blocks can read.

    @abstractmethod
    def work_out(self, call: str, dice: Dice, depth: int) -> tuple[str, int]:
        """The text of `[[call]]`, and how much work that was."""

    @abstractmethod
    def check_call(self, call: str) -> list[Called]:
        """Refuses a faulty call. Gives the calls that a sound one is sure to make."""

    @abstractmethod
    def sure_calls(self, generator: BlockSource) -> tuple[int, list[Called]]:
        """The line of its first call, and those that it makes whichever way its steps go."""

    def find(self, table_id: str) -> Table | None:
        """As it rolls: in a GM's own table, a call to one that is not kept yet is its words."""
        table = self._written(table_id)
        if table is None or table.id not in self.shelved:
            return table
        if id(table) not in self._as_rolled:
            self._as_rolled[id(table)] = without_calls_to_nothing(
                table, self.answers_to, self.muster
            )
        return self._as_rolled[id(table)]

    @cached_property
    def _as_rolled(self) -> dict[int, Table]:
        return {}

    def _written(self, table_id: str) -> Table | None:
        if table := self.own.get(table_id) or self.tables.get(table_id):
            return table
        if house := self.aliases.get(table_id):
            # A GM may have given their own table this id before the printed one had it.
            namesake = isinstance(self.own, InForce) and house in self.own.tables
            if table := (None if namesake else self.own.get(house)) or self.tables.get(house):
                return table
        return self.workshop_tables.get(table_id) or self._own_titles.get(table_id)

    def answers_to(self, name: str) -> bool:
        """Whether `[[name]]` has anything to roll."""
        return bool(self._written(name) or self.find_block(name))

    @cached_property
    def _own_titles(self) -> dict[str, Table]:
        """A table that has been renamed keeps its id, and also answers to its new name."""
        titles = {slug(table.title): table for table in reversed([*self.own.values()])}
        return {name: table for name, table in titles.items() if not self.find_block(name)}

    def find_block(self, block_id: str) -> BlockSource | None:
        return self.blocks.get(block_id) or self.own_blocks.get(block_id)

    @cached_property
    def number_tables(self) -> Mapping[str, list[str]]:
        """The tables that hold each of the book's numbers."""
        holders: dict[str, list[str]] = {}
        for table_id in sorted({*self.tables, *self.own}):
            for row in self.table(table_id).rows if table_id.endswith("-numbers") else ():
                holders.setdefault(key_of(row.cells[0]), []).append(table_id)
        return holders

    @cached_property
    def vocabulary(self) -> Vocabulary:
        columns = [table.columns for table in self.own.values()]
        if isinstance(self.tables, Lazy):
            columns += [table["columns"] for table in self.tables.data.values()]
        else:
            columns += [table.columns for table in self.tables.values()]
        names = {name for each in columns for name in each if not name.isalpha()}
        return Vocabulary(frozenset(self.number_tables), frozenset(map(key_of, names)))

    def table(self, table_id: str) -> Table:
        if table := self.find(table_id):
            return table
        raise Refusal(tr("There is no table called {name}.", name=table_id))

    def value(self, table_id: str, row: str, column: str = "") -> str:
        """The cell of the row so named: the one beside the name, unless a column is given."""
        table = self.table(table_id)
        found = table.named_row(row)
        at = table.column(column) if column else 1
        if found is None:
            raise Refusal(tr("The table {name} has no row called {row}.", name=table_id, row=row))
        if at is None or at >= len(found.cells):
            raise Refusal(
                tr(
                    "The table {name} has no {column} column.",
                    name=table_id,
                    column=column or tr("second"),
                )
            )
        return found.cells[at]

    def number(self, table_id: str, row: str, column: str = "") -> int:
        return whole_number(self.value(table_id, row, column))

    def muster(self, call: str) -> Muster | None:
        """What `[[call]]` adds to a tracker. A table of that very name wins."""
        found = MUSTER.fullmatch(call)
        block = self.find_block(slug(found[1])) if found else None
        if not (found and block and block.kind == "tracker") or self.answers_to(slug(call)):
            return None
        return Muster(block.id, " ".join(found[2].split()))

    def is_plain_call(self, call: str) -> bool:
        """Whether `[[call]]` is a roll on a table, as against a form or a generator."""
        name = name_and_column(call)[0]
        if "{{" in call or "[[" in call:
            return False
        is_table = self.find(name) or self.find(slug(name))
        return bool(is_table) or not (
            looks_like_form(call) or self.find_block(slug(name)) or self.muster(call)
        )
