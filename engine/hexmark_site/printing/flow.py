"""Divides a tree into the things that stand one below another, and says which stay together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element

from hexmark_site.markdown.trees import BARE, HEADINGS, text_of
from hexmark_site.printing.inline import Node, classes_of, contents_of, is_printed

# Our own elements, which stand for a QR code, a form's fields and a map.
CODE, FIELDS, MAP = _OWN = "hexmark-code", "hexmark-fields", "hexmark-map"
_WHOLE = (*HEADINGS, *_OWN, "ul", "ol", "li", "dt", "dd", "pre", "hr", "table", "figcaption")
_HOLDERS = ("div", "section", "figure", "center")
_BOXES = ("blockquote", "details", "aside")
_SET_APART = frozenset((*_WHOLE, *_HOLDERS, *_BOXES, "p", "dl", "summary", "caption"))
_BOXED = ("admonition", "statblock", "block")
# In letters. A paragraph this short may stay with what it introduces.
_LEAD_IN, _STAT_LINE = 260, 70
_MOST_STAT_LINES = _MOST_LEADS = 7


@dataclass(frozen=True)
class LooseWords:
    """Words that stand outside any paragraph."""

    nodes: Sequence[Node]


Item = Element | LooseWords


def items_of(node: Element, places: dict[Element, int]) -> list[Item]:
    """`places` has the elements that are linked to, and gains any that stand in for them."""
    items: list[Item] = []
    for apart, run in groupby(_opened(node, places), _stands_apart):
        nodes = [*run]
        if apart:
            items += (each for each in nodes if isinstance(each, Element))
        elif any(not isinstance(each, str) or each.strip() for each in nodes):
            items.append(LooseWords(nodes))
    return items


def _opened(node: Element, places: dict[Element, int]) -> Iterator[Node]:
    """Its contents, with those of any element that only holds others in that one's place."""
    for child in contents_of(node):
        if isinstance(child, str) or not (is_printed(child) and _only_holds(child)):
            yield child
            continue
        if child in places or child.tag == "figure":
            mark = Element("span", id=child.get("id", ""))
            if child in places:
                places[mark] = places[child]
            yield mark
        yield Element("div")
        yield from _opened(child, places)
        yield Element("div")


def _stands_apart(node: Node) -> bool:
    return isinstance(node, Element) and node.tag in _SET_APART


def is_box(node: Element) -> bool:
    names = classes_of(node)
    return node.tag in _BOXES or (any(each in names for each in _BOXED) and "house" not in names)


def _only_holds(node: Element) -> bool:
    if is_box(node) or node.tag in (*_WHOLE, "svg", "summary"):
        return False
    holds = any(each.tag in _SET_APART for each in node.iter() if each is not node)
    return holds or node.tag in _HOLDERS


def is_blank(item: Item) -> bool:
    """Whether it is no more than anchors."""
    nodes = item.nodes if isinstance(item, LooseWords) else [item]
    return all(
        not node.strip()
        if isinstance(node, str)
        else all(e.tag in (BARE, "span", "div") for e in node.iter()) and not text_of(node)
        for node in nodes
    )


def tag_of(item: Item) -> str:
    return "p" if isinstance(item, LooseWords) else item.tag


def start_of_section(items: Sequence[Item], at: int) -> int:
    """Where the heading over this item is, if only a few lines come between them."""
    letters = 0
    for above in reversed(range(at)):
        if tag_of(item := items[above]) in HEADINGS:
            return above
        letters += len(text_of(item)) if isinstance(item, Element) else 0
        if letters > 2 * _LEAD_IN or not (tag_of(item) == "p" or is_blank(item)):
            break
    return at


def leads_of(items: Sequence[Item]) -> list[bool]:
    """Whether each stays with the next."""
    leads = [is_blank(each) for each in items]
    shown = [at for at, blank in enumerate(leads) if not blank]
    for before, at, after in zip([None, *shown], shown, shown[1:], strict=False):
        headed = before is not None and tag_of(items[before]) in HEADINGS
        leads[at] = _introduces(items[at], tag_of(items[after]), headed=headed)
    # A long run of them would leave nowhere for a page to end.
    for bound, each in groupby(shown, leads.copy().__getitem__):
        for at in [*each][::-1][_MOST_LEADS::_MOST_LEADS] if bound else ():
            leads[at] = False
    # The labelled lines at the head of a creature or a spell are read as one.
    for labelled, each in groupby(shown, lambda at: _is_stat_line(items[at])):
        if labelled and len(run := [*each]) <= _MOST_STAT_LINES:
            leads[run[0] : run[-1]] = [True] * (run[-1] - run[0])
    end = shown[-1] if shown else 0
    return [lead and at < end for at, lead in enumerate(leads)]


def _is_stat_line(item: Item) -> bool:
    if isinstance(item, LooseWords) or item.tag != "p" or not len(item) or item.text:
        return False
    return item[0].tag in ("strong", "em") and len(text_of(item)) < _STAT_LINE


def _introduces(item: Item, following: str, *, headed: bool) -> bool:
    if isinstance(item, LooseWords) or item.tag != "p":
        return tag_of(item) in (*HEADINGS, "dt")
    words = text_of(item)
    all_bold = len(item) == 1 and item[0].tag == "strong" and text_of(item[0]) == words
    # One line under a heading is as good as stranded, if what it speaks of is overleaf.
    opens = headed and following not in (*HEADINGS, "p")
    return len(words) < _LEAD_IN and (
        following == "table" or words.endswith(":") or all_bold or opens
    )
