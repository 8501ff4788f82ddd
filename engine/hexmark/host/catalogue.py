"""The tools that a rulebook has. Each is imported only when it is first used."""

from dataclasses import dataclass, field
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.features import features, features_by_tool, game_tools, player_of
from hexmark.book.needs import Need
from hexmark.book.rulebook import Rulebook
from hexmark.host.contract import Player, Slice, Tool
from hexmark.tables.block_source import BLOCK_TOOL, BlockSource

CHAPTER_TOOLS = game_tools()
COMMON_TOOLS = ("dice", "tables", "workshop")
# These gather what the others make. They have no links and use no tables of their own.
CAMPAIGN_TOOLS = ("screen", "notebook")


@dataclass(frozen=True)
class Catalogue:
    names: tuple[str, ...] = (*CHAPTER_TOOLS, *COMMON_TOOLS)
    # It has the generators, calculators and trackers, each of which is a tool too.
    book: Rulebook | None = field(default=None, compare=False)

    def _block(self, name: str) -> BlockSource | None:
        block_id = name.removeprefix(BLOCK_TOOL)
        if not self.book or block_id == name:
            return None
        if block_id in self.book.retired:
            return self.book.blocks.get(block_id) or self.book.retired[block_id].blocks[block_id]
        return self.book.find_block(block_id)

    def has_tool(self, name: str) -> bool:
        return name in (*self.names, *CAMPAIGN_TOOLS) or bool(self._block(name))

    def title(self, name: str) -> str:
        """Without loading the tool."""
        return block.title if (block := self._block(name)) else name.title()

    def tool(self, name: str) -> Tool[Any, Any]:
        if self.book and (block := self._block(name)):
            return _block_tool(block, self.book)
        if not self.has_tool(name):
            raise Refusal(f"There is no tool called {name}. There are: {', '.join(self.names)}.")
        feature = features_by_tool()[name]
        tool: Tool[Any, Any] = feature.module(feature.tools[name]).TOOL
        return tool

    @property
    def _tools_by_slice(self) -> dict[str, str]:
        return {features_by_tool()[name].name: name for name in self.names}

    def has_slice(self, name: str) -> bool:
        return name in (*self._tools_by_slice, *CAMPAIGN_TOOLS) or bool(_player_of_slice(name))

    def slice(self, name: str) -> Slice[Any]:
        if player := _player_of_slice(name):
            return player.slice(block_in(name))
        return self.tool(self._tools_by_slice.get(name, name)).slice

    def slices(self) -> list[Slice[Any]]:
        return [self.slice(name) for name in self._tools_by_slice]

    def needs(self) -> list[Need]:
        return list({id(need): need for each in self.slices() for need in each.needs}.values())


def block_in(slice_name: str) -> str:
    """The id of the block whose slice this is, or nothing."""
    return slice_name.partition(".")[2]


def _player_of_slice(name: str) -> Player | None:
    found = (each for each in features() if each.plays and name.startswith(f"{each.saved_as}."))
    return next((player_of(each.plays[0]) for each in found), None)


def _block_tool(block: BlockSource, book: Rulebook) -> Tool[Any, Any]:
    player: Player = player_of(block.kind)
    if block.id in book.blocks or block.id in book.retired:
        return player.tool(block.id, block.title)
    holder = next(each for each in features() if each.holds_blocks)
    own: Tool[Any, Any] = holder.module("tool").own_block_tool(block)
    return own


def catalogue_of(book: Rulebook) -> Catalogue:
    if book.tools is None:
        return Catalogue(book=book)
    return Catalogue((*(name for name in CHAPTER_TOOLS if name in book.tools), *COMMON_TOOLS), book)
