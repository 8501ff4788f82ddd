"""Checks what a text calls: tables, columns, rows, generators and the book's numbers."""

from collections.abc import Iterator

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.limits import MAX_ITEMS
from hexmark.blocks.lookups import column_of, looked_up
from hexmark.blocks.musters import check_muster
from hexmark.blocks.names import suggestion
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.value_rows import table_named, table_of
from hexmark.blocks.running.calling import generator_named, meaning_of
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.expressions import Call, Constant, Form, Node, Number, Several
from hexmark.blocks.values import Value
from hexmark.tables.library import Library
from hexmark.tables.model import Table


def meant(node: Node, book: Library) -> Iterator[Node]:
    """A node and all below it, each form as this book takes it."""
    if isinstance(node, Form) and book.muster(node.written):
        yield node
        return
    if isinstance(node, Form) and (node.meaning or table_named(node.name, book)):
        node = meaning_of(node, book)
    yield node
    for child in node.children:
        yield from meant(child, book)


def written_name(node: Node) -> str:
    """Nothing, if it is not known until the block is run."""
    return node.value.text if isinstance(node, Constant) else ""


def called_by(call: Call, book: Library) -> Table | Definition | None:
    if not (name := call.deck.deck if call.deck else written_name(call.name)):
        return None
    generator = None if call.deck else generator_named(name, book)
    return definition_of(generator, book) if generator else table_of(name, book)


def check_reference(node: Node, book: Library) -> None:
    if isinstance(node, Form):
        if not (muster := book.muster(node.written)):
            raise Refusal(node.cause)
        check_muster(muster, book)
    if isinstance(node, Number) and len(holders := book.number_tables[node.key]) > 1:
        mend = f'[[{holders[0]} at "{node.key}"]]'
        raise Refusal(f"Several tables of numbers have “{node.key}”. Write {mend}.")
    if isinstance(node, Several) and isinstance(node.count, Constant):
        count, table = node.count.value.least, called_by(node.call, book)
        if count > MAX_ITEMS:
            raise Refusal(f"A list may hold at most {MAX_ITEMS} items.")
        if node.different and isinstance(table, Table) and count > len(table.rows):
            raise Refusal(f"{table.id} has only {len(table.rows)} rows, so {count} cannot differ.")
    if isinstance(node, Call) and (called := called_by(node, book)):
        _check_call(node, called)


def _check_call(call: Call, called: Table | Definition) -> None:
    column = written_name(call.column)
    if isinstance(called, Definition):
        title = called.source.title
        if call.modifier or call.at:
            raise Refusal(f"{title} is a generator, so it takes no modifier and no “at”.")
        if column and key_of(column) not in called.names:
            mend = suggestion(column, called.names.values())
            raise Refusal(f"{title} has no part called {column}.{mend}")
        return
    if column:
        column_of(called, column)
    if not (called.die or call.at or call.deck):
        raise Refusal(f"The table {called.id} has no die. Look up a row: [[{called.id} at …]].")
    known = [each.value for each in call.at if isinstance(each, Constant)]
    if len(call.at) == 2:
        looked_up(called, [Value("1")] * 2)
    elif known:
        looked_up(called, known)
