"""Stores each item of a state's long collections by itself, so that an action writes few."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from hexmark.base.codec import to_json
from hexmark.campaign.records import Records, Writes
from hexmark.campaign.slices import Slice

# The one key of an object that stands for a nested part. No saved text holds this character.
_ELSEWHERE = "\0"


@dataclass(frozen=True)
class Collection:
    """A list or mapping as it was last stored, and the name of the part that lists its items."""

    data: object
    index: str


def _prefix(slice_name: str, field: str) -> str:
    return f"part/{slice_name}/{field}/"


def _each(change: Callable[[Any], Any], items: Any) -> Any:
    if isinstance(items, dict):
        return {key: change(item) for key, item in items.items()}
    return [*map(change, items)]


def _part(data: object, nested: Sequence[str] = ()) -> tuple[str, dict[str, str]]:
    """Its name, from its content, and the texts of it and of the parts within it, by name.

    A record's data remembers the answer.
    """
    remembered = getattr(data, "__dict__", {})
    if "part" not in remembered:
        texts: dict[str, str] = {}

        def hollow(value: object, key: str = "") -> object:
            if key in nested and isinstance(value, dict):
                name, inner = _part(value)
                texts.update(inner)
                return {_ELSEWHERE: name}
            if isinstance(value, dict):
                return {field: hollow(each, field) for field, each in value.items()}
            return [*map(hollow, value)] if isinstance(value, list) else value

        text = to_json(hollow(data) if nested else data)
        name = blake2b(text.encode(), digest_size=8).hexdigest()
        remembered["part"] = name, texts | {name: text}
    part: tuple[str, dict[str, str]] = remembered["part"]
    return part


def taken_out(data: Any, path: str) -> tuple[Any, Any]:
    """A copy of the data without the field at this dotted path, and that field's items."""
    if data is None:
        return None, []
    rest, (name, _, deeper) = dict(data), path.partition(".")
    if not deeper:
        return rest, rest.pop(name)
    rest[name], items = taken_out(rest[name], deeper)
    return rest, items


def _put_back(data: Any, path: str, items: object) -> Any:
    name, _, deeper = path.partition(".")
    if data is None:
        return None
    return data | {name: _put_back(data[name], deeper, items) if deeper else items}


def stored_apart(
    of: Slice[Any], field: str, items: object, records: Records
) -> tuple[Collection, Writes]:
    prefix, parts, nested, run = _prefix(of.name, field), {}, of.nested, of.run

    def store(data: object) -> str:
        name, texts = _part(data, nested)
        parts.update({prefix + each: text for each, text in texts.items()})
        return name

    # Small records go several to a part, since each write has a cost of its own.
    runs = items
    if run > 1 and isinstance(items, list):
        runs = [items[at : at + run] for at in range(0, len(items), run)]
    index = store(_each(store, runs))
    writes: Writes = {key: text for key, text in parts.items() if key not in records}
    writes |= {key: None for key in records if key not in parts and key.startswith(prefix)}
    return Collection(items, index), writes


def joined(slice_name: str, saved: Mapping[str, Any], records: Records) -> Any:
    """A slice's whole state, from its own record and its parts."""

    def whole(field: str, index: str) -> Any:
        def read(name: str) -> Any:
            return json.loads(records[_prefix(slice_name, field) + name], object_hook=filled)

        def filled(data: dict[str, Any]) -> Any:
            return read(data[_ELSEWHERE]) if _ELSEWHERE in data else data

        items = _each(read, read(index))
        if isinstance(items, dict):
            return items
        return [item for each in items for item in (each if isinstance(each, list) else [each])]

    state = saved["state"]
    for field, index in saved.get("parts", {}).items():
        state = _put_back(state, field, whole(field, index))
    return state
