"""The variables of the city tool's template."""

from collections.abc import Mapping

from hexmark.base.named_lists import handle
from hexmark.book.rulebook import Rulebook
from hexmark.games.city.rules import people
from hexmark.games.city.rules.downtime import DOWNTIME, activity_in, choices_of, keeps_watch
from hexmark.games.city.rules.dungeons import crawl_of, key_of_crawl, require_crawl
from hexmark.games.city.rules.moves import is_spent
from hexmark.games.city.rules.nights import gets_home_free, morning_shifts, offered_route
from hexmark.games.city.rules.numbers import in_shifts
from hexmark.games.city.rules.places import BASES, GRID, PLACES
from hexmark.games.city.rules.scenes import KIND_NAMES, is_settled, journal_line
from hexmark.games.city.rules.state import City
from hexmark.games.city.rules.streets import faces_of, open_steps, player_map, streets_of
from hexmark.games.city.views.board import move_for, tiles
from hexmark.games.city.views.directions import directions, way_home
from hexmark.games.city.views.exports import map_svg
from hexmark.games.city.views.faces import drawn_faces
from hexmark.games.city.views.latest import share_out
from hexmark.games.city.views.notebook import contents, progress, ways_down
from hexmark.games.city.views.view import (
    CityView,
    dungeon_for_players,
    dungeon_on_show,
    for_players,
)
from hexmark.games.dungeon.views.panel import panel_for, players_panel
from hexmark.host.drawing.scene import Scene


def context(scene: Scene[City, CityView]) -> Mapping[str, object]:
    city, book = scene.state, scene.book
    which = dungeon_on_show(city, scene.view)
    whole_day = morning_shifts(book, late=False)
    if city.dungeon_handout:
        return {"mode": "dungeon", "panel": players_panel(city.dungeon_handout)}
    if which:
        return {
            "mode": "dungeon",
            "panel": panel_for(require_crawl(city, which), scene.view, which),
            "whole_day": whole_day,
            "beneath": which.partition("-")[0],
            "inside": which == key_of_crawl(city),
        }
    if for_players(city, scene.view):
        seen = city.handout or player_map(city, book)
        svg = map_svg(scene.render, seen)
        return {"mode": "players", "shown": seen, "svg": svg, "faces": drawn_faces(seen.faces)}
    return {
        "mode": "night" if city.night else "day",
        "whole_day": whole_day,
        "people": people,
        "handles": [handle(city.members, at) for at in range(len(city.members))],
        "progress": progress,
        "share_out": share_out,
        "kinds": KIND_NAMES,
        "settled": is_settled(city),
        "on_grid": city.at in GRID,
        "ways_down": [] if city.night else ways_down(city),
        "offers_encounter": city.at in BASES and city.at not in city.encountered,
        **_board(scene),
        **(_night(city, book) if city.night else {}),
        **(_notebook(scene) if scene.view.tab == "notebook" else {}),
    }


def pinned(scene: Scene[City, CityView]) -> Mapping[str, object]:
    """The status, the scene, and each step that the party can afford."""
    city, book = scene.state, scene.book
    streets = streets_of(city, book)
    steps = [] if city.night or city.inside is not None else open_steps(city, streets)
    return {
        "whole_day": morning_shifts(book, late=False),
        "now": journal_line(city, city.scene) if city.scene else "",
        "crawl": crawl_of(city),
        "moves": [move_for(city, streets, step) for step in steps if step.cost <= city.shifts],
        "can_end": gets_home_free(city) or offered_route(city, streets) is None,
    }


def shown(scene: Scene[City, CityView]) -> Mapping[str, object]:
    city = scene.state
    if below := dungeon_for_players(city):
        return {"panel": players_panel(below)}
    return {"svg": map_svg(scene.render, city.handout or player_map(city, scene.book))}


def _board(scene: Scene[City, CityView]) -> Mapping[str, object]:
    city, book = scene.state, scene.book
    streets = streets_of(city, book)
    target = None if city.night or scene.view.target == city.at else scene.view.target
    ways = directions(city, streets, target) if target else None
    route = ways.offers[0].route if ways and ways.offers else ()
    return {
        "tiles": tiles(city, streets, drawn_faces(faces_of(city, book)), target, route),
        "target": target,
        "directions": ways,
        "way_home": way_home(city, streets),
        "spent": is_spent(city, streets),
        "in_time": gets_home_free(city),
        "can_pay_home": offered_route(city, streets) is not None,
        "late_shifts": in_shifts(morning_shifts(book, late=True)),
    }


def _night(city: City, book: Rulebook) -> Mapping[str, object]:
    table = book.table(DOWNTIME)
    return {
        "activities": [activity_in(table, row.cells).name for row in table.rows],
        "watch": keeps_watch(city, book),
        "evenings": [
            (handle(city.members, member), who, choices_of(city, book, who))
            for member, who in enumerate(city.members)
            if not who.sits_out
        ],
        "tomorrow": in_shifts(morning_shifts(book, late=city.late)),
    }


def _notebook(scene: Scene[City, CityView]) -> Mapping[str, object]:
    city = scene.state
    return {
        "page": scene.view.page or city.at,
        "places": [(place, city.name_of(place)) for place in PLACES],
        "contents": contents(city),
    }
