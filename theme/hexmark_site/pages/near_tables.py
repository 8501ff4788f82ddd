"""Warns of lines that were plainly meant as a table that rolls, and are no table at all."""

import re
from collections.abc import Iterator

from hexmark.core.errors import Fault
from hexmark.core.tables.dice_names import dice_heading, dice_in
from hexmark.core.tables.pipes import HEADING, is_rule, split_row
from hexmark_site.pages.sources import Source, outside_code

_FIRST_ITEM = re.compile(r"1[.)] ")
_NO_RULE = "This is not yet a table. Put a line of dashes, as in |---|---|, under its first row."
_A_LIST = "A list does not roll. To roll this one, write it as a table, with | between the cells."


def near_tables(source: Source) -> Iterator[Fault]:
    lines = [(number, line) for number, line in outside_code(source.lines) if line.strip()]
    texts = ["", *(line for _, line in lines), ""]
    for (number, line), above, below in zip(lines, texts, texts[2:], strict=False):
        if line.startswith("|") and below.startswith("|") and "|" not in above:
            if not is_rule(below) and dice_heading("".join(split_row(line)[:1])):
                yield Fault(source.file, number, _NO_RULE)
        elif _FIRST_ITEM.match(line) and HEADING.fullmatch(above) and dice_in(above):
            yield Fault(source.file, number, _A_LIST)
