"""Checks what tables do when they are rolled: the dice in their cells, and their calls."""

from collections.abc import Collection, Iterator, Mapping

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import tr
from hexmark.dice.notation import parse
from hexmark.tables.cell_text import calls_in, looks_like_form, name_and_column, pieces_of
from hexmark.tables.library import Library
from hexmark.tables.model import Row, slug
from hexmark.tables.rolling import MAX_DEPTH, called_table

# A table's id, and the place of one of its columns.
Column = tuple[str, int]
# For each row that can be rolled, the columns that its cell calls.
Calls = list[tuple[Row, list[Column]]]


def call_faults(book: Library, among: Collection[str] | None = None) -> Iterator[Fault]:
    """Of the tables and blocks with these ids, or of all."""
    ids = (*book.tables, *book.own) if among is None else among
    tables = {name: table for name in ids if (table := book.find(name))}
    graph: dict[Column, Calls] = {}
    for name, table in tables.items():
        for row in table.rows if table.die else ():
            for at, cell in enumerate(row.cells):
                called, causes = _read_cell(cell, book)
                yield from (Fault(table.file, row.line, f"{name}: {cause}") for cause in causes)
                if row.chance != "0":
                    graph.setdefault((name, at), []).append((row, called))
    files = {name: table.file for name, table in tables.items()}
    for name, block in {**book.blocks, **book.own_blocks}.items():
        if block.kind == "generator" and name not in tables and (among is None or name in among):
            line, called = book.sure_calls(block)
            graph[name, 0], files[name] = [(Row((), line=line), called)], block.file
    yield from _endless(graph, files, files.keys() - tables.keys())


def call_warnings(book: Library) -> Iterator[Fault]:
    for table in map(book.table, (*book.tables, *book.own)):
        for row in table.rows if table.die else ():
            for call in (call for cell in row.cells for call in calls_in(cell)):
                name = name_and_column(call)[0]
                if looks_like_form(name) and book.is_plain_call(call):
                    yield Fault(table.file, row.line, form_warning(name))


def form_warning(name: str) -> str:
    return (
        f"[[{name}]] looks like a form, but a table has that name, and so is rolled. "
        f"If that is meant, write [[{slug(name)}]]. If not, give the table another id."
    )


def _read_cell(cell: str, book: Library) -> tuple[list[Column], list[str]]:
    called, causes = [], []
    for kind, text in pieces_of(cell):
        try:
            if kind == "dice":
                parse(text)
            elif kind == "call" and not book.is_plain_call(text):
                called += book.check_call(text)
            elif kind == "call":
                name, column = name_and_column(text)
                table = called_table(name, column, book)
                called.append((table.id, (column and table.column(column)) or 0))
        except Refusal as refusal:
            written = f"[[{text}]]" if kind == "call" else text
            causes.append(
                tr(
                    "“{written}” cannot be rolled. {reason}",
                    written=written[:40],
                    reason=refusal.reason,
                )
            )
    return called, causes


def _levels(graph: Mapping[Column, Calls]) -> dict[Column, int]:
    """The fewest levels of calls in which each column can end. Endless ones are left out."""
    levels: dict[Column, int] = {}

    def can_end(calls: Calls) -> bool:
        return any(all(each in levels or each not in graph for each in to) for _, to in calls)

    level = 0
    while ending := [each for each in graph if each not in levels and can_end(graph[each])]:
        levels |= dict.fromkeys(ending, level)
        level += 1
    return levels


def _endless(
    graph: Mapping[Column, Calls], files: Mapping[str, str], blocks: set[str]
) -> Iterator[Fault]:
    levels = _levels(graph)
    for column, calls in graph.items():
        name, cause = column[0], ""
        if column not in levels:
            path = [column]
            while path[-1] not in path[:-1]:
                onward = graph[path[-1]][0][1]
                path.append(next(each for each in onward if each in graph and each not in levels))
            # Tables that only lead into the circle are mended with it.
            if not any(column in called for _, called in graph[path[-2]]):
                continue
            circle = " → ".join(each for each, _ in path)
            cause = tr(
                "these tables call each other for ever: {circle}. Give one a row that ends.",
                circle=circle,
            )
            if any(each in blocks for each, _ in path):
                cause = tr(
                    "these call each other for ever: {circle}. Put one call under an If.",
                    circle=circle,
                )
        elif levels[column] == MAX_DEPTH + 1:
            cause = tr("its calls go more than the limit of {most} levels deep.", most=MAX_DEPTH)
        if cause:
            yield Fault(files[name], calls[0][0].line, f"{name}: {cause}")
