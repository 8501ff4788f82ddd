"""Pipe tables. The engine splits their cells, so that `[[a|b]]` is one everywhere."""

import re

from markdown_it.rules_block import StateBlock

from hexmark.tables.pipes import is_row, is_rule
from hexmark_site.markdown.rules.state import opening_at, push, text_at

_ITEM = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)])\s")


def table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    header, rule = opening_at(state, line), line + 1
    if "|" not in header or rule >= end or not is_rule(text_at(state, rule)):
        return False
    if header[0] == ">" or (_ITEM.match(header) and state.sCount[rule] > state.sCount[line]):
        return False
    if silent:
        return True
    rows = [line, rule]
    for at in range(rule + 1, end):
        text = text_at(state, at)
        inside = state.sCount[at] >= state.blkIndent or text.startswith("|")
        if is_row(text) and inside:
            rows.append(at)
        # A row that has been put in a comment does not end its table.
        elif text or at not in state.env["commented"]:
            break
    push(state, "table", line, rows[-1] + 1, rows=[(at + 1, text_at(state, at)) for at in rows])
    return True
