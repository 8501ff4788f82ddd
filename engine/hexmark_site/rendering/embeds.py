"""Finds what an embedded note shows, and makes room for it."""

from xml.etree.ElementTree import Element

from hexmark_site.markdown.document import Document
from hexmark_site.markdown.sections import block_of, section_of
from hexmark_site.markdown.trees import HEADINGS
from hexmark_site.reading.names import loosely
from hexmark_site.reading.sources import Source
from hexmark_site.reading.titles import heading_words

MOST_EMBEDS, DEEPEST_EMBED = 1000, 20


def embedded_part(source: Source, place: str) -> Document | None:
    if place.startswith("^"):
        return block_of(source.document, place[1:])
    if not place:
        return source.document
    return section_of(
        source.document, lambda text: loosely(heading_words(text)) == loosely(place), source.heading
    )


def make_room(node: Element, parents: dict[Element, Element]) -> bool:
    """A paragraph cannot hold blocks, and a heading or a link can only lead to them."""
    above = [node]
    while above[-1] in parents:
        above.append(parents[above[-1]])
    if any(each.tag in ("a", "summary", *HEADINGS) for each in above):
        return False
    for each in above:
        each.tag = "div" if each.tag == "p" else each.tag
    return True


def fill(node: Element, shown: Element) -> None:
    """The node's link to the note stays, under what it shows."""
    source = Element("p", {"class": "embed-source no-print"})
    source.extend(node)
    node.tag, node.attrib, node[:] = "div", {"class": "embed"}, [shown, source]
