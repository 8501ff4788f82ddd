"""Hexmark's `/// kind | title` blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from hexmark.base.errors import Fault, Refusal
from hexmark.blocks.reading.finding import OPENER, block_from, never_closed, page_lines
from hexmark.tables.block_source import BLOCK_KINDS, BlockSource
from hexmark_site.markdown.rules.state import lines_of, opening_at, push, read_inside, text_at

KINDS = ("rule", "ruling", "house", "example", "note", "tool", "pages", *BLOCK_KINDS)

# So many slashes are a line across the page.
_ORNAMENT = "/" * 8
_MARK = re.compile(r"///++\s*+([^\s|]++)\s*+(?:\|\s*+(.*))?")
_RULE_ID = re.compile(r"([A-Z]+(?:\d+|-[a-z]+))(?:\s++(.*))?")


@dataclass(frozen=True)
class PageBlock:
    kind: str
    # A rule's or ruling's id, which is its anchor.
    id: str
    title: str
    # The link of its `try:` line.
    trial: str
    first_line: int
    last_line: int
    # What the engine runs, if it is a generator or its like.
    source: BlockSource | None = None


def mark(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Each mark is a token, so that one inside a list can close a block that began outside."""
    if not (text := opening_at(state, line)).startswith("///") or text.startswith(_ORNAMENT):
        return False
    if silent:
        return True
    token = push(state, "mark", line, line + 1, text=text)
    below = line + 1
    if OPENER.fullmatch(text):
        _take_body(state, token, end)
    elif below < end and state.is_code_block(below) and text_at(state, below).startswith("try:"):
        token.meta["trial"] = text_at(state, below)[4:].strip()
        state.line += 1
    return True


def _take_body(state: StateBlock, opener: Token, end: int) -> None:
    """It is the engine's to read, but for the words and tables that belong to the page."""
    first = state.line
    last = next((at for at in range(first, end) if opening_at(state, at).startswith("///")), end)
    body = [state.src[state.bMarks[at] : state.eMarks[at]] for at in range(first, last)]
    shown = {first + number - 1 for number in page_lines(opener.meta["text"], body)}
    opener.meta |= {"body": body, "steps": {*range(first, last)} - shown}
    for is_shown, run in groupby(range(first, last), shown.__contains__):
        if is_shown:
            start, *rest = run
            read_inside(state, start, start + len(rest) + 1, state.blkIndent)
    state.line = last


def paired(
    tokens: Sequence[Token], file: str, faults: list[Fault], warnings: list[Fault]
) -> Iterator[PageBlock]:
    """Gives both marks of each sound block that block, as `meta["block"]`."""
    opener: Token | None = None
    for token in (*(each for each in tokens if each.type == "mark"), None):
        closes = token is not None and not token.meta["text"].strip("/")
        try:
            if token and closes and opener:
                block = opener.meta["block"] = token.meta["block"] = _block(opener, token, file)
                yield block
            elif token and closes:
                cause = "This /// closes no block, so it is left out."
                warnings.append(Fault(file, lines_of(token).start + 1, cause))
            elif opener:
                raise Refusal(never_closed(opener.meta["text"]))
        except Refusal as refusal:
            at = opener or token
            faults.append(Fault(file, lines_of(at).start + 1 if at else 1, refusal.reason))
        opener = None if closes else token


def _block(opener: Token, closer: Token, file: str) -> PageBlock:
    text, first, last = opener.meta["text"], lines_of(opener).stop, lines_of(closer).stop
    opened = _MARK.fullmatch(text)
    kind = opened[1].lower() if opened else ""
    if not opened or kind not in KINDS:
        kinds = ", ".join(KINDS)
        raise Refusal(f"Unknown block “{text}”. Write “/// kind | title”; the kinds are {kinds}.")
    title, rule_id = opened[2] or "", ""
    if kind in ("rule", "ruling") and (numbered := _RULE_ID.fullmatch(title)):
        rule_id, title = numbered[1], numbered[2] or ""
    runs = OPENER.fullmatch(text)
    source = block_from(runs, opener.meta["body"], file, first) if runs else None
    return PageBlock(kind, rule_id, title, opener.meta.get("trial", ""), first, last, source)
