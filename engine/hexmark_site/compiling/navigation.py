"""The folders at the top of the content, each with its pages in order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hexmark.base.language import tr
from hexmark_site.reading.sources import Source


@dataclass(frozen=True)
class TopFolder:
    folder: str
    title: str
    pages: list[Source]
    # Whether the home page names it, which puts it in the header as well as in the menu.
    featured: bool


def folder_of(source: Source) -> str:
    return source.path.parts[0] if len(source.path.parts) > 1 else ""


def folder_title(name: str) -> str:
    """Without the number that only orders it, as in "02-combat"."""
    words = re.sub(r"[-_]+", " ", re.sub(r"^\d+[-_. ]+(?=[^\W\d])", "", name)).strip()
    return words[:1].upper() + words[1:]


def named_sections(sources: Sequence[Source]) -> dict[str, str]:
    """The home page's `sections`: folders in order, and a short name for each."""
    listed = next((each.metadata.get("sections") for each in sources if not each.url), None)
    return {str(key): str(name) for key, name in listed.items()} if isinstance(listed, dict) else {}


def top_folders(sources: Sequence[Source]) -> list[TopFolder]:
    names = named_sections(sources)
    others = sorted({folder_of(each) for each in sources} - {*names, ""})
    found, shown = [], [(folder_of(e), e) for e in sources if e.url and not e.hidden]
    for folder in (*names, *others, ""):
        pages = sorted(
            (each for top, each in shown if top == folder),
            key=lambda each: (each.url.count("/") > 1, each.order, each.title.casefold(), each.url),
        )
        title = names.get(folder) or folder_title(folder) or tr("More")
        if pages:
            found.append(TopFolder(folder, title, pages, folder in names))
    return found
