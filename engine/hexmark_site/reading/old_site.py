"""What the program that a book was written for knew of it: Jekyll, MkDocs, Hugo or a vault."""

import json
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from hexmark.base.errors import Fault, Faults, Refusal
from hexmark.tables.importers.decoding import decode
from hexmark_site.reading.folder import shown_path

HUGO_SETTINGS = (
    *("hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config.toml", "config.yaml"),
    *("config/_default/hugo.toml", "config/_default/hugo.yaml", "config/_default/config.toml"),
)
_MAY_WITHHOLD = re.compile("exclude|draft|ignore|publish|private|cascade|folder", re.IGNORECASE)
_SCRIPTED_TITLE = re.compile(r"""\b(?:title|name): *+(["'])([^<\n]+?)\1""")


def listed(value: object) -> list[Any]:
    """A setting that may be one thing or a list of them."""
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def part_of(settings: object, *names: str) -> Any:
    for name in names:
        settings = settings.get(name) if isinstance(settings, dict) else None
    return settings


@dataclass(frozen=True)
class Habits:
    """All that reading one page needs to know of its site."""

    title: str
    name: str
    is_vault: bool
    docusaurus: bool


@dataclass(frozen=True)
class OldSite:
    # The content folder. Settings lie in it, or beside it.
    path: Path

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.title, self.name, self.is_vault, bool(self.docusaurus))

    def shown(self, inside: str) -> str:
        """What messages call the file at this path in the book."""
        folder, _, name = inside.rpartition("/")
        if folder not in self._shown_folders:
            self._shown_folders[folder] = shown_path(self.path / folder / "_")[:-1]
        return self._shown_folders[folder] + name

    @cached_property
    def _shown_folders(self) -> dict[str, str]:
        return {}

    @cached_property
    def is_vault(self) -> bool:
        return self.nearby(".obsidian").is_dir()

    @cached_property
    def breaks_lines(self) -> bool:
        """Obsidian starts a new line wherever the author did, unless it is told otherwise."""
        return self.is_vault and not self.settings(".obsidian/app.json").get("strictLineBreaks")

    @cached_property
    def title(self) -> str:
        scripts = self.docusaurus + self.text("index.html").partition("$docsify")[2]
        scripted = _SCRIPTED_TITLE.search(re.sub(r"(?ms)/\*.*?\*/|^\s*//[^\n]*", "", scripts))
        names = (
            *(each.get("title") for each in (self.jekyll, self.hugo, self.settings("book.json"))),
            self.mkdocs.get("site_name"),
            part_of(self.settings("book.toml"), "book", "title"),
            self.settings("metadata.yaml", "metadata.yml").get("title"),
            scripted and scripted[2],
        )
        return next((name for name in names if name and isinstance(name, str)), "")

    @property
    def name(self) -> str:
        """The folder's, or its project's where that only says what the folder holds."""
        path = self.path.resolve()
        return path.parent.name if path.name in ("content", "docs", "src", "pages") else path.name

    @cached_property
    def prefixes(self) -> tuple[str, ...]:
        """What may stand before a path in a link from the site's root."""
        sites = (str(self.hugo.get("baseURL", "")), str(self.mkdocs.get("site_url", "")))
        paths = (each.partition("//")[2].partition("/")[2] for each in sites)
        names = (self.jekyll.get("baseurl"), *paths, self.path.resolve().name, "docs")
        return tuple(name.strip("/") for name in names if isinstance(name, str) and name.strip("/"))

    @cached_property
    def static_folder(self) -> Path | None:
        """Docusaurus and Hugo serve its files from the site's root, though it lies beside it."""
        project = self.path.resolve().parent
        signs = ("docusaurus.config.*", *HUGO_SETTINGS)
        return project / "static" if any(any(project.glob(sign)) for sign in signs) else None

    @cached_property
    def project(self) -> Path:
        """The folder that snippets may come from."""
        signs = ("mkdocs.yml", "mkdocs.yaml", "book.toml")
        found = (path.parent for path in map(self.nearby, signs) if path.is_file())
        return next(found, self.path).resolve()

    @cached_property
    def snippet_folders(self) -> list[Path]:
        extensions = listed(self.mkdocs.get("markdown_extensions"))
        bases = (part_of(each, "pymdownx.snippets", "base_path") for each in extensions)
        named = [self.project / str(each) for base in bases for each in listed(base)]
        return [*named, *([self.project] if self.mkdocs else [])]

    @cached_property
    def named_folder(self) -> str:
        """The one that MkDocs or mdBook takes its pages from."""
        if self.nearby("book.toml").is_file():
            return str(part_of(self.settings("book.toml"), "book", "src") or "src")
        return str(self.mkdocs.get("docs_dir") or "docs") if self.mkdocs else ""

    @cached_property
    def docusaurus(self) -> str:
        return "".join(self.text(f"docusaurus.config.{kind}") for kind in ("js", "ts", "mjs"))

    @cached_property
    def jekyll(self) -> dict[str, Any]:
        return self.settings("_config.yml", "_config.yaml")

    @cached_property
    def mkdocs(self) -> dict[str, Any]:
        return self.settings("mkdocs.yml", "mkdocs.yaml")

    @cached_property
    def hugo(self) -> dict[str, Any]:
        return self.settings(*HUGO_SETTINGS)

    def nearby(self, name: str) -> Path:
        here = self.path / name
        return here if here.exists() else self.path.resolve().parent / name

    def text(self, name: str) -> str:
        path = self.nearby(name)
        try:
            return decode(path.read_bytes()) if path.is_file() else ""
        except Refusal:
            raise self.unreadable(name) from None

    def settings(self, *names: str) -> dict[str, Any]:
        """Of the first such file. One with a slip has none, unless it may say what is private."""
        name = next((each for each in names if self.nearby(each).is_file()), names[0])
        text = self.text(name)
        try:
            if name.endswith((".toml", ".json")):
                settings = (tomllib.loads if name.endswith(".toml") else json.loads)(text)
            else:
                settings = yaml.load(text, yaml.BaseLoader) or {}
            if isinstance(settings, dict):
                return settings
        except (ValueError, yaml.YAMLError, RecursionError):
            pass
        if _MAY_WITHHOLD.search(re.sub(r"(?m)^\s*#.*", "", text)):
            raise self.unreadable(name)
        return {}

    def unreadable(self, name: str) -> Faults:
        cause = "This file may say which pages are private, and cannot be read. Mend or remove it."
        return Faults([Fault(shown_path(self.nearby(name)), 1, cause)])
