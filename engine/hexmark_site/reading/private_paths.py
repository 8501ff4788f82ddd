"""The ways of withholding a file by where it lies."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from pathspec import GitIgnoreSpec

from hexmark.tables.importers.decoding import decode
from hexmark_site.reading.folder import is_page
from hexmark_site.reading.old_site import OldSite, listed, part_of

# By custom these hold the pictures of published pages.
_PICTURE_FOLDERS = re.compile(r"_(?:assets|attachments|files|images|img|media|resources|static)")
_QUARTZ_LIST = re.compile(r"""ignorePatterns["']?\s*:\s*(?:\[((?:"[^"]*"|'[^']*'|[\s,])*)\])?""")


def patterns(lines: Iterable[object]) -> GitIgnoreSpec:
    """As in .gitignore. Git passes over a line that makes no sense, and so do we."""
    sound: list[Any] = []
    for line in lines:
        with suppress(ValueError, re.error):
            sound += GitIgnoreSpec.from_lines([str(line).removeprefix("./")]).patterns
    return GitIgnoreSpec(sound)


class PrivatePaths:
    def __init__(self, site: OldSite) -> None:
        self._site, self._top = site, site.path.resolve()
        self._ignoring, self._resolved = cache(self._read_gitignore), cache(Path.resolve)
        self._ignoring_in = cache(self._gitignores_over)

    def reason(self, name: str, path: Path) -> str:
        """Why this file is withheld, if it is. `name` is its address from the book's root."""
        whole = self._resolved(path.parent) / path.name
        # Settings that lie beside the book may name its files from there.
        names = (name, f"{self._top.name}/{name}")
        for reason, spec in self._lists:
            if any(map(spec.match_file, names)):
                return reason
        if self._jekyll_excludes(names):
            return "_config.yml excludes it"
        if any(each.search(whole.as_posix()) for each in self._hugo_ignores):
            return "Hugo's ignoreFiles lists it"
        if self._git_ignores(whole):
            return "Git ignores it"
        hidden = self._underscored(PurePosixPath(name))
        return f"the name {hidden} starts with _" if hidden else ""

    def _underscored(self, path: PurePosixPath) -> str:
        for part in path.parts:
            customary = not is_page(path) and _PICTURE_FOLDERS.fullmatch(part.lower())
            is_index = part == path.name and path.stem.lower() == "_index"
            if part[0] == "_" and not (customary or is_index or part in self._jekyll_publishes):
                return part
        return ""

    @cached_property
    def _jekyll_publishes(self) -> set[str]:
        jekyll = self._site.jekyll
        collections = jekyll.get("collections")
        named = collections if isinstance(collections, dict) else {}
        shown = (name for name in named if str(part_of(named, name, "output")).lower() == "true")
        posts = ["_posts"] if jekyll else []
        return {*posts, *(f"_{name}" for name in shown), *map(str, listed(jekyll.get("include")))}

    def _jekyll_excludes(self, names: Iterable[str]) -> bool:
        """Jekyll takes each as a pattern, and also as the start of a path."""
        written = listed(self._site.jekyll.get("exclude"))
        each = (re.sub(r"^\.?/", "", str(entry)) for entry in written)
        return any(
            name.startswith(entry) or fnmatchcase(name, entry) or fnmatchcase(name, f"{entry}/*")
            for entry in filter(None, each)
            for name in names
        )

    @cached_property
    def _hugo_ignores(self) -> list[re.Pattern[str]]:
        try:
            return [re.compile(str(each)) for each in listed(self._site.hugo.get("ignoreFiles"))]
        except re.error:
            raise self._site.unreadable("hugo.toml") from None

    @cached_property
    def _lists(self) -> list[tuple[str, GitIgnoreSpec]]:
        site = self._site
        templates = (
            site.settings(".obsidian/templates.json").get("folder"),
            site.settings(".obsidian/plugins/templater-obsidian/data.json").get("templates_folder"),
        )
        unpublished = listed(site.settings(".obsidian/publish.json").get("excluded"))
        plugins = (part_of(each, "exclude", "glob") for each in listed(site.mkdocs.get("plugins")))
        lists = {
            "it is one of the vault's templates": _from_root(filter(None, templates)),
            "Obsidian Publish excludes it": _from_root(unpublished),
            "Quartz's ignorePatterns lists it": [*self._quartz_ignores()],
            "mkdocs.yml excludes it": [glob for each in plugins for glob in listed(each)],
        }
        for name in ("exclude_docs", "draft_docs"):
            lines = "\n".join(map(str, listed(site.mkdocs.get(name)))).splitlines()
            lists[f"{name} in mkdocs.yml lists it"] = [
                re.sub(r"\s+#.*", "", line).strip() for line in lines
            ]
        return [(reason, patterns(lines)) for reason, lines in lists.items() if lines]

    def _quartz_ignores(self) -> Iterator[str]:
        newer = self._site.settings("quartz.config.yaml")
        yield from listed(part_of(newer, "configuration", "ignorePatterns"))
        code = re.sub(r"(?m)(?:^|\s)//.*", "", self._site.text("quartz.config.ts"))
        for found in _QUARTZ_LIST.finditer(code):
            written = [each[1:-1] for each in re.findall(r""""[^"]*"|'[^']*'""", found[1] or "")]
            # One that spares the pages is Quartz's way to publish only the files in use.
            written = [each for each in written if not each.endswith("!(*.md)")]
            if found[1] is None or any(re.search(r"[!@+*?]\(|\{", each) for each in written):
                raise self._site.unreadable("quartz.config.ts")
            yield from written

    def _git_ignores(self, path: Path) -> bool:
        """The nearest file that speaks of it decides, unless a folder above it is ignored."""
        each, is_folder = path, False
        while each != self._top and (files := self._ignoring_in(each.parent)):
            for spec, folder in files:
                ignored = spec.check_file(folder + each.name + "/" * is_folder).include
                if ignored:
                    return True
                if ignored is not None:
                    break
            each, is_folder = each.parent, True
        return False

    def _gitignores_over(self, folder: Path) -> list[tuple[GitIgnoreSpec, str]]:
        """The nearest first, each with the way from its own folder to this one."""
        above = (e for e in (folder, *folder.parents) if e.is_relative_to(self._repository))
        return [
            (spec, "".join(f"{part}/" for part in folder.relative_to(each).parts))
            for each in above
            if (spec := self._ignoring(each))
        ]

    @cached_property
    def _repository(self) -> Path:
        folders = (self._top, *self._top.parents)
        return next((each for each in folders if (each / ".git").exists()), self._top.parent)

    def _read_gitignore(self, folder: Path) -> GitIgnoreSpec | None:
        files = (folder / ".git/info/exclude", folder / ".gitignore")
        text = "\n".join(decode(each.read_bytes()) for each in files if each.is_file())
        spec = patterns(text.splitlines()) if text else None
        # A repository that ignores the whole book has nothing to say of its pages.
        above = folder != self._top and self._top.is_relative_to(folder)
        if spec and above and spec.match_file(f"{self._top.relative_to(folder).as_posix()}/"):
            return None
        return spec


def _from_root(folders: Iterable[object]) -> list[str]:
    names = (str(each).strip("/") for each in folders)
    return ["/" + re.sub(r"[\[\]*?\\]", r"\\\g<0>", name) for name in names if name]
