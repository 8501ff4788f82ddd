"""The little Markdown that a quote may hold: bold, italics, code and links' words."""

import re
from typing import NamedTuple

_ESCAPED = re.compile(r"[\\`*_\[\]<>|#~$^&]")
_TOKEN = re.compile(r"\\([!-/:-@\[-`{-~])|`([^`]+)`|(\*{1,3}|_{1,3})|\[([^\[\]]*)\]\([^()]*\)")
_LINE_START = re.compile(r"(#{1,6}|[-*+]|[0-9]{1,3}[.)]) +")


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


def escaped(text: str) -> str:
    return _ESCAPED.sub(r"\\\g<0>", " ".join(text.split("\n")))


def line_start(line: str) -> tuple[str, str]:
    """The mark of a heading or a list's item, if the line has one, and the rest."""
    mark = _LINE_START.match(line)
    return (mark[1], line[mark.end() :]) if mark else ("", line)


def spans_of(line: str) -> list[Span]:
    # Text, or a mark and whether it found its pair.
    tokens: list[str | list[object]] = []
    opened: dict[str, list[object]] = {}
    at = 0
    for match in _TOKEN.finditer(line):
        tokens.append(line[at : match.start()])
        at = match.end()
        if not (mark := match[3]):
            tokens.append(match[1] or match[2] or match[4])
            continue
        before, after = line[match.start() - 1 : match.start()], line[at : at + 1]
        token: list[object] = [mark, False]
        tokens.append(token)
        if mark[0] == "_" and before.isalnum() and after.isalnum():
            continue
        if mark in opened and before.strip():
            opened.pop(mark)[1] = token[1] = True
        elif after.strip():
            opened[mark] = token
    spans, bold, italic = [], False, False
    for each in (*tokens, line[at:]):
        if isinstance(each, str) or not each[1]:
            spans.append(Span(each if isinstance(each, str) else str(each[0]), bold, italic))
        else:
            bold, italic = bold ^ (len(str(each[0])) > 1), italic ^ (len(str(each[0])) != 2)
    return _merged(spans)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in spans:
        if merged and merged[-1][1:] == span[1:]:
            merged[-1] = span._replace(text=merged[-1].text + span.text)
        elif span.text:
            merged.append(span)
    return merged


def plain(markdown: str) -> str:
    lines = []
    for line in markdown.split("\n"):
        mark, rest = line_start(line)
        text = "".join(span.text for span in spans_of(rest))
        lines.append(f"{mark} {text}" if mark and mark[0] != "#" else text)
    return "\n".join(lines)
