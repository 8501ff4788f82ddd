"""The tools that a rulebook has. Each is imported only when it is first used."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.features import features, features_by_tool, player_of
from hexmark.book.needs import Need
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.slices import Slice
from hexmark.host.contract import Player, Tool
from hexmark.tables.block_source import BLOCK_TOOL, BlockSource


@dataclass(frozen=True)
class Catalogue:
    # Each of its blocks is a tool too. An empty one has every game.
    book: Rulebook = field(default_factory=lambda: Rulebook({}))

    @cached_property
    def standing(self) -> tuple[str, ...]:
        """All but the blocks: the games that the book mounts, and then what every book has."""
        return tuple(name for name in features_by_tool() if self.book.has_on(name))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Those of them that are played on a slice. Each of the others is a `CampaignTool`."""
        return tuple(n for n in self.standing if not features_by_tool()[n].whole_campaigns)

    def _block(self, name: str) -> BlockSource | None:
        block_id = name.removeprefix(BLOCK_TOOL)
        if block_id == name:
            return None
        if block_id in self.book.retired:
            return self.book.blocks.get(block_id) or self.book.retired[block_id].blocks[block_id]
        return self.book.find_block(block_id)

    def has_tool(self, name: str) -> bool:
        return name in self.names or bool(self._block(name))

    def title(self, name: str) -> str:
        """Without loading the tool."""
        return block.title if (block := self._block(name)) else name.title()

    def tool(self, name: str) -> Tool[Any, Any]:
        if block := self._block(name):
            return _block_tool(block, self.book)
        if not self.has_tool(name):
            raise Refusal(f"There is no tool called {name}. There are: {', '.join(self.names)}.")
        feature = features_by_tool()[name]
        tool: Tool[Any, Any] = feature.module(feature.tools[name]).TOOL
        return tool

    @cached_property
    def _tools_by_slice(self) -> dict[str, str]:
        return {features_by_tool()[name].name: name for name in self.names}

    def has_slice(self, name: str) -> bool:
        return name in self._tools_by_slice or bool(_player_of_slice(name))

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
    home = player.home(block, book)
    if home and home.id in book.blocks:
        # It is sent as a part of that block, so it has no links of its own.
        shared = player.slice(home.id)
        return replace(player.tool(block.id, block.title), slice=shared, links=(), texts=None)
    if block.id in book.blocks or block.id in book.retired:
        return player.tool(block.id, block.title)
    holder = next(each for each in features() if each.holds_blocks)
    own: Tool[Any, Any] = holder.module("tool").own_block_tool(block)
    return own


def catalogue_of(book: Rulebook) -> Catalogue:
    return Catalogue(book)
