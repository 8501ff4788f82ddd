"""Orders the pages into the sections of the menu."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexmark_site.pages.sources import Source


@dataclass(frozen=True)
class Section:
    folder: str
    title: str
    pages: list[Source]
    # Whether the home page names it, which puts it in the header as well as in the menu.
    featured: bool


def folder_of(source: Source) -> str:
    return source.path.parts[0] if len(source.path.parts) > 1 else ""


def sections(sources: Sequence[Source]) -> list[Section]:
    """One for each folder. The home page's `sections` gives their order and short names."""
    listed = next((each.metadata.get("sections") for each in sources if not each.url), None)
    names = (
        {str(key): str(name) for key, name in listed.items()} if isinstance(listed, dict) else {}
    )
    others = sorted({folder_of(each) for each in sources} - {*names, ""})
    found = []
    for folder in (*names, *others, ""):
        pages = sorted(
            (each for each in sources if each.url and folder_of(each) == folder),
            key=lambda each: (each.url.count("/") > 1, each.order, each.title.casefold(), each.url),
        )
        title = names.get(folder) or folder.replace("-", " ").capitalize() or "More"
        if pages:
            found.append(Section(folder, title, pages, folder in names))
    return found
