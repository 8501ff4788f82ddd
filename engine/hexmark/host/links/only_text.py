"""What lets a page show a link of only text before it has Python. See tools/text-links.js."""

import re
from collections.abc import Mapping
from typing import Any

from hexmark.host.drawing.light_markdown import light

_SHOWN = "shown"
_TAG = re.compile(r"<(/?\w+)>")
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&#34;": '"', "&#39;": "'", "&amp;": "&"}
_ESCAPE = re.compile("|".join(_ESCAPES))


def with_shown(data: Mapping[str, Any]) -> dict[str, Any]:
    """Adds its text as it is drawn: plain text and the names of tags, by turns."""
    pieces = _TAG.split(str(light(data["text"])))
    return {**data, _SHOWN: [_ESCAPE.sub(lambda each: _ESCAPES[each[0]], e) for e in pieces]}


def without_shown(data: Mapping[str, Any]) -> dict[str, Any]:
    """The engine goes by the text alone."""
    return {name: each for name, each in data.items() if name != _SHOWN}
