"""Numbers a page's footnotes, and gathers them at its end."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.language import tr
from hexmark_site.markdown.trees import BARE, add_text, become, element


def add_footnotes(root: Element, prefix: str) -> None:
    """One that nothing cites is left out, as on GitHub: it may belong to a comment."""
    notes: dict[str, Element] = {}
    for number, note in enumerate([*root.iter("footnote")], 1):
        name = note.get("name", f"aside-{number}")
        item = Element("li", id=f"fn:{prefix}{name}")
        item.extend(note)
        notes.setdefault(prefix + name, item)
        become(note, Element(BARE) if "name" in note.attrib else Element("citation", written=name))
    listed, cited = Element("ol"), Counter[str]()
    citations = [*root.iter("citation")]
    for citation in citations:
        if (name := prefix + citation.attrib["written"]) not in notes:
            become(citation, element(BARE, f"[^{citation.attrib['written']}]"))
            continue
        cited[name] += 1
        if cited[name] == 1:
            listed.append(notes[name])
            citations += notes[name].iter("citation")
        mark = Element("sup", id=f"fnref{cited[name] if cited[name] > 1 else ''}:{name}")
        link = {"class": "footnote-ref", "href": f"#fn:{name}"}
        mark.append(element("a", str([*cited].index(name) + 1), link))
        become(citation, mark)
    for name in cited:
        last = notes[name].find("p[last()]")
        add_text(holder := notes[name] if last is None else last, "\N{NO-BREAK SPACE}")
        back = {
            "class": "footnote-backref",
            "href": f"#fnref:{name}",
            "title": tr("Back to the text"),
        }
        holder.append(element("a", "↩", back))
    if cited:
        SubElement(root, "div", {"class": "footnote"}).extend((Element("hr"), listed))
