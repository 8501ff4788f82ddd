"""The fights that a result names, so that each can be started where the result is shown."""

from functools import lru_cache

from hexmark.book.rulebook import Rulebook
from hexmark.tables.block_source import BlockSource
from hexmark.tables.cell_text import calls_in
from hexmark.tables.muster_calls import MUSTER, Muster


@lru_cache(maxsize=128)
def _within_reach(source_id: str, book: Rulebook) -> list[Muster]:
    """The longest first."""
    if book.find(source_id) or not book.find_block(source_id):
        tables, blocks = book.reachable([source_id]), dict[str, BlockSource]()
    else:
        tables, blocks = book.reach([source_id])
    cells = (cell for table in tables.values() for row in table.rows for cell in row.cells)
    texts = (*cells, *(line for each in blocks.values() for line in each.text.split("\n")))
    calls = (call for text in texts for call in calls_in(text) if MUSTER.fullmatch(call))
    return sorted({*filter(None, map(book.muster, calls))}, key=lambda e: (-len(e.words), e))


def fights_in(text: str, source_id: str, book: Rulebook) -> list[Muster]:
    """Of those that this table or block can give. A result is saved as text, and nothing more."""
    found = []
    for each in _within_reach(source_id, book) if source_id else ():
        before, words, after = text.partition(each.words)
        if words and not before[-1:].isalnum() and not after[:1].isalnum():
            found.append(each)
            text = text.replace(words, "…")
    return found
