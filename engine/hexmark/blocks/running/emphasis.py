"""The little Markdown that a quote may hold: bold, italics, code and links' words."""

import re
from itertools import groupby
from typing import NamedTuple

from hexmark.base import inline_markdown

_ESCAPED = re.compile(r"[\\`*_\[\]<>|#~$^&]")
_LINE_START = re.compile(r"(#{1,6}|[-*+]|[0-9]{1,3}[.)]) +")


class StyledText(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


def escaped(text: str) -> str:
    return _ESCAPED.sub(r"\\\g<0>", " ".join(text.split("\n")))


def line_start(line: str) -> tuple[str, str]:
    """The mark of a heading or a list's item, if the line has one, and the rest."""
    mark = _LINE_START.match(line)
    return (mark[1], line[mark.end() :]) if mark else ("", line)


def spans_of(line: str) -> list[StyledText]:
    shown = (span for span in inline_markdown.spans_of(line) if span.kind != "link")
    return [
        StyledText(
            "".join(s.text.strip("`") if s.kind == "code" else s.text for s in spans), *style
        )
        for style, spans in groupby(shown, lambda span: (span.bold, span.italic))
    ]


def plain(markdown: str) -> str:
    lines = []
    for line in markdown.split("\n"):
        mark, rest = line_start(line)
        text = "".join(span.text for span in spans_of(rest))
        lines.append(f"{mark} {text}" if mark and mark[0] != "#" else text)
    return "\n".join(lines)
