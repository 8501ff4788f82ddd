"""Says which chapter each of the engine's, the templates' and the styles' files belongs to."""

import re

from hexmark.tools.catalogue import CHAPTER_TOOLS, Catalogue

# A chapter's files are known by name: travel/, views/travel/, travel_links.py, travel-map.css.
_NAMED = re.compile(r"(?:hexmark/)?(?:tools/|views/)?([a-z]+)")
_SAME_CHAPTER = {"rest": "marks", "sheets": "marks"}
_ALSO_NEEDS = {"city": ("dungeon",)}


def chapter_of(path: str) -> str:
    """Empty for a file that every site has."""
    name = named[1] if (named := _NAMED.match(path)) else ""
    return _SAME_CHAPTER.get(name, name if name in CHAPTER_TOOLS else "")


def chapters_for(tool: str) -> tuple[str, ...]:
    return (chapter_of(tool), *_ALSO_NEEDS.get(tool, ())) if tool in CHAPTER_TOOLS else ()


def is_shipped(path: str, catalogue: Catalogue) -> bool:
    chapter = chapter_of(path)
    return not chapter or any(chapter in chapters_for(tool) for tool in catalogue.names)
