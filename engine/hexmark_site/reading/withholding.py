"""Decides which of a folder's pages and files are withheld, and why."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hexmark.base.errors import Fault, Faults, Refusal
from hexmark.tables.importers.decoding import decode
from hexmark.tables.pipes import split_lines
from hexmark_site.reading.folder import EDITIONS_FOLDER, files_of, is_page, shown_path
from hexmark_site.reading.front_matter import BadFrontMatter, FrontMatter, read_front_matter
from hexmark_site.reading.old_site import OldSite, listed
from hexmark_site.reading.private_marks import (
    Inheritance,
    opts_in,
    settings_in,
    withholding,
)
from hexmark_site.reading.private_paths import PrivatePaths, patterns
from hexmark_site.reading.sources import INDEX_NAMES
from hexmark_site.work.steps import expect, for_each

# The home page's list of what to publish in any case.
ALWAYS = "always_publish"
_HOST_S_OWN = ("CNAME", "_headers", "_redirects", "robots.txt")
# Settings by which one page can withhold others.
_OF_OTHER_PAGES = re.compile(r"""(?i)(?:cascade|publish)["']?\s*+[:=\].]""")
_OUTSIDE = "it is a link to something outside the book"
_IN_DOUBT = "it may be private, and cannot be read for certain"


class _Slip(NamedTuple):
    line: int
    cause: str
    # Whether withholding this page might not be enough, so that the build must stop.
    is_grave: bool


def _is_home(name: str) -> bool:
    return name.rpartition(".")[0].lower() in (*INDEX_NAMES, "home")


def _mark_on(front: FrontMatter, lines: Sequence[str]) -> str:
    # Of a setting that is given twice, YAML would keep only the last.
    return withholding((*front.metadata.items(), *settings_in(lines[: front.length])))


def _opened(content: bytes) -> tuple[list[str], FrontMatter] | _Slip:
    try:
        lines = split_lines(text := decode(content))
        return lines, read_front_matter(lines)
    except BadFrontMatter as slip:
        return _Slip(slip.line, slip.cause, bool(_OF_OTHER_PAGES.search(text)))
    except Refusal:
        return _Slip(1, "This is not a text file. Save it as plain text.", is_grave=True)


class Withholding:
    def __init__(self, site: OldSite) -> None:
        self._site, self.faults, self.warnings = site, list[Fault](), list[Fault]()
        static = files_of(site.static_folder) if site.static_folder else {}
        # Every page and file, by its path in the book.
        self.paths = {name: path for name, path in static.items() if not is_page(path)}
        self.paths |= files_of(site.path)
        self.pages = {name: path for name, path in self.paths.items() if is_page(path)}
        self.reasons: dict[str, str] = {}
        # The lines and the front matter of each page that has been opened.
        self.opened: dict[str, tuple[list[str], FrontMatter]] = {}
        self._private, self._opter = PrivatePaths(site), ""

        by_place = self._by_place()
        self._open([name for name in self.pages if not by_place[name]], every_page=True)
        self._written = written = self._always_published()
        self._always = always = patterns(written)
        for name, reason in by_place.items():
            if reason == _OUTSIDE or (reason and not always.match_file(name)):
                self.reasons[name] = reason
            elif reason and name in self.pages:
                self._open([name])
        for name, reason in self._by_marks().items():
            # A page's own mark gives way only to its very name, and not to a pattern.
            if not (name in written if reason.startswith("it says") else always.match_file(name)):
                self.reasons.setdefault(name, reason)
        self._withhold_links_to_the_withheld()

    def files(self) -> dict[str, Path]:
        """Those that may be published, and are no pages."""
        others = (each for each in self.paths.items() if each[0] not in self.pages)
        return {name: path for name, path in others if name not in self.reasons}

    def always(self) -> frozenset[str]:
        editions = (each for each in self._written if each.startswith(f"{EDITIONS_FOLDER}/"))
        chosen = (e for e in self.files() if e in _HOST_S_OWN or self._always.match_file(e))
        return frozenset((*chosen, *editions))

    def private_pages(self) -> list[Path]:
        hidden = (name for name in self.pages if self.reasons.get(name, _OUTSIDE) != _OUTSIDE)
        return [self.pages[name] for name in hidden]

    def is_private_and_absent(self, name: str) -> bool:
        """As a page that Git ignores is, in every copy but its author's."""
        return name not in self.paths and bool(self._private.reason(name, self._site.path / name))

    def is_unmarked(self, name: str) -> bool:
        """Whether this page can be read, and does not itself say that it is private."""
        self._open([] if name in self.opened else [name])
        return name in self.opened and not _mark_on(*self.opened[name][::-1])

    def _by_place(self) -> dict[str, str]:
        homes = [each.resolve() for each in (self._site.path, self._site.static_folder) if each]

        def reason(name: str, path: Path) -> str:
            if path.is_symlink() and not any(map(path.resolve().is_relative_to, homes)):
                return _OUTSIDE
            if path.is_dir():
                return "it is a link to a folder"
            return "" if name in _HOST_S_OWN else self._private.reason(name, path)

        return {name: reason(name, path) for name, path in self.paths.items()}

    def _withhold_links_to_the_withheld(self) -> None:
        links = {name: path for name, path in self.paths.items() if path.is_symlink()}
        public = (self.paths[name] for name in self.paths.keys() - self.reasons - links.keys())
        targets = {path.resolve() for path in public} if links else set()
        for name in (name for name, path in links.items() if path.resolve() not in targets):
            self.reasons.setdefault(name, "it is a link to something that is withheld")

    def _open(self, names: Sequence[str], *, every_page: bool = False) -> None:
        contents = [self.paths[name].read_bytes() for name in names]
        opened: Iterable[tuple[list[str], FrontMatter] | _Slip] = map(_opened, contents)
        if every_page:
            expect(sum(map(len, contents)))
            opened = for_each("Opening pages", _opened, [*zip(contents)])
        for name, each in zip(names, opened, strict=True):
            if isinstance(each, _Slip):
                # The home page holds the book's settings, and may be a draft of the whole.
                self.doubt(name, each.line, each.cause, stops=each.is_grave or _is_home(name))
            else:
                self.opened[name] = each

    def doubt(self, name: str, line: int, cause: str, *, stops: bool = True) -> None:
        found = Fault(
            shown_path(self.paths[name]), line, f"{cause} Meanwhile the page is withheld."
        )
        (self.faults if stops else self.warnings).append(found)
        self.reasons[name] = _IN_DOUBT

    def _always_published(self) -> list[str]:
        written: list[object] = []
        for name, (_, front) in self.opened.items():
            at_root = "/" in (front.metadata.get("slug"), front.metadata.get("permalink"))
            if at_root or _is_home(name):
                value = front.metadata.get(ALWAYS)
                written += value.split(",") if isinstance(value, str) else listed(value)
        return [str(each).strip().removeprefix("./") for each in written]

    def _by_marks(self) -> dict[str, str]:
        metadata = {name: front.metadata for name, (_, front) in self.opened.items()}
        marks = {name: _mark_on(front, lines) for name, (lines, front) in self.opened.items()}
        reasons = {name: f"it says {said}" for name, said in marks.items() if said}
        doubted = (name for name, why in self.reasons.items() if why == _IN_DOUBT and "/" in name)
        inherited = Inheritance(self._site, metadata, (*reasons, *doubted))
        opter = next((name for name in metadata if opts_in(metadata[name])), "")
        if "Plugin.ExplicitPublish" in self._site.text("quartz.config.ts"):
            opter = "quartz.config.ts"
        self._opter = opter
        for name in self.paths.keys() - reasons.keys() - self.reasons.keys():
            if name not in metadata:
                reasons[name] = inherited.draft_above(name, opted_in=True)
            elif opter and not opts_in(metadata[name]):
                reasons[name] = f"it does not say publish: true, as {opter} would have it"
            else:
                reasons[name] = inherited.reason(name, metadata[name])
        return {name: reason for name, reason in reasons.items() if reason}

    def snippet(self, written: str, beside: Path) -> tuple[Path, list[str]]:
        """It may lie outside the book's folder, and is then judged as a page there would be."""
        site, top = self._site, self._site.path
        folders = (*site.snippet_folders, beside.parent, top, top / "_includes")
        places = ((each / written.lstrip("/")[:200]).resolve() for each in folders)
        path = next((e for e in places if e.is_relative_to(site.project) and e.is_file()), None)
        if not path or not (is_page(path) or path.suffix in ("", ".txt")):
            raise Refusal("is no page or text file in this project")
        withheld = Refusal("is withheld")
        try:
            lines = split_lines(decode(path.read_bytes()))
            front = read_front_matter(lines)
        except (Refusal, BadFrontMatter):
            raise withheld from None
        home = top.resolve() if path.is_relative_to(top.resolve()) else site.project
        name = path.relative_to(home).as_posix()
        if home == top.resolve() and name in self.paths:
            if name in self.reasons:
                raise withheld
        elif (
            "/." in f"/{name}"
            or self._private.reason(name.removeprefix("_includes/"), path)
            or _mark_on(front, lines)
            or (self._opter and not opts_in(front.metadata))
        ):
            raise withheld
        return path, front.blanked_in(lines)

    def warn_of_slips(self) -> None:
        for each in self._written:
            known = any(map(patterns([each]).match_file, self.paths))
            if not (known or (self._site.path / each).is_file()):
                self.warnings.append(Fault("", 1, f"{ALWAYS} names {each}, but there is none."))
        for path in sorted((self._site.path / EDITIONS_FOLDER).rglob("*.md")):
            cause = "This page is left out, as its folder is for frozen tables. Rename the folder."
            self.warnings.append(Fault(shown_path(path), 1, cause))

    def nothing_to_publish(self) -> Refusal:
        pages = [name for name in self.reasons if is_page(PurePosixPath(name))]
        why = "; ".join(f"{name}, as {self.reasons[name]}" for name in pages[:3])
        more = f"All are withheld: {why}." if pages else "A page is a .md file."
        refusal = Refusal(f"There are no pages to publish in {self._site.path}. {more}")
        found = self.faults or self.warnings
        return Faults(found) if found else refusal
