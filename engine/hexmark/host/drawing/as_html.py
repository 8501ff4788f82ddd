"""What compiled templates escape with in the browser, where MarkupSafe has no speed-ups."""

from markupsafe import Markup, escape


def as_html(value: object) -> str:
    """The text that `escape` gives. Most values need no escaping, nor any wrapping as Markup."""
    if type(value) is str:
        if "&" in value or "<" in value or ">" in value or '"' in value or "'" in value:
            return escape(value)
        return value
    if type(value) is Markup:
        return value
    return str(value) if type(value) is int else escape(value)
