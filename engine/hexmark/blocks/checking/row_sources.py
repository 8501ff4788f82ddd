"""Works out which tables a name's row can come from, so that `Trade.Tool` can be checked."""

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.checking.callees import called_by, written_name
from hexmark.blocks.items import MEASURES
from hexmark.blocks.names import suggestion
from hexmark.blocks.reading.value_rows import table_named
from hexmark.blocks.running.calling import meaning_of
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import (
    LAST,
    Call,
    Column,
    Items,
    Name,
    Node,
    OneOf,
    Operation,
    Several,
)
from hexmark.blocks.syntax.steps import Set, all_steps
from hexmark.tables.library import Library
from hexmark.tables.model import Table

# None stands for one that is not known until the block is run.
Source = Table | Definition | None


class RowSources:
    def __init__(self, definition: Definition, book: Library) -> None:
        self.book = book
        self.texts: dict[str, list[Node]] = {}
        self.tables: dict[str, Source] = {}
        self.lists: set[str] = set()
        for section in definition.sections:
            for setting in section.settings:
                self.texts.setdefault(setting.key, []).extend(filter(None, [setting.start]))
                self.lists |= {setting.key} if setting.kind == "list" else set()
                if setting.table or setting.kind == "list":
                    self.tables[setting.key] = table_named(setting.table, book)
            for step in all_steps(section.steps):
                if isinstance(step, Set):
                    self.texts.setdefault(step.key, []).append(step.text)

    def of(self, start: Node) -> list[Source]:
        sources: list[Source] = []
        waiting, seen = [start], set()
        while waiting:
            node = waiting.pop()
            try:
                node = meaning_of(node, self.book)
                node = node.call if isinstance(node, Several) else node
                if isinstance(node, Call):
                    called = called_by(node, self.book)
                    is_part = isinstance(called, Definition) and written_name(node.column)
                    sources.append(None if is_part else called)
            except Refusal:
                sources.append(None)
            if isinstance(node, Name) and (key := node.key.removeprefix(LAST)) not in seen:
                seen.add(key)
                sources += (
                    [self.tables[key]] if key in self.tables else [None] * (key not in self.texts)
                )
                waiting += self.texts.get(key, ())
            elif isinstance(node, OneOf | Items) or (
                isinstance(node, Operation) and node.name == "capital"
            ):
                waiting += node.children
            elif isinstance(node, Column):
                sources.append(None)
        return sources

    def check(self, node: Column) -> None:
        if (
            isinstance(node.of, Name)
            and node.of.key in self.lists
            and key_of(node.name) in MEASURES
        ):
            return
        columns: list[str] = []
        for source in self.of(node.of):
            if source is None:
                return
            columns += source.columns if isinstance(source, Table) else source.names.values()
        if not columns:
            raise Refusal(
                f"What stands before .{node.name} names no row of a table. "
                "Its whole text must be one roll, such as [[trades]]."
            )
        if key_of(node.name) not in map(key_of, columns):
            mend = suggestion(node.name, columns) or f" There are: {', '.join(columns[:10])}."
            raise Refusal(f"There is no column called {node.name}.{mend}")
