"""Makes the dice in a page's text into buttons."""

import re

from hexmark.core.errors import Refusal
from hexmark.core.notation import parse
from hexmark.core.notation.prose import DICE_MENTION
from hexmark_site.pages.tags import split_tags

_NO_BUTTONS = re.compile(r"<(/?)(?:a|code|pre|h[1-6]|button|summary|svg|textarea|select)[\s>]")

# A line may break on either side of a button, which would strand the punctuation there.
_PUNCTUATED = re.compile(r"[(“‘]{0,4}<button [^<>]*+>[^<]*+</button>[).,;:!?”’]*+")


def _unbroken(match: re.Match[str]) -> str:
    bare = match[0].startswith("<") and match[0].endswith(">")
    return match[0] if bare else f'<span class="unbroken">{match[0]}</span>'


def _button(match: re.Match[str]) -> str:
    try:
        parse(match[0])
    except Refusal:
        return match[0]
    return f'<button type="button" class="live-dice" data-roll="{match[0]}">{match[0]}</button>'


def with_live_dice(html: str, *, symbols: bool = True) -> str:
    """Symbol dice belong to one chapter, so to a book without it "3ds" is only a word."""

    def button(match: re.Match[str]) -> str:
        return _button(match) if symbols or "ds" not in match[0] else match[0]

    parts = split_tags(html)
    depth = 0
    for at, part in enumerate(parts):
        if at % 2 == 0:
            if not depth:
                parts[at] = _PUNCTUATED.sub(_unbroken, DICE_MENTION.sub(button, part))
        elif tag := _NO_BUTTONS.match(part):
            depth = max(0, depth + (-1 if tag[1] else 1))
    return "".join(parts)
