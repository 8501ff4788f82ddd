"""Reads a block into a definition, gathering every fault that needs no look at the tables."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language
from hexmark.blocks.line_faults import noted_at
from hexmark.blocks.names import Scope, key_of, name_and_marks
from hexmark.blocks.reading.outline import Item, Outline, Part
from hexmark.blocks.reading.slips import sets_for_adding, singly_braced, unbraced
from hexmark.blocks.reading.texts import (
    outermost,
    read_expression,
    read_line,
    read_step_text,
    read_words,
)
from hexmark.blocks.reading.value_rows import deck_table, read_setting
from hexmark.blocks.syntax import (
    Branch,
    Constant,
    Definition,
    EachCopy,
    If,
    Node,
    Refuse,
    Section,
    Set,
    Setting,
    Step,
)
from hexmark.blocks.values import EMPTY, NO, Value
from hexmark.tables.block_source import BlockSource
from hexmark.tables.library import Library, Vocabulary

_BRANCH = re.compile(r"(?:(otherwise|else),? )?if[ (].*|(otherwise|else)", re.IGNORECASE)
_STEP_MARKS = ("add", "hidden", "secret")


def definition_of(source: BlockSource, book: Library) -> Definition:
    return _read(source, book.vocabulary)


@cached_by_language(64)
def _read(source: BlockSource, vocabulary: Vocabulary) -> Definition:
    return _Reader(source, vocabulary).definition()


def head_and_text(item: Item) -> tuple[str, str | None]:
    """What stands before a step's colon, and after it if it has one."""
    text = re.sub(r"^(\*\*[^*:]+):\*\*", r"\1**:", item.text)
    at = outermost(text).find(":")
    head, rest = (text, None) if at < 0 else (text[:at], text[at + 1 :].strip())
    return head.strip().removeprefix("**").removesuffix("**"), rest


def _is_keyword(head: str) -> bool:
    return bool(_BRANCH.fullmatch(head)) or key_of(head) in ("refuse", "for each copy")


class _Reader:
    def __init__(self, source: BlockSource, vocabulary: Vocabulary) -> None:
        self.source, self.vocabulary = source, vocabulary
        self.outline = Outline(source.text)
        self.faults = list(self.outline.faults)
        self.warnings: list[tuple[int, str]] = []
        self.marked: dict[str, set[str]] = {mark: set() for mark in _STEP_MARKS}
        self.conditions = Counter[str]()
        self.names: dict[str, str] = {}
        self.decks: dict[str, str] = {}
        # A name is known before it is reached, so that the longest always wins.
        rows = [cells for part in self.outline.parts for _, cells in part.rows]
        heads = [head_and_text(item)[0] for item, _ in self.outline.steps]
        for written, can_be in (*(cells[:2] for cells in rows), *((head, "") for head in heads)):
            with suppress(Refusal):
                name, _ = name_and_marks(re.sub(r"\(.*", "", written), ())
                if can_be or not _is_keyword(written):
                    self.names.setdefault(key_of(name), name)
                if table := deck_table(can_be):
                    self.decks[key_of(name)] = table

    def scope(self) -> Scope:
        return Scope(self.vocabulary, self.names, self.decks, in_block=True)

    def definition(self) -> Definition:
        main = self.section(self.outline.parts[0], {})
        settings = {each.key: each for each in main.settings}
        buttons = [self.section(part, settings) for part in self.outline.parts[1:]]
        if buttons and self.source.kind != "tracker":
            cause = "A heading makes a button, which only a tracker has. Use **bold** instead."
            self.faults.append((buttons[0].line, cause))
        elif buttons and not main.quote:
            # A closing quote that names another button's results words them all.
            others = {key for each in buttons[:-1] for key in each.results} - {*buttons[-1].results}
            if any(line.reads & others for _, line in buttons[-1].quote):
                main, buttons[-1] = (
                    replace(main, quote=buttons[-1].quote),
                    replace(buttons[-1], quote=()),
                )
        return Definition(
            self.source,
            main,
            tuple(buttons),
            frozenset(self.marked["hidden"]),
            frozenset(self.marked["secret"]),
            tuple(sorted(self.faults)),
            tuple(self.warnings),
            tuple(self.outline.slips),
            tuple((item.line, depth, item.text) for item, depth in self.outline.steps),
        )

    def section(self, part: Part, outer: Mapping[str, Setting]) -> Section:
        kept = self.source.kind == "tracker" and not part.line
        own: dict[str, Setting] = {}
        for line, cells in part.rows:
            with noted_at(line, self.faults):
                name, marks = name_and_marks(cells[0], ("secret", *("shared", "order") * kept))
                if key_of(name) in {*outer, *own}:
                    raise Refusal(f"There is already a value called {name}. Rename one of them.")
                own[key_of(name)] = read_setting(line, name, marks, cells, self.scope())
                self.marked["secret"].update([key_of(name)] * ("secret" in marks))
        steps = self.steps(part.items, {**outer, **own})
        quote = []
        for line, text in part.quote:
            with noted_at(line, self.faults):
                quote.append((line, read_line(text, self.scope())))
                if warning := singly_braced(text, self.scope()):
                    self.warnings.append((line, warning))
        paragraphs = "\n".join(text for _, text in part.words).strip().split("\n\n")
        words = tuple(" ".join(each.split()) for each in paragraphs if each.strip())
        return Section(part.line, part.title, words, tuple(own.values()), steps, tuple(quote))

    def steps(self, items: Sequence[Item], settings: Mapping[str, Setting]) -> tuple[Step, ...]:
        steps: list[Step] = []
        for item in items:
            with noted_at(item.line, self.faults):
                head, text = head_and_text(item)
                if branch := _BRANCH.fullmatch(head):
                    self.branch(item, branch, text, steps, settings)
                elif key_of(head) == "for each copy":
                    steps.append(EachCopy(item.line, self.under(item, text, settings)))
                elif text is None:
                    raise Refusal(f"A step needs a name and a colon: “- Note: {head[:30]}”.")
                elif item.under:
                    raise Refusal("Only an If, an Otherwise or For each copy has steps under it.")
                elif key_of(head) == "refuse":
                    steps.append(Refuse(item.line, read_words(text or "Not now.", self.scope())))
                else:
                    steps.append(self.set(item.line, head, text, settings))
        return tuple(steps)

    def under(
        self, item: Item, text: str | None, settings: Mapping[str, Setting]
    ) -> tuple[Step, ...]:
        if text is None:
            self.faults.append((item.line, "End this line with a colon."))
        elif text or not item.under:
            self.faults.append((item.line, "Put its steps under it, each indented by two spaces."))
        return self.steps(item.under, settings)

    def branch(
        self,
        item: Item,
        match: re.Match[str],
        text: str | None,
        steps: list[Step],
        settings: Mapping[str, Setting],
    ) -> None:
        written = "" if match[2] else re.split("(?i)if", match[0], maxsplit=1)[1]
        # With its first step's name, so that adding a like condition elsewhere shifts no dice.
        first = head_and_text(item.under[0])[0].partition("(")[0] if item.under else ""
        key = "?" + re.sub("[/#]", "÷", key_of(f"{written}: {first}"))
        self.conditions[key] += 1
        # One that cannot be read still lets an Otherwise follow it.
        condition: Node | None = Constant(NO) if written else None
        with noted_at(item.line, self.faults):
            condition = read_expression(written, self.scope()) if written else None
        key = f"{key} {self.conditions[key]}"
        branch = Branch(item.line, key, condition, self.under(item, text, settings))
        last = steps[-1] if steps else None
        if not (match[1] or match[2]):
            steps.append(If((branch,)))
        elif isinstance(last, If) and last.branches[-1].condition:
            steps[-1] = If((*last.branches, branch))
        else:
            raise Refusal("An Otherwise must follow an If, indented just as far.")

    def set(self, line: int, head: str, text: str, settings: Mapping[str, Setting]) -> Set:
        name, marks = name_and_marks(head, _STEP_MARKS)
        key = key_of(name)
        for mark in marks:
            self.marked[mark].add(key)
        setting = settings.get(key)
        if setting and "add" in marks:
            raise Refusal(
                f"{name} is a value, and only a result can be a list. Rename one of them."
            )
        read: Node = Constant(EMPTY)
        with noted_at(line, self.faults):
            node = read_step_text(text, self.scope())
            if setting and key_of(text) in map(key_of, setting.options):
                node = Constant(Value(text))
            elif warning := (
                sets_for_adding(text, setting)
                or unbraced(text, node, key, setting, self.scope())
                or singly_braced(text, self.scope())
            ):
                self.warnings.append((line, warning))
            read = node
        return Set(line, key, name, read, "add" in marks, setting)
