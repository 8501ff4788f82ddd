"""Translates the pages that the builder supplies, a paragraph at a time."""

import json
import re

from hexmark.base.language import IN_CONTEXT, trc
from hexmark.tables.model import slug

# The context of their messages, which no browser needs.
PAGE = "page"
ONLY_FOR_THE_BUILD = f"{PAGE}{IN_CONTEXT}"

_TOOL = re.compile(r"/// (?:generator|calculator|tracker) \| (.*)\n(?: +id: (.*))?")
_WORDS = re.compile(
    r"^(?P<setting>title|summary): (?P<value>.+)$"
    r"|^(?:---|order: .*|/// (?:tool|pages) .*\n///)$"
    # A block goes whole, since its names must agree.
    r"|(?P<words>^///.+\n(?:.*\n)*?///$|^.+(?:\n.+)*)",
    re.MULTILINE,
)


def messages_in(text: str) -> list[str]:
    return [words for part in _WORDS.finditer(text) if (words := part["value"] or part["words"])]


def _with_its_id(translated: str, english: str) -> str:
    """A tool's id is in its links and saves, so a translated title must not change it."""
    opening = _TOOL.match(english)
    if not opening or translated == english or re.search(r"(?m)^ +id:", translated):
        return translated
    return translated.replace("\n", f"\n    id: {opening[2] or slug(opening[1])}\n", 1)


def translated_page(text: str) -> str:
    def translated(part: re.Match[str]) -> str:
        if part["setting"]:
            return f"{part['setting']}: {json.dumps(trc(PAGE, part['value']), ensure_ascii=False)}"
        return _with_its_id(trc(PAGE, part["words"]), part["words"]) if part["words"] else part[0]

    return _WORDS.sub(translated, text)
