"""A page as release 1.0.0 read it. What that release could not see is a warning, and no fault.

It is read only once a link has been found dead, so a sound book pays nothing for it.
"""

import re
from functools import lru_cache
from html import unescape

from markdown import Markdown
from markdown.extensions.toc import TocExtension

from hexmark.core.tables.model import slug
from hexmark_site.pages.anchors import Names, ids_in
from hexmark_site.pages.sources import Source

_EXTENSIONS = ["attr_list", "def_list", "fenced_code", "footnotes", "sane_lists", "smarty"]
_ADDRESS = re.compile(r"""<(?:a|img)\s(?:[^<>]*?\s)?(?:href|src)=(?:"([^"]*+)"|'([^']*+)')""")
_TITLED_BLOCK = re.compile(r"///++ *+(?:rule|ruling|house|example|note) *+\| *+((\S*+).*)")
_TABLE_ID = re.compile(r"<!--\s*+table:([^<>]*)-->")


def saw_link(source: Source, written: str) -> bool:
    """It saw none in what it took for code or HTML."""
    return written in _addresses(source.lines)


def had_anchor(source: Source, anchor: str) -> bool:
    """It published comments, and took a `#tag` for a heading."""
    return anchor in _anchors(source.written)


@lru_cache(maxsize=8)
def _addresses(lines: tuple[str, ...]) -> set[str]:
    html = _converted(["" if line.startswith("///") else line for line in lines])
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
