"""The rulebook and the search list. A large one is cut up, so that an edit changes one part."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from hexmark.base.codec import to_json
from hexmark.book.rulebook import Rulebook
from hexmark.tables.table_set import portable
from hexmark_site.bundling.assets import Assets
from hexmark_site.translating.pages import ONLY_FOR_THE_BUILD

_PART_SIZE = 64_000
# Each part is a request, which costs more than its bytes do.
_MOST_HALVINGS = 5
# The engine waits for the whole rulebook, so one that is not large comes in one request.
_WHOLE_RULEBOOK_SIZE = 400_000


def add_rulebook(assets: Assets, book: Rulebook) -> None:
    # Places in the Markdown name this machine's folders, and move with each edit.
    placeless = portable(book.tables, book.blocks)
    data: dict[str, Any] = replace(book, tables=placeless.tables, blocks=placeless.blocks).to_data()
    if language := data.get("language"):
        words = language["words"].items()
        language["words"] = {
            key: each for key, each in words if not key.startswith(ONLY_FOR_THE_BUILD)
        }
    if len(to_json(data)) > _WHOLE_RULEBOOK_SIZE:
        for name, tables in list(_parts(data["tables"], lambda each: len(to_json(each)))):
            assets.add(f"tables{name}.json", to_json(tables).encode())
            data["tables"] |= dict.fromkeys(tables, f"tables{name}.json")
    assets.add("rulebook.json", to_json(data).encode())


def add_search(assets: Assets, entries_by_page: Mapping[str, str]) -> None:
    """Each page's are a list in JSON."""
    for name, pages in _parts(entries_by_page, len):
        entries = ",".join(each[1:-1] for each in pages.values())
        assets.add(f"search{name}.json", f"[{entries}]".encode())


def _parts(
    items: Mapping[str, Any], size_of: Callable[[Any], int]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Halves by the bits of each key's hash, so that no edit moves an item of another part."""
    sizes = {key: size_of(item) for key, item in items.items()}
    bits = {key: f"{int.from_bytes(hashlib.sha256(key.encode()).digest()):0256b}" for key in items}

    def halved(keys: list[str], start: str) -> Iterator[tuple[str, dict[str, Any]]]:
        if len(start) < _MOST_HALVINGS and sum(sizes[key] for key in keys) > _PART_SIZE:
            for half in (f"{start}0", f"{start}1"):
                yield from halved([key for key in keys if bits[key].startswith(half)], half)
        elif keys:
            yield start and f"-{start}", {key: items[key] for key in keys}

    return halved(list(items), "")
