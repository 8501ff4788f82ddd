"""The steps of a generator, for those of a grammar's rules that remember a pick or end a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count, groupby

from hexmark.base.language import tr
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.importers.grammar_rules import (
    AS_WRITTEN,
    Break,
    Forget,
    Held,
    Options,
    Part,
    Parts,
    Pick,
    Rule,
    Rules,
    Use,
)
from hexmark.tables.importers.rule_tables import TableWriter, literal, on_one_line

# Within what a block may have.
_MOST_STEPS, _MOST_LEVELS, _MOST_RULES_DEEP = 400, 8, 30
_RESERVED = re.compile(
    r"and|or|not|is|if|otherwise|refuse|one of|for each copy|yes|no|at|x|different|df?|result"
    r"|highest|lowest|count|total|min|max|capital|last|line|text|roll",
    re.IGNORECASE,
)
_BY_EXPRESSION = {
    (): "{{%s}}",
    ("a",): "a/an {{%s}}",
    ("a", "capital"): "A/an {{%s}}",
    ("capital",): "{{capital(%s)}}",
    ("capital", "a"): "a/an {{capital(%s)}}",
}


class TooManySteps(Exception):
    """The grammar is too large for one block, or has a rule that needs steps and calls itself."""


@dataclass
class _Names:
    """Gives each of a grammar's names one that a block can use."""

    given: dict[str, str] = field(default_factory=dict)

    def of(self, name: str) -> str:
        if name not in self.given:
            stem = " ".join(re.findall(r"[^\W\d_]+", name))[:30].strip().capitalize() or "Pick"
            stem = f"Picked {stem.lower()}" if _RESERVED.fullmatch(stem) else stem
            taken = {each.casefold() for each in self.given.values()}
            tries = (f"{stem} {n}" if n > 1 else stem for n in count(1))
            self.given[name] = next(each for each in tries if each.casefold() not in taken)
        return self.given[name]


class StepWriter:
    def __init__(self, rules: Rules, *kinds: type) -> None:
        """`kinds` are the parts that call for steps. Any others are left to the tables."""
        self.rules, self.kinds = rules, kinds
        self.tables = TableWriter(rules, for_generator=True)
        self.steps: list[str] = []
        self.lines: list[str] = []
        self.level = self.depth = 0
        self.numbers = count(1)
        self.names, self.headings = _Names(), _Names()
        # For each name that may have been picked, the rules that it may be a row of; "" for none.
        self.sources: dict[str, frozenset[str]] = {}
        self.earlier: list[tuple[str, frozenset[str]] | None] = []
        self.written_out: set[str] = set()
        self.properties_read: set[tuple[str, str]] = set()
        self.stepped: set[str] = set()
        while more := [
            name
            for name, rule in rules.by_name.items()
            if name not in self.stepped and any(self._needs_steps(e) for e, _ in rule.options)
        ]:
            self.stepped.update(more)

    def _needs_steps(self, parts: Parts) -> bool:
        return any(
            isinstance(part, self.kinds)
            or (isinstance(part, Use) and part.rule in self.stepped and not part.different)
            for part in parts
        )

    def body(self, entry: str) -> str:
        text = self._write([Use(entry)], "")
        if not self.lines:
            self._step("Result", text)
            return "\n".join(self.steps)
        self._end_line(text)
        return "\n".join([*self.steps, "", *(f"> {{{{{each}}}}}" for each in self.lines)])

    def _add(self, line: str) -> None:
        self.steps.append(f"{'  ' * self.level}- {line}")
        if len(self.steps) > _MOST_STEPS or self.level > _MOST_LEVELS:
            raise TooManySteps

    def _step(self, name: str, text: str) -> None:
        self._add(f"{name}: {on_one_line(text) or '``'}")

    def _hidden(self, stem: str, text: str) -> str:
        self._step(f"{(name := f'{stem} {next(self.numbers)}')} (hidden)", text)
        return name

    def _end_line(self, text: str) -> None:
        self.lines += [self._hidden("Line", text.strip())] if text.strip() else []

    def _write(self, parts: Parts, text: str) -> str:
        """Adds any steps that the parts need, and gives the line so far, which was `text`."""
        parts = self.rules.formed(parts, ())
        for stepped, run in groupby(parts, lambda part: self._needs_steps([part])):
            if not stepped:
                text += self.tables.text([*run])
                continue
            for part in run:
                text = self._write_part(part, text)
        return text

    def _write_part(self, part: Part, text: str) -> str:
        match part:
            case Use():
                return self._write_rule(part, text)
            case Held():
                return self._write_held(part, text)
            case Pick() | Forget():
                if self.names.of(part.name) in text:
                    space = text[len(text.rstrip()) :]
                    text = f"{{{{{self._hidden('Text', text.rstrip())}}}}}{space}"
                self._pick(part) if isinstance(part, Pick) else self._forget(part.name)
                return text
        self._end_line(text)
        return ""

    def _write_rule(self, use: Use, text: str) -> str:
        self.depth += 1
        if self.depth > _MOST_RULES_DEEP:
            raise TooManySteps
        self.written_out.add(use.rule)
        rule = self.rules.by_name[use.rule]
        options = [(self.rules.formed(e, use.forms), w) for e, w in self._branches(rule)]
        text = (
            self._write(options[0][0], text)
            if len(options) == 1
            else self._choose(rule, options, text)
        )
        self.depth -= 1
        return text

    def _branches(self, rule: Rule) -> Options:
        """Those that need no steps stay together, as a table."""
        options = [each for each in rule.options if each[1]] or rule.options
        plain = [each for each in options if not self._needs_steps(each[0])]
        if len(plain) < 2:
            return options
        others = [self.rules.unnamed(rule.title, plain)], sum(w for _, w in plain[1:]) + plain[0][1]
        return [*(each for each in options if self._needs_steps(each[0])), others]

    def _choose(self, rule: Rule, options: Options, text: str) -> str:
        rows = tuple(GridLine(at, ()) for at in range(len(options)))
        grid = self.tables.on_a_die(
            Grid(GridLine(1, ()), rows, rule.title), [w for _, w in options]
        )
        roll, name = self._hidden("Roll", grid.die), f"Text {next(self.numbers)}"
        before, after = self.sources, dict[str, frozenset[str]]()
        for row, (parts, _) in zip(grid.body, options, strict=True):
            self._add(f"If {roll} is {row.cells[0].replace('–', '-')}:")
            self.level, self.sources = self.level + 1, dict(before)
            self._step(f"{name} (hidden)", self._write(parts, text))
            self.level -= 1
            after |= {key: each | after.get(key, each) for key, each in self.sources.items()}
        self.sources = after
        return f"{{{{{name}}}}}"

    def _pick(self, pick: Pick) -> None:
        name, parts = self.names.of(pick.name), [*map(self._unless_held, pick.parts)]
        if pick.passing:
            was = self.sources.get(pick.name)
            self.earlier.append((self._hidden("Text", f"{{{{{name}}}}}"), was) if was else None)
        only = parts[0] if len(parts) == 1 else None
        rule = only.rule if isinstance(only, Use) and only == Use(only.rule) else ""
        if rule in self.stepped or not self.rules.by_name.get(rule, Rule("")).options:
            rule = ""
        text = f"[[{self.tables.id_of(Use(rule))}]]" if rule else self._write(parts, "")
        if pick.name:
            self._step(name, text)
            self.sources[pick.name] = frozenset([rule])

    def _forget(self, name: str) -> None:
        if was := self.earlier.pop():
            self._step(self.names.of(name), f"{{{{{was[0]}}}}}")
            self.sources[name] = was[1]
        else:
            self.sources.pop(name, None)

    def _unless_held(self, part: Part) -> Part:
        """Until something is picked under it, a name is the rule of that name."""
        if not isinstance(part, Held) or part.name in self.sources or part.path:
            return part
        return Use(part.name, part.forms) if part.name in self.rules.by_name else part

    def _write_held(self, held: Held, text: str) -> str:
        if isinstance(use := self._unless_held(held), Use):
            return self._write([use], text)
        if written := next(self._ways_to_say(held), ""):
            return text + written
        fate = tr(AS_WRITTEN, cause=tr("These ask for more than was picked"))
        self.rules.lost.add(fate, held.written)
        return text + literal(held.written)

    def _ways_to_say(self, held: Held) -> Iterator[str]:
        name = self.names.of(held.name)
        for split in range(len(held.forms) + 1) if held.name in self.sources else ():
            if outer := _BY_EXPRESSION.get(held.forms[split:]):
                inner = replace(held, forms=held.forms[:split])
                if not (inner.path or inner.forms):
                    yield outer % name
                elif column := self._column(inner):
                    yield outer % f"{name}.{column}"

    def _column(self, held: Held) -> str:
        """A property, or a form of words that never vary, is a column of the picked row."""
        rules = {
            source: self.rules.property_of(source, held.path) if held.path else source
            for source in self.sources[held.name]
        }
        if not all(rules.values()):
            return ""
        cells = {source: self.tables.cells(Use(each, held.forms)) for source, each in rules.items()}
        varies = any("[[" in cell for each in cells.values() for cell in each)
        if varies and held.forms:
            return ""
        if varies and (held.name, held.path) in self.properties_read:
            self.rules.lost.add(
                tr("These are rolled once a pick, however often named"), held.written
            )
        self.properties_read.add((held.name, held.path))
        heading = self.headings.of(" ".join([held.path, *held.forms]))
        heading = "".join(heading.title().split())
        for source, each in cells.items():
            self.tables.columns.setdefault(source, {})[heading] = each
        return heading


# Each is tried in turn, until the steps fit in a block.
KINDS_TO_TRY: tuple[tuple[type, ...], ...] = ((Pick, Forget, Held, Break), (Pick, Forget, Held))
