"""A Markdown cell as plain text."""

import re

from hexmark.base.inline_markdown import spans_of

_MAY_BE_MARKED = re.compile(r"[\\*_~<&\[`]")
_AROUND_BREAK = re.compile(r"(?:(?<!\s)\s++)?(<br\s*+/?>)\s*+", re.IGNORECASE)


def plain_text(cell: str) -> str:
    """Backticks and calls stay, since they mean something when the cell is rolled."""
    if not _MAY_BE_MARKED.search(cell):
        return cell
    spans = (span for span in spans_of(_AROUND_BREAK.sub(r"\1", cell)) if span.kind != "link")
    return "".join(_unmarked(s.text) if s.kind == "html" else s.text for s in spans).strip()


def _unmarked(markup: str) -> str:
    if markup[0] == "<":
        return " " if markup[1:3].lower() == "br" else ""
    import html

    return html.unescape(markup)
