"""Finds where in a project its pages are: content/, docs/, or the folder itself."""

import re
from pathlib import Path

from hexmark_site.paths import OWN_CONTENT
from hexmark_site.reading.folder import PAPERWORK, WHEELS, files_of, is_page
from hexmark_site.reading.old_site import HUGO_SETTINGS, OldSite

_BUILDS_DOCS = ("docusaurus.config.*", "docs/_sidebar.md")


def book_in(project: Path) -> Path | None:
    content, docs = project / "content", project / "docs"
    signs = ("content/index.md", "content/_index.md", "quartz.config.ts", *HUGO_SETTINGS)
    if content.is_dir() and any((project / sign).is_file() for sign in signs):
        return content
    # Its settings, which may say what is private, are looked for no further than beside it.
    named = project / OldSite(project).named_folder
    if named.is_dir() and named.resolve().parent == project.resolve():
        return named
    if docs.is_dir() and any(any(project.glob(sign)) for sign in _BUILDS_DOCS):
        return docs
    pages = [
        path
        for path in files_of(project).values()
        if is_page(path) and not (path.parent == project and path.stem.lower() in PAPERWORK)
    ]
    readmes = [path for path in pages if path.parent == project and path.stem.lower() == "readme"]
    if others := [path for path in pages if path not in readmes]:
        holders = (each for each in (content, docs) if all(each in p.parents for p in others))
        return next(holders, project)
    return None if all(map(_is_a_stub, readmes)) else project


def _is_a_stub(readme: Path) -> bool:
    """GitHub's own README is a title and a line of description, with no dice in it."""
    lines = [line for line in readme.read_bytes().splitlines() if line.strip()]
    about = b" ".join(lines[1:])
    return len(lines) <= 2 and len(about) <= 350 and not re.search(rb"\b\d*[dD]\d+\b", about)


def book_here() -> Path:
    """For the commands that make a site, which take any folder of Markdown for a book."""
    content = default_content()
    if content != OWN_CONTENT:
        return content
    return book_in(Path()) or (Path() if any(map(is_page, Path().iterdir())) else content)


def default_content() -> Path:
    """The current folder's book, if it is in content/ or `init` has been run, or else Hexmark's."""
    here = Path()
    if any(here.glob(WHEELS)):
        return book_in(here) or here
    return here / "content" if any(here.glob("content/*.md")) else OWN_CONTENT
