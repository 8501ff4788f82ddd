"""A workshop's page from a printed block or another tool's grammar, and as a file for a book."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from hexmark.base.codec import to_json
from hexmark.base.errors import Fault, Faults, Refusal
from hexmark.base.language import figure, tr
from hexmark.blocks.reading.kin import made_for
from hexmark.blocks.reading.options import given_id, options_in
from hexmark.book.rulebook import Rulebook
from hexmark.tables.block_source import BlockSource
from hexmark.tables.exporters.table_files import as_markdown
from hexmark.tables.importers.grammars import read_grammar
from hexmark.tables.model import slug
from hexmark.tables.pipes import split_lines
from hexmark.tables.table_set import TableSet
from hexmark.tools.workshop.own_pages import title_of
from hexmark.tools.workshop.page_contents import MAX_PAGE, OwnPage, ReadPage


def as_written(block: BlockSource, title: str = "") -> str:
    """Under another title, it loses the id that it was given."""
    lines = block.text.split("\n")
    lost = given_id(lines)[0] if title else 0
    body = "\n".join(line for number, line in enumerate(lines, 1) if number != lost)
    return f"/// {block.kind} | {title or block.title}\n{body}\n\n///\n"


def own_version(block: BlockSource, title: str, book: Rulebook, taken: Collection[str]) -> str:
    """A sheet brings its moves and its trackers, which keep their titles and take new ids."""
    texts = [as_written(block, title)]
    for each in (*made_for(block.id, "move", book), *made_for(block.id, "tracker", book)):
        lines = each.text.split("\n")
        lost = {given_id(lines)[0], options_in(lines).get("for", (0, ""))[0]}
        ids = (f"{each.id[:70]}-{number}" for number in count(2))
        options = [f"    id: {next(e for e in ids if e not in taken)}", f"    for: {slug(title)}"]
        body = (line for number, line in enumerate(lines, 1) if number not in lost)
        texts.append(as_written(replace(each, text="\n".join((*options, *body)))))
    return "\n".join(texts)


def page_for(block_id: str, used: TableSet) -> OwnPage:
    block = used.blocks[block_id]
    return OwnPage(as_written(block), used.less(TableSet(blocks={block_id: block})))


def from_grammar(text: str, book: Rulebook, *, accepting: bool) -> str:
    """Unless the reader is `accepting` them, whatever would be lost is given as faults."""
    if not (grammar := read_grammar(text)):
        raise Refusal(
            tr("That is not a Perchance list, a Tracery grammar or a page with a block in it."),
            "text",
        )
    for fault in (fault for found in grammar.tables for fault in found.faults):
        raise Refusal(str(fault), "text")
    if grammar.notes and not accepting:
        causes = (
            tr("Nothing is saved yet. Read these, then tick the box to import it anyway."),
            *grammar.notes,
        )
        raise Faults([Fault("", 0, cause) for cause in causes])
    tables = [found.table for found in grammar.tables if found.table]
    title = " ".join((grammar.title or "Imported").split())[:60]
    if book.find(slug(title)) or any(slug(title) == each.id for each in tables):
        title += " generator"
    notes = "".join(
        f"<!-- To check: {str(note).replace('--', '–')} -->\n" for note in grammar.notes
    )
    parts = [
        f"/// generator | {title}\n\n{grammar.body}\n\n///\n",
        notes,
        *map(as_markdown, tables),
    ]
    if len(page := "\n".join(filter(None, parts))) > MAX_PAGE:
        raise Refusal(
            tr("A page may have at most {most} characters.", most=figure(MAX_PAGE)), "text"
        )
    return page


def as_page(page: ReadPage) -> str:
    """For `content/`: each table has its id, and whatever the book lacks is added at the end."""
    lines = split_lines(page.page.text)
    for line, name in sorted(page.contents.unnamed.items(), reverse=True):
        lines.insert(line - 1, f"<!-- table: {name} -->")
    printed, called = page.outer, page.called
    tables = (
        as_markdown(each)
        for key, each in called.tables.items()
        if key not in printed.tables and key not in printed.aliases
    )
    blocks = (as_written(each) for key, each in called.blocks.items() if key not in printed.blocks)
    top = f"---\ntitle: {to_json(title_of(page.page))}\n---\n"
    return "\n".join([top, "\n".join(lines).strip("\n") + "\n", *blocks, *tables])
