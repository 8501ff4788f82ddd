"""Guesses how tall things are, since to have Typst measure them all would double its work."""

import math
from xml.etree.ElementTree import Element

from hexmark_site.markdown.trees import HEADINGS
from hexmark_site.printing.flow import FIELDS, MAP

# In ems.
LINE, _LETTER, _GAP, _INDENT, _PICTURE = 1.27, 0.47, 0.5, 1.8, 30
_LINES = frozenset(("p", "li", "dt", "dd", "br", "summary", "div", "figcaption", *HEADINGS))
_INDENTED = frozenset(("ul", "ol", "dd", "blockquote", "section", "details"))


def height_of(node: Element, ems: float) -> float:
    """In ems, at this width."""
    ems = max(ems - _INDENT * (node.tag in _INDENTED), 1)
    if node.tag == FIELDS:
        return 2.5 * sum(1 + int(each.attrib["count"]) ** 0.5 for each in node)
    if node.tag in ("img", "svg", MAP):
        return _PICTURE
    if node.tag == "pre":
        lines = "".join(node.itertext()).split("\n")
        return sum(_lines(len(each) + 1, ems - _INDENT) for each in lines)
    if node.tag == "tr":
        lengths = [len("".join(cell.itertext())) + 6 for cell in node]
        cells = zip(node, lengths, strict=True)
        heights = (height_of(cell, ems * length / sum(lengths)) for cell, length in cells)
        return max(heights, default=0) * 0.9 + _GAP
    height, letters = 0.0, len((node.text or "").strip())
    for child in node:
        if len(child) or child.tag in _LINES or child.tag in ("img", "svg"):
            height += height_of(child, ems) + _GAP * (child.tag in _LINES)
        else:
            letters += len(child.text or "")
        letters += len((child.tail or "").strip())
    return height + _lines(letters, ems) + LINE * (node.tag == "br")


def _lines(letters: int, ems: float) -> float:
    return math.ceil(letters * _LETTER / max(ems, 1)) * LINE
