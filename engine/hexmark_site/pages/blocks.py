"""Finds the `/// kind | title` blocks of a page, with their line numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from hexmark.core.block_source import BLOCK_KINDS
from hexmark.core.errors import Fault
from hexmark.procedures.reading.finding import never_closed
from hexmark_site.pages.dialects.callouts import TONES
from hexmark_site.pages.sources import Source, outside_code

KINDS = ("rule", "ruling", "house", "example", "note", "tool", "pages", *BLOCK_KINDS)

_OPENER = re.compile(r"///++\s*+([^\s|]++)\s*+(?:\|\s*+(.*))?")
_OPTION = re.compile(r"(?: {4}|\t)(try):(.*)")
_RULE_ID = re.compile(r"([A-Z]+(?:\d+|-[a-z]+))(?:\s++(.*))?")


@dataclass(frozen=True)
class Block:
    kind: str
    # A rule's or ruling's id, which is its anchor.
    id: str
    title: str
    options: Mapping[str, str]
    first_line: int
    last_line: int


def find_blocks(source: Source, faults: list[Fault]) -> list[Block]:
    blocks = []
    opener: tuple[int, str] | None = None

    def unclosed(start: tuple[int, str]) -> Fault:
        return Fault(source.file, start[0], never_closed(start[1]))

    for number, raw in outside_code(source.lines):
        line = raw.strip()
        if not line.startswith("///") or raw.startswith(("    ", "\t")):
            continue
        if line.strip("/"):
            if opener:
                faults.append(unclosed(opener))
            opener = number, line
        elif opener is None:
            faults.append(Fault(source.file, number, "This /// closes no block."))
        else:
            if block := _block(source, *opener, number, faults):
                blocks.append(block)
            opener = None
    if opener:
        faults.append(unclosed(opener))
    return blocks


def _block(source: Source, first: int, line: str, last: int, faults: list[Fault]) -> Block | None:
    opened = _OPENER.fullmatch(line)
    kind = opened[1].lower() if opened else ""
    if opened and kind not in KINDS and kind in (*TONES, "details", "tab"):
        # PyMdown's own kinds, which a site made with MkDocs may have.
        return Block("note", "", opened[2] or kind.title(), {}, first, last)
    if not opened or kind not in KINDS:
        cause = (
            f"Unknown block “{line}”. Write “/// kind | title”; the kinds are {', '.join(KINDS)}."
        )
        faults.append(Fault(source.file, first, cause))
        return None
    title, rule_id = opened[2] or "", ""
    if kind in ("rule", "ruling") and (numbered := _RULE_ID.fullmatch(title)):
        rule_id, title = numbered[1], numbered[2] or ""
    option = _OPTION.fullmatch(source.lines[first])
    return Block(
        kind, rule_id, title, {option[1]: option[2].strip()} if option else {}, first, last
    )
