"""Keeps text as text in exported Markdown."""

import re

# Includes what Obsidian reads as a tag, a highlight, a comment or mathematics.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~$^&]|=(?==)|%(?=%)")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)=])(?=\s|-|$)")


def escape_markdown(text: object) -> str:
    """One line that shows exactly this text."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(str(text).split()))
    return _LIST_MARKER.sub(r"\1\\\2", line)
