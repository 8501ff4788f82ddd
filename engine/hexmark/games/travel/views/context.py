"""The variables for each tab of the travel tool. Only the open tab is worked out."""

from functools import partial
from typing import NamedTuple, cast

from hexmark.base.hexes import DIRECTIONS, towards
from hexmark.base.wording import counted, listed
from hexmark.book.rulebook import Rulebook
from hexmark.games.travel.rules.abilities import ABILITIES, AMOUNTS, FOR_BATTLE
from hexmark.games.travel.rules.action_targets import (
    effect_keys,
    encounter_keys,
    gift_keys,
    handles,
    injury_keys,
)
from hexmark.games.travel.rules.camp import watchers
from hexmark.games.travel.rules.chances import outlooks
from hexmark.games.travel.rules.corrections import SHARED
from hexmark.games.travel.rules.day import can_force, is_forced, is_free
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.numbers import ApUse, number
from hexmark.games.travel.rules.party import MAX_MEMBERS, Stat
from hexmark.games.travel.rules.peril_table import peril_titles
from hexmark.games.travel.rules.roster import TRACKED
from hexmark.games.travel.rules.rot import rot_due
from hexmark.games.travel.rules.terrain import Terrain
from hexmark.games.travel.rules.travel_dice import size_of, too_late_for
from hexmark.games.travel.rules.weather import ladder
from hexmark.games.travel.views.check import check_context
from hexmark.games.travel.views.legend import legend
from hexmark.games.travel.views.news import line_of, untold
from hexmark.games.travel.views.overlay import fogged, pins, selection, steps
from hexmark.games.travel.views.players import map_box, players_screen
from hexmark.games.travel.views.sheet import (
    DETAIL_LIMIT,
    MapSheet,
    Window,
    gazetteer,
    lay_out,
    near,
)
from hexmark.games.travel.views.view import Box, TravelScene, for_players

Context = dict[str, object]


class ErrandButton(NamedTuple):
    """The button for an action."""

    errand: ApUse
    price: str
    possible: bool = True


def _offer(state: Journey, errand: ApUse, book: Rulebook) -> ErrandButton:
    if is_free(state, errand):
        return ErrandButton(errand, "free")
    if not is_forced(state, errand, book):
        return ErrandButton(errand, f"{errand.cost(book)} AP")
    return (
        ErrandButton(errand, "forced")
        if can_force(state, errand)
        else ErrandButton(errand, "no AP", False)
    )


def _terrains(scene: TravelScene, drawn: list[Terrain]) -> Context:
    state, selected = scene.state, scene.view.selected
    if selected and scene.view.tab == "map":
        drawn = [*drawn, selection(state, selected, scene.book).tile.seen.terrain]
    terrains = legend(state.known, scene.book, [*drawn, state.terrain])
    return {
        "terrains": terrains,
        "terrain_choices": [(each.value, each.label) for each in terrains],
    }


def _for_players(scene: TravelScene, whole_map: bool, camera: Box | None) -> Context:
    handout = scene.state.handout
    known = handout or scene.state.known
    screen = players_screen(known, whole_map, camera)
    drawn = cast(MapSheet, screen["sheet"]).terrains
    return screen | {"terrains": legend(known, scene.book, drawn, sent=handout is not None)}


def _gm_map(scene: TravelScene, *, editing: bool) -> Context:
    state, view, book = scene.state, scene.view, scene.book
    box = map_box(state.known, editing and view.whole_map)
    if editing and view.selected and not view.camera and view.selected not in Window.of(box):
        box = near(view.selected)
    sheet = lay_out(state.known, box, view.camera)
    hidden = fogged(state, sheet, book) if editing and view.fog_lifted else []
    at = view.selected
    if editing:
        at = at or state.known.party
    elif at == state.known.party:
        at = None
    return {
        "sheet": sheet,
        **_terrains(scene, [*sheet.terrains, *(each.seen.terrain for each in hidden)]),
        "fogged": hidden,
        "pins": pins(state, sheet.tiles + hidden),
        "steps": [] if editing else steps(state),
        "selection": at and selection(state, at, book),
        # A selected hex is let go on leaving it, or the Move button would turn back towards it.
        "on_moving": {"q": None, "r": None} if view.selected and not at else None,
        "heading": towards(state.known.party, at) if at else state.heading,
    }


def _journey(scene: TravelScene) -> Context:
    state, book = scene.state, scene.book
    context: Context = {
        "offers": [_offer(state, errand, book) for errand in ApUse],
        "rot_due": rot_due(state, book),
        "watchers": partial(watchers, state),
        "untold": partial(untold, state),
        "too_late_for": partial(too_late_for, state),
        "perils": peril_titles(book) if scene.view.playing_peril else [],
    }
    if state.options.own_map or state.check or state.camp:
        return context
    return context | _gm_map(scene, editing=False)


def _tab(scene: TravelScene) -> Context:
    state, tab, book = scene.state, scene.view.tab, scene.book
    if tab == "party":
        return {"tracked": TRACKED, "room": len(state.party) < MAX_MEMBERS}
    if tab == "map":
        return _gm_map(scene, editing=True) | {"gazetteer": gazetteer(state.known)}
    if tab == "setup":
        chances = scene.later(outlooks, book) if scene.view.chances else None
        return {"shared": SHARED, "ladder": ladder(book), "outlooks": chances}
    context = _journey(scene) if tab == "journey" else {"perils": peril_titles(book)}
    return context | (check_context(scene, state.check) if state.check else {})


def _targets(state: Journey) -> Context:
    return {
        "handles": handles(state),
        "encounter_keys": encounter_keys(state),
        "effect_keys": effect_keys(state),
        "gift_keys": gift_keys(state),
        "injury_keys": injury_keys,
        "line_of": line_of,
    }


def pinned(scene: TravelScene) -> Context:
    state, book = scene.state, scene.book
    return {
        "number": partial(number, book),
        "offers": [_offer(state, errand, book) for errand in ApUse],
        "directions": DIRECTIONS,
        "rot_due": rot_due(state, book),
    }


def shown(scene: TravelScene) -> Context:
    known = scene.state.handout or scene.state.known
    return _for_players(scene, known.size <= DETAIL_LIMIT, None)


def travel_context(scene: TravelScene) -> Context:
    state, view = scene.state, scene.view
    common = {"counted": counted, "listed": listed}
    if for_players(state, view):
        return {**common, **_for_players(scene, view.whole_map, view.camera)}
    return {
        **common,
        "number": partial(number, scene.book),
        "size_of": partial(size_of, book=scene.book),
        "stats": [(stat.value, stat.label) for stat in Stat],
        **_terrains(scene, []),
        "abilities": ABILITIES,
        **_targets(state),
        "for_battle": FOR_BATTLE,
        "sized": AMOUNTS,
        **_tab(scene),
    }
