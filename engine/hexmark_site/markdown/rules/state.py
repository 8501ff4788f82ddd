"""What the rules share."""

from collections.abc import Callable
from typing import Any

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

Rule = Callable[[StateBlock, int, int, bool], bool]


def text_at(state: StateBlock, line: int) -> str:
    """Without the marks and indent of whatever the line is inside."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def opening_at(state: StateBlock, line: int) -> str:
    """Nothing, if the line is indented as code."""
    return "" if state.is_code_block(line) else text_at(state, line)


def push(state: StateBlock, name: str, first: int, end: int, /, **meta: Any) -> Token:
    """A token for these lines, which are then done with."""
    token = state.push(name, "", 1 if name.endswith("_open") else -1 if "_close" in name else 0)
    token.map, token.meta, state.line = [first, end], meta, end
    return token


def read_inside(state: StateBlock, first: int, end: int, indent: int) -> None:
    outer = state.lineMax, state.blkIndent, state.parentType
    state.lineMax, state.blkIndent, state.parentType = end, indent, "root"
    while first < end:
        state.md.block.tokenize(state, first, end)
        # It stops at a line that is indented too little, which is inside all the same.
        first, state.blkIndent = state.line, min(state.sCount[state.line], indent)
    state.lineMax, state.blkIndent, state.parentType = outer


def lines_of(token: Token) -> range:
    """Counted from 0."""
    return range(*token.map) if token.map else range(0)
