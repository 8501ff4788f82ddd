"""Translates the pages that the builder supplies, a paragraph at a time."""

import json
import re

from hexmark.base.language import IN_CONTEXT, trc

# The context of their messages, which no browser needs.
PAGE = "page"
ONLY_FOR_THE_BUILD = f"{PAGE}{IN_CONTEXT}"

_WORDS = re.compile(
    r"^(?P<setting>title|summary): (?P<value>.+)$"
    r"|^(?:---|order: .*|/// (?:tool|pages) .*\n///)$"
    # A block goes whole, since its names must agree.
    r"|(?P<words>^///.+\n(?:.*\n)*?///$|^.+(?:\n.+)*)",
    re.MULTILINE,
)


def messages_in(text: str) -> list[str]:
    return [words for part in _WORDS.finditer(text) if (words := part["value"] or part["words"])]


def translated_page(text: str) -> str:
    def translated(part: re.Match[str]) -> str:
        if part["setting"]:
            return f"{part['setting']}: {json.dumps(trc(PAGE, part['value']), ensure_ascii=False)}"
        return trc(PAGE, part["words"]) if part["words"] else part[0]

    return _WORDS.sub(translated, text)
