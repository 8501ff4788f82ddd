"""Freezes the tables that shared links depend on, so that those links outlive edits."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hexmark.campaign.editions import TableSet, edition_name, edition_of, used_by
from hexmark.core.codec import from_data, from_json, to_data
from hexmark.core.errors import Fault, Refusal
from hexmark.core.rulebook import Rulebook
from hexmark.tools.catalogue import BLOCK_SLICE, Catalogue, catalogue_of
from hexmark_site.pages.sources import EDITIONS_FOLDER, shown_path


def kept_files(content: Path) -> list[Path]:
    return sorted((content / EDITIONS_FOLDER).glob("[!.]*.json"))


def _covered(book: Rulebook) -> dict[str, TableSet]:
    """What the edition of each of the book's generators covers."""
    catalogue = catalogue_of(book)
    generators = [each for each in catalogue.slices() if each.table_prefixes]
    generators += [catalogue.slice(BLOCK_SLICE + block_id) for block_id in book.blocks]
    return {each.name: used_by(each, book) for each in generators}


def retired_blocks(book: Rulebook, content: Path) -> dict[str, TableSet]:
    """The last frozen edition of each block that the pages no longer have."""
    retired: dict[str, TableSet] = {}
    for path in kept_files(content):
        block_id = path.stem.rpartition("-")[0].removeprefix(BLOCK_SLICE)
        if path.stem.startswith(BLOCK_SLICE) and block_id not in book.blocks:
            # One that has been altered is reported by `edition_faults`.
            with suppress(Refusal):
                kept = from_data(TableSet, from_json(path.read_bytes()))
                if block_id in kept.blocks and kept.number >= retired.get(block_id, kept).number:
                    retired[block_id] = kept
    return retired


def _served_files(book: Rulebook, content: Path) -> Iterator[Path]:
    """Not those of a chapter that the book has dropped, whose links have no page to open."""
    for path in kept_files(content):
        generator = path.stem.rpartition("-")[0]
        if catalogue_of(book).has_slice(generator) or not Catalogue().has_slice(generator):
            yield path


def with_editions(book: Rulebook, content: Path) -> Rulebook:
    covered = _covered(book) | {BLOCK_SLICE + key: each for key, each in book.retired.items()}
    editions = {name: edition_of(each.tables, each.blocks) for name, each in covered.items()}
    kept = tuple(path.stem for path in _served_files(book, content))
    return replace(book, editions=editions, kept=kept)


def unfrozen(book: Rulebook) -> list[str]:
    """The generators whose present tables are not kept."""
    return [
        name for name, each in book.editions.items() if edition_name(name, each) not in book.kept
    ]


def _line_each(records: Mapping[str, object]) -> str:
    """A line for each keeps the file small and its differences readable."""
    lines = (
        f"{json.dumps(key)}: {json.dumps(each, ensure_ascii=False)}"
        for key, each in records.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}"


def _unfrozen_files(book: Rulebook) -> Iterator[tuple[str, bytes]]:
    covered = _covered(book)
    for name in unfrozen(book):
        data = to_data(covered[name])
        text = '{"tables": ' + _line_each(data["tables"])
        if data["blocks"]:
            number = sum(each.rpartition("-")[0] == name for each in book.kept)
            text += f', "number": {number}, "blocks": {_line_each(data["blocks"])}'
        text += "}\n"
        yield edition_name(name, book.editions[name]), text.encode()


def freeze(book: Rulebook, content: Path) -> list[Path]:
    written = []
    for name, text in _unfrozen_files(book):
        path = content / EDITIONS_FOLDER / f"{name}.json"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text)
        written.append(path)
    return written


def served_editions(book: Rulebook, content: Path) -> dict[str, bytes]:
    """By name. Today's is served even if it is not frozen, for copies that have not updated."""
    kept = {path.stem: path.read_bytes() for path in _served_files(book, content)}
    return dict(sorted((kept | dict(_unfrozen_files(book))).items()))


def edition_faults(content: Path) -> Iterator[Fault]:
    for path in kept_files(content):
        try:
            kept = from_data(TableSet, from_json(path.read_bytes()))
            if not path.stem.endswith(f"-{edition_of(kept.tables, kept.blocks)}"):
                raise Refusal("Its tables no longer match its name.")
        except Refusal as refusal:
            cause = f"This frozen edition has been altered; put it back as it was. {refusal.reason}"
            yield Fault(shown_path(path), 1, cause)
