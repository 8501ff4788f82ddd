"""Pipe tables. The engine splits their cells, so that `[[a|b]]` is one everywhere."""

import re
from itertools import accumulate, chain, repeat, zip_longest

from markdown_it.rules_block import StateBlock

from hexmark.tables.pipes import is_row, is_rule, split_row
from hexmark.tables.stacked import unstacked
from hexmark_site.markdown.rules.state import opening_at, push, text_at

_SPANNING = re.compile(r"[|^]\|")
_ITEM = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)])\s")


def table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if "|" not in (header := opening_at(state, line)) or not (rule := _rule(state, line, end)):
        return False
    if header[0] == ">" or (_ITEM.match(header) and state.sCount[rule] > state.sCount[line]):
        return False
    if silent:
        return True
    over = [text_at(state, at) for at in range(line, rule)] if rule > line + 1 else []
    rows = [(line + 1, _as_one_header(over) if over else header), (rule + 1, text_at(state, rule))]
    for at in range(rule + 1, end):
        text = text_at(state, at)
        inside = state.sCount[at] >= state.blkIndent or text.startswith("|")
        if is_row(text) and inside:
            spans = rows[2:] and "^|" in text
            rows.append((at + 1, _filled_down(rows[-1][1], text) if spans else text))
        # A row that has been put in a comment does not end its table.
        elif text or at not in state.env["commented"]:
            break
    for piece in (pieces := unstacked(rows)):
        first, last = piece[0][0] - 1, piece[-1][0]
        push(state, "table", first, last, rows=piece, over=over, inferred=len(pieces) > 1)
    return True


def _rule(state: StateBlock, line: int, end: int) -> int:
    """The line of dashes. In Homebrewery, a header whose cells span may have several rows."""
    for at in range(line + 1, min(end, line + 4)):
        over = [text_at(state, each) for each in range(line, at)]
        if is_rule(text_at(state, at)):
            return at if at == line + 1 or any(map(_SPANNING.search, over)) else 0
        if not (over[0].startswith("|") and text_at(state, at).startswith("|")):
            break
    return 0


def _filled_down(above: str, row: str) -> str:
    """A ^ against a cell's closing bar makes it part of the cell above."""
    pairs = zip(split_row(row), chain(split_row(above), repeat("")), strict=False)
    cells = (f"{upper} {cell[:-1]}" if cell.endswith("^") else cell for cell, upper in pairs)
    return f"| {' | '.join(cells)} |"


def _or_left(left: str, cell: str) -> str:
    return cell or left


def _as_one_header(rows: list[str]) -> str:
    """Each column's name is all that stands over it."""
    cells = (accumulate(split_row(row), _or_left) for row in rows)
    names = (
        " ".join(each.rstrip("^") for each in over) for over in zip_longest(*cells, fillvalue="")
    )
    return f"| {' | '.join(' '.join(name.split()) for name in names)} |"
