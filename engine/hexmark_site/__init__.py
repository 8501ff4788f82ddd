"""Builds the site from Markdown, and offers the engine on the command line.

The names here are the supported API. They are loaded on first use, to keep start-up short.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexmark_site.api import build, load_book

__all__ = ["build", "load_book"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("hexmark_site.api"), name)
