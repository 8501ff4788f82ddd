"""A whole block as it is read: its sections, and what it has to do with others."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from hexmark.base.wording import keys_for
from hexmark.blocks.syntax.expressions import (
    Node,
    Text,
)
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.syntax.steps import (
    Set,
    Start,
    Step,
    all_steps,
    nodes_of,
)
from hexmark.tables.block_source import BlockSource


@dataclass(frozen=True, eq=False)
class Section:
    """What stands before the first heading, or under one."""

    line: int
    title: str
    words: tuple[str, ...]
    settings: tuple[Setting, ...]
    steps: tuple[Step, ...]
    quote: tuple[tuple[int, Text], ...]
    # The id of the move that it is, whose lines it then counts by, and that move's `if:`.
    move: str = ""
    condition: Node | None = None

    @cached_property
    def results(self) -> dict[str, str]:
        """The name of each as it is first written, by key."""
        sets = [each for each in all_steps(self.steps) if isinstance(each, Set)]
        results: dict[str, str] = {}
        for each in sets:
            if not each.setting:
                results.setdefault(each.key, each.name)
        return results

    @cached_property
    def nodes(self) -> list[tuple[int, Node]]:
        steps = all_steps((*map(Start, self.settings), *self.steps))
        shown = [(self.line, self.condition)] if self.condition else []
        return [*shown, *(each for step in steps for each in nodes_of(step)), *self.quote]


@dataclass(frozen=True, eq=False)
class Definition:
    source: BlockSource
    main: Section
    buttons: tuple[Section, ...] = ()
    hidden: frozenset[str] = frozenset()
    secret: frozenset[str] = frozenset()
    # Each with its line.
    faults: tuple[tuple[int, str], ...] = ()
    warnings: tuple[tuple[int, str], ...] = ()
    # Faults for the author, which do not stop a frozen edition from running as it did.
    slips: tuple[tuple[int, str], ...] = ()
    # The line, the depth and the words of each step, for a reader.
    written: tuple[tuple[int, int, str], ...] = field(default=(), repr=False)
    # The line and the text of each of its opening lines, such as `from:`.
    options: Mapping[str, tuple[int, str]] = field(default_factory=dict)
    # The generator that a sheet is `from:`, and the sheet that a move or a tracker is `for:`.
    generator: "Definition | None" = None
    sheet: "Definition | None" = None
    # Those of that sheet's values that a tracker has no name of its own in the way of.
    borrowed: Mapping[str, Setting] = field(default_factory=dict)

    @property
    def keeps_copies(self) -> bool:
        return self.source.kind not in ("generator", "calculator")

    @property
    def sections(self) -> tuple[Section, ...]:
        return (self.main, *self.buttons)

    def key_for(self, word: str) -> str:
        """Of its value or result that is called this, in English or in the book's language."""
        english, translated = keys_for(word)
        return translated if english not in self.names and translated in self.names else english

    @cached_property
    def settings(self) -> Mapping[str, Setting]:
        return {each.key: each for each in self.main.settings}

    @cached_property
    def names(self) -> Mapping[str, str]:
        """Every value's and result's name as it is first written, by key."""
        names: dict[str, str] = {}
        for section in self.sections:
            own = {each.key: each.name for each in section.settings} | section.results
            names |= {key: name for key, name in own.items() if key not in names}
        return names
