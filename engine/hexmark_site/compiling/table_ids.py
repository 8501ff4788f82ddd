"""Gives an id and an anchor to each table that tools may read."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hexmark.base.errors import Fault
from hexmark.host.catalogue import Catalogue
from hexmark.tables.model import Table, slug
from hexmark.tables.pages import Found
from hexmark.tables.plain import plain_text
from hexmark_site.compiling.page import Page
from hexmark_site.reading.names import Names
from hexmark_site.reading.titles import name_as_title

_LONGEST_STEM = 180
_LABELLED = re.compile(r"Table(?: [\w.-]*\d)?(?: ?[:.–—]| ?- ) *+(.+)")
_LISTED = re.compile(r"(?:\b(?:slots?|list|one|deck) of|^ *from:) ([^|\n]{1,400})", re.I | re.M)
_LOOKED_UP = re.compile(r"\[\[([^\[\]\n]{1,200}?) at ")
_BOLD = re.compile(r"(?:\*\*|__)((?!(?i:roll|on a|note)\b)[^*_]{2,60}+)(?<![.!?])(?:\*\*|__):?")


def name_tables(
    pages: Sequence[Page], catalogue: Catalogue, faults: list[Fault]
) -> tuple[dict[str, Table], dict[str, str]]:
    """The tables by their ids, and the other names that they answer to. Updates the pages."""
    tables = _with_written_ids(pages, faults)
    names, aliases = Names(tables), dict[str, str]()
    unnamed = [
        (page, at, found, found.table)
        for page in pages
        for at, found in enumerate(page.tables)
        if found.table and found.table.die and not found.table.id
    ]
    # A list, or a piece of a stack, takes no name that a table written as one would have.
    unnamed.sort(key=lambda each: each[2].first_line in each[0].inferred)
    # Links and calls hold the names that release 1.0.0 made, so those are given out first.
    former = [
        ""
        if found.as_printed
        or found.shares_rows
        or page.source.path.suffix == ".mdx"
        or found.first_line in page.inferred
        else names.fresh(_stem(found.former_name or page.source.title))
        for page, _, found, _ in unnamed
    ]
    names.taken |= {block.id for page in pages for block in page.source.document.blocks}
    prefixes = tuple(prefix for each in catalogue.slices() for prefix in each.table_prefixes)
    needed = {need.table for need in catalogue.needs()}
    for (page, at, found, table), old in zip(unnamed, former, strict=True):
        title = _title(found, page)
        same = old and (old in needed or _is_after(title, found.former_name))
        name = table_id = old if same else names.fresh(_stem(title))
        if name.startswith(prefixes) and name not in needed:
            # Such an id would put it in a chapter's editions.
            table_id = names.fresh(f"table-{name}")
        aliases |= {each: table_id for each in (old, name) if each and each != table_id}
        tables[table_id] = replace(table, id=table_id, title=title)
        page.tables[at] = replace(found, table=tables[table_id])
        page.table_anchors.setdefault(found.first_line, old or f"{table_id}-table")
    for found in (found for page in pages for found in page.tables):
        if found.table and found.table.die:
            others = names.claim(slug(found.block), "" if found.id else slug(found.title))
            aliases |= dict.fromkeys(others, found.table.id)
    for page, at, _, _ in unnamed:
        found = page.tables[at]
        if found.table and (caption := _caption(found, page) or _by_column(found, page)):
            tables[found.table.id] = replace(found.table, title=caption)
            page.tables[at] = replace(found, table=tables[found.table.id])
            aliases |= dict.fromkeys(names.claim(slug(caption)), found.table.id)
    return tables | _looked_in(pages, names, faults), aliases


def _looked_in(pages: Sequence[Page], names: Names, faults: list[Fault]) -> dict[str, Table]:
    """A table with no die goes by its heading, if something reads it under that name."""
    blocks = "\n".join(block.text for page in pages for block in page.source.blocks)
    calls = "\n".join(e for page in pages for e in page.source.document.lines if "[[" in e)
    written = [*_LISTED.findall(blocks), *_LOOKED_UP.findall(f"{blocks}\n{calls}")]
    wanted = {slug(name) for each in written for name in (each, *each.split(","))} - names.taken
    tables: dict[str, Table] = {}
    for page in pages if wanted else ():
        for at, found in enumerate(page.tables):
            title = _title(found, page)
            if not (table := found.table) or table.id or (name := _stem(title)) not in wanted:
                continue
            if name in tables:
                cause = f"Two tables are under “{title}”. "
                cause += f"Put <!-- table: {name} --> on the line above the one that is meant."
                faults.append(Fault(table.file, table.line, cause))
            else:
                tables[name] = replace(table, id=name, title=title)
                page.tables[at] = replace(found, table=tables[name])
                page.table_anchors.setdefault(found.first_line, f"{name}-table")
    return tables


def _caption(found: Found, page: Page) -> str:
    """A bold line just above it, or a line beside it that starts "Table:". Its id is not moved."""
    lines, tables = page.source.document.lines, [each.first_line for each in page.tables]
    if tables.count(found.first_line) > 1 or found.last_line + 1 in tables:
        return ""
    above = "".join(
        [line.strip() for line in lines[: found.first_line - 1][-2:] if line.strip()][-1:]
    )
    below = "".join(lines[found.last_line : found.last_line + 2]).strip()
    # Pandoc's stands under its table, unless it is for the next one.
    is_next_s = any(0 < line - found.last_line <= 4 for line in tables)
    for line in (above, "" if is_next_s else below):
        if len(line) < 120 and (labelled := _LABELLED.fullmatch(plain_text(line))):
            return labelled[1]
    return plain_text(bold[1]).rstrip(":") if (bold := _BOLD.fullmatch(above)) else ""


def _by_column(found: Found, page: Page) -> str:
    """Tables that only have their page's title are told apart by what they give."""
    title, columns = page.source.title, found.table.columns if found.table else ()
    untitled = sum(bool(each.table and each.table.die and not each.title) for each in page.tables)
    is_one = untitled > 1 and columns and columns[0] and not (found.title or found.block)
    return f"{title} ({plain_text(columns[0])})" if is_one else ""


def _with_written_ids(pages: Sequence[Page], faults: list[Fault]) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for page in pages:
        for at, found in enumerate(page.tables):
            if not (table := found.table) or not table.id:
                continue
            if first := tables.get(table.id):
                cause = f"The table id {table.id} is already used at {first.file}:{first.line}."
                faults.append(Fault(table.file, table.line, cause))
                page.tables[at] = replace(found, table=None, id="")
            else:
                tables[table.id] = replace(table, title=_title(found, page))
                page.tables[at] = replace(found, table=tables[table.id])
                page.table_anchors[found.first_line] = table.id
    return tables


def _title(found: Found, page: Page) -> str:
    own = found.table.title if found.table else ""
    return own or (name_as_title(found.block) if found.block else page.source.title)


def _is_after(title: str, heading: str) -> bool:
    """Whether it is the heading, perhaps with something added to tell it from its neighbours."""
    return not heading or slug(title) == slug(heading) or title.startswith(f"{heading} (")


def _stem(title: str) -> str:
    return slug(title)[:_LONGEST_STEM].rstrip("-") or "table"
