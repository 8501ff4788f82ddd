"""Frozen dataclasses to JSON and back, checked against their annotations."""

import inspect
import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar, get_type_hints

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import read_named, shape_of

T = TypeVar("T")
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def to_data(record: object) -> Any:
    """A dataclass as plain data. The result is shared with later calls: never alter it."""
    return shape_of(type(record)).write(record)  # type: ignore[arg-type]


def from_data(kind: type[T], data: object, *, typed: bool = False) -> T:
    """Read a dataclass. With `typed`, numbers, switches and lists may be given as text."""
    record: T = shape_of(kind).read(data, typed)  # type: ignore[arg-type]
    return record


def to_json(data: object) -> str:
    return _ENCODER.encode(data)


def from_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal(tr("It is not whole, readable JSON.")) from None


@cache
def _keywords(action: Callable[..., object]) -> tuple[dict[str, Any], frozenset[str]]:
    hints = get_type_hints(action, include_extras=True)
    keywords = [
        parameter
        for parameter in inspect.signature(action).parameters.values()
        if parameter.kind is parameter.KEYWORD_ONLY
    ]
    required = frozenset(each.name for each in keywords if each.default is each.empty)
    return {each.name: hints[each.name] for each in keywords}, required


def arguments_for(action: Callable[..., object], form: Mapping[str, object]) -> dict[str, Any]:
    """Read a form into an action's keyword-only parameters."""
    return read_named(*_keywords(action), form, typed=True)
