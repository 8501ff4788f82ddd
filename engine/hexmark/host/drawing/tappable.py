"""Makes the dice that a result leaves unrolled into buttons."""

import re

from markupsafe import Markup, escape

from hexmark.dice.letters import with_d
from hexmark.dice.notation import is_dice
from hexmark.dice.notation.prose import dice_mentions

_TAG = re.compile("(<[^<>]*>)")
_BUTTON = Markup('<button type="button" class="live-dice" data-roll="{0}">{0}</button>')


def tappable(text: str) -> Markup:
    parts, at = [], 0
    for mention in dice_mentions(text) if "D" in text or "d" in with_d(text) else ():
        if is_dice(dice := text[mention.start : mention.stop]):
            parts += [escape(text[at : mention.start]), _BUTTON.format(dice)]
            at = mention.stop
    return Markup("").join([*parts, text[at:]])


def with_tappable_dice(html: Markup) -> Markup:
    """The same, for the text between the tags of what `light` has made."""
    parts = _TAG.split(html)
    parts[::2] = [tappable(Markup(part).unescape()) for part in parts[::2]]
    return Markup("".join(parts))
