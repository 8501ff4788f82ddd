"""Tells whether a frozen edition holds text that its author has since made private."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from hexmark.base.errors import Refusal
from hexmark.blocks.reading.finding import find_blocks_in
from hexmark.book.rulebook import Rulebook
from hexmark.tables.importers.decoding import decode
from hexmark.tables.model import slug
from hexmark.tables.pages import page_tables
from hexmark.tables.pipes import split_lines, split_row
from hexmark.tables.plain import plain_text
from hexmark.tables.table_set import TableSet

# A shorter phrase may turn up in a private sentence by chance.
_TELLING_WORDS = 3


def _key(text: str) -> str:
    """Its words alone, between hyphens, so that one key is found whole within another."""
    words = plain_text(text.replace("<!--", " "))
    return f"-{slug(words)}-"


def _phrases(lines: Iterable[str]) -> set[str]:
    return {_key(cell) for line in lines for cell in (line, *split_row(line))} - {"--"}


def _lines_of(held: TableSet | Rulebook) -> Iterator[str]:
    for table in held.tables.values():
        yield from table.columns
        yield from (cell for row in table.rows for cell in row.cells)
    for block in held.blocks.values():
        yield from (block.title, *block.text.split("\n"))


class PrivateText:
    """Withheld pages are read only if something is asked."""

    def __init__(
        self, pages: Sequence[Path], comments: Sequence[str], uncut: Sequence[str]
    ) -> None:
        """`uncut` has the lines that held the comments, as they were written."""
        self._pages, self._comments, self._uncut = pages, comments, uncut

    def has_name(self, name: str) -> bool:
        """Whether a private table or block has this id, or a private row this name."""
        return slug(name) in self._ids or _key(name) in self._in_pages | self._in_comments

    def given_away_by(
        self,
        editions: dict[str, TableSet],
        book: Rulebook,
        prose: Iterable[str],
        unseen: Collection[str],
    ) -> Iterator[str]:
        """The names of the editions that do. `book` and `prose` are what is published today.

        The `unseen` came from a private page that is not here, so all their other text may be.
        """
        if not (editions and (self._pages or self._comments or unseen)):
            return
        lines = [*_lines_of(book), *prose]
        public, public_text = _phrases(lines), " ".join(map(_key, lines))
        remarks = [each for each in _phrases(self._comments) if each not in public_text]

        def is_private(phrase: str) -> bool:
            if phrase in self._in_comments or any(each in phrase for each in remarks):
                return True
            if phrase in self._in_pages and re.search(r"[^\d-]", phrase):
                return True
            telling = phrase.count("-") > _TELLING_WORDS
            return telling and phrase in self._text and phrase not in public_text

        for name, edition in editions.items():
            gone = [key for key in edition.blocks if key not in book.blocks]
            for key, table in edition.tables.items():
                gone += () if book.find(key) else (key, slug(table.title))
            unpublished = _phrases(_lines_of(edition)) - public
            in_doubt = name in unseen and bool(gone or unpublished)
            if in_doubt or not self._ids.isdisjoint(gone) or any(map(is_private, unpublished)):
                yield name

    @cached_property
    def _texts(self) -> list[str]:
        texts = []
        for path in self._pages:
            with suppress(Refusal):
                texts.append(decode(path.read_bytes()))
        return texts

    @cached_property
    def _in_pages(self) -> set[str]:
        return _phrases(line for text in self._texts for line in split_lines(text))

    @cached_property
    def _in_comments(self) -> set[str]:
        return _phrases((*self._uncut, *"\n".join(self._comments).split("\n")))

    @cached_property
    def _text(self) -> str:
        return " ".join(_key(text) for text in (*self._texts, *self._comments))

    @cached_property
    def _ids(self) -> set[str]:
        ids = set()
        for text in (*self._texts, *self._comments):
            ids |= {each.id for each in find_blocks_in(split_lines(text), "").blocks}
            ids |= {slug(each.id or each.title) for each in page_tables(text, "")}
        return ids - {""}
