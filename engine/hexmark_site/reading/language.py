"""Which language a book is in: as its home page says, or else the program it was written for."""

import re
from collections.abc import Iterator
from pathlib import Path

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import ENGLISH, Language
from hexmark.tables.importers.decoding import decode
from hexmark.tables.pipes import split_lines
from hexmark_site.reading.folder import is_page, shown_path
from hexmark_site.reading.front_matter import BadFrontMatter, read_front_matter
from hexmark_site.reading.old_site import OldSite, part_of
from hexmark_site.reading.private_paths import PrivatePaths
from hexmark_site.reading.sources import INDEX_NAMES

_CODE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")
_VALUE = r"""["']?\s*[:=]\s*["']?([\w-]+)"""
# Some of these are programs, so each is searched and none is run.
_SETTINGS = {
    **{f"docusaurus.config.{each}": rf"\bdefaultLocale{_VALUE}" for each in ("js", "ts", "mjs")},
    "quartz.config.ts": rf"\blocale{_VALUE}",
    "book.toml": rf"(?m)^\s*language{_VALUE}",
    "book.json": rf"\blanguage{_VALUE}",
    **dict.fromkeys(("_quarto.yml", "metadata.yaml", "metadata.yml"), rf"(?m)^lang{_VALUE}"),
    "index.html": rf"<html[^<>]*\slang{_VALUE}",
}


def language_code(written: object) -> str:
    code = written.strip().replace("_", "-") if isinstance(written, str) else ""
    return code if _CODE.fullmatch(code) else ""


def _by_home_page(top: Path) -> Iterator[object]:
    pages = sorted(each for each in top.iterdir() if is_page(each) and each.is_file())
    named = [each for name in INDEX_NAMES for each in pages if each.stem.lower() == name]
    for path in named or pages:
        try:
            settings = read_front_matter(split_lines(decode(path.read_bytes()))).metadata
        except (Refusal, BadFrontMatter):
            continue
        if named or "/" in (settings.get("slug"), settings.get("permalink")):
            yield from map(settings.get, ("language", "lang"))


def _by_old_site(site: OldSite) -> Iterator[object]:
    yield from (part_of(site.mkdocs, "theme", name) for name in ("language", "locale"))
    hugo = {name.lower(): value for name, value in site.hugo.items()}
    yield from map(hugo.get, ("defaultcontentlanguage", "languagecode", "locale"))
    yield from map(site.jekyll.get, ("lang", "language", "locale"))
    for name, pattern in _SETTINGS.items():
        if (path := site.nearby(name)).is_file():
            yield from re.findall(pattern, path.read_text("utf-8", "replace"))[:1]


def code_of(site: OldSite) -> str:
    """Nothing, if the book does not say."""
    sources = (_by_home_page(site.path), _by_old_site(site))
    return next((code for each in sources for code in map(language_code, each) if code), "")


def own_catalogue(site: OldSite, code: str) -> Path:
    """Where the author's own translations are, if there are any."""
    names = (code, code.replace("-", "_"), code.partition("-")[0].lower())
    paths = [site.path / f"{name}.po" for name in names]
    return next((each for each in paths if each.is_file()), paths[0])


def language_of(site: OldSite, code: str) -> tuple[Language, list[Fault]]:
    path = own_catalogue(site, code or "en")
    has_own = path.is_file() and not (
        path.is_symlink() or PrivatePaths(site).reason(path.name, path)
    )
    if not has_own and code.partition("-")[0].lower() in ("", "en"):
        return ENGLISH, []
    # An English book does not wait for Babel.
    from hexmark_site.translating.catalogues import stock_language, with_own_words

    stock = stock_language(code or "en")
    return with_own_words(stock, path.read_bytes(), shown_path(path)) if has_own else (stock, [])
