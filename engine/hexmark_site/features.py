"""The files of each game's and tool's folder: its templates and styles, and which a site needs."""

from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader

from hexmark.base.features import Feature, features, features_by_tool
from hexmark.host.catalogue import Catalogue
from hexmark_site.paths import TEMPLATES


def folder_of(feature: Feature) -> Path:
    return Path(feature.package.__path__[0])


def template_loader() -> BaseLoader:
    """The theme's go by their paths, and a feature's by its name and then their paths."""
    own = {each.name: FileSystemLoader(folder_of(each) / "templates") for each in features()}
    return ChoiceLoader([FileSystemLoader(TEMPLATES), PrefixLoader(own)])


def styles_of(feature: Feature) -> list[Path]:
    return sorted(folder_of(feature).glob("styles/[!.]*.css"))


def games_for(tool: str) -> tuple[str, ...]:
    feature = features_by_tool().get(tool)
    return (feature.name, *feature.uses) if feature and feature.is_game else ()


def shipped(catalogue: Catalogue) -> list[Feature]:
    games = {game for tool in catalogue.names for game in games_for(tool)}
    return [each for each in features() if not each.is_game or each.name in games]
