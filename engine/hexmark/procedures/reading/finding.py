"""Finds the generators, calculators and trackers of a Markdown text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hexmark.core.block_source import BLOCK_KINDS, MAX_ID, MAX_SOURCE, BlockSource
from hexmark.core.errors import Fault, Refusal
from hexmark.core.tables.model import slug
from hexmark.core.tables.pipes import FENCE
from hexmark.core.tables.plain import plain_text
from hexmark.procedures.reading.outline import Outline, given_id

_OPENER = re.compile(rf"///+\s*({'|'.join(BLOCK_KINDS)})\s*(?:\|(.*))?", re.IGNORECASE)


@dataclass(frozen=True)
class FoundBlocks:
    blocks: list[BlockSource]
    faults: list[Fault]
    # The lines of the two marks of each, sound or not.
    spans: list[tuple[int, int]]


def block_at(lines: Sequence[str], first: int, last: int, file: str) -> BlockSource:
    """The block between the /// marks on these two lines, which count from 1."""
    opener = _OPENER.fullmatch(lines[first - 1].strip())
    assert opener
    kind = next(each for each in BLOCK_KINDS if each == opener[1].lower())
    title, body = plain_text((opener[2] or "").strip()[:200]), lines[first : last - 1]
    block_id = slug(given_id(body)[1] or title)
    if not title or not block_id:
        raise Refusal(f"Give it a title with a word in it: “/// {kind} | Tavern”.")
    if len(block_id) > MAX_ID:
        raise Refusal(f"An id may have at most {MAX_ID} characters. Add an indented “id:” line.")
    text = "\n".join(line.rstrip() for line in body).rstrip()
    if len(text) > MAX_SOURCE:
        raise Refusal(f"A block may have at most {MAX_SOURCE:,} characters.")
    return BlockSource(block_id, kind, title, text, file, first)


def never_closed(opener: str) -> str:
    return f"The block “{opener}” is never closed with ///."


def find_blocks_in(lines: Sequence[str], file: str) -> FoundBlocks:
    found = FoundBlocks([], [], [])
    first, fence = 0, ""
    for number, line in enumerate([*lines, "/// end"], 1):
        marks = FENCE.match(line)
        if fence and number <= len(lines):
            fence = "" if marks and marks[1].startswith(fence) else fence
        elif marks:
            fence = marks[1]
        elif line.strip().startswith("///") and not line.startswith(("    ", "\t")):
            if first:
                found.spans.append((first, number))
                try:
                    if line.strip().strip("/"):
                        raise Refusal(never_closed(lines[first - 1].strip()))
                    found.blocks.append(block_at(lines, first, number, file))
                except Refusal as refusal:
                    found.faults.append(Fault(file, first, refusal.reason))
            first = number if _OPENER.fullmatch(line.strip()) else 0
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
        parts = Outline("\n".join(lines[first : last - 1])).parts
        kept = {at for part in parts for at in part.table_lines} | {at for at, _ in parts[0].words}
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
