"""Python-Markdown, with the extensions that the dialects need."""

import re
import string
from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import HashHeaderProcessor
from markdown.extensions.toc import TocExtension
from markdown.inlinepatterns import InlineProcessor, SubstituteTagInlineProcessor

from hexmark_site.pages.dialects.attributes import AttributeLineProcessor
from hexmark_site.pages.dialects.callouts import CalloutStyler
from hexmark_site.pages.dialects.lists import ListProcessor
from hexmark_site.pages.dialects.wikilinks import WIKILINK

_INLINE = ["attr_list", "smarty", "pymdownx.magiclink", "pymdownx.mark", "pymdownx.tilde"]
_BLOCKS = ["abbr", "admonition", "def_list", "footnotes", "md_in_html"]
_BLOCKS += ["pymdownx.details", "pymdownx.quotes", "pymdownx.tasklist"]
_SHORTCODE = re.compile(r"(?<![\w:]):[a-z][a-z0-9_]++:(?!\w)")
_HEADING_START = r"(?:^|\n)(?: {1,3}(?=#{1,6} ))?"
# Hashes at its end are dropped, but for that of "C#".
_HEADING = (
    r"(?P<level>#{1,6})(?P<header>(?:[^\n#]|#++(?! *+(?:\n|$))|(?<=[A-Z\\])#(?!#))*+)"
    r"#*+ *+(?:\n|$)"
)
_ESCAPED = re.compile("\x02(\\d+)\x03")

# Given a wikilink as it is written, gives its HTML.
SetWikilink = Callable[[str], str]


def inline_converter(set_wikilink: SetWikilink, text: str) -> Markdown:
    """`text` is what it will be given, or the page that holds that."""
    converter = Markdown(
        extensions=_INLINE, extension_configs={"pymdownx.tilde": {"subscript": False}}
    )
    converter.ESCAPED_CHARS = list(string.punctuation)
    patterns = converter.inlinePatterns
    patterns.register(_WikilinkProcessor(converter, set_wikilink), "wikilink", 175)
    patterns.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "backslash-break", 185)
    # Its list of names is slow to load, and few pages need it.
    if _SHORTCODE.search(text):
        from pymdownx import emoji

        options = {"emoji_index": emoji.gemoji, "emoji_generator": emoji.to_alt}
        converter.registerExtensions(["pymdownx.emoji"], {"pymdownx.emoji": options})
    return converter


def page_converter(
    set_wikilink: SetWikilink, text: str, anchor_for: Callable[[str], str], *, break_lines: bool
) -> Markdown:
    converter = inline_converter(set_wikilink, text)
    toc = TocExtension(slugify=lambda words, _: anchor_for(words), toc_depth="2-3")
    converter.registerExtensions(
        [*_BLOCKS, toc, *(["nl2br"] if break_lines else [])],
        {"pymdownx.quotes": {"callouts": True}},
    )
    parser = converter.parser
    for name in ("olist", "ulist", "indent"):
        parser.blockprocessors.deregister(name)
    # Before headings, which would otherwise be taken out of the items that hold them.
    parser.blockprocessors.register(ListProcessor(parser), "list", 76)
    parser.blockprocessors.register(AttributeLineProcessor(parser), "attribute-line", 77)
    headings = _NoteHeadingProcessor if break_lines or "[[" in text else _HeadingProcessor
    parser.blockprocessors.register(headings(parser), "hashheader", 70)
    converter.treeprocessors.register(CalloutStyler(converter), "callouts", 7)
    return converter


class _HeadingProcessor(HashHeaderProcessor):
    """A heading may be indented a little."""

    RE = re.compile(_HEADING_START + _HEADING)

    def test(self, parent: Element, block: str) -> bool:
        return "#" in block and bool(self.RE.search(block))


class _NoteHeadingProcessor(_HeadingProcessor):
    """In Obsidian a hash with no space after it starts a tag."""

    RE = re.compile(rf"{_HEADING_START}(?!#[^\s#]){_HEADING}")


class _WikilinkProcessor(InlineProcessor):
    def __init__(self, converter: Markdown, set_wikilink: SetWikilink) -> None:
        # With an address after it, it is a link whose text is in brackets.
        super().__init__(WIKILINK.pattern + r"(?!\([^ ()]*+\))", converter)
        self._set_wikilink = set_wikilink

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | str, int, int]:  # type: ignore[override]
        written = _ESCAPED.sub(lambda code: chr(int(code[1])), self.unescape(m[0]))
        return self.md.htmlStash.store(self._set_wikilink(written)), m.start(), m.end()
