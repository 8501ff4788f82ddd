"""The little Markdown that notes and cards may use. Whatever else they hold stays text."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from markupsafe import Markup, escape

from hexmark.base.inline_markdown import InlineSpan, spans_of

_STYLES = (("struck", "s"), ("bold", "strong"), ("italic", "em"))
_LINE = re.compile(
    r" {0,8}(?:(?P<h4>#{1,6} +)|(?P<ul>[-*+] +)|(?P<ol>\d{1,4}[.)] +)|(?P<blockquote>> ?))"
)
_MARKS = {"h4": "#### ", "ul": "- ", "ol": "1. ", "blockquote": "> ", "p": ""}
# An escape or code, which is left alone, or else what a fuller Markdown or Obsidian would act on.
_NOT_LIGHT = re.compile(r"(\\.|`[^`]+`)|[`\[\]<>|#$^&]|=(?==)|%(?=%)|^[-~](?=--|~~)")


def _spans(text: str) -> str:
    return _styled(spans_of(text), _STYLES)


def _styled(spans: Iterable[InlineSpan], styles: tuple[tuple[str, str], ...]) -> str:
    if not styles:
        return "".join(
            _in("code", escape(span.text[1:-1])) if span.kind == "code" else escape(span.text)
            for span in spans
        )
    style, tag = styles[0]
    runs = ((on, _styled(run, styles[1:])) for on, run in groupby(spans, attrgetter(style)))
    return "".join(_in(tag, html) if on else html for on, html in runs)


def _in(tag: str, html: str) -> str:
    return f"<{tag}>{html}</{tag}>"


def _line(line: str) -> tuple[str, str]:
    """Its kind, and its HTML."""
    if marked := _LINE.match(line):
        return marked.lastgroup or "", _spans(line[marked.end() :])
    return "p" if line.strip() else "", _spans(line)


def light_inline(text: str) -> Markup:
    return Markup(_spans(text))


def light(text: str) -> Markup:
    blocks = []
    for tag, lines in groupby(map(_line, text.splitlines()), lambda line: line[0]):
        items = [html for _, html in lines]
        if tag in ("ul", "ol"):
            blocks.append(_in(tag, "".join(_in("li", item) for item in items)))
        elif tag:
            blocks.append(_in(tag, "<br>".join(items)))
    return Markup("".join(blocks))


def unformatted(text: str) -> str:
    """One line, for an excerpt."""
    return Markup(" ".join(html for _, html in map(_line, text.splitlines()))).striptags()


def light_export(text: str) -> str:
    """Markdown that shows what `light` does, with its headings below those of the file."""

    def spans(line: str) -> str:
        return _NOT_LIGHT.sub(lambda found: found[1] or f"\\{found[0]}", line)

    blocks = []
    for tag, lines in groupby(text.splitlines(), lambda line: _line(line)[0]):
        marked = [(_LINE.match(line), line) for line in lines]
        items = [spans(line[mark.end() :] if mark else line.strip()) for mark, line in marked]
        if tag:
            joint = "  \n" if tag in ("p", "blockquote") else "\n"
            blocks.append(joint.join(_MARKS[tag] + item for item in items))
    return "\n\n".join(blocks)
