"""The rules engine: pure Python that runs the same in CPython and in the browser.

The names here are the supported API. They are loaded on first use, to keep start-up short.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexmark.engine_api import (
        BlockRun,
        Faults,
        Refusal,
        Rulebook,
        Table,
        odds,
        read_tables,
        roll,
        roll_table,
        run_block,
    )

__all__ = [
    "BlockRun",
    "Faults",
    "Refusal",
    "Rulebook",
    "Table",
    "odds",
    "read_tables",
    "roll",
    "roll_table",
    "run_block",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("hexmark.engine_api"), name)
