"""Finds the generators, calculators and trackers of a Markdown text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from hexmark.base.errors import Fault, Refusal
from hexmark.base.features import features_by_kind
from hexmark.base.wording import key_of
from hexmark.blocks.reading.options import given_id, options_in
from hexmark.blocks.reading.outline import Outline
from hexmark.tables.block_source import BLOCK_KINDS, MAX_ID, MAX_SOURCE, BlockSource
from hexmark.tables.model import slug
from hexmark.tables.page_parts import PagePart, scan
from hexmark.tables.pipes import split_row
from hexmark.tables.plain import plain_text

OPENER = re.compile(rf"///+\s*({'|'.join(BLOCK_KINDS)})\s*(?:\|(.*))?", re.IGNORECASE)


@dataclass(frozen=True)
class FoundBlocks:
    blocks: list[BlockSource]
    faults: list[Fault]
    # The lines of the two marks of each, sound or not.
    spans: list[tuple[int, int]]


def block_from(opener: re.Match[str], body: Sequence[str], file: str, line: int) -> BlockSource:
    """`body` has the lines between its two /// marks."""
    kind = next(each for each in BLOCK_KINDS if each == opener[1].lower())
    title = plain_text((opener[2] or "").strip()[:200])
    block_id = slug(given_id(body)[1] or title)
    if not title or not block_id:
        raise Refusal(f"Give it a title with a word in it: “/// {kind} | Tavern”.")
    if len(block_id) > MAX_ID:
        raise Refusal(f"An id may have at most {MAX_ID} characters. Add an indented “id:” line.")
    text = "\n".join(line.rstrip() for line in body).rstrip()
    if len(text) > MAX_SOURCE:
        raise Refusal(f"A block may have at most {MAX_SOURCE:,} characters.")
    return BlockSource(block_id, kind, title, text, file, line)


def never_closed(opener: str) -> str:
    return f"The block “{opener}” is never closed with ///."


def _table_lines(body: Sequence[str], heading: str) -> Iterator[int]:
    for is_table, run in groupby(enumerate(body, 1), lambda each: "|" in each[1]):
        numbers, lines = zip(*run, strict=True)
        if is_table and any(
            key_of(plain_text(each)) == heading for each in split_row(lines[0])[:1]
        ):
            yield from numbers


def page_lines(opener: str, body: Sequence[str]) -> set[int]:
    """Which of a block's lines, from 1, are the page's own: its opening words and any tables."""
    if (kind := OPENER.fullmatch(opener)) and (
        own := features_by_kind()[kind[1].lower()].own_table
    ):
        taken = (*_table_lines(body, own), *(line for line, _ in options_in(body).values()))
        return {*range(1, len(body) + 1)}.difference(taken)
    parts = Outline("\n".join(body)).parts
    return {at for part in parts for at in part.table_lines} | {at for at, _ in parts[0].words}


def find_blocks_in(lines: Sequence[str], file: str) -> FoundBlocks:
    found = FoundBlocks([], [], [])
    marks = [part for part in scan(lines) if part.kind == "mark"]
    end = PagePart("mark", len(lines) + 1, len(lines) + 1, "/// end")
    for first, last in pairwise((*marks, end)):
        if opener := OPENER.fullmatch(first.text):
            found.spans.append((first.line, last.line))
            try:
                if last.text.strip("/"):
                    raise Refusal(never_closed(first.text))
                body = lines[first.line : last.line - 1]
                found.blocks.append(block_from(opener, body, file, first.line))
            except Refusal as refusal:
                found.faults.append(Fault(file, first.line, refusal.reason))
    return found


def lifted_out(
    lines: Sequence[str], file: str, faults: list[Fault]
) -> tuple[list[str], tuple[BlockSource, ...]]:
    """The page with only the words that introduce each block left in it, and those blocks."""
    left = list(lines)
    if not any("///" in line for line in lines):
        return left, ()
    found = find_blocks_in(lines, file)
    faults += found.faults
    for first, last in found.spans:
        kept = page_lines(lines[first - 1].strip(), lines[first : last - 1])
        for at in range(1, last - first):
            left[first + at - 1] = lines[first + at - 1] if at in kept else ""
    return left, tuple(found.blocks)


def by_id(blocks: Sequence[BlockSource], faults: list[Fault]) -> dict[str, BlockSource]:
    named: dict[str, BlockSource] = {}
    for block in blocks:
        if (first := named.setdefault(block.id, block)) is not block:
            cause = (
                f"The id {block.id} is already used at {first.file}:{first.line}. "
                f"Add an indented line under the title, such as “id: {block.id}-2”."
            )
            faults.append(Fault(block.file, block.line, cause))
    return named
