"""Makes an author's HTML part of the tree, less what the site's security policy would block."""

import re
from collections.abc import Callable, Sequence
from html import escape
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

from markdown.util import HTML_PLACEHOLDER_RE

from hexmark_site.markdown.trees import BARE, DRAWN, VOID, Nesting, add_text, become, element

_ELEMENTS = """
    a abbr address area article aside audio b base bdi bdo big blockquote br button canvas caption
    center cite code col colgroup data dd del details dfn dialog div dl dt em embed fieldset
    figcaption figure font footer form h1 h2 h3 h4 h5 h6 header hgroup hr i iframe img input ins kbd
    label legend li link main map mark math menu meta meter nav noscript object ol optgroup option
    output p param picture pre progress q rp rt ruby s samp script section select small source span
    strike strong style sub summary sup svg table tbody td textarea tfoot th thead time tr track tt
    u ul var video wbr
"""
_KNOWN = frozenset(_ELEMENTS.split())
_NEVER_SHOWN = ("style", "object", "embed", "base", "meta")
_TO_CHECK = (*_NEVER_SHOWN, "script", "link", "iframe", "audio", "video", "source", "track")
# HTML lets an author leave these open when the next begins.
_ENDED_BY = {"td": "td th", "th": "td th", "tr": "td th tr", "dt": "dt dd", "dd": "dt dd"}
_ENDED_BY |= {"li": "li", "p": "p", "option": "option"}
_DEEPEST = 150
_NAME = re.compile(r"[A-Za-z][\w:.-]*")
_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_SIZED = re.compile(r"([^|]*+)\|(\d{1,4})(?:x\d{1,4})?")

# Given the text at fault, by which to find its line, and what is wrong with it.
Warn = Callable[[str, str], None]


def with_html_grafted(root: Element, stashed: Sequence[object], warn: Warn) -> Element:
    """`stashed` has the pieces of HTML that Python-Markdown set aside."""
    grafter = _Grafter(stashed, warn)
    grafter.copy_inside(root)
    for node in [each for each in grafter.nesting.root.iter() if each.tag in _TO_CHECK]:
        _check_element(node, node in grafter.closed, warn)
    return grafter.nesting.root


class _Grafter(HTMLParser):
    def __init__(self, stashed: Sequence[object], warn: Warn) -> None:
        super().__init__()
        self.nesting, self.closed = Nesting(), set[Element | None]()
        self._stashed, self._warn = stashed, warn

    def copy_inside(self, node: Element) -> None:
        self._copy_text(node.text)
        for child in node:
            if child.tag == BARE:
                self.copy_inside(child)
            elif child.tag == DRAWN:
                self.nesting.top.append(Element(DRAWN, child.attrib))
            else:
                self.nesting.open(Element(child.tag, self._safe(child.tag, child.attrib)))
                self.copy_inside(child)
                self.nesting.close()
            self._copy_text(child.tail)

    def _copy_text(self, text: str | None) -> None:
        for at, part in enumerate(HTML_PLACEHOLDER_RE.split(text) if text else ()):
            if at % 2 and "<" in (part := str(self._stashed[int(part)])):
                self.feed(part)
                self.close()
                self.reset()
            elif part:
                add_text(self.nesting.top, part)

    def handle_data(self, data: str) -> None:
        self._copy_text(escape(data, quote=False))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if not (tag in _KNOWN or (self.nesting.inside("svg", "math") and _NAME.fullmatch(tag))):
            name = (self.get_starttag_text() or "")[1 : len(tag) + 1][:40]
            self._warn(
                f"<{name}", f"<{name}> is not HTML, so it is left out. To show it, write \\<."
            )
            # Such as the name of one of Docusaurus's tabs.
            if label := attributes.get("label") or attributes.get("title"):
                self.nesting.top.append(element("strong", f"{label} "))
            return
        while self.nesting.loose_top in _ENDED_BY.get(tag, "").split():
            self.nesting.close_loose(self.nesting.loose_top)
        node = Element(tag, self._safe(tag, attributes))
        if tag in VOID or self.nesting.depth > _DEEPEST:
            self.nesting.top.append(node)
        else:
            self.nesting.open(node, loose_as=tag)

    def handle_endtag(self, tag: str) -> None:
        self.closed.add(self.nesting.close_loose(tag))

    def _safe(self, tag: str, attributes: dict[str, str]) -> dict[str, str]:
        kept = {}
        for name, written in attributes.items():
            value = HTML_PLACEHOLDER_RE.sub(lambda at: str(self._stashed[int(at[1])]), written)
            if name == "style" or name.startswith("on") or value.lower().startswith("javascript:"):
                mend = " Use a class, and your stylesheet." if name == "style" else ""
                cause = f"The site's security policy blocks {name}=“{value[:40]}”.{mend}"
                self._warn(value[:40], cause)
            # The addresses in a srcset would lead nowhere from the page's new place.
            elif _NAME.fullmatch(name) and name not in ("srcset", "markdown"):
                kept[name] = value
        # Obsidian writes a picture's width after its description.
        if tag == "img" and (sized := _SIZED.fullmatch(kept.get("alt", ""))):
            kept |= {"alt": sized[1], "width": sized[2]}
        return kept


def _check_element(node: Element, closed: bool, warn: Warn) -> None:
    address = node.get("href" if node.tag == "link" else "src", "")
    remote, written = bool(_REMOTE.match(address)), f"<{node.tag}"
    if node.tag in ("style", "script") and not (closed or node.attrib):
        # As in "Pick a <style> for your hero".
        node.tag, node.text = BARE, f"&lt;{node.tag}&gt;{node.text or ''}"
    elif remote and node.tag not in ("script", "link"):
        warn(address, f"The site works offline, so this <{node.tag}> becomes a link.")
        become(node, element("a", node.get("title") or address, {"href": address}))
    elif remote or node.tag in _NEVER_SHOWN or (node.tag == "script" and not address):
        mend = " Put the styles in your stylesheet." if node.tag in ("style", "link") else ""
        cause = f"The site's security policy blocks this <{node.tag}>, so it is left out.{mend}"
        warn(address or written, cause)
        become(node, Element(BARE))
    elif node.tag == "script":
        node.text, node[:] = "", []
