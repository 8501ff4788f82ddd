"""Finds the games and tools. Each is a folder, and is listed nowhere else.

Its `__init__.py` may say more, and imports nothing, since all of them are read at start-up:

- `TOOLS` has the module of each of its tools, by name. Otherwise it has one, named as it is.
- `USES` names the other games whose code it imports.
- `PLAYS` has the kinds of authors' blocks that it plays. Its `player.py` then has a `PLAYER`.
- `SAVED_AS` starts the slice name of each such block, as `SAVED_AS.ID`. Otherwise its name does.
- `HOLDS_BLOCKS` says that the reader's own blocks are kept in it: its `own_block_tool` plays them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from hexmark.base.errors import Refusal


@dataclass(frozen=True)
class Feature:
    # Its folder's, which is also that of its slice, and starts those of its templates.
    name: str
    package: ModuleType

    @property
    def is_game(self) -> bool:
        return self.package.__name__.startswith("hexmark.games.")

    @property
    def tools(self) -> Mapping[str, str]:
        return getattr(self.package, "TOOLS", {self.name: "tool"})

    @property
    def uses(self) -> tuple[str, ...]:
        return getattr(self.package, "USES", ())

    @property
    def plays(self) -> tuple[str, ...]:
        return getattr(self.package, "PLAYS", ())

    @property
    def saved_as(self) -> str:
        return getattr(self.package, "SAVED_AS", self.name)

    @property
    def holds_blocks(self) -> bool:
        return getattr(self.package, "HOLDS_BLOCKS", False)

    def module(self, name: str) -> ModuleType:
        return import_module(f"{self.package.__name__}.{name}")


@cache
def features() -> tuple[Feature, ...]:
    return tuple(
        Feature(found.name, import_module(f"{parent}.{found.name}"))
        for parent in ("hexmark.games", "hexmark.tools")
        for found in iter_modules(import_module(parent).__path__)
        if found.ispkg
    )


@cache
def features_by_tool() -> Mapping[str, Feature]:
    return {tool: feature for feature in features() for tool in feature.tools}


@cache
def features_by_kind() -> Mapping[str, Feature]:
    return {kind: feature for feature in features() for kind in feature.plays}


def player_of(kind: str) -> Any:
    """The `Player` of this kind of block."""
    if kind not in features_by_kind():
        raise Refusal(f"There is no kind of block called {kind}.")
    return features_by_kind()[kind].module("player").PLAYER


def game_tools() -> tuple[str, ...]:
    return tuple(tool for tool, feature in features_by_tool().items() if feature.is_game)
