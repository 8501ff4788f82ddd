"""The compiled rulebook: every table and number that the pages show and the tools run on."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from hexmark.base.codec import from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.tables.block_source import BlockSource
from hexmark.tables.cell_text import calls_in, looks_like_form, name_and_column
from hexmark.tables.model import Table, slug
from hexmark.tables.renaming import without_calls_to_nothing
from hexmark.tables.table_set import TableSet

T = TypeVar("T")


class _Lazy(Mapping[str, T]):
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
class Rulebook:
    # The tables printed in the pages.
    tables: Mapping[str, Table]
    # The address, from the site's root, of each rule id and table id.
    anchors: Mapping[str, str] = field(default_factory=dict)
    # The edition of each generator's tables, and the names of the editions that are kept.
    editions: Mapping[str, str] = field(default_factory=dict)
    kept: tuple[str, ...] = ()
    # A campaign's own tables. One with the id of a printed table stands in for it.
    own: Mapping[str, Table] = field(default_factory=dict)
    # The chapters' tools that the content mounts. None stands for all that Hexmark has.
    tools: tuple[str, ...] | None = None
    # Other names of printed tables, such as a note's block id, and the id that each stands for.
    aliases: Mapping[str, str] = field(default_factory=dict)
    # Whether cells are read as release 1.0.0 read them, for the sake of one of its links.
    first_reading: bool = False
    # What a new campaign's screen starts with, as the home page names them.
    pins: tuple[str, ...] = ()
    # The generators, calculators and trackers of the pages, and those of a campaign's workshop.
    blocks: Mapping[str, BlockSource] = field(default_factory=dict)
    own_blocks: Mapping[str, BlockSource] = field(default_factory=dict)
    # The tables written in the workshop, which stand in for no other.
    workshop_tables: Mapping[str, Table] = field(default_factory=dict)
    # The ids of a GM's own tables, which may call one that is not kept yet.
    shelved: frozenset[str] = frozenset()
    # The last frozen edition of each block that the pages no longer have.
    retired: Mapping[str, TableSet] = field(default_factory=dict)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Rulebook":
        tools = data.get("tools")
        return cls(
            _Lazy(Table, data["tables"]),
            data["anchors"],
            data["editions"],
            tuple(data["kept"]),
            tools=None if tools is None else tuple(tools),
            aliases=data.get("aliases", {}),
            pins=tuple(data.get("pins", ())),
            blocks=_Lazy(BlockSource, data.get("blocks", {})),
            retired=_Lazy(TableSet, data.get("retired", {})),
        )

    def to_data(self) -> dict[str, object]:
        return {
            "tables": {table_id: to_data(table) for table_id, table in self.tables.items()},
            "anchors": self.anchors,
            "editions": self.editions,
            "kept": self.kept,
            "tools": self.tools,
            "aliases": self.aliases,
            "pins": self.pins,
            "blocks": {block_id: to_data(block) for block_id, block in self.blocks.items()},
            "retired": {block_id: to_data(each) for block_id, each in self.retired.items()},
        }

    def with_own(self, own: Mapping[str, Table]) -> "Rulebook":
        """A stand-in that was saved under a table's former id answers to its present one."""
        if isinstance(own, InForce) and not self.aliases.keys().isdisjoint(own.stand_ins):
            stand_ins = dict[str, Table]()
            for name, table in own.stand_ins.items():
                house = name if self.house_id(name) in own.tables else self.house_id(name)
                stand_ins[house] = own.stand_ins.get(house, table)
            own = InForce(own.tables, stand_ins)
        return replace(self, own=own, shelved=frozenset(own if isinstance(own, InForce) else ()))

    def house_id(self, name: str) -> str:
        """The present id of the printed table that has, or once had, this name."""
        return name if name in self.tables else self.aliases.get(name, name)

    def with_edition(self, kept: TableSet) -> "Rulebook":
        """With these in place of today's, and with none of today's that would be in their way."""

        def in_the_way(name: str) -> bool:
            return name in kept.blocks or (bool(kept.blocks) and name.endswith("-numbers"))

        today = (
            self.tables.data
            if isinstance(self.tables, _Lazy)
            else {k: to_data(v) for k, v in self.tables.items()}
        )
        tables = {name: each for name, each in today.items() if not in_the_way(name)}
        tables |= {name: to_data(each) for name, each in kept.tables.items()}
        return replace(
            self,
            tables=_Lazy(Table, tables),
            blocks={**self.blocks, **kept.blocks},
            aliases={name: each for name, each in self.aliases.items() if not in_the_way(name)},
        )

    def find(self, table_id: str) -> Table | None:
        """As it rolls: in a GM's own table, a call to one that is not kept yet is its words."""
        table = self._written(table_id)
        if table is None or table.id not in self.shelved:
            return table
        if id(table) not in self._as_rolled:
            self._as_rolled[id(table)] = without_calls_to_nothing(table, self.answers_to)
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
        if isinstance(self.tables, _Lazy):
            columns += [table["columns"] for table in self.tables.data.values()]
        else:
            columns += [table.columns for table in self.tables.values()]
        names = {name for each in columns for name in each if not name.isalpha()}
        return Vocabulary(frozenset(self.number_tables), frozenset(map(key_of, names)))

    def table(self, table_id: str) -> Table:
        if table := self.find(table_id):
            return table
        raise Refusal(f"There is no table called {table_id}.")

    def value(self, table_id: str, row: str, column: str = "") -> str:
        """The cell of the row so named: the one beside the name, unless a column is given."""
        table = self.table(table_id)
        found = table.named_row(row)
        at = table.column(column) if column else 1
        if found is None:
            raise Refusal(f"The table {table_id} has no row called {row}.")
        if at is None or at >= len(found.cells):
            raise Refusal(f"The table {table_id} has no {column or 'second'} column.")
        return found.cells[at]

    def number(self, table_id: str, row: str, column: str = "") -> int:
        return whole_number(self.value(table_id, row, column))

    def reachable(self, table_ids: Iterable[str]) -> dict[str, Table]:
        """These tables and all that they call, however deeply."""
        found: dict[str, Table] = {}
        waiting = list(asked := tuple(table_ids))
        while waiting:
            table_id = waiting.pop()
            if table_id not in found and (table := self.find(table_id)):
                found[table_id] = table
                calls = [
                    call for row in table.rows for cell in row.cells for call in calls_in(cell)
                ]
                waiting += [slug(name_and_column(call)[0]) for call in calls]
                if not all(map(self.is_plain_call, calls)):
                    return self.reach(asked)[0]
        return dict(sorted(found.items()))

    def is_plain_call(self, call: str) -> bool:
        """Whether `[[call]]` is a roll on a table, as against a form or a generator."""
        name = name_and_column(call)[0]
        if "{{" in call or "[[" in call:
            return False
        is_table = self.find(name) or self.find(slug(name))
        return bool(is_table) or not (looks_like_form(call) or self.find_block(slug(name)))

    def reach(self, ids: Iterable[str]) -> tuple[dict[str, Table], dict[str, BlockSource]]:
        """These tables and blocks, and all that they call."""
        from hexmark.blocks.checking.reach import Reach

        found = Reach(self).follow(ids)
        return dict(sorted(found.tables.items())), dict(sorted(found.blocks.items()))


def whole_number(text: str) -> int:
    try:
        return int(text.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        raise Refusal(f"“{text}” is not a whole number.") from None
