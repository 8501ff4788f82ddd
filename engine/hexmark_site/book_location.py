"""Finds where in a project its pages are: content/, docs/, or the folder itself."""

from pathlib import Path

from hexmark_site.book_folder import WHEELS, BookFolder, is_page

__all__ = ["WHEELS", "book_in"]

# What a repository may hold without being a book.
_PAPERWORK = ("license", "licence", "contributing", "changelog", "code_of_conduct", "security")
_BUILDS_DOCS = ("mkdocs.yml", "docusaurus.config.*")
# GitHub's own README is a title and a line of description.
_LINES_OF_A_STUB = 4


def book_in(project: Path) -> Path | None:
    content, docs = project / "content", project / "docs"
    if (content / "index.md").is_file():
        return content
    if docs.is_dir() and any(any(project.glob(sign)) for sign in _BUILDS_DOCS):
        return docs
    pages = [
        path
        for path in BookFolder(project).files()
        if is_page(path) and not (path.parent == project and path.stem.lower() in _PAPERWORK)
    ]
    readmes = [path for path in pages if path.parent == project and path.stem.lower() == "readme"]
    if others := [path for path in pages if path not in readmes]:
        holders = (each for each in (content, docs) if all(each in p.parents for p in others))
        return next(holders, project)
    lines = [line for path in readmes for line in path.read_bytes().splitlines() if line.strip()]
    return project if len(lines) > _LINES_OF_A_STUB else None
