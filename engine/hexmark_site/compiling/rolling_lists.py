"""Makes a table of each list that is called, or that fits the die named just above it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from markdown_it.token import Token

from hexmark.tables.cell_text import names_called
from hexmark.tables.dice_names import naming_line
from hexmark.tables.model import slug
from hexmark.tables.page_parts import PagePart
from hexmark.tables.pages import Found, tables_among
from hexmark.tables.pipes import BLOCK_ID
from hexmark_site.compiling.page import Page
from hexmark_site.markdown.rules.state import lines_of
from hexmark_site.markdown.sections import top_blocks
from hexmark_site.markdown.wikilinks import read_dice_span
from hexmark_site.reading.link_targets import Targets

_RANGED = re.compile(r"\**+([0-9]++(?: ?[-–] ?[0-9]++|[-+])?)\**+(?:[.:)]\**+| [-–—])? ++(.+)")
_IN_A_LIST = re.compile("bullet_list|ordered_list|list_item|paragraph|inline")
_LAST_ID = re.compile(r"\s\^([\w-]++)$")
_BAR = re.compile(r"`[^`]*+`|\[\[[^\[\]]*+\]\]|\\.|(\|)")


@dataclass(frozen=True)
class Calls:
    names: set[str]
    # What `dice:` spans roll: a page's path, and a block id, a heading or nothing.
    places: set[tuple[str, str]]


def calls_in(pages: Sequence[Page], targets: Targets) -> Calls:
    """A name that already means a page or a table calls no list."""
    calls = Calls(set(), set())
    for source in (page.source for page in pages):
        prose = source.document.prose.values() if "[[" in source.document.text else ()
        for line in (line for line in prose if "[[" in line):
            named = (name for name in names_called(line) if not targets.named(name, source))
            calls.names.update(map(slug, named))
            for span in map(read_dice_span, re.findall("`(dice[^`]*+)`", line)):
                if link := span and span.table:
                    file = targets.named(link.name, source) if link.name else str(source.path)
                    calls.places.add((file or "", slug(link.place)))
        calls.names.update(slug(name) for each in source.blocks for name in names_called(each.text))
    tables = (name for page in pages for each in page.tables for name in (each.id, each.title))
    blocks = (block.id for page in pages for block in page.source.blocks)
    calls.names.difference_update(map(slug, tables), blocks, [""])
    return calls


def with_lists(page: Page, calls: Calls) -> Page:
    source, tables, path = page.source, [*page.tables], str(page.source.path)
    blocks = top_blocks(source.document.tokens)
    # Only the first list under a heading goes by its name.
    heading, first = "", True
    for at, block in enumerate(blocks):
        if block[0].type == "heading_open":
            heading, first = block[1].content, True
        if not (items := _items(block)):
            first = first and block[0].type != "table"
            continue
        lead = _words(blocks[at - 1]) if at else ""
        below = BLOCK_ID.fullmatch("".join(map(_words, blocks[at + 1 : at + 2])))
        name = named[1] if (named := below or _LAST_ID.search(items[-1][1])) else ""
        title = (heading or source.title) * first
        places = [*filter(None, map(slug, (name, title)))]
        called = any(each in calls.names or (path, each) in calls.places for each in places)
        called = called or ((path, "") in calls.places and not tables)
        if (called or naming_line([title, lead])) and (
            read := _as_table(items, title, lead, source.file, called=called)
        ):
            blocks[at], title = [read[0]], heading and read[1].title
            table = read[1].table and replace(read[1].table, title=title)
            tables.append(replace(read[1], block=name, title=title, table=table, as_printed=None))
        first = False
    if len(tables) == len(page.tables):
        return page
    document = replace(source.document, tokens=[*chain.from_iterable(blocks)])
    return Page(replace(source, document=document), sorted(tables, key=lambda e: e.first_line))


def _words(block: Sequence[Token]) -> str:
    return block[1].content.rpartition("\n")[2] if block[0].type == "paragraph_open" else ""


def _items(block: Sequence[Token]) -> list[tuple[int, str]]:
    """None, unless it is a list of words alone. What is inside an item takes a line each."""
    if not (
        block[0].type.endswith("list_open") and all(map(_IN_A_LIST.match, (e.type for e in block)))
    ):
        return []
    items: list[tuple[int, list[str]]] = []
    for token in block:
        if token.type == "list_item_open" and token.level == 1:
            items.append((lines_of(token).start + 1, []))
        elif token.type == "inline":
            items[-1][1].append("• " * (token.level > 3) + token.content)
    texts = [(line, "<br>".join(words)) for line, words in items]
    sound = len(texts) > 1 and all(text for _, text in texts)
    return texts if sound and not re.match(r"\[[ xX]\] ", texts[0][1]) else []


def _as_table(
    items: list[tuple[int, str]], title: str, lead: str, file: str, *, called: bool
) -> tuple[Token, Found] | None:
    texts = [
        _BAR.sub(lambda bar: "\\|" if bar[1] else bar[0], " ".join(_LAST_ID.sub("", text).split()))
        for _, text in items
    ]
    ranged = [f"| {found[1]} | {found[2]} |" for found in map(_RANGED.fullmatch, texts) if found]
    layouts = [("| Roll | Result |", ranged)] * (len(ranged) == len(texts))
    layouts += [("| Result |", [f"| {text} |" for text in texts])]
    top, end = items[0][0], items[-1][0]
    above = [PagePart("heading", 0, 0, title, 1), PagePart("words", 0, 0, lead)]
    for named in ([], [PagePart("words", end + 1, end + 1, "^list")])[: 1 + called]:
        for header, lines in layouts:
            rows = ((top, header), (top, "|-|"), *zip((at for at, _ in items), lines, strict=True))
            parts = [*above, PagePart("table", top, end, rows=rows), *named]
            found, *others = tables_among(parts, file, ["list"])
            if found.table and found.table.die and not others:
                meta = {"rows": rows, "inferred": True}
                return Token("table", "", 0, map=[top - 1, end], meta=meta), found
    return None
