"""Starts the engine in the browser, on the templates that the build compiled."""

from collections.abc import Callable

from jinja2 import ModuleLoader

from hexmark.api import Engine


def start(rulebook: str, templates: str) -> Callable[[str], str]:
    return Engine(rulebook, ModuleLoader(templates)).handle
