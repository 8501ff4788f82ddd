"""Plays the blocks that are written in the language of `hexmark.blocks`."""

from hexmark.blocks.checking.block_faults import check_block
from hexmark.blocks.reading.definitions import definition_of
from hexmark.host.contract import Player
from hexmark.tools.blocks.tool import block_slice, block_tool

PLAYER = Player(
    tool=block_tool,
    slice=block_slice,
    check=check_block,
    words=lambda source, book: definition_of(source, book).main.words,
)
