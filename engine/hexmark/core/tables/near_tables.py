"""Warns of lines that were plainly meant as a table that rolls, and are no table at all."""

import re
from collections.abc import Iterable, Iterator

from hexmark.core.block_source import BlockSource
from hexmark.core.errors import Fault
from hexmark.core.tables.dice_names import dice_heading, dice_in
from hexmark.core.tables.model import CALL, slug
from hexmark.core.tables.pipes import HEADING, is_rule, split_row

_FIRST_ITEM = re.compile(r"(?:(1[.)])|[-*+]) ")
_NO_RULE = "This is not yet a table. Put a line of dashes, as in |---|---|, under its first row."
_A_LIST = "A list does not roll. To roll this one, write it as a table, with | between the cells."


def near_tables(
    numbered: Iterable[tuple[int, str]], file: str, blocks: Iterable[BlockSource]
) -> Iterator[Fault]:
    """A list is meant to roll if its heading names a die, or one of the page's blocks calls it."""
    called = {slug(call[1]) for block in blocks for call in CALL.finditer(block.text)}
    lines = [(number, line) for number, line in numbered if line.strip()]
    texts = ["", *(line for _, line in lines), ""]
    for (number, line), above, below in zip(lines, texts, texts[2:], strict=False):
        if line.startswith("|") and below.startswith("|") and "|" not in above:
            if not is_rule(below) and dice_heading("".join(split_row(line)[:1])):
                yield Fault(file, number, _NO_RULE)
        elif (
            (item := _FIRST_ITEM.match(line))
            and (heading := HEADING.fullmatch(above))
            and (slug(heading[1]) in called or (item[1] and dice_in(heading[1])))
        ):
            yield Fault(file, number, _A_LIST)
