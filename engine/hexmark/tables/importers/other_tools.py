"""Recognises the files of other table tools."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexmark.base.codec import from_json
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.tables.importers.draft import Draft

if TYPE_CHECKING:
    from hexmark.tables.importers.grammar_rules import Rules

# A game's whole set of oracles is larger than any text that a person would paste.
MAX_JSON = 10_000_000

# It may come in a code fence, or under a comment.
_WRAPPING = re.compile(r"(?:[\s\ufeff]++|(?:```|//).*+)*+")
_JSON = re.compile(_WRAPPING.pattern + r'(?:\[\s*+)?\{\s*+"')
_CONTROLS = re.compile(r"(\\\\)|\\u00[01][0-9a-fA-F]")


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def json_in(text: str) -> object:
    """Foundry's older packs hold one object to a line."""
    text = _CONTROLS.sub(r"\1", _WRAPPING.sub("", text, count=1).rstrip().removesuffix("```"))
    try:
        return from_json(text)
    except Refusal:
        if not re.search(r"\}\r?\n\{", text):
            raise
        return [from_json(line) for line in text.split("\n") if line.strip()]


def foreign_drafts(text: str, file: str) -> list[Draft] | None:
    """Their tables, the main one first, or None if the text is no such file."""
    # Each reader is loaded only when a file of its kind turns up.
    if not is_json(text):
        if not re.search(r"[\r\n][ \t]", text):
            return None
        from hexmark.tables.importers.perchance import perchance_rules

        rules = perchance_rules(text, surely=file.lower().endswith(".perchance"))
        return _tables_of(rules) if rules else None
    try:
        drafts = next(filter(None, _json_readings(json_in(text))), None)
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise Refusal(
            tr("This JSON has a table in it, but a part is missing or out of place.")
        ) from None
    if not drafts:
        raise Refusal(
            tr("This is JSON, but not a Foundry RollTable, Datasworn oracles or Tracery.")
        )
    return drafts


def _tables_of(rules: "Rules") -> list[Draft]:
    from hexmark.tables.importers.rule_tables import TableWriter

    return TableWriter(rules).drafts()


def _json_readings(data: object) -> Iterator[list[Draft]]:
    from hexmark.tables.importers.datasworn import oracle_drafts
    from hexmark.tables.importers.foundry import foundry_drafts
    from hexmark.tables.importers.tracery import tracery_rules

    yield foundry_drafts(data)
    yield oracle_drafts(data)
    yield _tables_of(rules) if (rules := tracery_rules(data)) else []
