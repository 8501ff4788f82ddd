"""The difference between two pieces of JSON data, so that undo keeps only what changed."""

from typing import Any

Patch = dict[str, Any]


def _differs(old: Any, new: Any) -> bool:
    return old is not new and old != new


def difference(old: Any, new: Any, identity: str = "") -> Patch:
    """The patch that turns `old` into `new`. A record whose `identity` differs is kept whole."""
    if isinstance(old, dict) and isinstance(new, dict):
        kept = [key for key in old if key in new]
        another = identity and _differs(old.get(identity), new.get(identity))
        # A patch cannot move a key, and their order may be on show.
        if kept == [key for key in new if key in old] and not another:
            return _dict_difference(old, new, kept, identity)
    if isinstance(old, list) and isinstance(new, list):
        return _list_difference(old, new, identity)
    return {"become": new}


def _dict_difference(
    old: dict[str, Any], new: dict[str, Any], kept: list[str], identity: str
) -> Patch:
    changed = (key for key in kept if _differs(old[key], new[key]))
    added = {key: item for key, item in new.items() if key not in old}
    patch: Patch = {
        "change": {key: difference(old[key], new[key], identity) for key in changed},
        "add": added,
        "drop": [key for key in old if key not in new],
    }
    if added and [*kept, *added] != list(new):
        patch["places"] = [at for at, key in enumerate(new) if key in added]
    return patch


def _list_difference(old: list[Any], new: list[Any], identity: str) -> Patch:
    # The items after one that came or went have only moved.
    tail, shortest = 0, min(len(old), len(new))
    while len(old) != len(new) and tail < shortest and not _differs(old[~tail], new[~tail]):
        tail += 1
    shared = shortest - tail
    changed = [at for at in range(shared) if _differs(old[at], new[at])]
    return {
        "items": [[at, difference(old[at], new[at], identity)] for at in changed],
        "keep": shared,
        "append": new[shared : len(new) - tail],
        "tail": tail,
    }


def patched(data: Any, patch: Patch) -> Any:
    """A changed copy of `data`, which is left as it was."""
    if "become" in patch:
        return patch["become"]
    if "items" in patch:
        items = data[: patch["keep"]] + patch["append"] + data[len(data) - patch.get("tail", 0) :]
        for at, inner in patch["items"]:
            items[at] = patched(items[at], inner)
        return items
    fields = {key: item for key, item in data.items() if key not in patch["drop"]}
    # An item may have gone by a change that is no step, as when a note is taken back.
    changes = (each for each in patch["change"].items() if each[0] in fields)
    fields.update({key: patched(fields[key], inner) for key, inner in changes})
    if "places" not in patch:
        return fields | dict(patch["add"])
    pairs = list(fields.items())
    for at, pair in zip(patch["places"], patch["add"].items(), strict=True):
        pairs.insert(at, pair)
    return dict(pairs)
