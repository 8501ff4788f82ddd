"""Finds the games and tools. Each is a folder, and is listed nowhere else."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from hexmark.base.errors import Refusal

_GAMES = "hexmark.games"


@dataclass(frozen=True)
class Feature:
    """A folder. Its `__init__.py` sets any field after the first two, in capitals.

    That file imports only from `base`, since all of them are read at start-up.
    """

    # Also that of its slice, and the start of those of its templates.
    name: str
    package: ModuleType
    # The module of each of its tools, by name. If it says nothing, it has one, named as it is.
    tools: Mapping[str, str]
    # The other folders that come late, and whose code it imports.
    uses: tuple[str, ...] = ()
    # What heads its lines in the journal, if not its name.
    title: str = ""
    # The kinds of authors' blocks that it plays. Its `player.py` then has a `PLAYER`.
    plays: tuple[str, ...] = ()
    # For blocks that have no steps: the first heading of the table that it reads in one.
    own_table: str = ""
    # Each such block's slice is called `SAVED_AS.ID`. If it says nothing, this is its name.
    saved_as: str = ""
    # Whether its slice has an `overlay`, which changes the campaign's rulebook.
    changes_book: bool = False
    # Whether it keeps the reader's own blocks. Its `own_block_tool` then plays them.
    holds_blocks: bool = False
    # Whether a first visit starts without its code, unless the page needs it. A game's does.
    comes_late: bool = False
    # The engine's packages that come late with it, since other tools seldom need them.
    brings: tuple[str, ...] = ()
    # Whether its `TOOL` is a `CampaignTool`, which has no slice.
    whole_campaigns: bool = False
    # The module that answers each of these requests of its own, with a function of the same name.
    operations: Mapping[str, str] = field(default_factory=dict)
    # The six faces of the die that `3ds` rolls, each the name of an icon. A book that has it
    # offers that die, in its text and its dice tool.
    symbols: tuple[str, ...] = ()
    # Columns that it reads in any table that has them, and shows in its own way.
    optional_columns: tuple[str, ...] = ()

    @property
    def is_game(self) -> bool:
        return self.package.__name__.startswith(_GAMES)

    def module(self, name: str) -> ModuleType:
        return import_module(f"{self.package.__name__}.{name}")


def _declared(name: str, package: ModuleType) -> Feature:
    declared: dict[str, Any] = {"tools": {name: "tool"}, "saved_as": name}
    declared["comes_late"] = package.__name__.startswith(_GAMES)
    for each in fields(Feature)[2:]:
        if hasattr(package, each.name.upper()):
            declared[each.name] = getattr(package, each.name.upper())
    return Feature(name, package, **declared)


@cache
def features() -> tuple[Feature, ...]:
    every = tuple(
        _declared(found.name, import_module(f"{parent}.{found.name}"))
        for parent in (_GAMES, "hexmark.tools")
        for found in iter_modules(import_module(parent).__path__)
        if found.ispkg
    )
    for feature in every:
        if missing := {*feature.uses} - {each.name for each in every}:
            raise ImportError(f"The folder {feature.name} needs {min(missing)}, which is missing.")
    return every


@cache
def features_by_tool() -> Mapping[str, Feature]:
    return {tool: feature for feature in features() for tool in feature.tools}


@cache
def features_by_kind() -> Mapping[str, Feature]:
    return {kind: feature for feature in features() for kind in feature.plays}


@cache
def declared_symbols() -> tuple[str, ...]:
    return next((feature.symbols for feature in features() if feature.symbols), ())


def player_of(kind: str) -> Any:
    """The `Player` of this kind of block."""
    if kind not in features_by_kind():
        raise Refusal(f"There is no kind of block called {kind}.")
    return features_by_kind()[kind].module("player").PLAYER


def game_tools() -> tuple[str, ...]:
    return tuple(tool for tool, feature in features_by_tool().items() if feature.is_game)
