"""Chooses the pictures and other files that are published beside the pages."""

from collections.abc import Collection, Sequence
from pathlib import Path

from hexmark.core.errors import Fault
from hexmark_site.book_folder import BookFolder
from hexmark_site.pages.addresses import RESERVED
from hexmark_site.pages.sources import Source, shown_path


def published_files(
    files: Sequence[Path],
    folder: BookFolder,
    sources: Sequence[Source],
    linked: Collection[str],
    faults: list[Fault],
) -> list[Path]:
    """All of a content folder's. Of a whole repository or vault, only those that the book uses."""
    paths = {path.relative_to(folder.path).as_posix(): path for path in files}
    if folder.is_project:
        paths = _used(paths, sources, linked)
    owners = {source.url: source.path.as_posix() for source in sources}
    published = []
    for url, path in paths.items():
        reserved = url.split("/")[0] in RESERVED
        taken = owners.get(url.removesuffix("index.html")) or owners.get(f"{url}/")
        if owner := "the site itself" if reserved else taken:
            cause = f"Its address, /{url}, is taken by {owner}. Rename it."
            faults.append(Fault(shown_path(path), 1, cause))
        else:
            published.append(path)
    return published


def _used(
    paths: dict[str, Path], sources: Sequence[Source], linked: Collection[str]
) -> dict[str, Path]:
    """What pages link to, what the home page's settings name, and what its stylesheets do."""
    home = next(source for source in sources if not source.url)
    naming = " ".join(each for name in home.metadata for each in home.settings(name))
    sheets = [path for path in paths.values() if path.suffix == ".css" and path.name in naming]
    naming += "".join(sheet.read_text("utf-8", "replace") for sheet in sheets)
    return {url: path for url, path in paths.items() if url in linked or path.name in naming}
