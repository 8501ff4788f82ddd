"""Shortens a packed link by leaving out what its reader has already. docs/formats.md has the form.

Links hold the result, so none of this may change. Data with none of its marks is left as it is.
"""

import re
from binascii import b2a_base64
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import MISSING, fields
from functools import cached_property
from hashlib import blake2b
from typing import Any

from hexmark.base.codec import to_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.base.shapes import Written
from hexmark.book.rulebook import Rulebook
from hexmark.host.contract import ShortForm
from hexmark.host.links.fragments import MAX_UNPACKED
from hexmark.tables.model import Table

# No saved text holds these. They mark a table's phrase, a list of records and a short form.
_PHRASE, _COLUMNS, _SHORT = "\b", "\f", "\v"
_REFERENCE = re.compile(f"{_PHRASE}(...)", re.DOTALL)
# What is left of a cell when it is cut here is the same in every result.
_MAY_VARY = re.compile(r"\[\[(?:(?!\[\[).)*?\]\]|`|(?<![0-9])[0-9]*+d[0-9%][^ ]*")
_SHORTEST_PHRASE = 8
_LOST = tr_later("(a line of tables that this site no longer has)")
_TOO_MUCH = tr_later(
    "That is more than a link can hold. Send a backup from the Campaigns page instead."
)


def _code(phrase: str) -> str:
    """From its words and not its place, so that it outlives an edit to any other line."""
    return b2a_base64(blake2b(phrase.encode(), digest_size=3).digest()).decode()[:3]


def _is_default(record: Any, name: str) -> bool:
    field = next(each for each in fields(record) if each.name == name)
    default = field.default if field.default_factory is MISSING else field.default_factory()
    return bool(getattr(record, name) == default)


class Abridger:
    """For one link, whose `tables` are not read until they are needed."""

    def __init__(
        self, book: Rulebook, tables: Callable[[], Iterable[Table]], form: ShortForm | None
    ) -> None:
        self._book, self._tables, self._form = book, tables, form
        self._work = self._characters = 0

    @cached_property
    def _phrases(self) -> dict[str, str]:
        """By code, longest first. Two that share a code are both written out."""
        cells = (cell for table in self._tables() for row in table.rows for cell in row.cells)
        pieces = {piece.strip() for cell in cells for piece in _MAY_VARY.split(cell)}
        longest_first = sorted(pieces, key=lambda piece: (-len(piece), piece))
        coded = [(_code(each), each) for each in longest_first if len(each) >= _SHORTEST_PHRASE]
        uses = Counter(code for code, _ in coded)
        return {code: phrase for code, phrase in coded if uses[code] == 1}

    def _spend(self, form: ShortForm, short: object) -> None:
        self._work += form.cost(short)
        if self._work > form.budget:
            raise Refusal(tr(_TOO_MUCH))

    def abridged(self, data: Any) -> Any:
        if isinstance(data, str):
            return self._with_references(data)
        if isinstance(data, list):
            return _in_columns([*map(self.abridged, data)])
        if not isinstance(data, dict):
            return data
        if not isinstance(data, Written):
            return {key: self.abridged(each) for key, each in data.items()}
        if self._form and type(data.record) is self._form.record_type:
            short = self._form.shorten(data.record, self._book)
            self._spend(self._form, short)
            return {_SHORT: self.abridged(short)}
        kept = (name for name in data if not _is_default(data.record, name))
        return {name: self.abridged(data[name]) for name in kept}

    def _with_references(self, text: str) -> str:
        if len(text) < _SHORTEST_PHRASE:
            return text
        found = next(((code, each) for code, each in self._phrases.items() if each in text), None)
        if found is None:
            return text
        code, phrase = found
        return (_PHRASE + code).join(map(self._with_references, text.split(phrase)))

    def restored(self, data: Any) -> Any:
        if isinstance(data, str):
            return _REFERENCE.sub(self._phrase_for, data)
        if isinstance(data, list):
            return [*map(self.restored, data)]
        if not isinstance(data, dict):
            return data
        if _COLUMNS in data:
            return self.restored(_in_rows(data[_COLUMNS]))
        if self._form and _SHORT in data:
            short = self.restored(data[_SHORT])
            self._spend(self._form, short)
            return to_data(self._form.restore(short, self._book))
        return {key: self.restored(each) for key, each in data.items()}

    def _phrase_for(self, reference: re.Match[str]) -> str:
        phrase = self._phrases.get(reference[1], tr(_LOST))
        self._characters += len(phrase)
        if self._characters > MAX_UNPACKED:
            raise Refusal(tr(_TOO_MUCH))
        return phrase


def _in_columns(items: list[Any]) -> object:
    """A list of records, with each field named once. A null stands for a field left out."""
    records = all(isinstance(each, dict) and each and None not in each.values() for each in items)
    if len(items) < 3 or not records:
        return items
    names = dict.fromkeys(name for each in items for name in each)
    return {_COLUMNS: {name: [each.get(name) for each in items] for name in names}}


def _in_rows(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    rows = (zip(columns, row, strict=True) for row in zip(*columns.values(), strict=True))
    return [{name: value for name, value in row if value is not None} for row in rows]
