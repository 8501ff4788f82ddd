"""Tables and blocks that travel together: in an edition's file, a link, or a workshop's page."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hexmark.tables.block_source import BlockSource
from hexmark.tables.model import Table


@dataclass(frozen=True)
class TableSet:
    tables: Mapping[str, Table] = field(default_factory=dict)
    blocks: Mapping[str, BlockSource] = field(default_factory=dict)
    # How many editions of the same block were frozen before this one.
    number: int = 0

    def __bool__(self) -> bool:
        return bool(self.tables or self.blocks)

    def less(self, other: "TableSet") -> "TableSet":
        """What it has that the other lacks, or has in another form."""
        return TableSet(
            {key: each for key, each in self.tables.items() if each != other.tables.get(key)},
            {key: each for key, each in self.blocks.items() if each != other.blocks.get(key)},
        )


def portable(
    tables: Mapping[str, Table], blocks: Mapping[str, BlockSource] | None = None
) -> TableSet:
    """Without their places in the Markdown, which change with any edit above them."""
    return TableSet(
        {
            table_id: replace(
                table, file="", line=0, rows=tuple(replace(row, line=0) for row in table.rows)
            )
            for table_id, table in tables.items()
        },
        {key: replace(each, file="", line=0) for key, each in (blocks or {}).items()},
    )
