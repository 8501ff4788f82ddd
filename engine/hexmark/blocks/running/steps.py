"""Runs steps, from the top."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.blocks.limits import Allowance
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.value_rows import fitted
from hexmark.blocks.running.calling import WORKED, meaning_of
from hexmark.blocks.running.chance import Chance, NoChance, SeededChance, Throws
from hexmark.blocks.running.operators import place_in
from hexmark.blocks.running.quotes import Quoter, as_card
from hexmark.blocks.running.script import whole_run
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import LAST, Node, Several
from hexmark.blocks.syntax.settings import MAXIMUM, Setting
from hexmark.blocks.syntax.steps import (
    Adopt,
    EachCopy,
    Forget,
    If,
    Refuse,
    Remember,
    Set,
    Show,
    Start,
    Step,
)
from hexmark.blocks.values import EMPTY, Unknowable, Value, list_of
from hexmark.tables.block_source import BlockSource
from hexmark.tables.library import Library


def runnable(source: BlockSource, book: Library) -> Definition:
    definition = definition_of(source, book)
    for line, cause in definition.faults:
        raise Refusal(
            tr(
                "{title} has a fault on line {line}. {cause}",
                title=source.title,
                line=source.line + line,
                cause=cause,
            )
        )
    return definition


class Run(Quoter):
    def __init__(
        self,
        definition: Definition,
        book: Library,
        chance: Chance,
        allowance: Allowance | None = None,
    ) -> None:
        super().__init__(definition, book, chance, allowance or Allowance())
        # What the reader has just asked for, as text. It is refused if it does not fit.
        self.given: Mapping[str, str] = {}
        # The items that stay in a list, by their places.
        self.held_items: Mapping[str, Mapping[int, Value]] = {}
        self.uses = Counter[str]()
        # The dice of each line that was taken, and what is to be said.
        self.taken: dict[int, Throws] = {}
        self.remarks: list[tuple[str, str]] = []
        # Why a tracker's steps on show could not be worked out.
        self.problems: list[str] = []

    def perform(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.allowance.spend(1)
            getattr(self, f"do_{type(step).__name__.lower()}")(step)

    def worked_out(
        self, line: int, key: str, label: str, node: Node, first: int | None = None
    ) -> Value:
        """On the key's own stream. `first` is the place that a list has reached."""
        self.uses[key] += 1
        self.place, self.label, self.moment = self.prefix + key, label, self.next_moment(key)
        thrown = self.chance.thrown if isinstance(self.chance, SeededChance) else []
        before, self.met_secret = len(thrown), False
        node, kept = meaning_of(node, self.book), self.held_items.get(key, {})
        if isinstance(node, Several) and (first or kept):
            value = list_of(self.items(node, first or 0, kept))
        elif first is not None and not isinstance(node, Several):
            self.place += f"#{first}"
            value = kept[first] if first in kept else self.held(node)
        else:
            value = self.held(node)
        self.allowance.write(len(value.text))
        self.taken[line] = (*self.taken.get(line, ()), *thrown[before:])[:80]
        if self.met_secret:
            self.tainted.add(key)
        return value

    def next_moment(self, key: str) -> str:
        return str(self.uses[key])

    def do_set(self, step: Set) -> None:
        so_far = self.names.get(step.key, EMPTY).each if step.alters_list else ()
        value = self.worked_out(
            step.line, step.key, step.name, step.text, len(so_far) if step.adds else None
        )
        if step.adds:
            value = list_of((*so_far, *value.each))
        elif step.removes:
            self.tainted.update([step.key] * value.secret)
            left = list(so_far)
            for at in (place_in(left, each) for each in value.each):
                if at is not None:
                    del left[at]
            value = list_of(left)
        if step.setting:
            self.tainted.update([step.key] * value.secret)
            value = self.within_limits(
                step.setting, fitted(step.setting, value, self.book), say=True
            )
        self.names[step.key] = value

    def holds(self, line: int, key: str, condition: Node | None) -> bool:
        if condition is None:
            self.taken.setdefault(line, ())
            return True
        was_taken = line in self.taken
        value = self.worked_out(line, key, tr("Whether it happens"), condition)
        self.tainted.update([key] * value.secret)
        if not value.holds and not was_taken:
            # Its dice are still shown, under the line's number made negative.
            self.taken[-line] = self.taken.pop(line)
        return value.holds

    def do_if(self, step: If) -> None:
        for branch in step.branches:
            if self.holds(branch.line, branch.key, branch.condition):
                self.depth += 1
                try:
                    self.perform(branch.steps)
                finally:
                    self.depth -= 1
                return

    do_bands = do_if

    def do_eachcopy(self, step: EachCopy) -> None:
        self.taken.setdefault(step.line, ())
        self.perform(step.steps)

    def do_refuse(self, step: Refuse) -> None:
        raise Refusal(
            self.worked_out(step.line, "refuse", tr("The reason"), step.text).text or tr("Not now.")
        )

    def do_show(self, step: Show) -> None:
        chance, self.chance, self.leaves_dice = self.chance, NoChance(), True
        try:
            self.perform(step.steps)
        except Refusal as refusal:
            self.allowance.spend(1)
            self.problems.append(refusal.reason)
        finally:
            self.chance, self.leaves_dice = chance, False

    def do_forget(self, step: Forget) -> None:
        self.problems = []
        worked = tuple(key for key in step.keys if key.startswith(WORKED))
        self.names = {
            k: v for k, v in self.names.items() if k not in step.keys and not k.startswith(worked)
        }

    def do_adopt(self, step: Adopt) -> None:
        self.do_forget(step)
        given = {*self.given, *(MAXIMUM + key for key in self.given)}
        self.names = {k: v for k, v in self.names.items() if k not in given and v != EMPTY}

    def do_remember(self, step: Remember) -> None:
        if step.key in self.names:
            self.names[LAST + step.key] = self.names[step.key]

    def do_start(self, step: Start) -> None:
        setting, key = step.setting, step.setting.key
        if setting.look == "maximum" and key not in self.names and key not in self.given:
            self.start_from_pool(setting)
        if key in self.names:
            # An edit may have made it another kind of value, which then takes its start.
            with suppress(Refusal):
                self.names[key] = self.within_limits(
                    setting, fitted(setting, self.names[key], self.book)
                )
                return
        if key in self.given:
            value = fitted(setting, Value(self.given[key].strip()), self.book)
            if (limited := self.within_limits(setting, value)) != value:
                low, high = self.limits(setting)
                raise Refusal(
                    tr(
                        "{name} can be {low} to {high}, not {text}.",
                        name=setting.name,
                        low=low,
                        high=high,
                        text=value.text,
                    ),
                    "value",
                )
        elif setting.start:
            value = self.worked_out(setting.line, key, setting.name, setting.start)
            limited = self.within_limits(setting, fitted(setting, value, self.book))
        else:
            lowest = Value(str(self.limits(setting)[0] or 0)) if setting.limits else EMPTY
            limited = fitted(setting, lowest, self.book)
        self.names[key] = limited

    def start_from_pool(self, maximum: Setting) -> None:
        """A pool that is given a number, by a card or a reader, starts full."""
        pool = maximum.key.removeprefix(MAXIMUM)
        if pool in self.names:
            self.names[maximum.key] = self.names[pool]
        elif pool in self.given and (given := Value(self.given[pool].strip())).is_number:
            self.names[maximum.key] = given

    def still(self, node: Node) -> Value:
        """Worked out with no chance."""
        chance, self.chance = self.chance, NoChance()
        try:
            return self.value(node)
        finally:
            self.chance = chance

    def limits(self, setting: Setting) -> tuple[int | None, int | None]:
        """A limit that is empty limits nothing."""
        low, high = map(self.still, setting.limits)
        return low.number if low.text else None, high.number if high.text else None

    def within_limits(self, setting: Setting, value: Value, *, say: bool = False) -> Value:
        if not setting.limits:
            return value
        low, high = self.limits(setting)
        if value.or_more and (high is None or value.least < high):
            raise Unknowable
        number = value.least if high is None else min(value.least, high)
        number = number if low is None else max(number, low)
        if say and number != value.least:
            self.remarks.append(
                (setting.key, tr("{name} stops at {number}.", name=setting.name, number=number))
            )
        return Value(str(number))

    def card(self, generator: BlockSource, part: str, origin: str) -> Value:
        called = self.callee(generator, origin)
        called.perform(whole_run(called.definition))
        return as_card(called, part)

    def callee(self, generator: BlockSource, origin: str) -> "Run":
        self.check_depth(generator.title)
        called = self.sibling(runnable(generator, self.book))
        called.prefix, called.calls_deep, called.depth = (
            f"{origin}/",
            self.calls_deep + 1,
            self.depth + 2,
        )
        return called

    def sibling(self, definition: Definition) -> "Run":
        return Run(definition, self.book, self.chance, self.allowance)
