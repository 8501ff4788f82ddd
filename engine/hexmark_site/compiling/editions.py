"""Freezes the tables that shared links depend on, so that those links outlive edits."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hexmark.base.codec import from_data, from_json, to_data
from hexmark.base.errors import Fault, Refusal
from hexmark.base.features import player_of
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.editions import edition_name, edition_of, used_by
from hexmark.host.catalogue import Catalogue, block_in, catalogue_of
from hexmark.tables.table_set import TableSet
from hexmark_site.reading.folder import EDITIONS_FOLDER, shown_path
from hexmark_site.reading.old_site import listed
from hexmark_site.reading.publishable import Publishable
from hexmark_site.reading.sources import Source

# What is served in place of an edition that holds private text.
_WITHDRAWN = b'{"withdrawn": true}\n'
# A kept file names the pages that it came from, and is served without them.
_PAGES = "pages"


@dataclass(frozen=True)
class KeptEditions:
    # The file to serve for each, by its name.
    files: dict[str, bytes]
    # The last edition of each block that the pages no longer have.
    retired: dict[str, TableSet]
    withdrawn: list[str]
    faults: list[Fault]


def kept_files(content: Path) -> list[Path]:
    return sorted((content / EDITIONS_FOLDER).glob("[!.]*.json"))


def _covered(book: Rulebook) -> dict[str, TableSet]:
    """What the edition of each of the book's generators covers."""
    catalogue = catalogue_of(book)
    generators = [each for each in catalogue.slices() if each.table_prefixes]
    blocks = (each for each in book.blocks.values() if not player_of(each.kind).home(each, book))
    # A collection is a table, which goes into the editions of whatever calls it.
    blocks = (each for each in blocks if each.kind != "collection")
    generators += [player_of(each.kind).slice(each.id) for each in blocks]
    return {each.name: used_by(each, book) for each in generators}


def kept_editions(public: Publishable, book: Rulebook, prose: Iterable[str]) -> KeptEditions:
    """`prose` has the lines of the published pages."""
    files, sets, faults = dict[str, bytes](), dict[str, TableSet](), list[Fault]()
    unseen = set[str]()
    for path in kept_files(public.site.path):
        try:
            data = from_json(text := path.read_bytes())
            pages = data.pop(_PAGES, None) if isinstance(data, dict) else None
            kept = from_data(TableSet, data)
            if pages is not None:
                text = _written(kept, kept.number)
                if any(public.is_private_and_absent(str(each)) for each in listed(pages)):
                    unseen.add(path.stem)
            if not path.stem.endswith(f"-{edition_of(kept.tables, kept.blocks)}"):
                raise Refusal("Its tables no longer match its name.")
            files[path.stem], sets[path.stem] = text, kept
        except Refusal as refusal:
            cause = f"This frozen edition has been altered; put it back as it was. {refusal.reason}"
            faults.append(Fault(shown_path(path), 1, cause))
    private = public.private.given_away_by(sets, book, prose, unseen)
    withdrawn = [name for name in private if f"{EDITIONS_FOLDER}/{name}.json" not in public.always]
    last = {
        block_in(_generator(name)): name
        for name in sorted(sets, key=lambda name: sets[name].number)
        if block_in(name)
    }
    retired = {
        key: sets[name]
        for key, name in last.items()
        if key not in book.blocks and key in sets[name].blocks and name not in withdrawn
    }
    served = {
        name: _WITHDRAWN if name in withdrawn else text
        for name, text in files.items()
        if _has_page(_generator(name), replace(book, retired=retired))
    }
    return KeptEditions(served, retired, withdrawn, faults)


def _generator(edition: str) -> str:
    return edition.rpartition("-")[0]


def _has_page(generator: str, book: Rulebook) -> bool:
    """Not if it is a chapter that the book has dropped, or a block that has been withdrawn."""
    if block_id := block_in(generator):
        return block_id in (*book.blocks, *book.retired)
    return catalogue_of(book).has_slice(generator) or not Catalogue().has_slice(generator)


def with_editions(book: Rulebook, kept: KeptEditions) -> Rulebook:
    covered = _covered(book) | {
        player_of(each.blocks[key].kind).slice(key).name: each for key, each in book.retired.items()
    }
    editions = {name: edition_of(each.tables, each.blocks) for name, each in covered.items()}
    names = (name for name in kept.files if _has_page(_generator(name), book))
    return replace(book, editions=editions, kept=tuple(names))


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


def _written(tables: TableSet, number: int) -> bytes:
    data = to_data(tables)
    text = '{"tables": ' + _line_each(data["tables"])
    if data["blocks"]:
        text += f', "number": {number}, "blocks": {_line_each(data["blocks"])}'
    return f"{text}}}\n".encode()


def _unfrozen_files(book: Rulebook) -> Iterator[tuple[str, TableSet, bytes]]:
    covered = _covered(book) if unfrozen(book) else {}
    for name in unfrozen(book):
        text = _written(covered[name], sum(_generator(each) == name for each in book.kept))
        yield edition_name(name, book.editions[name]), covered[name], text


def _pages_behind(
    edition: TableSet, book: Rulebook, sources: Sequence[Source], content: Path
) -> list[str]:
    """The paths of the pages that its tables, blocks and entries are in, and of their snippets."""
    tables = [book.tables[key] for key in edition.tables if key in book.tables]
    blocks = (book.blocks[key] for key in edition.blocks if key in book.blocks)
    files = {each.file for each in tables} | {each.file for each in blocks}
    urls = {entry.address.partition("#")[0] for each in tables for entry in each.entries}
    pages = [each for each in sources if not each.made and (each.file in files or each.url in urls)]
    snippets = (Path(file).resolve() for file in {e for page in pages for e, _ in page.origins})
    inside = (e.relative_to(content.resolve()) for e in snippets if content.resolve() in e.parents)
    return sorted({each.as_posix() for each in (*(page.path for page in pages), *inside)})


def freeze(book: Rulebook, content: Path, sources: Sequence[Source] = ()) -> list[Path]:
    written = []
    for name, edition, text in _unfrozen_files(book):
        if pages := _pages_behind(edition, book, sources, content):
            text = f'{{"{_PAGES}": {json.dumps(pages, ensure_ascii=False)},\n'.encode() + text[1:]
        path = content / EDITIONS_FOLDER / f"{name}.json"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text)
        written.append(path)
    return written


def served_editions(book: Rulebook, kept: KeptEditions) -> dict[str, bytes]:
    """By name. Today's is served even if it is not frozen, for copies that have not updated."""
    files = {name: kept.files[name] for name in book.kept}
    return dict(sorted((files | {name: text for name, _, text in _unfrozen_files(book)}).items()))
