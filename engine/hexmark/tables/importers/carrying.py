"""What the readers of other tools' files share: ids, plain words, and a list of what is lost."""

import re
from collections.abc import Hashable, Iterator
from typing import Any

from hexmark.base.language import tr
from hexmark.base.wording import all_of
from hexmark.tables.model import slug

_EXAMPLES = 20
_LONGEST_EXAMPLE = 200
BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|[ou]l|t[rdh]|table|h[1-6r])\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z!][^<>]*+>", re.IGNORECASE)
_CODE = re.compile(r"</?code>", re.IGNORECASE)


class Ids:
    """Gives each table an id of its own, made from its name."""

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}
        self._counts: dict[str, int] = {}

    def of(self, key: Hashable, name: str) -> str:
        if key not in self._given:
            stem = table_id = slug(slug(name)[:50]) or "table"
            while table_id in self._counts:
                self._counts[stem] += 1
                table_id = f"{stem}-{self._counts[stem]}"
            self._counts[table_id] = 1
            self._given[key] = table_id
        return self._given[key]


class Losses:
    """Whatever cannot be carried over, by what became of it."""

    def __init__(self) -> None:
        self._examples: dict[str, dict[str, None]] = {}

    def add(self, fate: str, example: str = "") -> None:
        shown = example[:_LONGEST_EXAMPLE] + "…" * (len(example) > _LONGEST_EXAMPLE)
        self._examples.setdefault(fate, {})[shown] = None

    def notes(self) -> tuple[str, ...]:
        def note(fate: str, examples: list[str]) -> str:
            more = (
                [tr("{count} more", count=len(examples) - _EXAMPLES)]
                if examples[_EXAMPLES:]
                else []
            )
            shown = [*(f"“{each}”" for each in examples[:_EXAMPLES]), *more]
            return f"{fate}: {all_of(shown)}." if examples else f"{fate}."

        return tuple(note(fate, [*filter(None, each)]) for fate, each in self._examples.items())


def without_html(text: str) -> str:
    import html

    return html.unescape(_TAG.sub("", _CODE.sub("`", BLOCK_TAG.sub(" ", text))))


def objects_in(
    data: object, above: tuple[str, ...] = ()
) -> Iterator[tuple[dict[str, Any], tuple[str, ...]]]:
    """Every object in some JSON, in order, with the names of those that hold it."""
    if isinstance(data, dict):
        yield data, above
        if isinstance(name := data.get("name"), str):
            above = (*above, name)
        data = [value for key, value in data.items() if key not in ("results", "rows")]
    for each in data if isinstance(data, list) else ():
        if isinstance(each, dict | list):
            yield from objects_in(each, above)
