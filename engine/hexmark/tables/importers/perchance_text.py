"""Reads one item of a Perchance list: its [lists], its {choices} and its weight."""

import re
from dataclasses import replace
from fractions import Fraction

from hexmark.base.language import tr
from hexmark.tables.importers.carrying import BLOCK_TAG, Losses, without_html
from hexmark.tables.importers.grammar_rules import (
    AS_WRITTEN,
    EVEN,
    Break,
    Held,
    Options,
    Part,
    Parts,
    Pick,
    RolledNumber,
    Rule,
    Rules,
    Use,
)
from hexmark.tables.layouts.weights import weight_in

_FORMS = {
    "pluralForm": "plural",
    "pastTense": "past",
    "titleCase": "capitals",
    "sentenceCase": "capital",
    "upperCase": "upper",
    "lowerCase": "lower",
}
_NO_CHANGE = ("selectOne", "evaluateItem")
_SQUARE = r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]"
_CURLY = r"\{[^{}]*+\}"
for _ in range(4):
    _CURLY = rf"\{{(?:[^{{}}]|{_CURLY})*+\}}"
_PART = re.compile(rf"\\.|{_SQUARE}|{_CURLY}|[^\\\[{{|]++|.")
_ARGUMENTS = r"\((?:\"[^\"]*+\"|[^()\"])*+\)"
_PATH = re.compile(rf"[\w$]++(?:\.[\w$]++(?:{_ARGUMENTS})?)*+")
_STEP = re.compile(rf"([\w$]++)({_ARGUMENTS})?")
_STATEMENT = re.compile(rf"(?:\"[^\"]*+\"|'[^']*+'|{_ARGUMENTS}|[^,])++")
_RUN = re.compile(r"(-?[0-9]{1,6}) ?- ?(-?[0-9]{1,6})|([a-z])-([a-z])|([A-Z])-([A-Z])")
_PICKED = re.compile(r"[\[,] ?([\w$]++) ?=(?![=>])")
_COUNTS = re.compile(r"\( ?([0-9]{1,2})(?: ?, ?([0-9]{1,2}))? ?\)")
_ESCAPES: dict[str, Part] = {"s": " ", "t": " ", "n": Break()}
_LONGEST_RUN = 100


def with_weight(item: str, lost: Losses) -> tuple[str, Fraction]:
    words, caret, written = item.rpartition("^")
    if not caret or words.endswith("\\"):
        return item, EVEN
    if (weight := weight_in(re.sub(r"^\.", "0.", written.strip()))) is not None:
        return words.rstrip(), weight
    if not re.fullmatch(_SQUARE, written.strip()):
        return item, EVEN
    lost.add(tr("Odds that are worked out count as 1"), written)
    return words.rstrip(), EVEN


class UnreadableCode(Exception):
    """Something in square brackets that no table or generator can do."""


class TextReader:
    """Items wait until every list is declared, since they may name later ones."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.lost = rules, rules.lost
        self.items: list[tuple[str, str, Fraction]] = []
        self.used: set[str] = set()
        self.picked: set[str] = set()
        self.name = ""

    def add(self, name: str, text: str, weight: Fraction) -> None:
        self.items.append((name, text, weight))
        self.rules.by_name[name].items.append((f"{name}.{text}", weight))
        self.picked.update(_PICKED.findall(text))

    def read_all(self) -> None:
        for name, text, weight in self.items:
            self.name = name
            self.rules.by_name[name].options.append((self.parts(text), weight))

    def followed(self, name: str) -> str:
        """An output that only names a list is that list."""
        options = self.rules.by_name[name].options if name else []
        parts = options[0][0] if len(options) == 1 else ()
        only = parts[0] if len(parts) == 1 else None
        if (
            not isinstance(only, Use)
            or only != Use(only.rule)
            or only.rule not in self.rules.by_name
        ):
            return name if options else ""
        self.rules.by_name[name].listed = False
        return only.rule

    def parts(self, text: str) -> Parts:
        parts: list[Part] = []
        article: tuple[str, ...] = ()
        for written in _PART.findall(text):
            if written in ("{a}", "{A}"):
                article = ("a",) if written == "{a}" else ("a", "capital")
                continue
            for part in self.part(written):
                if not article or isinstance(part, Pick | Break):
                    parts.append(part)
                elif word := part.lstrip() if isinstance(part, str) else part:
                    parts.append(word)
                    for form in article:
                        parts[-1] = self.rules.in_form(parts[-1], form)
                    article = ()
        return parts

    def part(self, written: str) -> Parts:
        if len(written) == 2 and written[0] == "\\":
            return [_ESCAPES.get(written[1], written[1])]
        if len(written) > 1 and written[0] == "[":
            try:
                return self.statements(written)
            except UnreadableCode:
                self.lost.add(tr(AS_WRITTEN, cause=tr("These need JavaScript")), written)
                return [written]
        if len(written) > 1 and written[0] == "{":
            return self.choice(written[1:-1])
        return self.words(written)

    def words(self, html: str) -> Parts:
        lines = BLOCK_TAG.split(html)
        if any(re.search("</?[a-z]", line) for line in lines):
            self.lost.add(tr("Bold, links, pictures and other HTML are left out"))
        return [part for line in lines for part in (Break(), without_html(line))][1:]

    def choice(self, inner: str) -> Parts:
        if inner == "s":
            self.lost.add(tr("A plural that follows a number is always “(s)”"))
            return ["(s)"]
        if inner.startswith("import:"):
            self.lost.add(tr("Other generators are not imported"), inner[7:])
            return [f"{{{inner}}}"]
        if run := _RUN.fullmatch(inner):
            return self.run(*filter(None, run.groups()))
        written: list[list[str]] = [[]]
        for part in _PART.findall(inner):
            written += [[]] if part == "|" else []
            written[-1] += [] if part == "|" else [part]
        items = (with_weight("".join(each), self.lost) for each in written)
        return [self.among([(self.parts(words), weight) for words, weight in items])]

    def among(self, options: Options) -> Use:
        return self.rules.unnamed(f"{self.rules.by_name[self.name].title} choice", options)

    def run(self, first: str, last: str) -> Parts:
        """Even a long one is a table, since dice in brackets or before "damage" are not rolled."""
        low, high = sorted(ord(end) if end.isalpha() else int(end) for end in (first, last))
        sides = high - low + 1
        if sides > _LONGEST_RUN:
            dice = f"1d{'0' * (sides == 666)}{sides}{f'{low - 1:+}' if low != 1 else ''}"
            values: list[Part] = [RolledNumber(dice)]
        else:
            values = [chr(each) if first.isalpha() else str(each) for each in range(low, high + 1)]
        name = f"{first} to {last}"
        title = name.replace("-", "minus ")
        self.rules.by_name.setdefault(
            name, Rule(title, [([e], EVEN) for e in values], listed=False)
        )
        return [Use(name)]

    def statements(self, written: str) -> Parts:
        """All may pick, and the last is shown."""
        each = [self.statement(e.strip(), written) for e in _STATEMENT.findall(written[1:-1])]
        picks = [part for parts in each[:-1] for part in parts if isinstance(part, Pick)]
        return [*picks, *(part for parts in each[-1:] for part in parts)]

    def statement(self, text: str, written: str) -> Parts:
        if quoted := re.fullmatch(r"\"([^\"]*+)\"|'([^']*+)'|(-?[0-9]++)", text):
            return self.parts(quoted[quoted.lastindex or 0])
        if pick := re.fullmatch(r"([\w$]++) ?=(?![=>]) ?(.+)", text):
            self.used.add(pick[1])
            parts = self.statement(pick[2], written)
            return [Pick(pick[1], parts), Held(pick[1], written, just_picked=parts)]
        if not _PATH.fullmatch(text):
            raise UnreadableCode
        return self.selection(text, written)

    def selection(self, path: str, written: str) -> Parts:
        (name, _), *steps = _STEP.findall(path)
        name = self.name.rpartition(".")[0] or self.name if name == "this" else name
        held, chosen = name in self.picked, False
        forms, within = list[str](), list[str]()
        several, between = ("", ""), ""
        for step, arguments in steps:
            if not (held or chosen) and f"{name}.{step}" in self.rules.by_name:
                name = f"{name}.{step}"
            elif step in _FORMS:
                forms.append(_FORMS[step])
            elif step in ("selectMany", "selectUnique") and not (held or several[0]):
                several = step, arguments
            elif step == "joinItems" and several[0]:
                between = arguments[2:-2]
            elif step in _NO_CHANGE:
                chosen = True
            elif (held or chosen) and not (arguments or forms or several[0]):
                within.append(step)
            else:
                raise UnreadableCode
        self.used.add(name)
        if held:
            return [Held(name, written, tuple(forms), ".".join(within))]
        if within and not (name := self.rules.property_of(name, ".".join(within))):
            raise UnreadableCode
        use = Use(name, tuple(forms))
        return self.several(use, *several, between, written) if several[0] else [use]

    def several(self, use: Use, how: str, arguments: str, between: str, written: str) -> Parts:
        if not (counts := _COUNTS.fullmatch(arguments)):
            raise UnreadableCode
        low, high = sorted((int(counts[1]), int(counts[2] or counts[1])))
        if how == "selectUnique" and high > 1 and (high, between) != (2, " and "):
            self.lost.add(
                tr("These are all different, but joined as in “ox, elk and hen”"), written
            )

        def picks(count: int) -> Parts:
            if how == "selectUnique" and count > 1:
                return [replace(use, different=count)]
            return [
                part for at in range(count) for part in (*self.words(between if at else ""), use)
            ]

        options = [(picks(count), EVEN) for count in range(low, high + 1)]
        return [self.among(options)] if low < high else options[0][0]
