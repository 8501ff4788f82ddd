"""Finds where in a project its pages are: content/, docs/, or the folder itself."""

from pathlib import Path

from hexmark_site.paths import OWN_CONTENT
from hexmark_site.reading.folder import WHEELS, files_of, is_page
from hexmark_site.reading.old_site import HUGO_SETTINGS

# What a repository may hold without being a book.
_PAPERWORK = ("license", "licence", "contributing", "changelog", "code_of_conduct", "security")
_BUILDS_DOCS = ("mkdocs.yml", "docusaurus.config.*")
# GitHub's own README is a title and a line of description.
_LINES_OF_A_STUB = 4


def book_in(project: Path) -> Path | None:
    content, docs = project / "content", project / "docs"
    signs = ("content/index.md", "content/_index.md", "quartz.config.ts", *HUGO_SETTINGS)
    if content.is_dir() and any((project / sign).is_file() for sign in signs):
        return content
    if docs.is_dir() and any(any(project.glob(sign)) for sign in _BUILDS_DOCS):
        return docs
    pages = [
        path
        for path in files_of(project).values()
        if is_page(path) and not (path.parent == project and path.stem.lower() in _PAPERWORK)
    ]
    readmes = [path for path in pages if path.parent == project and path.stem.lower() == "readme"]
    if others := [path for path in pages if path not in readmes]:
        holders = (each for each in (content, docs) if all(each in p.parents for p in others))
        return next(holders, project)
    lines = [line for path in readmes for line in path.read_bytes().splitlines() if line.strip()]
    return project if len(lines) > _LINES_OF_A_STUB else None


def default_content() -> Path:
    """The current folder's book, if it is in content/ or `init` has been run, or else Hexmark's."""
    here = Path()
    if any(here.glob(WHEELS)):
        return book_in(here) or here
    return here / "content" if any(here.glob("content/*.md")) else OWN_CONTENT
