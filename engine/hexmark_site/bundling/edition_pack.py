"""Packs every edition for the offline copy, holding once whatever they have in common.

It knows nothing of tables: any JSON is cut into a pool of values, and a list or an object names
its items by their runs in the pool. The service worker's edition-pack.js puts one together again.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from hexmark.base.codec import to_json

# A value no longer than this is kept whole.
_SHORT = 240


def pack_editions(editions: Mapping[str, Any]) -> bytes:
    values: list[object] = []
    places: dict[str, int] = {}

    def pooled(items: Sequence[Any]) -> list[int]:
        texts = [to_json(item) for item in items]
        new = {text: item for text, item in zip(texts, items, strict=True) if text not in places}
        # Neighbours get their places before their own items do, so that they make one run.
        for text in new:
            places[text] = len(values)
            values.append(None)
        for text, item in new.items():
            values[places[text]] = stored(item) if len(text) > _SHORT else [item]
        return [places[text] for text in texts]

    def stored(value: Any) -> object:
        if isinstance(value, dict):
            return {"keyed": 1, "runs": _runs(pooled([list(value), *value.values()]))}
        return {"runs": _runs(pooled(value))} if isinstance(value, list) else [value]

    named = dict(zip(editions, pooled(list(editions.values())), strict=True))
    return to_json({"editions": named, "values": values}).encode()


def _runs(places: Sequence[int]) -> list[list[int]]:
    """Each is a first place and a length."""
    runs: list[list[int]] = []
    for place in places:
        if runs and sum(runs[-1]) == place:
            runs[-1][1] += 1
        else:
            runs.append([place, 1])
    return runs
