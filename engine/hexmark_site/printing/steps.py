"""Prints a block's steps as rules, by writing the elements that an author might have written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.language import tr
from hexmark.blocks.reading.outline import Item, Outline, OutlinePart
from hexmark.blocks.reading.value_rows import table_named
from hexmark.blocks.running.emphasis import spans_of
from hexmark.blocks.syntax.steps import Band, If, all_steps
from hexmark.book.rulebook import Rulebook
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tables.model import Table, slug
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.views.explanation import explanation
from hexmark_site.markdown.trees import BARE, element

_MARK = re.compile(r" *\((?:hidden|secret|shared|order)\)")
_SLOT = re.compile(r"\{\{(.*?)\}\}|\[\[(.*?)\]\]")
_OF_A_TABLE = re.compile(r"(.*\bof )(.+)")


def link_to(name: str, book: Rulebook) -> Element | None:
    """The table or block of this name. Links are written as from the site's root."""
    if block := book.find_block(slug(name)):
        return element("a", block.title, {"href": f"/tools/{BLOCK_TOOL}{block.id}/"})
    if (table := table_named(name, book)) and table.id in book.anchors:
        return element("a", _name_of(table, book), {"href": f"/{book.anchors[table.id]}"})
    return None


def _name_of(table: Table, book: Rulebook) -> str:
    """Tables under one heading share its title, so on paper they are told by their columns."""
    twins = (each for each in book.tables.values() if each.title == table.title)
    return (
        table.title
        if all(each.id == table.id for each in twins)
        else table.columns[0] or table.title
    )


def sentence(words: str, name: Element) -> Element:
    """With the element in place of `{name}`."""
    before, _, after = words.partition("{name}")
    paragraph = element("p", before)
    paragraph.extend((name, element(BARE, after)))
    return paragraph


def with_slots(text: str, book: Rulebook) -> Iterator[Element]:
    """What is to be filled in stands in single brackets, as in a printed form."""
    at = 0
    for slot in _SLOT.finditer(text):
        link, inside = link_to(slot[2], book) if slot[2] else None, slot[1] or slot[2] or ""
        yield element(BARE, text[at : slot.start()])
        yield element(BARE, f"[{inside.strip()}]") if link is None else link
        at = slot.end()
    yield element(BARE, text[at:])


def emphasised(text: str, book: Rulebook) -> Iterator[Element]:
    for span in spans_of(text):
        yield (styled := Element("strong" if span.bold else "em" if span.italic else BARE))
        styled.extend(with_slots(span.text, book))


def can_be(text: str, book: Rulebook) -> list[Element]:
    if (of := _OF_A_TABLE.fullmatch(text)) and (link := link_to(of[2], book)) is not None:
        return [element(BARE, of[1]), link]
    return [*with_slots(text, book)]


class Steps:
    def __init__(self, block: Loaded) -> None:
        self._book, definition = block.book, block.definition
        self.outline = Outline(definition.source.text)
        # A sheet's moves are printed where they are written.
        own = [each for each in definition.sections if each.move in ("", definition.source.id)]
        choices = (e for section in own for e in all_steps(section.steps) if isinstance(e, If))
        self._bands = {e.line for each in choices for e in each.branches if isinstance(e, Band)}
        unsorted = replace(block, definition=replace(definition, buttons=()))
        lines = (line for _, each in explanation(unsorted, None) for line in each)
        self._lines = dict(zip((each[0] for each in definition.written), lines, strict=True))

    def rules(self, *, values: bool = True) -> Iterator[Element]:
        """`values` is whether to list those that stand before any heading."""
        if option := self.outline.options.get("if"):
            yield sentence(tr("Only if {name}."), element("em", option[1]))
        for part in self.outline.parts:
            if part.title:
                yield element("h5", part.title)
                words = "\n".join(line for _, line in part.words).split("\n\n")
                yield from map(self._paragraph, filter(str.strip, words))
            if part.rows and (values or part.title):
                yield self._values(part)
            if part.items:
                yield self._listed(part.items, "ol" if part.items[1:] else "div")
            if part.quote:
                (quote := Element("blockquote")).extend(self._paragraph(e) for _, e in part.quote)
                yield quote

    def _values(self, part: OutlinePart) -> Element:
        table = Element("table")
        head = SubElement(SubElement(table, "thead"), "tr")
        head.extend(element("th", each) for each in (tr("Value"), tr("Can be"), tr("Starts")))
        for _, (name, kind, start) in part.rows:
            row = SubElement(table, "tr")
            row.append(element("th", _MARK.sub("", name)))
            SubElement(row, "td").extend(can_be(kind, self._book))
            SubElement(row, "td").extend(with_slots(start, self._book))
        return table

    def _listed(self, items: Sequence[Item], tag: str = "ul") -> Element:
        are_bands = any(each.line in self._bands for each in items)
        listed = Element("table" if are_bands else tag)
        for item in items:
            head = _MARK.sub("", self._lines[item.line].head)
            if are_bands:
                (row := SubElement(listed, "tr")).append(element("th", head.replace("-", "–")))
                holder = SubElement(row, "td")
            else:
                holder = SubElement(listed, "div" if tag == "div" else "li")
            words = SubElement(holder, "p" if tag == "div" and not are_bands else BARE)
            words.extend([] if are_bands else [element("strong", f"{head}: ")])
            words.extend(self._words(item))
            holder.extend([self._listed(item.under)] if item.under else [])
        return listed

    def _words(self, item: Item) -> Iterator[Element]:
        last = ""
        for words in (each for each in self._lines[item.line].words if each.text):
            if last and words.kind:
                # They are run together in the result, but must be told apart here.
                yield element(BARE, " + ")
            if address := self._book.anchors.get(words.table):
                table = self._book.table(words.table)
                name = words.text.replace(table.title, _name_of(table, self._book), 1)
                yield element("a", name, {"href": f"/{address}"})
            elif words.kind == "roll" and (link := link_to(words.text, self._book)) is not None:
                yield link
            else:
                yield element("em" if words.kind else BARE, words.text)
            last = words.kind

    def _paragraph(self, text: str) -> Element:
        paragraph = Element("p")
        paragraph.extend(emphasised(text, self._book))
        return paragraph
