"""The one step that decides what may be published. Nothing after it reads the content folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from hexmark.base.errors import Fault, Faults, Refusal
from hexmark.base.language import ENGLISH, Language, speaking
from hexmark.tables.importers.decoding import decode
from hexmark.tables.pipes import split_lines
from hexmark_site.reading.contents import (
    CATEGORY_FILES,
    LISTS_OF_CONTENTS,
    entries_in,
    entries_of_nav,
    in_listed_order,
    is_a_list,
    with_categories,
)
from hexmark_site.reading.folder import EDITIONS_FOLDER, files_of, is_page, shown_path
from hexmark_site.reading.front_matter import BadFrontMatter, FrontMatter, read_front_matter
from hexmark_site.reading.language import code_of, language_of
from hexmark_site.reading.old_site import OldSite, listed
from hexmark_site.reading.private_marks import (
    Inheritance,
    opts_in,
    settings_in,
    stray_settings,
    withholding,
)
from hexmark_site.reading.private_paths import PrivatePaths, patterns
from hexmark_site.reading.private_text import PrivateText
from hexmark_site.reading.snippets import Splicer, may_have_snippets
from hexmark_site.reading.sources import INDEX_NAMES, Source, read_page
from hexmark_site.reading.stat_blocks import with_stat_blocks

# The home page's list of what to publish in any case.
ALWAYS = "always_publish"
_HOST_S_OWN = ("CNAME", "_headers", "_redirects", "robots.txt")
_OUTSIDE = "it is a link to something outside the book"
_IN_DOUBT = "it may be private, and cannot be read for certain"


@dataclass(frozen=True)
class Publishable:
    site: OldSite
    pages: Sequence[Source]
    # The files that are published if a page uses them, by their addresses.
    files: Mapping[str, Path]
    # Those of them, and the editions, that are published in any case.
    always: frozenset[str]
    # The reason for each page and file that is withheld, by its path.
    withheld: Mapping[str, str]
    # It answers whether something would give private text away, and never shows that text.
    private: PrivateText
    faults: Sequence[Fault]
    warnings: Sequence[Fault]
    # As the book gives it, which may be not at all, and as the engine speaks it.
    language_code: str = ""
    language: Language = ENGLISH


def read_publishable(content: Path) -> Publishable:
    if not content.is_dir():
        raise Refusal(f"There is no content folder at {content}.")
    code = code_of(site := OldSite(content))
    language, slips = language_of(site, code)
    with speaking(language):
        public = _Decision(site).made()
    warnings = [*public.warnings, *slips]
    return replace(public, warnings=warnings, language_code=code, language=language)


def _mark_on(front: FrontMatter, lines: Sequence[str]) -> str:
    # Of a setting that is given twice, YAML would keep only the last.
    return withholding((*front.metadata.items(), *settings_in(lines[: front.length])))


def _below(front: FrontMatter, lines: Sequence[str]) -> list[str]:
    return [*[""] * front.length, *lines[front.length :]]


class _Decision:
    def __init__(self, site: OldSite) -> None:
        self._site, self._faults, self._warnings = site, list[Fault](), list[Fault]()
        static = files_of(site.static_folder) if site.static_folder else {}
        self._paths = {name: path for name, path in static.items() if not is_page(path)}
        self._paths |= files_of(site.path)
        self._withheld: dict[str, str] = {}
        self._read: dict[str, tuple[list[str], FrontMatter]] = {}
        self._comments, self._uncut = list[str](), list[str]()
        self._private, self._opter = PrivatePaths(site), ""

    def made(self) -> Publishable:
        by_place = self._by_place()
        names = [name for name, path in self._paths.items() if is_page(path)]
        for name in (name for name in names if not by_place[name]):
            self._read_top(name)
        written = self._always_published()
        always = patterns(written)
        for name, reason in by_place.items():
            if reason == _OUTSIDE or (reason and not always.match_file(name)):
                self._withheld[name] = reason
            elif reason and name in names:
                self._read_top(name)
        for name, reason in self._by_marks().items():
            # A page's own mark gives way only to its very name, and not to a pattern.
            if not (name in written if reason.startswith("it says") else always.match_file(name)):
                self._withheld.setdefault(name, reason)
        self._withhold_links_to_the_withheld()
        read = (self._read_whole(name) for name in names if name not in self._withheld)
        if not (pages := [*filter(None, read)]):
            raise self._nothing_to_publish()
        pages = self._in_their_own_order(with_stat_blocks(pages, self._warnings))
        files = {name: path for name, path in self._paths.items() if name not in names}
        files = {name: path for name, path in files.items() if name not in self._withheld}
        self._warn_of_slips(written)
        editions = (each for each in written if each.startswith(f"{EDITIONS_FOLDER}/"))
        chosen = (name for name in files if name in _HOST_S_OWN or always.match_file(name))
        hidden = [name for name in names if self._withheld.get(name, _OUTSIDE) != _OUTSIDE]
        private = PrivateText([self._paths[name] for name in hidden], self._comments, self._uncut)
        return Publishable(
            self._site,
            pages,
            files,
            frozenset((*chosen, *editions)),
            dict(sorted(self._withheld.items())),
            private,
            self._faults,
            self._warnings,
        )

    def _by_place(self) -> dict[str, str]:
        homes = [each.resolve() for each in (self._site.path, self._site.static_folder) if each]

        def reason(name: str, path: Path) -> str:
            if path.is_symlink() and not any(map(path.resolve().is_relative_to, homes)):
                return _OUTSIDE
            if path.is_dir():
                return "it is a link to a folder"
            return "" if name in _HOST_S_OWN else self._private.reason(name, path)

        return {name: reason(name, path) for name, path in self._paths.items()}

    def _withhold_links_to_the_withheld(self) -> None:
        links = {name: path for name, path in self._paths.items() if path.is_symlink()}
        public = (self._paths[name] for name in self._paths.keys() - self._withheld - links.keys())
        targets = {path.resolve() for path in public} if links else set()
        for name in (name for name, path in links.items() if path.resolve() not in targets):
            self._withheld.setdefault(name, "it is a link to something that is withheld")

    def _read_top(self, name: str) -> None:
        try:
            lines = split_lines(decode(self._paths[name].read_bytes()))
            self._read[name] = lines, read_front_matter(lines)
        except BadFrontMatter as slip:
            self._doubt(name, slip.line, slip.cause)
        except Refusal:
            self._doubt(name, 1, "This is not a text file. Save it as plain text.")

    def _doubt(self, name: str, line: int, cause: str) -> None:
        file = shown_path(self._paths[name])
        self._faults.append(Fault(file, line, f"{cause} Meanwhile the page is withheld."))
        self._withheld[name] = _IN_DOUBT

    def _always_published(self) -> list[str]:
        written: list[object] = []
        for name, (_, front) in self._read.items():
            at_root = "/" in (front.metadata.get("slug"), front.metadata.get("permalink"))
            if at_root or name.rpartition(".")[0].lower() in (*INDEX_NAMES, "home"):
                value = front.metadata.get(ALWAYS)
                written += value.split(",") if isinstance(value, str) else listed(value)
        return [str(each).strip().removeprefix("./") for each in written]

    def _by_marks(self) -> dict[str, str]:
        metadata = {name: front.metadata for name, (_, front) in self._read.items()}
        marks = {name: _mark_on(front, lines) for name, (lines, front) in self._read.items()}
        reasons = {name: f"it says {said}" for name, said in marks.items() if said}
        doubted = (name for name, why in self._withheld.items() if why == _IN_DOUBT and "/" in name)
        inherited = Inheritance(self._site, metadata, (*reasons, *doubted))
        opter = next((name for name in metadata if opts_in(metadata[name])), "")
        if "Plugin.ExplicitPublish" in self._site.text("quartz.config.ts"):
            opter = "quartz.config.ts"
        self._opter = opter
        for name in self._paths.keys() - reasons.keys() - self._withheld.keys():
            if name not in metadata:
                reasons[name] = inherited.draft_above(name, opted_in=True)
            elif opter and not opts_in(metadata[name]):
                reasons[name] = f"it does not say publish: true, as {opter} would have it"
            else:
                reasons[name] = inherited.reason(name, metadata[name])
        return {name: reason for name, reason in reasons.items() if reason}

    def _read_whole(self, name: str) -> Source | None:
        lines, front = self._read[name]
        spliced = Splicer(self._snippet, self._faults, self._warnings, self._comments, self._uncut)
        if may_have_snippets(lines):
            spliced.add(_below(front, lines), [self._site.path / name])
            lines = [*lines[: front.length], *spliced.lines[front.length :]]
        source, reading = read_page(lines, front, name, self._site)
        for line, said in stray_settings(reading.document.prose):
            cause = f"For “{said}” to count, it must be between two lines of --- at the very top."
            self._doubt(name, line, f"{cause} Move it or reword it.")
            return None
        source = replace(source, origins=spliced.origins)
        self._faults += map(source.traced, reading.faults)
        self._warnings += map(source.traced, reading.warnings)
        self._comments += (*front.comments, *reading.comments)
        self._uncut += reading.uncut
        return source

    def _snippet(self, written: str, beside: Path) -> tuple[Path, list[str]]:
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
        if home == top.resolve() and name in self._paths:
            if name in self._withheld:
                raise withheld
        elif (
            "/." in f"/{name}"
            or self._private.reason(name.removeprefix("_includes/"), path)
            or _mark_on(front, lines)
            or (self._opter and not opts_in(front.metadata))
        ):
            raise withheld
        return path, _below(front, lines)

    def _in_their_own_order(self, pages: list[Source]) -> list[Source]:
        """A list of contents is no page. Its name alone does not make it private."""

        def is_usable(name: str) -> bool:
            only_named = f"the name {PurePosixPath(name).name} starts with _"
            return self._withheld.get(name, only_named) == only_named

        def called(*wanted: str) -> list[str]:
            names = (name for name in self._paths if name.rpartition("/")[2] in wanted)
            return sorted(filter(is_usable, names), key=lambda name: name.count("/"))

        entries = entries_of_nav(self._site.mkdocs.get("nav"))
        for name in () if entries else called(*LISTS_OF_CONTENTS)[:1]:
            if name not in self._read:
                self._read_top(name)
            if name in self._read and not _mark_on(*self._read[name][::-1]):
                source = next((e for e in pages if str(e.path) == name), None)
                if (source := source or self._read_whole(name)) and is_a_list(source.document):
                    entries = [*entries_in(source.document, name.rpartition("/")[0])]
            others = [each for each in pages if str(each.path) != name]
            if any(each.under is not None for each in in_listed_order(others, entries, {})):
                pages = others
        pages = with_categories(pages, self._site, called(*CATEGORY_FILES))
        return in_listed_order(pages, entries, self._withheld) if entries else pages

    def _warn_of_slips(self, written: Sequence[str]) -> None:
        for each in written:
            known = any(map(patterns([each]).match_file, self._paths))
            if not (known or (self._site.path / each).is_file()):
                self._warnings.append(Fault("", 1, f"{ALWAYS} names {each}, but there is none."))
        for path in sorted((self._site.path / EDITIONS_FOLDER).rglob("*.md")):
            cause = "This page is left out, as its folder is for frozen tables. Rename the folder."
            self._warnings.append(Fault(shown_path(path), 1, cause))

    def _nothing_to_publish(self) -> Refusal:
        pages = [name for name in self._withheld if is_page(PurePosixPath(name))]
        why = "; ".join(f"{name}, as {self._withheld[name]}" for name in pages[:3])
        more = f"All are withheld: {why}." if pages else "A page is a .md file."
        refusal = Refusal(f"There are no pages to publish in {self._site.path}. {more}")
        return Faults(self._faults) if self._faults else refusal
