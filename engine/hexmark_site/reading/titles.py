"""Finds a page's title in its first heading, or makes one of its file's name."""

import re
from html import unescape

from hexmark.base.language import tr
from hexmark.tables.plain import plain_text
from hexmark_site.markdown.document import Document

_ATTRIBUTES = re.compile(r"\{[:#. ][^{}]*+\}$")
_NOT_WORDS = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)|</?[a-z][^<>]*+>|\[\[(?:[^\[\]|]*+\|)?|\]\]|`")
_WORDS_ABOVE = 30


def name_as_title(name: str) -> str:
    words = " ".join(re.split(r"[-_\s]+", name)).strip() or tr("Untitled")
    return words[0].upper() + words[1:]


def heading_words(heading: str) -> str:
    bare = _ATTRIBUTES.sub("", heading).strip()
    return " ".join(unescape(plain_text(_NOT_WORDS.sub("", bare[:1000]))).split())


def unescaped(title: str) -> str:
    """Pandoc's front matter is Markdown."""
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", title)


def take_heading(document: Document, *, titled: bool) -> tuple[Document, str, bool]:
    """The document, the heading that is its title as written, and whether that was removed.

    It is removed, since the theme sets the title. Below the top, only the page's one chief heading
    can be its title, with no more than pictures, badges or a line before it.
    """
    for at, token, text in document.headings():
        if token.level == 0 and token.markup not in ("", "-") and text:
            before = (each for each in document.tokens[:at] if each.type != "definition")
            opens = not any(before) and (not titled or token.tag == "h1")
            if opens:
                return document.without_heading(at), text, True
            rivals = sum(each.tag <= token.tag for _, each, _ in document.headings())
            above = (each.content for each in document.tokens[:at] if each.type == "inline")
            words = len(heading_words(" ".join(above)).split())
            chief = rivals == 1 and words <= (_WORDS_ABOVE if token.tag == "h1" else 0)
            if chief and token.tag == "h1" and not titled:
                return document.without_heading(at), text, True
            return document, text if chief else "", False
    return document, "", False
