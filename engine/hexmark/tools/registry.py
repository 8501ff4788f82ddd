"""Finds tools by name, importing each only when it is first used."""

from importlib import import_module
from typing import Any

from hexmark.core.errors import Refusal
from hexmark.core.needs import Need
from hexmark.tools.spec import Slice, Tool

TOOL_NAMES = ("travel", "rest", "marks", "city", "dungeon", "dice", "tables")


def tool_named(name: str) -> Tool[Any, Any]:
    if name not in TOOL_NAMES:
        raise Refusal(f"There is no tool called {name}. There are: {', '.join(TOOL_NAMES)}.")
    tool: Tool[Any, Any] = import_module(f"hexmark.tools.{name}").TOOL
    return tool


def slice_named(name: str) -> Slice[Any]:
    """Each slice has the name of one of the tools that use it."""
    return tool_named(name).slice


def all_slices() -> list[Slice[Any]]:
    return [each for name in TOOL_NAMES if (each := slice_named(name)).name == name]


def all_needs() -> list[Need]:
    return list({id(need): need for each in all_slices() for need in each.needs}.values())
