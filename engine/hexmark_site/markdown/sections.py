"""Cuts one section, or one block, out of a document."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from markdown_it.token import Token

from hexmark_site.markdown.document import Document

# They show nothing where they stand, and any part of the page may need them.
_DEFINITIONS = ("definition", "abbreviation", "footnote_reference_open")


def top_blocks(tokens: Sequence[Token]) -> list[list[Token]]:
    blocks: list[list[Token]] = []
    depth = 0
    for token in tokens:
        blocks += [] if depth else [[]]
        blocks[-1].append(token)
        depth += token.nesting
    return blocks


def section_of(document: Document, is_wanted: Callable[[str], bool], title: str) -> Document | None:
    """`title` is the heading that has been taken from its top."""
    blocks = top_blocks(document.tokens)
    headings = [
        (at, b[0].tag, b[1].content) for at, b in enumerate(blocks) if b[0].type == "heading_open"
    ]
    for at, tag, text in (*[(-1, document.title_tag, title)] * bool(title), *headings):
        if is_wanted(text):
            end = next((each[0] for each in headings if each[0] > at and each[1] <= tag), None)
            return _only(document, blocks[max(at, 0) : end])
    return None


def block_of(document: Document, name: str) -> Document | None:
    """The paragraph or item that ends in `^name`, or the block that has that on a line below it."""
    blocks, mark = (
        top_blocks(document.tokens),
        re.compile(rf"(^|\s)\^{re.escape(name)}[\s|]*$", re.IGNORECASE),
    )
    for at, block in enumerate(blocks):
        if any(mark.search(row) for _, row in block[0].meta.get("rows", ())[-1:]):
            return _only(document, [block])
        for token in (token for token in block if token.type == "inline"):
            if found := mark.search(token.content):
                if found[1] == " ":
                    around = Token("paragraph_open", "p", 1), Token("paragraph_close", "p", -1)
                    return _only(document, [[around[0], token, around[1]]])
                return _only(document, [block if found[1] or block[3:] else blocks[at - 1]])
    return None


def _only(document: Document, blocks: Sequence[Sequence[Token]]) -> Document:
    """Without the marks of any box that it holds only half of."""
    tokens = [*chain.from_iterable(blocks)]
    owners = [each.meta["block"] for each in tokens if "block" in each.meta]
    even = sum((each.type == "box_start") - (each.type == "box_end") for each in tokens) == 0
    whole = (
        each
        for each in tokens
        if owners.count(each.meta.get("block")) != 1
        and (even or each.type not in ("box_start", "box_end"))
    )
    others = (b for b in top_blocks(document.tokens) if b[0].type in _DEFINITIONS)
    return replace(document, tokens=[*whole, *chain.from_iterable(others)])
