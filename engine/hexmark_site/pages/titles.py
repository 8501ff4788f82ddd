"""Finds a page's title in its first heading, or makes one of its file's name."""

import re
from html import unescape

from hexmark.core.tables.plain import plain_text
from hexmark_site.pages.code import outside_code

_HEADING = re.compile(r"(#{1,6})\s++(.*)")
_UNDERLINE = re.compile(r"=++\s*+")
_ATTRIBUTES = re.compile(r"\{[:#. ][^{}]*+\}$")
_NOT_WORDS = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)|</?[a-z][^<>]*+>|\[\[(?:[^\[\]|]*+\|)?|\]\]|`")


def name_as_title(name: str) -> str:
    words = " ".join(re.split(r"[-_\s]+", name)).strip() or "Untitled"
    return words[0].upper() + words[1:]


def heading_words(heading: str) -> str:
    bare = _ATTRIBUTES.sub("", heading).strip()
    if (unhashed := bare.rstrip("#")).endswith(" "):
        bare = unhashed
    return " ".join(unescape(plain_text(_NOT_WORDS.sub("", bare[:1000]))).split())


def take_heading(lines: list[str], *, titled: bool) -> tuple[str, bool]:
    """The first heading, as written, and whether it was removed.

    One that opens the page as its title is removed, since the theme sets that.
    """
    text = ((number - 1, line) for number, line in outside_code(lines) if line.strip())
    for place, (at, line) in enumerate(text):
        underlined = at + 1 < len(lines) and bool(_UNDERLINE.fullmatch(lines[at + 1]))
        heading = _HEADING.fullmatch(line)
        if heading or underlined:
            opens = place == 0 and (not titled or not heading or heading[1] == "#")
            if opens:
                lines[at : at + 1 + underlined] = [""] * (1 + underlined)
            return (heading[2] if heading else line).strip(), opens
    return "", False
