"""Builds, reads and writes the element tree of a page. Its text may hold HTML's entities."""

from collections.abc import Container, Iterable, Iterator
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown import Markdown

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())  # noqa: SIM905
# An element that stands only for what is inside it.
BARE = "hexmark-bare"
# One that stands for HTML of the theme's, which no pass looks into.
DRAWN = "hexmark-drawn"

_NOT_TEXT = ("svg", "figure", "footer", "script", "style", DRAWN)
_APART = frozenset(
    ("p", "li", "div", "section", "summary", "br", "dt", "dd", "td", "th", *HEADINGS)
)
_WRITER = Markdown()


def element(tag: str, words: str = "", attributes: dict[str, str] | None = None) -> Element:
    made = Element(tag, attributes or {})
    made.text = escape(words, quote=False)
    return made


def drawn(html: str, tool: str = "") -> Element:
    return Element(DRAWN, html=str(html), tool=tool)


def become(old: Element, new: Element) -> None:
    """In its place in the tree, which is known only to its parent."""
    old.tag, old.attrib, old.text, old[:] = new.tag, new.attrib, new.text, list(new)


def add_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def walk(node: Element, passing_over: Container[str] = ()) -> Iterator[Element | str]:
    """Its elements and their words in order, but not what is inside a table or a tool."""
    yield node.text or ""
    for child in node:
        yield child
        if child.tag not in _NOT_TEXT and child.tag not in passing_over:
            yield from walk(child, passing_over)
        apart = child.tag in _APART or child.tag in _NOT_TEXT
        yield " " * apart + (child.tail or "")


def words_of(parts: Iterable[Element | str]) -> str:
    texts = (part if isinstance(part, str) else " " * (part.tag in _APART) for part in parts)
    return " ".join(unescape("".join(texts)).split())


def text_of(node: Element) -> str:
    return words_of(walk(node))


def html_of(nodes: Iterable[Element]) -> str:
    root, stash = Element(BARE), _WRITER.reset().htmlStash
    root.extend(nodes)
    unwritten = [(each, each.tag, each.text) for each in root.iter() if each.tag in (BARE, DRAWN)]
    for each, tag, _ in unwritten:
        # The writer leaves out a tag of None, and puts back whatever has been stashed.
        each.tag = None  # type: ignore[assignment]
        each.text = stash.store(each.attrib["html"]) if tag == DRAWN else each.text
    html = _WRITER.postprocessors["raw_html"].run(_WRITER.serializer(root))
    for each, tag, text in unwritten:
        each.tag, each.text = tag, text
    return html.strip()


class Nesting:
    """Builds a tree of Markdown's own elements, and of loose ones that an author opens and closes.

    A loose one ends with whatever it was opened in, and not before all that was opened in it.
    """

    def __init__(self) -> None:
        self.root = Element(BARE)
        self._open = [self.root]
        self._loose: dict[Element, str] = {}
        self._closed: set[Element] = set()

    @property
    def top(self) -> Element:
        return self._open[-1]

    @property
    def parent(self) -> Element:
        return self._open[-2]

    @property
    def loose_top(self) -> str:
        return self._loose.get(self.top, "")

    @property
    def depth(self) -> int:
        return len(self._open)

    def inside(self, *tags: str) -> bool:
        return any(each.tag in tags for each in self._open)

    def open(self, node: Element, loose_as: str = "") -> Element:
        self.top.append(node)
        self._open.append(node)
        if loose_as:
            self._loose[node] = loose_as
        return node

    def close(self) -> None:
        while self._open.pop() in self._loose:
            pass
        self._settle()

    def close_loose(self, name: str) -> Element | None:
        """Also closes the loose ones that were left open inside it."""
        left_open = [
            each for each in self._open if each in self._loose and each not in self._closed
        ]
        for at, node in reversed([*enumerate(left_open)]):
            if self._loose[node] == name:
                self._closed.update(left_open[at:])
                self._settle()
                return node
        return None

    def _settle(self) -> None:
        while self.top in self._closed:
            self._open.pop()
