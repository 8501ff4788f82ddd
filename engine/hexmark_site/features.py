"""The templates, styles, icons and pages in the games' and tools' folders."""

from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader
from markupsafe import Markup

from hexmark.base.features import Feature, features, features_by_tool
from hexmark.host.catalogue import Catalogue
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


def games_for(tool: str) -> tuple[str, ...]:
    feature = features_by_tool().get(tool)
    return (feature.name, *feature.uses) if feature and feature.is_game else ()


def shipped(catalogue: Catalogue) -> list[Feature]:
    games = {game for tool in catalogue.names for game in games_for(tool)}
    return [each for each in features() if not each.is_game or each.name in games]
