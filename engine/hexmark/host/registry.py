"""The default catalogue: every tool that Hexmark has. A site's own is `catalogue_of(book)`."""

from typing import Any

from hexmark.book.needs import Need
from hexmark.host.catalogue import Catalogue
from hexmark.host.contract import Slice, Tool

_EVERY_TOOL = Catalogue()

TOOL_NAMES = _EVERY_TOOL.names


def tool_named(name: str) -> Tool[Any, Any]:
    return _EVERY_TOOL.tool(name)


def slice_named(name: str) -> Slice[Any]:
    return _EVERY_TOOL.slice(name)


def all_slices() -> list[Slice[Any]]:
    return _EVERY_TOOL.slices()


def all_needs() -> list[Need]:
    return _EVERY_TOOL.needs()
