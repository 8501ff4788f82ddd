"""Python-Markdown, which reads the text inside blocks.

What only the book can settle is left in the tree, as a `wikilink` or a `citation` element.
"""

import re
import string
from collections.abc import Mapping
from functools import cache
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.abbr import AbbrTreeprocessor
from markdown.inlinepatterns import InlineProcessor, SubstituteTagInlineProcessor
from markdown.util import AtomicString

from hexmark_site.markdown.wikilinks import WIKILINK

_EXTENSIONS = ["attr_list", "smarty", "pymdownx.magiclink", "pymdownx.mark", "pymdownx.tilde"]
_SHORTCODE = re.compile(r":(?<![\w:]:)[a-z][a-z0-9_]++:(?!\w)")
_ATTRIBUTES = re.compile(r"^\{:? *+([^}\n ][^}\n]*+)\}")
_ESCAPED = re.compile("\x02(\\d+)\x03")
_MARKUP = re.compile(r"""[*_`\[<&\\~=@{^"'\n]|:\S|www\.|--|\.\.\.""")
_APOSTROPHE = re.compile(r"'(?<=\w')(?=[^\W\d])")
# These patterns are tried only on a page that has one of their signs.
_SIGNS = {
    "backtick": ("`",),
    "break escape": ("\\",),
    "wikilink": ("[[",),
    "citation block-id aside": ("^",),
    "reference link short_reference": ("[",),
    "image_link image_reference short_image_ref": ("![",),
    "autolink automail html": ("<",),
    "linebreak": ("  \n",),
    "magic-link": ("://", "www."),
    "magic-mail": ("@",),
    "entity": ("&",),
}


class _Named(InlineProcessor):
    """Leaves an element that holds what its pattern's group matched."""

    def __init__(self, tag: str, pattern: str, converter: Markdown) -> None:
        super().__init__(pattern, converter)
        self._tag = tag

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        written = _ESCAPED.sub(lambda code: chr(int(code[1])), self.unescape(m[1]))
        return Element(self._tag, written=written), m.start(), m.end()


class _Aside(InlineProcessor):
    """`^[A footnote]`, written where it is cited."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        note = Element("footnote")
        SubElement(note, "p").text = m[1]
        return note, m.start(), m.end()


@cache
def _converter(break_lines: bool, has_emoji: bool) -> Markdown:
    converter = Markdown(
        extensions=[*_EXTENSIONS, *(["nl2br"] if break_lines else [])],
        extension_configs={"pymdownx.tilde": {"subscript": False}},
    )
    converter.ESCAPED_CHARS = list(string.punctuation)
    converter.treeprocessors.deregister("prettify")
    # Its own pattern runs on to the line's last brace, and shuffles the words between.
    converter.treeprocessors["attr_list"].INLINE_RE = _ATTRIBUTES  # type: ignore[attr-defined]
    for tag, pattern in (
        # With an address after it, it is a link whose text is in brackets.
        ("wikilink", rf"({WIKILINK.pattern})(?!\([^ ()]*+\))"),
        ("citation", r"\[\^([^\[\]\s]++)\]"),
        ("block-id", r"(?m)(?<!\S)\^(?!\d{1,3}$)([A-Za-z0-9-]++)$"),
    ):
        converter.inlinePatterns.register(_Named(tag, pattern, converter), tag, 175)
    converter.inlinePatterns.register(_Aside(r"\^\[((?:[^\[\]]|\[[^\[\]]*+\])++)\]"), "aside", 174)
    converter.inlinePatterns.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "break", 185)
    # Its list of names is slow to load, and few pages need it.
    if has_emoji:
        from pymdownx import emoji

        options = {"emoji_index": emoji.gemoji, "emoji_generator": emoji.to_alt}
        converter.registerExtensions(["pymdownx.emoji"], {"pymdownx.emoji": options})
    return converter


def converter_for(text: str, *, break_lines: bool) -> Markdown:
    return _converter(break_lines, bool(_SHORTCODE.search(text))).reset()


def read_text(root: Element, converter: Markdown, abbreviations: Mapping[str, str]) -> None:
    """Reads the Markdown in each element's text."""
    inline, attributes, quotes, unescape = converter.treeprocessors
    for node in () if abbreviations else root.iter():
        # Most text has none, and would be searched for each kind in turn.
        if node.text and not isinstance(node.text, AtomicString):
            text = re.sub(r"'(?<=\w')(?=\w)", "’", node.text) if "'" in node.text else node.text
            node.text = node.text if _MARKUP.search(text) else AtomicString(text)
    whole = "".join(root.itertext()).lower()
    cast(Any, inline).inlinePatterns = [
        each for each, signs in _patterns(converter) if any(sign in whole for sign in signs)
    ]
    inline.run(root)
    attributes.run(root)
    if abbreviations or _spare_the_plain(root):
        quotes.run(root)
    AbbrTreeprocessor(converter, dict(abbreviations)).run(root)
    unescape.run(root)


@cache
def _patterns(converter: Markdown) -> list[tuple[object, tuple[str, ...]]]:
    known = converter.inlinePatterns
    signs = {known[n]: each for names, each in _SIGNS.items() for n in names.split() if n in known}
    return [(each, signs.get(each, ("",))) for each in known]


def _spare_the_plain(root: Element) -> bool:
    """Whether any text is left that has quotes, dashes or dots to be set."""
    is_left = False
    for node in root.iter():
        for side in ("text", "tail"):
            if (text := getattr(node, side)) and not isinstance(text, AtomicString):
                text = _APOSTROPHE.sub("&rsquo;", text) if "'" in text else text
                if "'" in text or '"' in text or "--" in text or "..." in text:
                    is_left = True
                else:
                    setattr(node, side, AtomicString(text))
    return is_left
