"""The engine's one reader of Markdown within a line, for cells, quotes and notes."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_ESCAPE = r"\\[!-/:-@\[-`{-~]"
_TOKEN = re.compile(
    rf"(?P<escape>{_ESCAPE})|(?P<code>`[^`]+`)|(?P<call>\[\[[^\[\]]+\]\])"
    r"|(?P<times>(?<=[0-9])\*(?=[0-9]))|(?P<mark>\*{1,3}|_{1,3}|~~)"
    rf"|(?P<link>!?\[(?P<label>(?:{_ESCAPE}|[^\[\]])*+)\]\((?:[^()]|\([^()]*\))*+\))"
    r"|(?P<html>(?i:<br\s*+/?>|</?(?:b|i|u|em|strong|small|sub|sup)>)"
    r"|<!--(?:(?!<!--).)*?-->|&#?\w{1,30};)"
)

# A link's kind is that of what stands on either side of its words.
Kind = Literal["text", "code", "link", "html", "mark"]


class InlineSpan(NamedTuple):
    # As it was written, less the backslashes of escapes.
    text: str
    kind: Kind = "text"
    bold: bool = False
    italic: bool = False
    struck: bool = False


def spans_of(line: str) -> list[InlineSpan]:
    """A mark that finds no pair is text."""
    tokens = [token for token in _tokens(line) if token.text]
    paired = _paired(tokens)
    spans: list[InlineSpan] = []
    bold = italic = struck = False
    for at, (text, kind, *_) in enumerate(tokens):
        if at not in paired:
            spans.append(InlineSpan(text, "text" if kind == "mark" else kind, bold, italic, struck))
        elif text == "~~":
            struck = not struck
        else:
            bold, italic = bold ^ (len(text) > 1), italic ^ (len(text) != 2)
    return spans


def _tokens(line: str) -> Iterator[InlineSpan]:
    at = 0
    for found in _TOKEN.finditer(line):
        yield InlineSpan(line[at : found.start()])
        at = found.end()
        match found.lastgroup:
            case "link":
                yield InlineSpan(line[found.start() : found.start("label")], "link")
                yield from _tokens(found["label"])
                yield InlineSpan(line[found.end("label") : at], "link")
            case "code" | "html" | "mark" as kind:
                yield InlineSpan(found[0], kind)
            case other:
                yield InlineSpan(found[0][1:] if other == "escape" else found[0])
    yield InlineSpan(line[at:])


def _paired(tokens: list[InlineSpan]) -> set[int]:
    """The places of the marks that open and close a style. "***" may be split between two."""
    paired: set[int] = set()
    opened: dict[str, int] = {}
    for at, (mark, kind, *_) in enumerate(tokens):
        if kind != "mark":
            continue
        before = tokens[at - 1].text[-1] if at else " "
        after = tokens[at + 1].text[0] if at + 1 < len(tokens) else " "
        closes = not before.isspace() and not (mark[0] == "_" and after.isalnum())
        both = mark[0] * 3
        if closes and mark in opened:
            paired |= {opened.pop(mark), at}
        elif closes and mark == both and {mark[0], mark[:2]} <= opened.keys():
            paired |= {opened.pop(mark[0]), opened.pop(mark[:2]), at}
        elif closes and both in opened:
            paired |= {opened[both], at}
            opened[both[len(mark) :]] = opened.pop(both)
        elif not after.isspace() and not (mark[0] == "_" and before.isalnum()):
            opened[mark] = at
    return paired
