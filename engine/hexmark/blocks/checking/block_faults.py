"""Finds a block's faults before anyone runs it, each with its line and the likely mend."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from hexmark.base.errors import Fault, Refusal
from hexmark.base.wording import key_of, one_of
from hexmark.blocks.checking.callees import check_reference, meant, written_name
from hexmark.blocks.checking.row_sources import RowSources
from hexmark.blocks.line_faults import noted_at
from hexmark.blocks.musters import from_faults
from hexmark.blocks.names import one_slip_apart
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.kin import belongs_to_one
from hexmark.blocks.reading.slips import check_comparison
from hexmark.blocks.reading.value_rows import MAX_SEGMENTS, fitted, table_named, table_of
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.expressions import (
    LAST,
    Call,
    Column,
    Constant,
    Form,
    Name,
    Node,
    Operation,
    uses_chance,
)
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.syntax.steps import EachCopy, If, Set, Step, keys_set, nodes_of
from hexmark.tables.block_source import BlockSource
from hexmark.tables.calls import form_warning
from hexmark.tables.cell_text import looks_like_form
from hexmark.tables.library import Library
from hexmark.tables.model import slug

_NO_TABLE = re.compile(r"There is no table called ([^.]*)")
_SINGLY_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


def check_block(
    source: BlockSource, book: Library, broken: Container[str] = ()
) -> tuple[list[Fault], list[Fault]]:
    """Its faults and its warnings. `call_faults` finds the blocks that call each other for ever."""
    checker = _Checker(source, book)
    checker.check()
    # A table with faults of its own is missing from the book, and is not also called missing.
    missing = ((each, _NO_TABLE.match(each[1])) for each in checker.faults)
    faults = [each for each, name in missing if not (name and slug(name[1]) in broken)]

    def placed(found: Iterable[tuple[int, str]]) -> list[Fault]:
        return sorted({Fault(source.file, source.line + line, cause) for line, cause in found})

    return [*from_faults(source, book), *placed(faults)], placed(checker.warnings)


def _is_slip_for(key: str, value: Setting) -> bool:
    is_numbered = any(map(str.isdigit, set(key) ^ set(value.key)))
    return len(value.key) > 2 and one_slip_apart(key, value.key) and not is_numbered


class _Checker:
    def __init__(self, source: BlockSource, book: Library) -> None:
        self.book, self.definition = book, definition_of(source, book)
        self.is_tracker = self.definition.keeps_copies
        self.faults = [*self.definition.faults, *self.definition.slips]
        self.warnings = list(self.definition.warnings)
        self.source, self.sections = source, [e for e in self.definition.sections if not e.move]
        if source.kind == "move" and (sheet := self.definition.sheet):
            self.sections = [*self.definition.buttons]
            buttons = dict.fromkeys((*sheet.buttons, *self.sections))
            self.definition = replace(sheet, buttons=tuple(buttons))
        elif not self.definition.sheet and belongs_to_one(source):
            # Its sheet is missing, which is the fault to mend first.
            self.sections = []
        self.rows = RowSources(self.definition, book)

    def check(self) -> None:
        if self.book.find(block_id := self.source.id):
            other = f"{block_id}-{self.source.kind}"
            mend = f"Add an indented line under the title, such as “id: {other}”."
            self.faults.append((0, f"A table already has the id {block_id}. {mend}"))
        if self.source.kind != "move":
            self.whole()
        for section in self.sections:
            self.section(section)

    def whole(self) -> None:
        definition, main = self.definition, self.definition.main
        if not (main.settings or main.steps or main.quote or definition.buttons or self.faults):
            self.faults.append((0, "This block is empty. Give it a step, such as “- Roll: 2d6”."))
        for setting in [each for each in main.settings if "order" in each.marks][1:]:
            self.faults.append((setting.line, "Only one value can be the (order)."))
        titles: set[str] = set()
        for button in definition.buttons:
            if not button.title or key_of(button.title) in titles:
                self.faults.append((button.line, "Give each button a name of its own."))
            titles.add(key_of(button.title))
        if definition.generator:
            self.filled_by(definition.generator)

    def filled_by(self, card: Definition) -> None:
        settings, title = self.definition.settings, card.source.title
        if not card.names.keys() & settings.keys():
            cause = f"{title} fills nothing: no result has the name of a value here."
            self.warnings.append((self.definition.options["from"][0], cause))
        for value in (each for key, each in settings.items() if key not in card.names):
            for key in card.names.keys() - settings.keys():
                if _is_slip_for(key, value):
                    cause = f"{title} has {card.names[key]}, which will not fill {value.name}."
                    self.warnings.append((value.line, f"{cause} Spell them alike."))

    def section(self, section: Section) -> None:
        main = self.definition.main
        on_show = self.is_tracker and section is main
        known = {each.key for each in (*main.settings, *section.settings)}
        if self.is_tracker and not on_show:
            known |= main.results.keys()
        if section.condition:
            asked = {each.key for each in section.settings}
            self.text(section.line, section.condition, known - asked, still=True)
        for setting in section.settings:
            self.setting(setting, known | main.results.keys() if on_show else known)
        self.steps(section.steps, known, on_show=on_show, looping=False)
        for line, text in section.quote:
            self.text(line, text, set(self.definition.names) if on_show else known, still=on_show)

    def setting(self, setting: Setting, known: set[str]) -> None:
        for limit in filter(None, (*setting.limits, setting.room)):
            self.text(setting.line, limit, known, still=True)
        if setting.start:
            self.text(setting.line, setting.start, known - {setting.key})
        numbers = {key for key, each in self.definition.settings.items() if each.limits}
        strays = [each for each in setting.options if key_of(each) not in self.definition.names]
        if strays and sum(key_of(each) in numbers for each in setting.options) > len(strays):
            cause = f"{strays[0]} is not a value, as the other choices are, so {setting.name}"
            self.warnings.append((setting.line, f"{cause} cannot stand for a number."))
        with noted_at(setting.line, self.faults):
            if setting.table:
                table_of(setting.table, self.book)
            low, high = [
                each.value.least if isinstance(each, Constant) else None for each in setting.limits
            ] or (None, None)
            if low is not None and high is not None and low > high:
                raise Refusal(f"Put the lower number first: {high} to {low}.")
            if setting.kind == "clock" and high is not None and not 1 <= high <= MAX_SEGMENTS:
                raise Refusal(f"A clock has from 1 to {MAX_SEGMENTS} segments. Try 0 to {high}.")
            if isinstance(setting.start, Constant):
                self.constant(setting, setting.start)

    def constant(self, setting: Setting, text: Constant) -> None:
        try:
            fitted(setting, text.value, self.book)
        except Refusal as refusal:
            named = key_of(text.value.text) in self.definition.names
            mend = f" For that name's value, write {{{{{text.value.text}}}}}." if named else ""
            raise Refusal(refusal.reason + mend) from None

    def steps(
        self, steps: Sequence[Step], known: set[str], *, on_show: bool, looping: bool
    ) -> None:
        for step in steps:
            if isinstance(step, If):
                for branch in step.branches:
                    if branch.condition:
                        self.text(branch.line, branch.condition, known, still=on_show)
                    self.steps(branch.steps, known, on_show=on_show, looping=looping)
            elif isinstance(step, EachCopy):
                if on_show or looping or not self.is_tracker:
                    cause = "For each copy goes under a tracker's button, and never inside another."
                    self.faults.append((step.line, cause))
                known |= keys_set(step.steps)
                self.steps(step.steps, known, on_show=on_show, looping=True)
            else:
                if isinstance(step, Set):
                    known.add(step.key)
                    with noted_at(step.line, self.faults):
                        self.set_step(step, on_show)
                for line, node in nodes_of(step):
                    self.text(line, node, known, still=on_show)

    def set_step(self, step: Set, on_show: bool) -> None:
        if step.setting and on_show:
            raise Refusal(f"Only a button can change {step.name}. Put a “#### Heading” above this.")
        if self.is_tracker and not on_show and step.key in self.definition.main.results:
            raise Refusal(
                f"{step.name} is always on show, so no button can set it. Make it a value."
            )
        if step.setting and isinstance(step.text, Constant):
            self.constant(step.setting, step.text)
        elif (name := _SINGLY_BRACKETED.fullmatch(written_name(step.text))) and table_named(
            name[1], self.book
        ):
            cause = f"{name[0]} is shown as it is written. To roll that table, write [{name[0]}]."
            self.warnings.append((step.line, cause))
        values = (*self.definition.main.settings, *self.definition.borrowed.values())
        for value in () if step.setting else values:
            if _is_slip_for(step.key, value):
                cause = f"{step.name} is a new result. Did you mean to set the value {value.name}?"
                self.warnings.append((step.line, cause))

    def text(self, line: int, text: Node, known: set[str], *, still: bool = False) -> None:
        for form in text.within:
            if (
                isinstance(form, Form)
                and looks_like_form(form.written)
                and table_named(form.name, self.book)
            ):
                self.warnings.append((line, form_warning(form.name)))
        for node in meant(text, self.book):
            with noted_at(line, self.faults):
                if isinstance(node, Name):
                    self.name(node.key, known)
                elif isinstance(node, Column):
                    self.rows.check(node)
                elif isinstance(node, Call):
                    self.not_a_name(node)
                elif isinstance(node, Operation):
                    check_comparison(node, self.definition.names)
                    self.compared(line, node)
                check_reference(node, self.book)
                if still and uses_chance(node):
                    raise Refusal(
                        "Limits, and a tracker's steps before its first heading, use no chance. "
                        "Put this under a button, or in a value's Starts."
                    )

    def compared(self, line: int, test: Operation) -> None:
        """A choice is never equal to words that are not among its options."""
        if test.name not in ("=", "!="):
            return
        name, words = test.operands
        if not (isinstance(name, Name) and isinstance(words, Constant)) or words.value.is_number:
            return
        settings = (each for section in self.definition.sections for each in section.settings)
        alike = [e for e in (*settings, *self.definition.borrowed.values()) if e.key == name.key]
        options = {"", *(key_of(option) for each in alike for option in each.options)}
        if alike and all(e.options for e in alike) and key_of(words.value.text) not in options:
            cause = f"{alike[0].name} is never “{words.value.text[:40]}”."
            self.warnings.append((line, f"{cause} It can be {one_of(alike[0].options[:8])}."))

    def not_a_name(self, call: Call) -> None:
        name = written_name(call.name)
        found = table_named(name, self.book) or self.book.find_block(slug(name))
        if key_of(name) in self.definition.names and not (call.deck or found):
            raise Refusal(f"There is no table called {name}. For the name, write {{{{{name}}}}}.")

    def name(self, key: str, known: set[str]) -> None:
        definition = self.definition
        name = definition.names.get(key.removeprefix(LAST), key.removeprefix(LAST))
        pressed = [each for each in definition.buttons if key.removeprefix(LAST) in each.results]
        if key.startswith(LAST):
            if not pressed:
                raise Refusal(
                    f"last() needs a result of a tracker's button, and {name} is not one."
                )
        elif key not in known and key in definition.names:
            mend = f" For what an earlier press left, write last({name})." if pressed else ""
            raise Refusal(f"{name} is not worked out before this line. Move its step up.{mend}")
