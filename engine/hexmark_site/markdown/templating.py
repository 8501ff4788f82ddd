"""Puts other generators' template tags into plain Markdown, or leaves them out with a warning."""

import re
from collections.abc import Callable, Iterable, Mapping

from hexmark_site.markdown.code_spans import sub_in_prose

# Liquid's two kinds of tag, of which Hugo's shortcodes share the second's braces.
_TAG = re.compile(r"\{%[^{}]*%\}|\{\{[^{}]*\}\}")
_BASE = re.compile(r"site\.(?:baseurl|url|github\.url)")
_ADDRESS = re.compile(r"""["']([^"']*+)["'] ?\| ?(?:relative_url|absolute_url|prepend\b.*)""")
_FILE = re.compile(r"""(?:link|ref|relref) ["']?([^"']++)["']?""")
_HINT = re.compile(r"""hint(?: (?:\w++=)?["']?(\w++)["']?)?""")
_SILENT = ("raw", "endraw")
# An MDX import, and a MkDocs snippet.
_DIRECTIVE = re.compile(r"""import [\w{*][^'"]*+['"][^'"]++['"];?|--8<--.*""")
# Its boxes, and its breaks between pages and columns.
_HOMEBREWERY = re.compile(r"\{\{(?P<kind>\w++)[^\s{}]*+|\}\}|(?P<break>\\(?:page|newpage|column))")


def without_templating(
    prose: Iterable[tuple[int, str]], values: Mapping[str, str], warn: Callable[[int, str], None]
) -> dict[int, str]:
    """The numbered lines that change. `values` has what a page may quote, as `page.title`."""
    changed = {}
    for number, line in prose:

        def plain(tag: re.Match[str], number: int = number) -> str:
            if (text := _plain(tag[0], values)) is None:
                warn(number, f"{tag[0][:60]} is for another site generator, so it is left out.")
            return text or ""

        if brew := _HOMEBREWERY.fullmatch(line.rstrip()):
            changed[number] = "" if brew["break"] else f":::{brew['kind'] or ''}"
        elif _DIRECTIVE.fullmatch(line.strip()):
            warn(number, f"“{line.strip()[:60]}” is for another site generator, so it is left out.")
            changed[number] = ""
        elif "{" in line and (text := sub_in_prose(_TAG, plain, line)) != line:
            changed[number] = text
    return changed


def _plain(tag: str, values: Mapping[str, str]) -> str | None:
    """None where it cannot be carried over. One of our own references is given back."""
    words = " ".join(tag[2:-2].strip("<>%-").split())
    if tag.startswith(("{%", "{{<", "{{%")):
        if file := _FILE.fullmatch(words):
            return f"/{file[1].lstrip('/')}" if words.startswith("link") else file[1]
        if hint := _HINT.fullmatch(words):
            return f":::{hint[1] or 'note'}"
        return ":::" if words in ("endhint", "/hint") else "" if words in _SILENT else None
    if address := _ADDRESS.fullmatch(words):
        return f"/{address[1].lstrip('/')}"
    if _BASE.fullmatch(words):
        return ""
    return values.get(words) if words.startswith(("site.", "page.")) else tag
