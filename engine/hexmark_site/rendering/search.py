"""What the search box looks through: one entry for each heading, and one for each table row."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hexmark.tables.model import CALL
from hexmark_site.markdown.trees import HEADINGS, text_of, walk, words_of
from hexmark_site.rendering.rendered_page import RenderedPage


def search_entries(page: RenderedPage) -> Iterator[dict[str, str]]:
    source = page.source
    summary = source.summary and page.summary

    def entry(anchor: str, title: str, text: str) -> dict[str, str]:
        url = f"{source.url}#{anchor}" if anchor else source.url
        return {"url": url, "title": title, "page": source.title, "text": text}

    passages: list[tuple[str, str, list[Element | str]]] = [("", source.title, [summary, " "])]
    for part in walk(page.tree, passing_over=HEADINGS):
        if isinstance(part, Element) and part.tag in HEADINGS:
            passages.append((part.attrib["id"], text_of(part), []))
        passages[-1][2].append(part)
    for anchor, title, parts in passages:
        yield entry(anchor, title, words_of(parts))
    for figure in page.tree.iterfind(".//figure[@id]"):
        title = page.table_titles.get(figure.attrib["id"], "")
        for row in figure.iterfind(".//tbody/tr[@id]"):
            cells = (text_of(cell) for cell in row if cell.get("class") != "chance")
            text = CALL.sub(r"\1", " · ".join(filter(None, cells)))
            yield entry(row.attrib["id"], "", text) | {"table": title}
