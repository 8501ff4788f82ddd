"""The collections of a text that stands alone, as a page of the workshop does."""

import re
from collections.abc import Sequence

from hexmark.base.errors import Refusal
from hexmark.tables.block_source import BlockSource
from hexmark.tables.collections.declaring import (
    declared_in,
    section_around,
    section_called,
    table_from,
)
from hexmark.tables.collections.entries import FoundEntry, Text, entries_in, sections_of
from hexmark.tables.model import MAX_ENTRY_TEXT, EntrySource, Table
from hexmark.tables.page_parts import scan

_FENCE = re.compile(r"\s*(?:```+|~~~+)\s*statblock\s*")
_SETTING = re.compile(r"(\w[\w ]*+): *+[\"']?(.*?)[\"']?")


def collection_in(lines: Sequence[str], block: BlockSource) -> Table:
    declared, parts = declared_in(block), [*scan(lines)]
    fences = {
        part.line: _settings(lines[part.line : part.last_line])
        for part in parts
        if part.kind == "code" and _FENCE.fullmatch(lines[part.line - 1])
    }
    text = Text(block.title, parts, fences=fences)
    sections = sections_of(text)
    if not declared.source:
        chosen = section_around(sections, block.line)
    elif not (chosen := section_called(sections, declared.source.rpartition("#")[2])):
        raise Refusal(
            f"This page has no heading for “{declared.source[:60]}”. "
            "In the workshop, write the entries on the same page as their collection."
        )
    found = entries_in(text, chosen, declared.fields)
    return table_from(block, declared.fields, [(each, _entry(each, lines)) for each in found])


def _settings(lines: Sequence[str]) -> dict[str, str]:
    return {each[1].lower(): each[2] for each in map(_SETTING.fullmatch, lines) if each}


def _entry(found: FoundEntry, lines: Sequence[str]) -> EntrySource:
    own = lines[max(found.line - 1, 0) : found.last_line or None]
    shown = (line for line in own if not line.lstrip().startswith(("///", "```", "~~~", ":::")))
    return EntrySource(text="\n".join(shown).strip()[:MAX_ENTRY_TEXT])
