"""The ways of withholding a page by its front matter, or by what it inherits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from hexmark_site.reading.old_site import OldSite, listed, part_of

Metadata = Mapping[str, object]

_YES = ("true", "yes", "y", "on", "1")
_NO = ("false", "no", "n", "off", "0")
_EMPTY = ("", "null", "~", "none")
_WITHHOLDING = ("draft", "drafts", "isdraft", "is_draft", "is-draft", "private", "unpublished")
_OPTING_IN = ("publish", "dg-publish")
_PUBLISHING = (*_OPTING_IN, "published", "public")
_STATES = ("status", "state", "visibility", "tags", "tag")
_PRIVATE_STATES = ("draft", "drafts", "skip", "private", "unpublished")
_NAMES = (*_WITHHOLDING, *_PUBLISHING, "status", "visibility")

_SETTING = re.compile(rf"""["']?({"|".join(_NAMES)})["']?\s*+[:=]++(.*)""", re.IGNORECASE)
_RULE = re.compile(r"[-+–—]{2,}|—|[{;]+")


def _words(value: object) -> list[str]:
    each = (word for item in listed(value) for word in str(item).split(","))
    return [word.partition(" #")[0].strip(" \t\"'[]:#").lower() for word in each]


def withholding(settings: Iterable[tuple[str, object]]) -> str:
    """The setting that withholds a page, if one does."""
    for name, value in settings:
        words = _words(value)
        if name in _WITHHOLDING:
            said = [word for word in words if word not in (*_NO, *_EMPTY)]
        elif name in _PUBLISHING:
            said = [word for word in words if word in (*_NO, *_PRIVATE_STATES)]
            # Some programs keep a date there.
            unclear = (w for w in words if w not in (*_YES, *_EMPTY) and not re.search(r"\d", w))
            said += unclear if name in _OPTING_IN else ()
        elif name in ("build", "_build"):
            said = [word for word in _words(part_of(value, "render")) if word in ("never", *_NO)]
        else:
            said = [word for word in words if name in _STATES and word in _PRIVATE_STATES]
        if said:
            return f"{name}: {said[0]}"
    return ""


def opts_in(metadata: Metadata) -> bool:
    return any(word in _YES for name in _OPTING_IN for word in _words(metadata.get(name)))


def settings_in(lines: Iterable[str]) -> list[tuple[str, object]]:
    """What lines seem to say of privacy, whatever else is wrong with them."""
    found = (_SETTING.fullmatch(line.rstrip(" ,")) for line in lines)
    return [(each[1].lower(), each[2]) for each in found if each]


def stray_settings(prose: Mapping[int, str]) -> Iterator[tuple[int, str]]:
    """Lines that would withhold the page, in what looks like front matter but is not at its top."""
    in_settings = True
    for number, line in prose.items():
        text = line.strip()
        if in_settings and (said := withholding(settings_in([text]))):
            yield number, said
        looks_set = re.match(r"""["']?[\w-]++["']?\s*+[:=]|- """, text)
        in_settings = bool(_RULE.fullmatch(text) or (in_settings and (looks_set or not text)))


class Inheritance:
    """What pages take from their folders' own pages, and from the old site's settings."""

    def __init__(self, site: OldSite, pages: Mapping[str, Metadata], drafts: Iterable[str]) -> None:
        """`drafts` are the pages that withhold themselves."""
        self._site, self._top = site, site.path.resolve().name
        self._cascades = [(PurePosixPath(), "Hugo's settings", site.hugo.get("cascade"))]
        for name in sorted(pages, key=lambda name: name.count("/")):
            if cascade := pages[name].get("cascade"):
                self._cascades.append((PurePosixPath(name).parent, name, cascade))
        indexed = {PurePosixPath(name).parent for name in pages if _is_index(name)}
        self._draft_folders = {
            path.parent: str(path)
            for path in map(PurePosixPath, drafts)
            # At the top, a README is marked as a draft to keep just that off the site.
            if _is_index(str(path))
            or (path.stem.lower() == "readme" and path.parent.name and path.parent not in indexed)
        }

    def draft_above(self, name: str, *, opted_in: bool = False) -> str:
        above = PurePosixPath(name).parents if self._draft_folders else ()
        folders = (each for each in above if each.name or not opted_in)
        index = next(filter(None, map(self._draft_folders.get, folders)), "")
        return f"it is under {index}, which is withheld" if index else ""

    def reason(self, name: str, own: Metadata) -> str:
        inherited: dict[str, tuple[object, str]] = {}
        for giver, values in (*self._defaults(name), *self._cascaded(name)):
            inherited |= {str(key).lower(): (value, giver) for key, value in values.items()}
        for key, (value, giver) in inherited.items():
            if not own.get(key) and (said := withholding([(key, value)])):
                return f"it takes {said} from {giver}"
        return self.draft_above(name, opted_in=opts_in(own))

    def _defaults(self, name: str) -> Iterator[tuple[str, Metadata]]:
        """Jekyll's, the narrowest last."""
        scoped = [
            (
                re.sub(r"^\.?/|/$|^\.$", "", str(part_of(each, "scope", "path") or "")),
                each["values"],
            )
            for each in listed(self._site.jekyll.get("defaults"))
            if isinstance(part_of(each, "values"), dict) and _is_of_type(name, each)
        ]
        for path, values in sorted(scoped, key=lambda each: len(each[0])):
            patterns = (path, f"{path}/*") if path else ("*",)
            if any(
                fnmatchcase(each, to) for each in (name, f"{self._top}/{name}") for to in patterns
            ):
                yield "the defaults in _config.yml", values

    def _cascaded(self, name: str) -> Iterator[tuple[str, Metadata]]:
        """Hugo's, the nearest last."""
        for folder, giver, cascade in self._cascades:
            for each in listed(cascade) if PurePosixPath(name).is_relative_to(folder) else ():
                target = part_of(each, "target", "path") or part_of(each, "_target", "path") or "*"
                globs = re.sub(r"^\{|\}$", "", str(target).lower()).split(",")
                paths = (f"/{name.lower()}", f"/{name.lower().rpartition('.')[0]}")
                if isinstance(each, dict) and any(fnmatchcase(p, g) for p in paths for g in globs):
                    yield giver, each


def _is_index(name: str) -> bool:
    return PurePosixPath(name).stem.lower() in ("index", "_index")


def _is_of_type(name: str, default: object) -> bool:
    kind = part_of(default, "scope", "type")
    return kind in (None, "", "pages") or f"_{kind}" in name.split("/")
