"""Renders each page as an element tree, with the notes that are embedded in it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexmark.base.errors import Fault
from hexmark.tables.model import slug
from hexmark_site.compiling.page import Page
from hexmark_site.markdown.document import Document
from hexmark_site.markdown.elements import tree_of
from hexmark_site.markdown.trees import BARE, DRAWN, text_of
from hexmark_site.markdown.wikilinks import read_wikilink
from hexmark_site.reading.names import loosely
from hexmark_site.reading.sources import Source
from hexmark_site.reading.titles import heading_words
from hexmark_site.rendering.anchors import add_anchors, ids_in, marks
from hexmark_site.rendering.book_context import BookContext
from hexmark_site.rendering.canvas import Canvas
from hexmark_site.rendering.crosslinks import Link
from hexmark_site.rendering.embeds import DEEPEST_EMBED, MOST_EMBEDS, embedded_part, fill, make_room
from hexmark_site.rendering.entries import PageEntries, anchor_entries
from hexmark_site.rendering.live_dice import add_live_dice
from hexmark_site.rendering.musters import render_musters
from hexmark_site.rendering.packed_tree import PackedTree
from hexmark_site.rendering.page_parts import PageParts
from hexmark_site.rendering.rendered_page import RenderedPage
from hexmark_site.rendering.wikilinks import WikilinkRenderer
from hexmark_site.work.steps import for_each

_WRITTEN_ID = re.compile(r"\{:? ?#([\w-]++)")


class Draft(NamedTuple):
    """A page whose links have no addresses until `Crosslinks.finish` gives them."""

    page: RenderedPage
    links: list[Link]
    ids: set[str]
    entries: PageEntries
    faults: list[Fault]
    warnings: list[Fault]


def render_pages(pages: Sequence[Page], context: BookContext) -> list[Draft]:
    drafts = for_each("Rendering pages", _render, [*zip(pages)], asking=context)

    def with_sources(draft: Draft, own: Source) -> Draft:
        def whole(bare: Source) -> Source:
            return own if bare.path == own.path else context.pages[str(bare.path)].source

        links = [replace(e, source=whole(e.source), host=e.host and own) for e in draft.links]
        return draft._replace(page=replace(draft.page, source=own), links=links)

    return [with_sources(draft, page.source) for draft, page in zip(drafts, pages, strict=True)]


def _render(page: Page, context: BookContext) -> Draft:
    source, canvas = page.source, Canvas(page, context)
    parts = PageParts(page, canvas, is_embedded=False)
    tree = _tree(canvas, parts, source, source.document, [(str(source.path), "")])
    paragraphs = (each for each in tree.iter("p") if not each.get("class"))
    opening = next(filter(None, map(text_of, paragraphs)), "")[:200]
    summary, heading = parts.filled(source.summary, 1) or opening, heading_words(source.heading)
    subtitle = "" if slug(heading) == slug(source.title) else heading
    entries = anchor_entries(tree, source.url, context.entry_name)

    links = canvas.links.links
    tools = (each for each in tree.iter(DRAWN) if each.get("tool") or each.get("collection"))
    packed, loose = PackedTree.of(tree, (*(e.node for e in links), *tree.iter("img"), *tools))
    # What is remembered names its sources, and does not hold them.
    bare = cache(lambda path: Source("", path, ""))
    own = bare(source.path)
    return Draft(
        RenderedPage(own, packed, summary, subtitle, canvas.table_titles),
        [
            replace(e, node=loose[e.node], source=bare(e.source.path), host=e.host and own)
            for e in links
        ],
        ids_in(tree),
        entries,
        canvas.faults,
        canvas.warnings,
    )


def _tree(
    canvas: Canvas,
    parts: PageParts,
    source: Source,
    document: Document,
    trail: list[tuple[str, str]],
    prefix: str = "",
) -> Element:
    """`trail` has the page and the place of each embed that leads here."""
    context, links, is_embedded = canvas.context, canvas.links, len(trail) > 1
    try:
        breaks = context.breaks_lines() and not source.made
        tree = tree_of(document, parts, break_lines=breaks, prefix=prefix)
    except RecursionError:
        parts.fault(1, "The brackets or tags of this page are nested too deeply.")
        tree = Element(BARE)
    links.follow(tree, source)
    render_musters(tree, source, context.mentions, canvas.faults, canvas.warnings)
    wikilinks = WikilinkRenderer(tree, source, links, context.mentions)
    wikilinks.render_links()
    # The heading that the title replaced keeps its anchors, and any words of its own.
    heading = "" if is_embedded else source.heading
    anchors = add_anchors(tree, heading_words(heading), canvas.names)
    tree.insert(0, marks((*anchors, *canvas.names.claim(*_WRITTEN_ID.findall(heading)))))
    tree[0].tail, tree.text = tree.text, None
    for contents in () if is_embedded else tree.findall(".//div[@class='toc']"):
        links.follow(contents, source)
    wikilinks.render_dice_spans()
    add_live_dice(tree, context.book.anchors, symbols=context.has_symbol_dice())
    parents = {c: p for p in tree.iter() for c in p} if wikilinks.embeds else {}
    for node, written, file in wikilinks.embeds:
        page, place = context.pages[file], read_wikilink(written).place
        # A place that is not there gets a dead link's warning.
        if (part := embedded_part(page.source, place)) and make_room(node, parents):
            number = next(canvas.embeds)
            if (step := (file, loosely(place))) in trail:
                cause = f"{written} would be shown inside itself. Make it a plain link."
                canvas.faults.append(source.fault_at(written, cause))
            elif number > MOST_EMBEDS or trail[DEEPEST_EMBED:]:
                cause = f"A page may embed at most {MOST_EMBEDS:,} notes, {DEEPEST_EMBED} deep."
                canvas.faults.append(Fault(canvas.source.file, 1, cause))
            else:
                start, inner = len(links.links), PageParts(page, canvas, is_embedded=True)
                fill(node, _tree(canvas, inner, page.source, part, [*trail, step], f"{number}:"))
                links.rehome(start, canvas.source)
    return tree
