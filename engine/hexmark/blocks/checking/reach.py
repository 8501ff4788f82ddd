"""Finds all that a block or a table can call, for its edition and its links."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from hexmark.base.errors import Refusal
from hexmark.blocks.checking.callees import meant
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.kin import made_for
from hexmark.blocks.running.calling import read_cell
from hexmark.blocks.syntax.expressions import Call, Constant, Node, Number, Text
from hexmark.tables.block_source import BlockSource
from hexmark.tables.cell_text import calls_in
from hexmark.tables.library import Library
from hexmark.tables.model import Table, slug


@dataclass
class Reach:
    book: Library
    # What a block calls, or None if it is written in this language.
    calls_of: Callable[[BlockSource], Iterable[str] | None] = lambda _block: None
    tables: dict[str, Table] = field(default_factory=dict)
    blocks: dict[str, BlockSource] = field(default_factory=dict)
    waiting: list[str] = field(default_factory=list)
    # A name such as `{{Trade}}-gear` is not known until it is run. It may be any that has its
    # fixed words, or where it has none, any that is written somewhere within reach.
    patterns: set[tuple[str, ...]] = field(default_factory=set)
    written: set[tuple[str, ...]] = field(default_factory=set)

    def follow(self, ids: Iterable[str]) -> "Reach":
        self.waiting += ids
        while self.waiting:
            while self.waiting:
                self.add(self.waiting.pop())
            self.waiting += self.guesses()
        return self

    def add(self, name: str) -> None:
        if name in self.tables or name in self.blocks:
            return
        if table := self.book.find(name):
            self.tables[name] = table
            self.waiting.append(table.id)
            self.read_calls(c for row in table.rows for cell in row.cells for c in calls_in(cell))
        elif block := self.book.find_block(name):
            self.blocks[name] = block
            if (calls := self.calls_of(block)) is not None:
                self.read_calls(calls)
                return
            definition = definition_of(block, self.book)
            self.waiting += [e.source.id for e in (definition.generator, definition.sheet) if e]
            for kind in ("move", "tracker") if block.kind == "sheet" else ():
                self.waiting += [each.id for each in made_for(block.id, kind, self.book)]
            for section in definition.sections:
                for setting in section.settings:
                    self.waiting += self.names_for(setting.table)
                    self.written.update((slug(option),) for option in setting.options)
                for _, node in section.nodes:
                    self.read(node)

    def read_calls(self, calls: Iterable[str]) -> None:
        for call in calls:
            with suppress(Refusal):
                self.read(read_cell(f"[[{call}]]", self.book.vocabulary))

    def names_for(self, name: str) -> list[str]:
        return [name if self.book.find(name) else slug(name)] if name else []

    def read(self, text: Node) -> None:
        for node in meant(text, self.book):
            if isinstance(node, Call) and isinstance(node.name, Constant):
                self.waiting += self.names_for(
                    node.deck.deck if node.deck else node.name.value.text
                )
            elif isinstance(node, Call):
                self.patterns.add(_fixed_words(node.name))
            elif isinstance(node, Number):
                self.waiting += self.book.number_tables[node.key]
            elif isinstance(node, Constant | Text):
                self.written.add(_fixed_words(node))

    def guesses(self) -> list[str]:
        if not self.patterns:
            return []
        patterns, exact = {each for each in self.patterns if any(each)}, set[str]()
        if patterns != self.patterns:
            cells = (c for table in self.tables.values() for row in table.rows for c in row.cells)
            exact = {*map(slug, cells), *(each[0] for each in self.written if len(each) == 1)}
            patterns |= {each for each in self.written if len(each) > 1 and any(each)}
        book = self.book
        return [
            name
            for name in (
                *book.tables,
                *book.own,
                *(slug(table.title) for table in book.own.values() if table.title),
                *book.aliases,
                *book.blocks,
                *book.own_blocks,
                *book.workshop_tables,
            )
            if name not in self.tables and name not in self.blocks
            if name in exact or any(_fits(name, each) for each in patterns)
            if book.answers_to(name)
        ]


def _fixed_words(node: Node) -> tuple[str, ...]:
    """As slugs, with a gap between each two for whatever is worked out."""
    if isinstance(node, Constant):
        return (slug(node.value.text),)
    parts = node.parts if isinstance(node, Text) else (node,)
    return tuple(map(slug, "".join(p if isinstance(p, str) else "\0" for p in parts).split("\0")))


def _fits(name: str, words: tuple[str, ...]) -> bool:
    return name.startswith(words[0]) and name.endswith(words[-1]) and all(w in name for w in words)
