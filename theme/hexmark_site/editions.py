"""Freezes the tables that shared links depend on, so that those links outlive edits."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hexmark.campaign.editions import TableSet, edition_name, edition_of, portable, tables_used
from hexmark.core.codec import from_data, from_json, to_data
from hexmark.core.errors import Fault, Refusal
from hexmark.core.rulebook import Rulebook
from hexmark.tools.registry import all_slices, slice_named
from hexmark_site.pages.sources import EDITIONS_FOLDER, shown_path


def kept_files(content: Path) -> list[Path]:
    return sorted((content / EDITIONS_FOLDER).glob("*.json"))


def with_editions(book: Rulebook, content: Path) -> Rulebook:
    generators = (each for each in all_slices() if each.table_prefixes)
    editions = {each.name: edition_of(tables_used(each, book)) for each in generators}
    return replace(book, editions=editions, kept=tuple(path.stem for path in kept_files(content)))


def unfrozen(book: Rulebook) -> list[str]:
    """The generators whose present tables are not kept."""
    return [
        name for name, each in book.editions.items() if edition_name(name, each) not in book.kept
    ]


def freeze(book: Rulebook, content: Path) -> list[Path]:
    written = []
    for name in unfrozen(book):
        path = content / EDITIONS_FOLDER / f"{edition_name(name, book.editions[name])}.json"
        path.parent.mkdir(exist_ok=True)
        tables = to_data(portable(tables_used(slice_named(name), book)))["tables"]
        # A line for each table keeps the file small and its differences readable.
        lines = (
            f"{json.dumps(key)}: {json.dumps(each, ensure_ascii=False)}"
            for key, each in tables.items()
        )
        path.write_bytes(('{"tables": {\n' + ",\n".join(lines) + "\n}}\n").encode())
        written.append(path)
    return written


def edition_faults(content: Path) -> Iterator[Fault]:
    for path in kept_files(content):
        try:
            tables = from_data(TableSet, from_json(path.read_bytes())).tables
            if not path.stem.endswith(f"-{edition_of(tables)}"):
                raise Refusal("Its tables no longer match its name.")
        except Refusal as refusal:
            cause = f"This frozen edition has been altered; put it back as it was. {refusal.reason}"
            yield Fault(shown_path(path), 1, cause)
