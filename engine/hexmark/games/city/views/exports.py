"""The city as files: its map for the GM or for players, and a gazetteer."""

from collections.abc import Callable, Mapping
from typing import Literal

from hexmark.base.codec import to_data, to_json
from hexmark.book.rulebook import Rulebook
from hexmark.games.city.rules import people
from hexmark.games.city.rules.deck import repriced
from hexmark.games.city.rules.dungeons import require_crawl
from hexmark.games.city.rules.places import GRID, PLACES, SIDE
from hexmark.games.city.rules.players import PlayerMap
from hexmark.games.city.rules.state import City
from hexmark.games.city.rules.streets import player_map
from hexmark.games.city.views.faces import drawn_faces
from hexmark.games.city.views.notebook import progress
from hexmark.games.city.views.view import CityView, dungeon_on_show, for_players
from hexmark.games.dungeon.views.exports import Format, export_dungeon, export_player_map
from hexmark.host.drawing.pictures import file_stem, fit_picture, players_stem
from hexmark.host.drawing.scene import Download, Render, Scene

WIDTH, HEIGHT = 360, 398
_PIXELS_A_UNIT = 5

Audience = Literal["gm", "players"]


def map_svg(render: Render, shown: PlayerMap, seed: str = "") -> str:
    faces = drawn_faces(shown.faces)
    size = {"width": WIDTH, "height": HEIGHT}
    return render(
        "city/map.svg",
        {"faces": faces, "at": shown.at, "day": shown.day, "seed": seed, **size},
    )


def gm_svg(render: Render, city: City, book: Rulebook) -> str:
    """With every card face up."""
    return map_svg(render, PlayerMap(repriced(city.layout, book), city.at, city.day), city.seed)


def grid_of(city: City) -> list[list[str]]:
    names = [card.name for card in city.layout]
    return [names[start : start + SIDE] for start in range(0, len(GRID), SIDE)]


def gazetteer(render: Render, city: City, book: Rulebook) -> str:
    """The whole deal, the party, and all that is kept with each card."""
    return render(
        "city/gazetteer.md",
        {
            "city": city,
            "faces": drawn_faces(repriced(city.layout, book)),
            "places": [place for place in PLACES if not city.site(place).is_blank],
            "people": people,
            "progress": progress,
        },
    )


def _stem(city: City) -> str:
    return file_stem(f"New Everlight {city.seed}")


def _map_file(scene: Scene[City, CityView], audience: Audience) -> tuple[str, str]:
    city = scene.state
    if audience == "gm" and not for_players(city, scene.view):
        return _stem(city), gm_svg(scene.render, city, scene.book)
    shown = city.handout or player_map(city, scene.book)
    return players_stem(shown, f"New Everlight day {shown.day}"), map_svg(scene.render, shown)


def city_svg(scene: Scene[City, CityView], *, audience: Audience = "gm") -> Download:
    stem, svg = _map_file(scene, audience)
    return Download(f"{stem}.svg", "image/svg+xml", svg)


def city_png(scene: Scene[City, CityView], *, audience: Audience = "gm") -> Download:
    stem, svg = _map_file(scene, audience)
    picture = fit_picture(svg, WIDTH * _PIXELS_A_UNIT, HEIGHT * _PIXELS_A_UNIT)
    return Download(f"{stem}.png", "image/png", picture=picture)


def city_markdown(scene: Scene[City, CityView]) -> Download:
    text = gazetteer(scene.render, scene.state, scene.book)
    return Download(f"{_stem(scene.state)}.md", "text/markdown", text)


def city_json(scene: Scene[City, CityView]) -> Download:
    city = scene.state
    data = {"seed": city.seed, "grid": grid_of(city), "game": to_data(city)}
    return Download(f"{_stem(city)}.json", "application/json", to_json(data))


def dungeon(scene: Scene[City, CityView], *, form: Format, players: bool = False) -> Download:
    """The files of the crawl panel."""
    if handout := scene.state.dungeon_handout:
        return export_player_map(handout, scene.render, form)
    return export_dungeon(
        require_crawl(scene.state, dungeon_on_show(scene.state, scene.view)),
        scene.render,
        form,
        players=players or scene.view.players,
    )


EXPORTS: Mapping[str, Callable[..., Download]] = {
    each.__name__: each for each in (city_svg, city_png, city_markdown, city_json, dungeon)
}
