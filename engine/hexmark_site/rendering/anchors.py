"""Gives headings their anchors, ours and those that GitHub would, and lists them as contents."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from hexmark.tables.model import slug
from hexmark_site.markdown.trees import BARE, HEADINGS, become, element, text_of
from hexmark_site.reading.names import Names, block_anchor


def ids_in(root: Element) -> set[str]:
    return {each for node in root.iter() for name in ("id", "name") if (each := node.get(name))}


def marks(anchors: Iterable[str]) -> Element:
    holder = Element(BARE)
    holder.extend(Element("span", id=anchor) for anchor in anchors)
    return holder


def add_anchors(root: Element, title: str, names: Names) -> list[str]:
    """Gives the anchors of the title, which stood at the top as a heading."""
    for mark in [*root.iter("block-id")]:
        become(mark, marks(names.claim(block_anchor(mark.attrib["written"]))))
    names.taken |= ids_in(root)
    # A block's title has its anchor already, and is no heading on GitHub.
    titles = set(root.iterfind(".//h3/a[@class='block-kind']/.."))
    headings = [node for node in root.iter() if node.tag in HEADINGS and node not in titles]
    for heading in (each for each in headings if "id" not in each.attrib):
        heading.set("id", names.fresh(slug(text_of(heading)) or "section"))
    seen = Counter[str]()

    def on_github(text: str) -> str:
        kept = (each for each in text.lower() if each in " -_" or _is_in_words(each))
        stem = "".join(kept).replace(" ", "-")
        seen[stem] += 1
        return f"{stem}-{seen[stem] - 1}" if stem and seen[stem] > 1 else stem

    for_title = names.claim(on_github(title), slug(title)) if title else []
    for heading in headings:
        if others := names.claim(on_github(text_of(heading))):
            heading.insert(0, marks(others))
            heading[0].tail, heading.text = heading.text, None
    for contents in root.findall(".//div[@class='toc']"):
        contents.append(_contents(headings))
    return for_title


def _is_in_words(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def _contents(headings: Iterable[Element]) -> Element:
    top = below = Element("ul")
    for heading in headings:
        if heading.tag in ("h2", "h3"):
            if heading.tag == "h3" and below is top and len(top):
                below = SubElement(top[-1], "ul")
            below = top if heading.tag == "h2" else below
            link = element("a", text_of(heading), {"href": f"#{heading.attrib['id']}"})
            SubElement(below, "li").append(link)
    return top
