"""Runs a tracker on its copies, each of which has its own values and shares the rest."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

from hexmark.base.lineage import lineage_of
from hexmark.base.wording import key_of
from hexmark.blocks.musters import HEALTH
from hexmark.blocks.running.calling import WORKED
from hexmark.blocks.running.chance import Chance, SeededChance
from hexmark.blocks.running.dependencies import with_needs
from hexmark.blocks.running.script import starting
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.expressions import LAST, uses_chance
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.syntax.steps import EachCopy, If, Set, Step, all_steps, nodes_of
from hexmark.blocks.values import EMPTY, Value
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tools.blocks.playing.loading import Loaded, held_by
from hexmark.tools.blocks.playing.outgrown import Outgrown, outgrown
from hexmark.tools.blocks.playing.saved import Copy, Held, grouped, restored
from hexmark.tools.blocks.playing.secrets import taken_from_secrets

# A text value of this name is the copy's own name.
NAME = "Name"
T = TypeVar("T")


@lru_cache(maxsize=64)
def shared_keys(definition: Definition) -> set[str]:
    """The shared values, and the steps on show that look at those and no others."""
    settings = definition.settings
    shared = {key for key, each in settings.items() if "shared" in each.marks}
    for key in definition.main.results:
        looked_at = with_needs(definition, [key], past=settings) & settings.keys()
        if looked_at and all("shared" in settings[each].marks for each in looked_at):
            shared.add(key)
    return shared


@lru_cache(maxsize=512)
def loops(button: Section) -> bool:
    return any(isinstance(each, EachCopy) for each in all_steps(button.steps))


@lru_cache(maxsize=512)
def is_for_all(button: Section, definition: Definition) -> bool:
    """Whether it has to do with every copy and no one of them, so that it is shown only once."""

    def touched(steps: Iterable[Step]) -> set[str]:
        keys = set()
        for step in steps:
            keys |= {key for _, node in nodes_of(step) for key in node.reads}
            if isinstance(step, Set):
                keys.add(step.key)
            elif isinstance(step, If):
                keys |= touched(each for branch in step.branches for each in branch.steps)
        return keys

    keys = touched(button.steps) | {key for _, line in button.quote for key in line.reads}
    keys |= {
        key
        for each in button.settings
        for key in each.limited_by | (each.start.reads if each.start else set())
    }
    keys &= {*definition.settings, *definition.main.results}
    return keys <= shared_keys(definition) and bool(keys or loops(button))


@lru_cache(maxsize=64)
def standings(definition: Definition) -> set[str]:
    """The choices and switches by which a button goes round the copies, as in taking turns."""
    steps = (step for button in definition.buttons for step in all_steps(button.steps))
    inner = [*all_steps(each for each in steps if isinstance(each, EachCopy))]
    tested = {k for e in inner if isinstance(e, If) for _, node in nodes_of(e) for k in node.reads}
    settings = (each.setting for each in inner if isinstance(each, Set) and each.setting)
    return {each.key for each in settings if each.kind in ("choice", "switch")} & tested


@lru_cache(maxsize=64)
def shares_limits(definition: Definition) -> bool:
    """Whether a shared value can change what a copy's own may be."""
    settings = definition.settings
    limits = {key for e in settings.values() if "shared" not in e.marks for key in e.limited_by}
    return any(
        key in settings and "shared" in settings[key].marks
        for key in with_needs(definition, limits, past=())
    )


def names_itself(definition: Definition) -> bool:
    setting = definition.settings.get(definition.key_for(NAME))
    return bool(setting and setting.kind == "text" and "shared" not in setting.marks)


@lru_cache(maxsize=64)
def lent_to(definition: Definition) -> frozenset[str]:
    """The names of its sheet that a tracker reads or sets."""
    if not definition.sheet:
        return frozenset()
    keys = {key for each in definition.sections for _, node in each.nodes for key in node.reads}
    steps = all_steps(step for each in definition.sections for step in each.steps)
    for setting in (each.setting for each in steps if isinstance(each, Set) and each.setting):
        keys |= {setting.key, *setting.limited_by}
    return frozenset(keys & definition.sheet.names.keys() - definition.names.keys())


def only(flat: Iterable[Held], keys: Collection[str], *, wanted: bool = True) -> tuple[Held, ...]:
    groups = (each for each in grouped(flat) if (key_of(each[0].name) in keys) == wanted)
    return tuple(held for group in groups for held in group)


@lru_cache(maxsize=64)
def reads_last(definition: Definition) -> bool:
    nodes = (node for each in definition.sections for _, node in each.nodes)
    return any(key.startswith(LAST) for node in nodes for key in node.reads)


@lru_cache(maxsize=64)
def _of_a_copy(definition: Definition) -> tuple[set[str], tuple[str, ...]]:
    """The names that belong to each copy, and how the others that do begin."""
    own = [key for key, each in definition.settings.items() if "shared" not in each.marks]
    return {*own, *definition.main.results}, (LAST, *(f"{WORKED}{key}/chosen" for key in own))


@lru_cache(maxsize=64)
def _rolled_secrets(definition: Definition) -> list[str]:
    """Those of a character, whose copies on every phone would otherwise roll the same start."""
    is_sent = definition.sheet or definition.source.kind == "sheet"
    starts = ((key, each.start) for key, each in definition.settings.items() if is_sent)
    return [
        key
        for key, start in starts
        if start and key in definition.secret and any(map(uses_chance, start.within))
    ]


def starting_chance() -> SeededChance:
    """A value that an edit has added takes the same start each time that it is shown."""
    return SeededChance(Dice(Stream()), "start")


class CopyRun(Run):
    """One copy, or with number 0 only what is shared, as it stands on show."""

    def __init__(self, block: Loaded, common: Copy, copy: Copy) -> None:
        super().__init__(block.definition, block.book, starting_chance())
        self.copy, self.origin, self.others = copy, copy.origin, list[CopyRun]()
        self.shared = {
            key for key, each in self.definition.settings.items() if "shared" in each.marks
        }
        self.own = self.definition.settings.keys() - self.shared
        self.tainted = {*common.tainted, *copy.tainted, *taken_from_secrets(block)}
        self.loaded = only(copy.values, self.own) + only(common.values, self.shared)
        # For a press, what is shared also holds whatever the character lends.
        lent = only(common.values, lent_to(self.definition))
        self.borrowed = [key for key in self.definition.borrowed if key in lent_to(self.definition)]
        self.tainted |= {key_of(each.name) for each in lent if each.secret and not each.depth}
        values = restored((*self.loaded, *lent), self.book)
        earlier = (*common.last, *copy.last) if reads_last(self.definition) else ()
        last = restored(earlier, self.book, "last")
        self.names = {key: each._replace(secret=False) for key, each in values.items()}
        if copy.values:
            self.names = dict.fromkeys(_rolled_secrets(self.definition), EMPTY) | self.names
        self.names |= {LAST + key: each for key, each in last.items()}
        # The saved values that do not fit. Each stays saved until it is changed.
        self.outgrown: dict[str, Outgrown] = {}
        # What views have made of these values, which every run of the same values shares.
        self.drawn: dict[object, Any] = {}

    def drawn_once(self, key: object, draw: Callable[[], T]) -> T:
        if key not in self.drawn:
            self.drawn[key] = draw()
        return cast(T, self.drawn[key])

    def started(self, chance: Chance | None = None) -> "CopyRun":
        self.chance = chance or self.chance
        self.perform(starting(self.definition))
        if self.loaded:
            self.outgrown, self.loaded = outgrown(self.loaded, self, self.definition.settings), ()
        return self

    def limits(self, setting: Setting) -> tuple[int | None, int | None]:
        """A character keeps those of its sheet."""
        if self.origin and setting.key in self.origin.limits:
            return self.origin.limits[setting.key]
        return super().limits(setting)

    @property
    def unsent(self) -> set[str]:
        """A character who came without secrets has none, even those that the book gains later."""
        withheld = lineage_of(self.copy).withheld
        return {*withheld, *self.secrets} if withheld else set()

    @property
    def lacks(self) -> set[str]:
        """A character whose sheet has no HP is given none by a fight."""
        if not (self.origin and self.origin.character):
            return set()
        return {self.definition.key_for(HEALTH)} - self.origin.limits.keys()

    def text_before(self, key: str) -> str:
        """What a change to this value would replace."""
        return self.outgrown[key].was if key in self.outgrown else self.names[key].text

    @property
    def name(self) -> str:
        has_one = self.copy.id and names_itself(self.definition)
        own = self.names.get(self.definition.key_for(NAME), EMPTY).text if has_one else ""
        return " ".join(own.split())[:80] or self.copy.name

    @cached_property
    def order_key(self) -> str:
        return next(
            (k for k, each in self.definition.settings.items() if "order" in each.marks), ""
        )

    def _own_names(self) -> dict[str, Value]:
        own, starts = _of_a_copy(self.definition)
        return {k: v for k, v in self.names.items() if k in own or k.startswith(starts)}

    def _swap_with(self, other: "CopyRun") -> None:
        """Trades the names that belong to a copy. What the press has worked out stays here."""
        if other is not self:
            mine, theirs = self._own_names(), other._own_names()
            for names, gone, come in ((self.names, mine, theirs), (other.names, theirs, mine)):
                for key in gone.keys() - come.keys():
                    del names[key]
                names.update(come)

    def do_eachcopy(self, step: EachCopy) -> None:
        self.taken.setdefault(step.line, ())
        for other in in_order(self.others):
            name, said = other.name, len(self.remarks)
            self._swap_with(other)
            self.origin = other.origin
            self.perform(step.steps)
            self.origin = self.copy.origin
            self._swap_with(other)
            self.remarks[said:] = [(key, f"{name}: {text}") for key, text in self.remarks[said:]]

    def saved(self, copy: Copy) -> Copy:
        """A copy, or what is shared, with this run's values. Any that lost its place is kept."""
        keys = [key for key in self.definition.settings if (key in self.shared) == (not copy.id)]
        keys += [] if copy.id else self.borrowed
        waiting = {key for key, each in self.outgrown.items() if each.now == self.names[key].text}
        fresh = [key for key in keys if key not in waiting]
        values = held_by(self, dict.fromkeys(fresh, "value"))
        values += only(copy.values, fresh, wanted=False)
        tainted = tuple(sorted(self.tainted & {*keys}))
        changed = replace(copy, values=values, tainted=tainted, name=self.name if copy.id else "")
        return copy if changed == copy else changed


def in_order(runs: Iterable[CopyRun]) -> list[CopyRun]:
    """Highest first, and otherwise as they were added."""
    return sorted(runs, key=lambda run: -run.names.get(run.order_key, EMPTY).least)
