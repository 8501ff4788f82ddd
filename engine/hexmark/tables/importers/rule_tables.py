"""The tables that a grammar's rules become.

A cell cannot ask for a plural or a capital. So a rule that is wanted in such a form becomes a
second table, whose rows are in that form already.
"""

import re
from collections import deque
from collections.abc import Collection, Sequence
from fractions import Fraction

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.dice.notation.prose import dice_mentions
from hexmark.tables.grid import Grid, GridLine
from hexmark.tables.importers.carrying import Ids
from hexmark.tables.importers.draft import Draft
from hexmark.tables.importers.grammar_rules import (
    Break,
    Held,
    Part,
    Parts,
    RolledNumber,
    Rules,
    Use,
)
from hexmark.tables.layouts.weights import weighted

MAX_RULES = 1000
MAX_OPTIONS = 50_000

_MARKS = re.compile(r"[\[\]{}]++|\ba/an\b", re.IGNORECASE)
_CODE = re.compile(r"(`[^`]*+`)")


def literal(words: str) -> str:
    """Words that a cell or a step gives as they are, whatever dice or brackets they hold."""
    pieces = _CODE.split(words)
    for at in range(0, len(pieces), 2):
        text = pieces[at].replace("`", "'")
        for dice in reversed([*dice_mentions(text)]):
            text = f"{text[: dice.start]}`{text[dice.start : dice.stop]}`{text[dice.stop :]}"
        runs = _CODE.split(text)
        runs[::2] = [_MARKS.sub(r"`\g<0>`", run) for run in runs[::2]]
        pieces[at] = "".join(runs)
    return "".join(pieces)


def on_one_line(text: str) -> str:
    """A space at either end matters to what stands beside it, and so is kept from trimming."""
    text = re.sub(r"\s+", " ", text)
    if text != text.strip() and not re.search(r"[`\[{/]|[0-9]d", text):
        return f"`{text}`"
    return re.sub("^ | $", "` `", text)


class TableWriter:
    def __init__(self, rules: Rules, *, for_generator: bool = False) -> None:
        self.rules = rules
        self.ids = Ids()
        self.met: set[Use] = set()
        self.waiting = deque[Use]()
        self.options = 0
        # The further columns of a rule's table, each the cells under a heading.
        self.columns: dict[str, dict[str, list[str]]] = {}
        self.advice = "" if for_generator else " " + tr("(Import, in the Workshop, can do this)")

    def drafts(self, besides: Collection[str] = ()) -> list[Draft]:
        """The entry first. Each has the notes of them all, since one may be kept with the rest."""
        rules = self.rules.by_name
        listed = [name for name, rule in rules.items() if rule.listed and rule.options]
        for name in (self.rules.entry, *listed):
            if name in rules and name not in besides:
                self.id_of(Use(name))
        grids: list[Grid] = []
        while self.waiting:
            grids.append(self._grid(self.waiting.popleft(), entry=not (grids or besides)))
        notes = self.rules.lost.notes()
        return [Draft(grid, True, notes=notes) for grid in grids]

    def _title(self, use: Use) -> str:
        title = self.rules.by_name[use.rule].title[:60]
        return f"{title} ({', '.join(use.forms)})" if use.forms else title

    def id_of(self, use: Use) -> str:
        if use not in self.met:
            self.met.add(use)
            self.waiting.append(use)
            self.options += len(self.rules.by_name[use.rule].options)
        if len(self.met) > MAX_RULES or self.options > MAX_OPTIONS:
            raise Refusal(
                tr(
                    "A grammar may make at most {tables} tables and {rows} rows.",
                    tables=figure(MAX_RULES),
                    rows=figure(MAX_OPTIONS),
                )
            )
        return self.ids.of(use, self._title(use))

    def cells(self, use: Use) -> list[str]:
        if {"plural", "past"} & {*use.forms}:
            fate = tr("Plurals and past tenses follow the rules of English, so check rare words in")
            self.rules.lost.add(fate, self._title(use))
        options = self.rules.by_name[use.rule].options
        return [on_one_line(self.text(self.rules.formed(e, use.forms))) for e, _ in options]

    def _grid(self, use: Use, *, entry: bool) -> Grid:
        columns = {
            "Result": self.cells(use),
            **({} if use.forms else self.columns.get(use.rule, {})),
        }
        rows = tuple(
            GridLine(at, row) for at, row in enumerate(zip(*columns.values(), strict=True), 1)
        )
        title = self.rules.title if entry and self.rules.title else self._title(use)
        grid = Grid(GridLine(1, tuple(columns)), rows, title[:200], self.id_of(use))
        return self.on_a_die(grid, [weight for _, weight in self.rules.by_name[use.rule].options])

    def on_a_die(self, grid: Grid, weights: Sequence[Fraction]) -> Grid:
        try:
            return weighted(grid, weights)
        except Refusal:
            self.rules.lost.add(
                tr("These have their weights rounded, to fit on one die"), grid.title
            )
            whole = sum(weights) or 1
            return weighted(grid, [max(1, round(10_000 * each / whole)) for each in weights])

    def text(self, parts: Parts) -> str:
        return "".join(map(self._part, parts))

    def _part(self, part: Part) -> str:
        lost = self.rules.lost
        match part:
            case str():
                return literal(part)
            case RolledNumber():
                return part.dice
            case Use():
                count = f"{part.different} different " if part.different else ""
                return f"[[{count}{self.id_of(Use(part.rule, part.forms))}]]"
            case Held() if part.just_picked:
                return self.text(self.rules.formed(part.just_picked, part.forms))
            case Held():
                fate = tr(
                    "A table cannot remember a pick{advice}, so these are left as they are written",
                    advice=self.advice,
                )
                lost.add(fate, part.written)
                return literal(part.written)
            case Break():
                lost.add(
                    tr(
                        "A table cannot start a new line{advice}, so each is marked by /",
                        advice=self.advice,
                    )
                )
                return " / "
        return ""
