"""What the search box looks through: one entry for each heading, and one for each table row."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import unescape

from hexmark.core.tables.model import CALL
from hexmark_site.pages.page import Page
from hexmark_site.pages.tags import Tag, split_tags

_COMMENT = re.compile(r"<!--(?:.*?-->|.*)", re.DOTALL)
_HEADING = re.compile(r"<(/?)h([1-6])[\s>]")
_NOT_TEXT = re.compile(r"<(/?)(?:svg|figure|footer|script|style)[\s>]")
_BETWEEN_WORDS = re.compile(r"</?(?:p|li|div|section|summary|h[1-6]|br|d[td]|t[dh])\b")


def plain_text(html: str) -> str:
    words, hidden = [], 0
    for at, part in enumerate(split_tags(_COMMENT.sub(" ", html))):
        if at % 2 == 0:
            words.append("" if hidden else part)
        elif edge := _NOT_TEXT.match(part):
            hidden = max(0, hidden - 1) if edge[1] else hidden + (not part.endswith("/>"))
            words.append(" ")
        elif _BETWEEN_WORDS.match(part):
            words.append(" ")
    return " ".join(unescape("".join(words)).split())


@dataclass
class _Passage:
    """A heading that has an id, and the HTML up to the next."""

    level: int = 0
    anchor: str = ""
    heading: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)


def _passages(html: str) -> list[_Passage]:
    """The first is whatever comes before any heading."""
    passages = [_Passage()]
    filling = passages[0].body
    for at, part in enumerate(split_tags(_COMMENT.sub(" ", html))):
        edge = _HEADING.match(part) if at % 2 else None
        if edge and edge[1]:
            filling = passages[-1].body
        elif edge and (anchor := Tag(part).attributes.get("id")):
            passages.append(_Passage(int(edge[2]), anchor))
            filling = passages[-1].heading
        filling.append(part)
    return passages


def headings(html: str, level: int) -> list[tuple[str, str]]:
    found = (each for each in _passages(html) if each.level == level)
    return [(each.anchor, plain_text("".join(each.heading))) for each in found]


def search_entries(
    page: Page, html: str, rows: dict[str, list[str]], titles: Mapping[str, str] | None = None
) -> Iterator[dict[str, str]]:
    """`rows` has the text of each table's rows, and `titles` its title, by the table's anchor."""
    source = page.source

    def entry(anchor: str, title: str, text: str) -> dict[str, str]:
        url = f"{source.url}#{anchor}" if anchor else source.url
        return {"url": url, "title": title, "page": source.title, "text": text}

    opening, *rest = _passages(html)
    yield entry("", source.title, f"{source.summary} {plain_text(''.join(opening.body))}".strip())
    for each in rest:
        yield entry(each.anchor, plain_text("".join(each.heading)), plain_text("".join(each.body)))
    for anchor, texts in rows.items():
        title = (titles or {}).get(anchor, "")
        for number, text in enumerate(texts, 1):
            yield entry(f"{anchor}-row-{number}", "", CALL.sub(r"\1", text)) | {"table": title}
