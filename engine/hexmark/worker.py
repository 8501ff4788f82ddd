"""Starts the engine in the browser, on the templates that the build compiled."""

from collections.abc import Callable

from jinja2 import ModuleLoader

from hexmark.api import Engine
from hexmark.core.codec import from_json
from hexmark.core.rulebook import Rulebook
from hexmark.views.rendering import Renderer


def start(rulebook: str, templates: str) -> Callable[[str], str]:
    book = Rulebook.from_data(from_json(rulebook))
    return Engine(book, Renderer(ModuleLoader(templates))).handle
