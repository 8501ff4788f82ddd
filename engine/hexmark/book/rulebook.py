"""The compiled rulebook: every table and number that the pages show and the tools run on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from hexmark.base.codec import to_data
from hexmark.base.features import features_by_tool, player_of
from hexmark.base.language import ENGLISH, Language
from hexmark.dice.source import Dice
from hexmark.tables.block_source import BlockSource
from hexmark.tables.cell_text import calls_in, name_and_column
from hexmark.tables.library import Called, InForce, Lazy, Library
from hexmark.tables.model import Table, slug
from hexmark.tables.table_set import TableSet


@dataclass(frozen=True, eq=False)
class Rulebook(Library):
    # The address, from the site's root, of each rule id and table id.
    anchors: Mapping[str, str] = field(default_factory=dict)
    # The edition of each generator's tables, and the names of the editions that are kept.
    editions: Mapping[str, str] = field(default_factory=dict)
    kept: tuple[str, ...] = ()
    # The games' tools that the content mounts. None stands for all that Hexmark has.
    tools: tuple[str, ...] | None = None
    # What a new campaign's screen starts with, as the home page names them.
    pins: tuple[str, ...] = ()
    # The last frozen edition of each block that the pages no longer have.
    retired: Mapping[str, TableSet] = field(default_factory=dict)
    language: Language = ENGLISH
    # For each block, the address of each page or picture that it names, by how that is written.
    linked: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The width and height of those pictures, by their addresses.
    pictures: Mapping[str, Sequence[int]] = field(default_factory=dict)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Rulebook":
        tools = data.get("tools")
        return cls(
            Lazy(Table, data["tables"]),
            anchors=data["anchors"],
            editions=data["editions"],
            kept=tuple(data["kept"]),
            tools=None if tools is None else tuple(tools),
            aliases=data.get("aliases", {}),
            pins=tuple(data.get("pins", ())),
            blocks=Lazy(BlockSource, data.get("blocks", {})),
            retired=Lazy(TableSet, data.get("retired", {})),
            language=Language(**data["language"]) if "language" in data else ENGLISH,
            linked=data.get("linked", {}),
            pictures=data.get("pictures", {}),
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
            **({"linked": self.linked, "pictures": self.pictures} if self.linked else {}),
            **({} if self.language is ENGLISH else {"language": asdict(self.language)}),
        }

    def has_on(self, tool: str) -> bool:
        """A game is on only where the content mounts it."""
        return self.tools is None or tool in self.tools or not features_by_tool()[tool].is_game

    @property
    def has_symbol_dice(self) -> bool:
        return any(each.symbols and self.has_on(n) for n, each in features_by_tool().items())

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
            if isinstance(self.tables, Lazy)
            else {k: to_data(v) for k, v in self.tables.items()}
        )
        tables = {name: each for name, each in today.items() if not in_the_way(name)}
        tables |= {name: to_data(each) for name, each in kept.tables.items()}
        return replace(
            self,
            tables=Lazy(Table, tables),
            blocks={**self.blocks, **kept.blocks},
            aliases={name: each for name, each in self.aliases.items() if not in_the_way(name)},
        )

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

    def reach(self, ids: Iterable[str]) -> tuple[dict[str, Table], dict[str, BlockSource]]:
        """These tables and blocks, and all that they call."""
        from hexmark.blocks.checking.reach import Reach

        def calls_of(block: BlockSource) -> Iterable[str] | None:
            calls = player_of(block.kind).calls
            return calls(block, self) if calls else None

        found = Reach(self, calls_of).follow(ids)
        return dict(sorted(found.tables.items())), dict(sorted(found.blocks.items()))

    # The interpreter is loaded only when it is first needed, to keep start-up short.

    def work_out(self, call: str, dice: Dice, depth: int) -> tuple[str, int]:
        from hexmark.blocks.in_cells import work_out

        return work_out(call, self, dice, depth)

    def check_call(self, call: str) -> list[Called]:
        from hexmark.blocks.in_cells import check_call

        return check_call(call, self)

    def sure_calls(self, generator: BlockSource) -> tuple[int, list[Called]]:
        from hexmark.blocks.in_cells import sure_calls

        return sure_calls(generator, self)
