"""A page as release 1.0.0 read it. What that release could not see is a warning, and no fault.

It is read only once something has been found amiss, so a sound book pays next to nothing for it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from html import unescape

from markdown import Markdown
from markdown.extensions.toc import TocExtension

from hexmark.core.errors import Fault
from hexmark.core.tables.model import slug
from hexmark.core.tables.pipes import is_rule
from hexmark_site.book_folder import is_mdx
from hexmark_site.pages.anchors import Names, ids_in
from hexmark_site.pages.code import outside_code
from hexmark_site.pages.sources import Source

_EXTENSIONS = ["attr_list", "def_list", "fenced_code", "footnotes", "sane_lists", "smarty"]
_ADDRESS = re.compile(r"""<(?:a|img)\s(?:[^<>]*?\s)?(?:href|src)=(?:"([^"]*+)"|'([^']*+)')""")
_TITLED_BLOCK = re.compile(r"///++ *+(?:rule|ruling|house|example|note) *+\| *+((\S*+).*)")
_TABLE_ID = re.compile(r"<!--\s*+table:([^<>]*)-->")
_FENCE = re.compile(r"\s*+(`{3,}|~{3,})")
_SPAN_OR_REFERENCE = re.compile(r"(`+).+?\1|\{\{[^{}]*+\}\}")


def unseen(faults: Iterable[Fault], sources: Sequence[Source]) -> set[Fault]:
    """Those in a file that it did not read, or on a line that only it took for code."""
    pages = {source.file: source for source in sources}
    return {
        each
        for each in faults
        if is_mdx(each.file)
        or ((page := pages.get(each.file)) and each.line in _once_code(page.written, page.lines))
    }


def as_first_read(source: Source) -> Source:
    """With its comments left in, and with nothing of what was taken for code."""
    code = _code_lines(source.written)
    lines = ("" if number in code else line for number, line in enumerate(source.written, 1))
    return replace(source, lines=tuple(lines))


def saw_reference(line: str, start: int) -> bool:
    """It let a code span end in fewer backticks than began it."""
    return "`" not in line or start in _span_and_reference_starts(line)


def saw_link(source: Source, written: str) -> bool:
    """It saw none in what it took for code or HTML, nor in a table's header."""
    return written in _addresses(source.lines)


def had_anchor(source: Source, anchor: str) -> bool:
    """It published comments, and took a `#tag` for a heading."""
    return anchor in _anchors(source.written)


def _code_lines(lines: tuple[str, ...]) -> set[int]:
    """Its fences opened and closed whatever followed the marks."""
    code, fence = set[int](), ""
    for number, line in enumerate(lines, 1):
        marks = _FENCE.match(line)
        if fence or marks:
            code.add(number)
        if marks and marks[1].startswith(fence):
            fence = "" if fence else marks[1]
    return code


@lru_cache(maxsize=8)
def _once_code(written: tuple[str, ...], lines: tuple[str, ...]) -> set[int]:
    return _code_lines(written) & {number for number, _ in outside_code(lines)}


@lru_cache(maxsize=8)
def _span_and_reference_starts(line: str) -> set[int]:
    return {match.start() for match in _SPAN_OR_REFERENCE.finditer(line)}


@lru_cache(maxsize=8)
def _addresses(lines: tuple[str, ...]) -> set[str]:
    pairs = zip(lines, (*lines[1:], ""), strict=False)
    html = _converted(
        ["" if line.startswith("///") or is_rule(below) else line for line, below in pairs]
    )
    return {unescape("".join(quoted)) for quoted in _ADDRESS.findall(html)}


@lru_cache(maxsize=8)
def _anchors(lines: tuple[str, ...]) -> set[str]:
    blocks = [*filter(None, map(_TITLED_BLOCK.fullmatch, lines))]
    tables = filter(None, map(_TABLE_ID.search, lines))
    named = {name for block in blocks for name in (slug(block[1]), block[2])}
    return ids_in(_converted([*lines])) | named | {slug(table[1]) for table in tables}


def _converted(lines: list[str]) -> str:
    names = Names()
    toc = TocExtension(slugify=lambda text, _: names.fresh(slug(text) or "section"), marker="")
    try:
        return Markdown(extensions=[*_EXTENSIONS, toc]).convert("\n".join(lines))
    except RecursionError:
        return ""
