"""The variables of the city tool's template."""

from collections.abc import Mapping
from functools import partial

from hexmark.city import people
from hexmark.city.downtime import DOWNTIME, activity_in, choices_of, keeps_watch
from hexmark.city.dungeons import crawl_of
from hexmark.city.moves import is_spent
from hexmark.city.nights import gets_home_free, morning_shifts, offered_route
from hexmark.city.numbers import in_shifts
from hexmark.city.places import BASES, GRID, PLACES
from hexmark.city.scenes import KIND_NAMES, is_settled
from hexmark.city.state import City
from hexmark.city.streets import faces_of, player_map, streets_of
from hexmark.core.rulebook import Rulebook
from hexmark.views.city.board import card_art, tiles
from hexmark.views.city.directions import directions, way_home
from hexmark.views.city.exports import map_svg
from hexmark.views.city.faces import drawn_faces
from hexmark.views.city.latest import share_out
from hexmark.views.city.notebook import contents, progress, ways_down
from hexmark.views.city.view import CityView, for_players
from hexmark.views.dungeon.panel import panel_for, players_panel
from hexmark.views.scene import Scene


def context(scene: Scene[City, CityView]) -> Mapping[str, object]:
    city, book = scene.state, scene.book
    crawl = None if city.has_handout else crawl_of(city)
    whole_day = morning_shifts(book, late=False)
    if city.dungeon_handout:
        return {"mode": "dungeon", "panel": players_panel(city.dungeon_handout)}
    if crawl:
        return {"mode": "dungeon", "panel": panel_for(crawl, scene.view), "whole_day": whole_day}
    if for_players(city, scene.view):
        shown = city.handout or player_map(city, book)
        svg = map_svg(scene.render, shown)
        return {"mode": "players", "shown": shown, "svg": svg, "faces": drawn_faces(shown.faces)}
    return {
        "mode": "night" if city.night else "day",
        "whole_day": whole_day,
        "people": people,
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


def _board(scene: Scene[City, CityView]) -> Mapping[str, object]:
    city, book = scene.state, scene.book
    streets = streets_of(city, book)
    target = None if city.night or scene.view.target == city.at else scene.view.target
    shown = directions(city, streets, target) if target else None
    route = shown.offers[0].route if shown and shown.offers else ()
    return {
        "art": partial(card_art, scene.render),
        "tiles": tiles(city, streets, drawn_faces(faces_of(city, book)), target, route),
        "target": target,
        "directions": shown,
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
            (member, who, choices_of(city, book, who))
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
