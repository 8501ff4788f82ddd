"""Tells the steps that some rolls may make fail, which refuses the run, from those that cannot."""

from collections.abc import Iterable
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.blocks.checking.callees import called_by
from hexmark.blocks.limits import MAX_ITEMS
from hexmark.blocks.running.calling import meaning_of
from hexmark.blocks.running.dependencies import QUOTE
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import (
    Call,
    Chosen,
    Constant,
    Dice,
    Name,
    Node,
    Number,
    Operation,
    Several,
)
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.syntax.steps import Branch, If, Set, Start, Step, all_steps
from hexmark.blocks.values import EMPTY
from hexmark.dice.notation import odds_of
from hexmark.tables.library import Library
from hexmark.tables.model import Table

_ON_ANYTHING = ("and", "or", "not", "=", "!=", "has", "capital")
_GIVE_NUMBERS = ("+", "-", "*", "/", "min", "max", "highest", "lowest", "count", "total")
_NUMBERS = ("number", "clock")


@lru_cache(maxsize=64)
def quoting(definition: Definition) -> tuple[Step, ...]:
    """A card's quote as steps, since it too can fail. A line that names nothing empty is taken."""
    steps: list[Step] = []
    for line, text in () if definition.keeps_copies else definition.main.quote:
        step: Step = Set(line, QUOTE, tr("The quote"), text)
        for key in sorted(text.reads):
            there = Operation("!=", (Name(key), Constant(EMPTY)))
            step = If((Branch(line, f"?{QUOTE}{line} {key}", there, (step,)),))
        steps.append(step)
    return tuple(steps)


class Failing:
    """It errs towards "may fail", which costs only work."""

    def __init__(self, steps: Iterable[Step], book: Library) -> None:
        self.book = book
        sets = [each for each in all_steps(steps) if isinstance(each, Set | Start)]
        values = {each.setting.key: each.setting for each in sets if each.setting}
        results = [each for each in sets if isinstance(each, Set) and not each.setting]
        self.numbers = {key for key, each in values.items() if each.kind in _NUMBERS}
        self.numbers |= {each.key for each in results}
        while words := self.numbers & {
            each.key for each in results if each.alters_list or not self.is_number(each.text)
        }:
            self.numbers -= words

    def is_number(self, node: Node) -> bool:
        if isinstance(node, Constant):
            return node.value.is_number or not node.value.text
        if isinstance(node, Operation):
            return node.name in _GIVE_NUMBERS
        if isinstance(node, Dice):
            return not any(each.lower().endswith("ds") for each in node.parts if type(each) is str)
        if isinstance(node, Chosen):
            return all(map(self.is_number, node.options))
        return isinstance(node, Number) or (isinstance(node, Name) and node.key in self.numbers)

    def step(self, step: Step | Branch) -> bool:
        if isinstance(step, Branch):
            return bool(step.condition and self.node(step.condition))
        if isinstance(step, Set):
            return self.node(step.text) or self.fitting(step.setting, step.text)
        if isinstance(step, Start) and (start := step.setting.start):
            return self.node(start) or self.fitting(step.setting, start)
        return False

    def fitting(self, setting: Setting | None, node: Node) -> bool:
        if not setting or setting.kind in ("text", "list"):
            return False
        fits = isinstance(node, Constant) or (setting.kind in _NUMBERS and self.is_number(node))
        return not fits or any(self.node(e) or not self.is_number(e) for e in setting.limits)

    def node(self, node: Node) -> bool:
        try:
            node = meaning_of(node, self.book)
            return self._itself(node) or any(map(self.node, node.children))
        except Refusal:
            return True

    def _itself(self, node: Node) -> bool:
        if isinstance(node, Operation) and node.name not in _ON_ANYTHING:
            by = node.operands[-1]
            if node.name == "/" and not (isinstance(by, Constant) and by.value.holds):
                return True
            counts = node.name == "count" and not node.spans
            return not counts and not all(map(self.is_number, node.operands))
        if isinstance(node, Several):
            count = node.count
            if isinstance(count, Dice) and not count.within[1:]:
                return max(odds_of("".join(map(str, count.parts))).ways) > MAX_ITEMS
            return not isinstance(count, Constant)
        if isinstance(node, Call):
            table = called_by(node, self.book)
            if not isinstance(table, Table) or node.at or not isinstance(node.column, Constant):
                return True
            cells = (cell for row in table.rows for cell in row.cells)
            return bool(node.modifier and not self.is_number(node.modifier)) or any(
                "[[" in cell for cell in cells
            )
        return isinstance(node, Dice) and bool(node.within[1:])
