"""Which sheet a move or a tracker is for, and so what each sheet has."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from hexmark.base.errors import Refusal
from hexmark.base.wording import listed
from hexmark.blocks.names import suggestion
from hexmark.blocks.reading.options import options_in
from hexmark.tables.block_source import BlockSource
from hexmark.tables.library import Library
from hexmark.tables.model import slug


@lru_cache(maxsize=2048)
def option_of(source: BlockSource, name: str) -> str:
    return options_in(source.text.split("\n")).get(name, (0, ""))[1]


def block_named(name: str, kind: str, book: Library) -> BlockSource:
    """By its id, or else its title."""
    found = book.find_block(slug(name))
    if found and found.kind == kind:
        return found
    fitting = [each for each in _all(book).values() if each.kind == kind]
    if titled := next((each for each in fitting if slug(each.title) == slug(name)), None):
        return titled
    if found:
        raise Refusal(f"{found.title} is a {found.kind}, not a {kind}.")
    mend = suggestion(slug(name), (each.id for each in fitting))
    raise Refusal(f"There is no {kind} called {name[:60]}.{mend}")


@lru_cache(maxsize=8)
def _all(book: Library) -> Mapping[str, BlockSource]:
    return {**book.blocks, **{k: v for k, v in book.own_blocks.items() if k not in book.blocks}}


def sheets_of(book: Library) -> list[BlockSource]:
    return [each for each in _all(book).values() if each.kind == "sheet"]


def _shelf(source: BlockSource, book: Library) -> tuple[bool, bool, bool]:
    """Tells apart the pages, a frozen edition, the workshop, and the page being written there."""
    return bool(source.file), source.is_own, source.id in book.blocks


def belongs_to_one(source: BlockSource) -> bool:
    """Whether it is played on a sheet, be that sheet there or not."""
    return source.kind == "move" or (source.kind == "tracker" and bool(option_of(source, "for")))


def sheet_for(source: BlockSource, book: Library) -> BlockSource | None:
    """A move's only sheet is looked for beside it first, so that a GM's own upsets no other."""
    if not belongs_to_one(source):
        return None
    if name := option_of(source, "for"):
        return block_named(name, "sheet", book)
    every, shelf = sheets_of(book), _shelf(source, book)
    sheets = (
        [each for each in every if _shelf(each, book) == shelf]
        or [each for each in every if _shelf(each, book)[:2] == shelf[:2]]
        or every
    )
    if not sheets:
        raise Refusal("A move is a button of a sheet, and there is none. Add “/// sheet | Hero”.")
    if sheets[1:]:
        ids = listed((each.id for each in sheets[:8]), "or")
        raise Refusal(f"Say which sheet this is for, {ids}, on an indented “for:” line.")
    return sheets[0]


@lru_cache(maxsize=8)
def _by_sheet(book: Library) -> Mapping[str, list[BlockSource]]:
    found: dict[str, list[BlockSource]] = {}
    for each in _all(book).values():
        with suppress(Refusal):
            if sheet := sheet_for(each, book):
                found.setdefault(sheet.id, []).append(each)
    return found


def made_for(sheet_id: str, kind: str, book: Library) -> tuple[BlockSource, ...]:
    """A sheet's moves, or its trackers."""
    return tuple(each for each in _by_sheet(book).get(sheet_id, ()) if each.kind == kind)


def generator_for(sheet: BlockSource, book: Library) -> BlockSource | None:
    name = option_of(sheet, "from")
    return block_named(name, "generator", book) if name else None


def sheets_from(generator_id: str, book: Library) -> list[BlockSource]:
    found = []
    for sheet in sheets_of(book):
        with suppress(Refusal):
            generator = generator_for(sheet, book)
            found += [sheet] if generator and generator.id == generator_id else []
    return found
