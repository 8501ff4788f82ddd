"""A Perchance or Tracery grammar as the steps of a generator, and the tables that they roll."""

import re
from contextlib import suppress
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.tables.assembly import Found
from hexmark.tables.importers.grammar_rules import Rules
from hexmark.tables.importers.inference import Settler
from hexmark.tables.importers.other_tools import is_json, json_in
from hexmark.tables.importers.perchance import perchance_rules
from hexmark.tables.importers.rule_steps import KINDS_TO_TRY, StepWriter, TooManySteps
from hexmark.tables.importers.tracery import tracery_rules


@dataclass(frozen=True)
class Grammar:
    title: str
    # What stands between the generator's marks.
    body: str
    tables: list[Found]
    # What could not be carried over.
    notes: tuple[str, ...]


def _rules(text: str) -> Rules | None:
    with suppress(Refusal):
        return tracery_rules(json_in(text)) if is_json(text) else perchance_rules(text)
    return None


def _written(rules: Rules, kinds: tuple[type, ...]) -> Grammar:
    entry = rules.entry or next(name for name, rule in rules.by_name.items() if rule.options)
    writer = StepWriter(rules, *kinds)
    body = writer.body(entry)
    drafts = writer.tables.drafts(besides=writer.written_out)
    tables = [found for draft in drafts for found in Settler("").settle(draft)]
    title = rules.title or re.sub("^(output|origin)$", "", rules.by_name[entry].title)
    return Grammar(title, body, tables, rules.lost.notes())


def read_grammar(text: str) -> Grammar | None:
    """None if the text is neither kind."""
    for kinds in (*KINDS_TO_TRY, ()):
        if not (rules := _rules(text)):
            break
        with suppress(TooManySteps):
            return _written(rules, kinds)
    return None
