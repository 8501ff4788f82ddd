"""Homebrewery's braces and breaks. Only on a page that is plainly a brew, as we use braces too."""

import re
from collections.abc import Iterable

from hexmark_site.markdown.code_spans import sub_in_prose

# Classes and styles, as in `monster,frame,color:red`.
_STYLES = r"""(?:[^\s{}"]|"[^"]*+")*+"""
_OPENER = re.compile(rf"\{{\{{(?![<%])(?P<kind>[\w-]*+){_STYLES}")
_BREAK = re.compile(r"\\(?:page|column)(?:break)?(?: ?\{[^{}]*+\})?")
_SPAN = re.compile(rf"\{{\{{(?=[a-z#])({_STYLES})(?<!:)(?: ([^{{}}]*+))?\}}\}}")
_INJECTED = re.compile(rf"(?:^|(?<=[)*_}}]) ?)\{{(?=[a-z])(?![^{{}}]*\|){_STYLES}\}}(?!\}})")
_ALIGNED = re.compile(r"^(?:-:|:-:?)(?![-:| ]*+$)")
# What stands in the margins of a printed page.
_MARGINS = ("footnote", "pageNumber", "watercolor", "watermark")
_OLD_MARGIN = re.compile(r"""<div class=["'](?:footnote|pageNumber)[^<>]*+>[^<>]*+</div>""")
# The same as a block, and a list of page numbers, by their first and last lines.
FURNITURE = re.compile(rf"\{{\{{(?:toc|{'|'.join(_MARGINS)})\b{_STYLES}"), re.compile(r"^ *+\}\}$")


def is_a_brew(lines: Iterable[str]) -> bool:
    return any(
        line.startswith(("{{", "\\"))
        and (_OPENER.fullmatch(text) or text in ("\\page", "\\column"))
        for line in lines
        if (text := line.rstrip())
    )


def without_brew_markup(line: str) -> str:
    text = line.strip()
    if opener := _OPENER.fullmatch(text):
        # A box has no title there, as our notes have.
        return f":::{opener['kind'].replace('note', 'aside') or 'box'}"
    if text == "}}":
        return ":::"
    if _BREAK.fullmatch(text) or _OLD_MARGIN.fullmatch(text) or (text and not text.strip(":")):
        return ""
    line = _ALIGNED.sub("", line)
    # Twice, since one span may hold another.
    for _ in range(2):
        line = sub_in_prose(_INJECTED, lambda _: "", sub_in_prose(_SPAN, _words, line))
    return line


def _words(span: re.Match[str]) -> str:
    return "" if span[1].startswith((*_MARGINS, "imageMask")) else span[2] or ""
