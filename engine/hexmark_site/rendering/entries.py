"""Gives each entry of a collection its anchor, draws the lists, and marks the links to entries."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from hexmark.blocks.musters import tracker_taking
from hexmark.book.rulebook import Rulebook
from hexmark.host.drawing.rendering import Renderer, Surroundings
from hexmark.tables.model import EntrySource, Table, slug
from hexmark.tools.collections.listing import listing_of
from hexmark_site.compiling.collections import STARTS_ENTRY
from hexmark_site.markdown.trees import DRAWN, HEADINGS
from hexmark_site.reading.names import Names
from hexmark_site.rendering.anchors import ids_in
from hexmark_site.rendering.crosslinks import Link
from hexmark_site.rendering.live_dice import button
from hexmark_site.rendering.rendered_page import RenderedPage

_TO_HIT = re.compile(r"(?<![\w+−-])([+−-][0-9]{1,2})(?= to hit\b)")


def collections_in(book: Rulebook) -> list[Table]:
    return [each for each in book.tables.values() if each.entries]


def list_place(block_id: str) -> Element:
    """A list is drawn last, when every entry has its anchor."""
    return Element(DRAWN, html="", tool="", collection=block_id)


class PageEntries(NamedTuple):
    # The address of each entry, by the one that it had until now.
    found: dict[str, str]
    # The other anchors of each entry's heading, by its address.
    aliases: dict[str, set[str]]


def anchor_entries(tree: Element, url: str, name_at: Callable[[str], str | None]) -> PageEntries:
    found, aliases = entries = PageEntries({}, {})
    starts = [each for each in tree.iter() if STARTS_ENTRY in each.attrib]
    anchors = Names((*ids_in(tree), "main", "search") if starts else ())
    for node in starts:
        # One from another page has only been embedded here.
        if (mark := node.attrib.pop(STARTS_ENTRY)).startswith(f"{url}#") and mark not in found:
            if "id" not in node.attrib:
                node.set("id", anchors.fresh(slug(name_at(mark) or "") or "entry"))
            if node.tag not in HEADINGS:
                node.set("data-entry-start", "bold" if node.tag == "p" else "whole")
            found[mark] = f"{url}#{node.attrib['id']}"
            aliases[found[mark]] = {f"{url}#{each}" for each in ids_in(node)}
    if len(found) == 1 and "statblock" in starts[0].get("class", ""):
        # A note with one stat block is that creature's.
        aliases[next(iter(found.values()))].add(url)
    if found or name_at(url) is not None:
        _add_attack_rolls(tree)
    return entries


class Entries:
    def __init__(self, pages: Sequence[PageEntries], book: Rulebook) -> None:
        self._aliases = {at: each for page in pages for at, each in page.aliases.items()}
        found = {at: to for page in pages for at, to in page.found.items()}

        def placed(entry: EntrySource) -> EntrySource:
            return EntrySource(found.get(entry.address) or entry.address.partition("#")[0])

        tables = [
            replace(each, entries=tuple(map(placed, each.entries))) for each in collections_in(book)
        ]
        self.book = replace(book, tables={**book.tables, **{each.id: each for each in tables}})

    def draw_lists(self, pages: Sequence[RenderedPage], renderer: Renderer) -> None:
        for page in pages:
            for node in (each for each in page.loose(DRAWN) if each.get("collection")):
                if (table := self.book.tables.get(node.attrib["collection"])) and table.entries:
                    context = {"listing": listing_of(table, self.book)}
                    node.set(
                        "html",
                        renderer("collections/tool.html", context, Surroundings(page.source.root)),
                    )

    def mark_links(self, links: Iterable[Link]) -> None:
        """Once they have their addresses."""
        marks: dict[str, dict[str, str]] = {}
        for table in collections_in(self.book):
            tracker = tracker_taking(table.id, self.book)
            for at, entry in enumerate(table.entries):
                mark = {"data-entry": entry.address, "data-name": table.rows[at].cells[0]}
                if tracker:
                    mark |= {"data-fight": tracker, "data-from": table.id, "data-row": str(at)}
                for address in self._aliases.get(entry.address, [entry.address]):
                    marks.setdefault(address, mark)
        for link in (each for each in links if marks and each.node.tag == "a"):
            anchor = unquote(link.node.get("href", "").partition("#")[2])
            if not link.source.made and (anchor or link.source.url != link.url):
                link.node.attrib |= marks.get(f"{link.url}#{anchor}" if anchor else link.url, {})


def _add_attack_rolls(node: Element) -> None:
    """A creature's "+4 to hit" is a d20 with that bonus."""

    def split(text: str | None) -> tuple[str | None, list[Element]]:
        first, *rest = _TO_HIT.split(text) if text and " to hit" in text else (text,)
        made = []
        for bonus, tail in zip(rest[::2], rest[1::2], strict=True):
            made.append(button(bonus, {"data-roll": f"d20{bonus.replace('−', '-')}"}))
            made[-1].tail = tail
        return first, made

    if node.tag not in ("a", "code", "pre", "button", "summary", *HEADINGS):
        node.text, children = split(node.text)
        for child in node:
            _add_attack_rolls(child)
            child.tail, buttons = split(child.tail)
            children += (child, *buttons)
        node[:] = children
