"""Says which files of a content folder are the book's, and what its old generator knew of it."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from hexmark_site.output import MARKER

EDITIONS_FOLDER = "editions"
# The copy of Hexmark that `init` leaves in a project.
WHEELS = "engine/hexmark-*.whl"

_SIGNS_OF_A_PROJECT = (".git", ".obsidian", "_config.yml", "mkdocs.yml", WHEELS)
# In a project's own folder, these are its machinery.
_MACHINERY = (
    *("_site", "_includes", "_layouts", "_sass", "_data", "_plugins", "_drafts", "_templates"),
    *("vendor", "index.html", "404.html", "*.excalidraw.md"),
)


def is_page(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() in (".md", ".markdown", ".mdx")


def is_mdx(path: str) -> bool:
    """Release 1.0.0 published such a file unread, so nothing in it may stop a build."""
    return path.lower().endswith(".mdx")


@dataclass(frozen=True)
class BookFolder:
    path: Path

    @cached_property
    def is_project(self) -> bool:
        """Whether it is a repository or vault, which holds much that is not for readers."""
        return any(any(self.path.glob(sign)) for sign in _SIGNS_OF_A_PROJECT)

    @cached_property
    def is_vault(self) -> bool:
        return self._nearby(".obsidian").is_dir()

    @cached_property
    def breaks_lines(self) -> bool:
        """Obsidian starts a new line wherever the author did, unless it is told otherwise."""
        strict = self._settings(".obsidian/app.json").get("strictLineBreaks") == "true"
        return self.is_vault and not strict

    @cached_property
    def title(self) -> str:
        name = self._jekyll.get("title") or self._mkdocs.get("site_name")
        return name if isinstance(name, str) else ""

    @property
    def name(self) -> str:
        """The folder's, or its project's where that only says what the folder holds."""
        path = self.path.resolve()
        return path.parent.name if path.name in ("content", "docs", "src", "pages") else path.name

    @cached_property
    def prefixes(self) -> tuple[str, ...]:
        """What may stand before a path in a link from the site's root."""
        names = (self._jekyll.get("baseurl"), self.path.resolve().name, "docs")
        return tuple(name.strip("/") for name in names if isinstance(name, str) and name.strip("/"))

    @cached_property
    def listed_order(self) -> Mapping[str, int]:
        """Each page's place in the `nav` of mkdocs.yml."""
        waiting, seen, order = [self._mkdocs.get("nav")], set(), dict[str, int]()
        while waiting:
            entry = waiting.pop()
            if isinstance(entry, str):
                order.setdefault(entry, len(order))
            elif isinstance(entry, list | dict) and id(entry) not in seen:
                seen.add(id(entry))
                waiting += reversed(entry.values() if isinstance(entry, dict) else entry)
        return order

    def files(self) -> list[Path]:
        return sorted(self._walk(self.path))

    def static_files(self) -> dict[str, Path]:
        """Docusaurus and Hugo serve these from the site's root, though they lie beside it."""
        project = self.path.resolve().parent
        if not any(any(project.glob(sign)) for sign in ("docusaurus.config.*", "hugo.*")):
            return {}
        static = project / "static"
        return {path.relative_to(static).as_posix(): path for path in BookFolder(static).files()}

    def _walk(self, top: Path) -> Iterator[Path]:
        for folder, folders, files in os.walk(top):
            here = Path(folder)
            folders[:] = [name for name in folders if self._has_folder(here / name)]
            paths = (here / name for name in files)
            yield from (path for path in paths if self._has(path) and path.is_file())

    def _has_folder(self, path: Path) -> bool:
        made = path.name == "node_modules" or any(
            (path / sign).exists() for sign in (MARKER, "pyvenv.cfg")
        )
        return not made and path != self.path / EDITIONS_FOLDER and self._has(path)

    def _has(self, path: Path) -> bool:
        inside = path.relative_to(self.path).as_posix()
        return path.name[0] != "." and not any(fnmatch(inside, each) for each in self._excluded)

    @cached_property
    def _excluded(self) -> list[str]:
        if not self.is_project:
            return []
        listed = self._jekyll.get("exclude")
        names = [*(listed if isinstance(listed, list) else ())]
        names.append(self._settings(".obsidian/templates.json").get("folder"))
        return [*_MACHINERY, *(name.strip("/") for name in names if isinstance(name, str))]

    @cached_property
    def _jekyll(self) -> dict[str, Any]:
        return self._settings("_config.yml")

    @cached_property
    def _mkdocs(self) -> dict[str, Any]:
        return self._settings("mkdocs.yml")

    def _nearby(self, name: str) -> Path:
        here = self.path / name
        return here if here.exists() else self.path.resolve().parent / name

    def _settings(self, name: str) -> dict[str, Any]:
        """Another program's settings are only hints, so a file that cannot be read has none."""
        try:
            settings = yaml.load(self._nearby(name).read_bytes(), yaml.BaseLoader)
        except (OSError, yaml.YAMLError, RecursionError):
            return {}
        return settings if isinstance(settings, dict) else {}
