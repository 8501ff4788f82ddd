"""Lists the files of a content folder, less what is plainly a program's and not an author's."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path, PurePath

from hexmark_site.output import MARKER

EDITIONS_FOLDER = "editions"
# The copy of Hexmark that `init` leaves in a project.
WHEELS = "engine/hexmark-*.whl"
# What a repository may hold without being a book.
PAPERWORK = ("license", "licence", "contributing", "changelog", "code_of_conduct", "security")

_SIGNS_OF_A_PROJECT = (".git", ".obsidian", "_config.yml", "mkdocs.yml", WHEELS)
# In a project's own folder, these are its machinery.
_MACHINERY = (
    *("_site", "_includes", "_layouts", "_sass", "_data", "_plugins", "vendor", WHEELS),
    *("404.html", "*.excalidraw.md", "_config.yml", "mkdocs.yml"),
)


def is_page(path: PurePath) -> bool:
    return path.suffix.lower() in (".md", ".markdown", ".mdx")


def shown_path(path: Path) -> str:
    """As messages name it."""
    whole, here = path.parent.resolve() / path.name, Path.cwd().resolve()
    return (whole.relative_to(here) if whole.is_relative_to(here) else path).as_posix()


def files_of(top: Path) -> dict[str, Path]:
    """By their paths inside it, in order. A link to a folder is listed, and not followed."""
    is_project = any(any(top.glob(sign)) for sign in _SIGNS_OF_A_PROJECT)
    # The home page has the address of index.html, which is Docsify's or an old build's.
    machinery = (EDITIONS_FOLDER, "index.html", *(_MACHINERY if is_project else ()))

    def is_authors(path: Path) -> bool:
        inside = path.relative_to(top).as_posix()
        return path.name[0] != "." and not any(fnmatch(inside, each) for each in machinery)

    def walk() -> Iterator[Path]:
        for folder, folders, files in os.walk(top):
            here = Path(folder)
            folders[:] = [each for each in folders if is_authors(here / each)]
            yield from (here / each for each in folders if (here / each).is_symlink())
            folders[:] = [each for each in folders if not _is_made(here / each)]
            paths = (here / each for each in files)
            yield from (each for each in paths if is_authors(each) and each.is_file())

    return {path.relative_to(top).as_posix(): path for path in sorted(walk())}


def _is_made(folder: Path) -> bool:
    signs = (MARKER, "pyvenv.cfg")
    return folder.name == "node_modules" or any((folder / sign).exists() for sign in signs)
