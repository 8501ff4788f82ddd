"""Starts the engine in the browser, on the templates that the build compiled."""

from collections.abc import Callable

from jinja2 import ModuleLoader

from hexmark.base.codec import from_json, to_json
from hexmark.book.rulebook import Rulebook
from hexmark.book.table_parts import TableParts
from hexmark.host.api import Engine
from hexmark.host.drawing.rendering import Renderer


def start(
    rulebook: str, templates: str, read_part: Callable[[str], bytes] | None = None
) -> Callable[[str], str]:
    data = from_json(rulebook)
    if read_part:
        data["tables"] = TableParts(data["tables"], read_part)
    book = Rulebook.from_data(data)
    return Engine(book, Renderer(ModuleLoader(templates))).handle


def warm_up(handle: Callable[[str], str]) -> None:
    """Draws every tool on a sample that is no reader's, for a snapshot of the result."""
    handle(to_json({"op": "open_campaign", "entropy": "warm", "supplied": {"heads": {}}}))
    while from_json(handle('{"op":"warm"}'))["pending"]:
        pass
