"""Warns of lines that were plainly meant as a table that rolls, and are no table at all."""

import re
from collections.abc import Iterable, Iterator

from hexmark.base.errors import Fault
from hexmark.tables.block_source import BlockSource
from hexmark.tables.dice_names import dice_heading, dice_in
from hexmark.tables.model import CALL, slug
from hexmark.tables.page_parts import PagePart
from hexmark.tables.pipes import split_row

_FIRST_ITEM = re.compile(r"(?:(1[.)])|[-*+]) ")
_NO_RULE = "This is not yet a table. Put a line of dashes, as in |---|---|, under its first row."
_A_LIST = "This list does not roll. To roll it, write it as a table, with | between the cells."


def near_tables(
    parts: Iterable[PagePart], file: str, blocks: Iterable[BlockSource]
) -> Iterator[Fault]:
    """A list is meant to roll if its heading names a die, or one of the page's blocks calls it."""
    called = {slug(call[1]) for block in blocks for call in CALL.finditer(block.text)}
    edge = PagePart("words", 0, 0)
    padded = [edge, *parts, edge]
    for above, part, below in zip(padded, padded[1:], padded[2:], strict=False):
        if part.text.startswith("|") and below.text.startswith("|") and "|" not in above.text:
            if not part.nested and dice_heading("".join(split_row(part.text)[:1])):
                yield Fault(file, part.line, _NO_RULE)
        elif (
            (item := _FIRST_ITEM.match(part.text))
            and (part.kind, above.kind) == ("words", "heading")
            and (slug(above.text) in called or (item[1] and dice_in(above.text)))
        ):
            yield Fault(file, part.line, _A_LIST)
