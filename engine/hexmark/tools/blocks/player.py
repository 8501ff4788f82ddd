"""Plays the blocks that are written in the language of `hexmark.blocks`."""

from contextlib import suppress

from hexmark.base.errors import Refusal
from hexmark.blocks.checking.block_faults import check_block
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.kin import sheet_for
from hexmark.book.rulebook import Rulebook
from hexmark.host.contract import Player
from hexmark.tables.block_source import BlockSource
from hexmark.tools.blocks.tool import block_slice, block_tool


def _home(source: BlockSource, book: Rulebook) -> BlockSource | None:
    with suppress(Refusal):
        return sheet_for(source, book)
    return None


PLAYER = Player(
    tool=block_tool,
    slice=block_slice,
    check=check_block,
    home=_home,
    words=lambda source, book: definition_of(source, book).main.words,
)
