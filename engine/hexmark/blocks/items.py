"""An item of a list: its words, the row that they name, its size and its uses."""

import re

from hexmark.base.wording import keys_for
from hexmark.blocks.lookups import is_first_cell
from hexmark.blocks.values import Value
from hexmark.tables.library import Library
from hexmark.tables.model import Table

# What an item measures, unless its reader or its row says otherwise. These are its parts' keys.
MEASURES = {"slots": 1, "uses": 0, "used": 0}
_COUNT = re.compile(r"[0-9]{1,3}(?![0-9d/]|[.,][0-9])")


def as_item(value: Value, table: Table | None, book: Library) -> Value:
    """With the row of the list's table that its words name, or else the row that it came with."""
    own = book.find(value.table) if value.table else None
    kept = tuple(part for part in value.parts if part[0] in MEASURES)
    item = Value(value.text, parts=kept, secret=value.secret, is_item=True)
    named = table.named_row(value.text) if table else None
    if own and is_first_cell(value, own) and (own is table or not named):
        return item._replace(table=own.id, row=value.row, origin=value.origin, parts=value.parts)
    if table and named:
        return item._replace(table=table.id, row=table.rows.index(named), origin="item")
    return item


def measure(item: Value, key: str, book: Library) -> int:
    written = next((part.text for name, part in item.parts if name == key), None)
    if written is None and item.table and (table := book.find(item.table)):
        written = next(
            filter(None, (table.cell(table.rows[item.row], e) for e in keys_for(key.title()))), ""
        )
    count = _COUNT.match(written or "")
    return int(count[0]) if count else MEASURES[key]


def measured(item: Value, key: str, count: int, book: Library) -> Value:
    """Only what differs from its row is held, so that it follows an edit to the table."""
    bare = item._replace(parts=tuple(part for part in item.parts if part[0] != key))
    if measure(bare, key, book) == count:
        return bare
    return bare._replace(parts=(*bare.parts, (key, Value(str(count)))))
