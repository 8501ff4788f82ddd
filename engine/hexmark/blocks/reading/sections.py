"""Reads what stands before a block's first heading, or under one: values, steps and a quote."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.limits import MAX_NAMED
from hexmark.blocks.line_faults import noted_at
from hexmark.blocks.names import Scope, name_and_marks
from hexmark.blocks.reading.bands import OUTCOME, band_spans, bands_from
from hexmark.blocks.reading.outline import Item, Outline, OutlinePart, head_and_text
from hexmark.blocks.reading.slips import sets_for_adding, singly_braced, unbraced
from hexmark.blocks.reading.texts import (
    read_expression,
    read_items,
    read_line,
    read_step_text,
    read_words,
    split_on_commas,
)
from hexmark.blocks.reading.value_rows import deck_table, is_pool, names_in, read_settings
from hexmark.blocks.syntax.definition import Section
from hexmark.blocks.syntax.expressions import Constant, Name, Node, Operation
from hexmark.blocks.syntax.settings import Setting
from hexmark.blocks.syntax.steps import Band, Branch, EachCopy, If, Refuse, Set, Step
from hexmark.blocks.values import EMPTY, NO, Value
from hexmark.tables.library import Vocabulary

_BRANCH = re.compile(r"(?:(otherwise|else),? )?if[ (].*|(otherwise|else)", re.IGNORECASE)
_STEP_MARKS = ("add", "remove", "hidden", "secret")
Settings = Mapping[str, Setting]


def _is_keyword(head: str) -> bool:
    return bool(_BRANCH.fullmatch(head)) or key_of(head) in ("refuse", "for each copy")


@dataclass
class Known:
    """Every name, before it is reached, so that the longest always wins."""

    vocabulary: Vocabulary
    names: dict[str, str] = field(default_factory=dict)
    decks: dict[str, str] = field(default_factory=dict)
    # The results that are always on show, which a choice of values may name.
    on_show: Collection[str] = ()

    def learn(self, outline: Outline) -> None:
        for cell, can_be, _ in (cells for part in outline.parts for _, cells in part.rows):
            for name in filter(None, map(self.add, split_on_commas(cell))):
                if is_pool(can_be):
                    self.add(f"Max {name}")
                if table := deck_table(can_be):
                    self.decks[key_of(name)] = table
        for item, _ in outline.steps:
            head = head_and_text(item)[0]
            if not _is_keyword(head) and (name := self.add(head)) and item.under:
                self.add(name + OUTCOME)

    def add(self, written: str) -> str:
        with suppress(Refusal):
            name, _ = name_and_marks(re.sub(r"\(.*", "", written), ())
            self.names.setdefault(key_of(name), name)
            return name
        return ""

    def scope(self, settings: Settings) -> Scope:
        def is_number(key: str) -> bool:
            if key in settings:
                return settings[key].kind in ("number", "clock")
            return key in (self.on_show if key in self.names else self.vocabulary.numbers)

        options = ((key, tuple(map(key_of, e.options))) for key, e in settings.items() if e.options)
        choices = {key: each for key, each in options if all(map(is_number, each))}
        return Scope(self.vocabulary, self.names, self.decks, in_block=True, choices=choices)


class SectionReader:
    """One for each block, whose faults and marks it gathers."""

    def __init__(self, outline: Outline, known: Known) -> None:
        self.outline, self.known = outline, known
        self.faults = list(outline.faults)
        self.warnings: list[tuple[int, str]] = []
        self.marked: dict[str, set[str]] = {mark: set() for mark in _STEP_MARKS}
        self.conditions = Counter[str]()
        # The values that the section in hand can set, and what it can name.
        self.settings: Settings = {}
        self.names = known.scope({})

    def scope(self) -> Scope:
        """Each text numbers its own calls."""
        names = self.names
        return Scope(names.vocabulary, names.names, names.decks, True, names.choices)

    def section(self, part: OutlinePart, outer: Settings, *, kept: bool = False) -> Section:
        own = self.values(part, outer, ("secret", *("shared", "order") * kept))
        self.settings = {**outer, **own}
        self.names = self.known.scope(self.settings)
        steps, quote = self.steps(part.items), []
        for line, text in part.quote:
            with noted_at(line, self.faults):
                quote.append((line, read_line(text, self.scope())))
                if warning := singly_braced(text, self.scope()):
                    self.warnings.append((line, warning))
        paragraphs = "\n".join(text for _, text in part.words).strip().split("\n\n")
        words = tuple(" ".join(each.split()) for each in paragraphs if each.strip())
        return Section(part.line, part.title, words, tuple(own.values()), steps, tuple(quote))

    def values(self, part: OutlinePart, outer: Settings, allowed: Collection[str]) -> Settings:
        own: dict[str, Setting] = {}
        for line, cells in part.rows:
            with noted_at(line, self.faults):
                self.names = self.known.scope({**outer, **own})
                for name, marks in names_in(cells[0], allowed):
                    if len(own) >= MAX_NAMED:
                        raise Refusal(f"The rows may name at most {MAX_NAMED} values in all.")
                    for each in read_settings(line, name, marks, cells, self.scope()):
                        if each.key in outer or each.key in own:
                            mend = "Rename one of them."
                            raise Refusal(f"There is already a value called {each.name}. {mend}")
                        own[each.key] = replace(each, caption=part.captions[line])
                        self.marked["secret"].update([each.key] * ("secret" in marks))
        return own

    def steps(self, items: Iterable[Item]) -> tuple[Step, ...]:
        steps: list[Step] = []
        for item in items:
            with noted_at(item.line, self.faults):
                head, text = head_and_text(item)
                if branch := _BRANCH.fullmatch(head):
                    self.branch(item, branch, text, steps)
                elif key_of(head) == "for each copy":
                    steps.append(EachCopy(item.line, self.under(item, text)))
                elif text is None:
                    raise Refusal(f"A step needs a name and a colon: “- Note: {head[:30]}”.")
                elif item.under and (_is_keyword(head) or not any(map(band_spans, item.under))):
                    raise Refusal(
                        "Only an If, an Otherwise or For each copy has steps under it. "
                        "A result may have bands, such as “- 7-9: You hold.”"
                    )
                elif key_of(head) == "refuse":
                    steps.append(Refuse(item.line, read_words(text or "Not now.", self.scope())))
                else:
                    steps.append(result := self.set(item.line, head, text))
                    steps += [self.bands(result, item.under)] if item.under else []
        return tuple(steps)

    def under(self, item: Item, text: str | None) -> tuple[Step, ...]:
        if text is None:
            self.faults.append((item.line, "End this line with a colon."))
        elif text or not item.under:
            self.faults.append((item.line, "Put its steps under it, each indented by two spaces."))
        return self.steps(item.under)

    def condition_key(self, words: str) -> str:
        key = "?" + re.sub("[/#]", "÷", key_of(words))
        self.conditions[key] += 1
        return f"{key} {self.conditions[key]}"

    def branch(self, item: Item, match: re.Match[str], text: str | None, steps: list[Step]) -> None:
        written = "" if match[2] else re.split("(?i)if", match[0], maxsplit=1)[1]
        # With its first step's name, so that adding a like condition elsewhere shifts no dice.
        first = head_and_text(item.under[0])[0].partition("(")[0] if item.under else ""
        key = self.condition_key(f"{written}: {first}")
        # One that cannot be read still lets an Otherwise follow it.
        condition: Node | None = Constant(NO) if written else None
        with noted_at(item.line, self.faults):
            condition = read_expression(written, self.scope()) if written else None
        branch = Branch(item.line, key, condition, self.under(item, text))
        last = steps[-1] if steps else None
        if not (match[1] or match[2]):
            steps.append(If((branch,)))
        elif type(last) is If and last.branches[-1].condition:
            steps[-1] = If((*last.branches, branch))
        else:
            raise Refusal("An Otherwise must follow an If, indented just as far.")

    def bands(self, result: Set, items: Sequence[Item]) -> If:
        if result.alters_list:
            raise Refusal("A list has no total, so it can have no bands.")
        name, bands = result.name + OUTCOME, []
        for item in items:
            with noted_at(item.line, self.faults):
                (head, words), spans = head_and_text(item), band_spans(item, strict=True)
                test = Operation("is", (Name(result.key),), spans)
                steps = (self.set(item.line, name, words or ""), *self.steps(item.under))
                key = self.condition_key(f"{name}: {head}")
                bands.append(Band(item.line, key, test, steps, spans, words or ""))
        empty = self.set(result.line, name, "")
        none = Branch(result.line, self.condition_key(name), None, (empty,))
        return bands_from(result.name, bands, none, self.faults, self.warnings)

    def set(self, line: int, head: str, text: str) -> Set:
        name, marks = name_and_marks(head, _STEP_MARKS)
        key = key_of(name)
        for mark in marks:
            self.marked[mark].add(key)
        setting, alters = self.settings.get(key), marks & {"add", "remove"}
        if len(alters) > 1:
            raise Refusal("A step can (add) or (remove), but not both.")
        if setting and alters and setting.kind != "list":
            raise Refusal(
                f"{name} is a value that is not a list. Make it one, or rename one of them."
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
            is_whole_list = setting and setting.kind == "list" and not alters
            read = read_items(text, self.scope()) if is_whole_list else node
        return Set(line, key, name, read, "add" in marks, setting, "remove" in marks)
