"""Finds a page's title in its first heading, or makes one of its file's name."""

import re
from html import unescape

from hexmark.tables.plain import plain_text
from hexmark_site.markdown.document import Document

_ATTRIBUTES = re.compile(r"\{[:#. ][^{}]*+\}$")
_NOT_WORDS = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)|</?[a-z][^<>]*+>|\[\[(?:[^\[\]|]*+\|)?|\]\]|`")


def name_as_title(name: str) -> str:
    words = " ".join(re.split(r"[-_\s]+", name)).strip() or "Untitled"
    return words[0].upper() + words[1:]


def heading_words(heading: str) -> str:
    bare = _ATTRIBUTES.sub("", heading).strip()
    return " ".join(unescape(plain_text(_NOT_WORDS.sub("", bare[:1000]))).split())


def take_heading(document: Document, *, titled: bool) -> tuple[Document, str, bool]:
    """The document, its first heading as written, and whether that was removed.

    One that opens the page as its title is removed, since the theme sets that.
    """
    for at, token, text in document.headings():
        if token.level == 0 and token.markup not in ("", "-") and text:
            before = (each for each in document.tokens[:at] if each.type != "definition")
            opens = not any(before) and (not titled or token.tag == "h1")
            return document.without_heading(at) if opens else document, text, opens
    return document, "", False
