"""The templates, styles, icons and pages in the games' and tools' folders."""

from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader
from markupsafe import Markup

from hexmark.base.features import Feature, features, features_by_kind, features_by_tool
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import Catalogue
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark_site.paths import STARTER, TEMPLATES

_SVG = '<svg xmlns="http://www.w3.org/2000/svg"'


def folder_of(feature: Feature) -> Path:
    return Path(feature.package.__path__[0])


def _files(feature: Feature, pattern: str) -> list[Path]:
    return sorted(folder_of(feature).glob(pattern))


def template_loader() -> BaseLoader:
    """The theme's go by their paths, and a feature's by its name and then their paths."""
    own = {each.name: FileSystemLoader(folder_of(each) / "templates") for each in features()}
    return ChoiceLoader([FileSystemLoader(TEMPLATES), PrefixLoader(own)])


def styles_of(feature: Feature) -> list[Path]:
    return _files(feature, "styles/[!.]*.css")


def icons(catalogue: Catalogue) -> Markup:
    """Each `icons/NAME.svg` of the folders that a site has, as the symbol `icon-NAME`."""
    paths = (path for each in shipped(catalogue) for path in _files(each, "icons/[!.]*.svg"))
    return Markup("".join(map(_symbol, paths)))


def _symbol(path: Path) -> str:
    drawing = path.read_text(encoding="utf-8").strip().replace("</svg>", "</symbol>")
    return drawing.replace(_SVG, f'<symbol id="icon-{path.stem}"')


def supplied_pages() -> dict[str, Path]:
    """By the tool's name, the page that it gets in a book that has none for it."""
    paths = (path for each in features() for path in _files(each, "pages/[!.]*.md"))
    return {"index": STARTER / "tools.md", **{path.stem: path for path in paths}}


def late_folders(book: Rulebook) -> dict[str, tuple[str, ...]]:
    """By tool, the folders whose code it needs, if that is code that a site can start without."""
    players = {BLOCK_TOOL + key: features_by_kind()[e.kind] for key, e in book.blocks.items()}
    standing = {name: features_by_tool()[name] for name in Catalogue(book).names}
    return {tool: (e.name, *e.uses) for tool, e in (standing | players).items() if e.comes_late}


def shipped(catalogue: Catalogue) -> list[Feature]:
    games = {name for folders in late_folders(catalogue.book).values() for name in folders}
    return [each for each in features() if not each.is_game or each.name in games]
