"""The atlas: a list of the GM's own maps, or one of them, being keyed or played."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from hexmark.base.language import tr_later
from hexmark.book.notes import Note, ToolNote
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.slices import Slice
from hexmark.host.contract import Tool
from hexmark.host.drawing.scene import Download, Scene
from hexmark.tools.atlas import own_maps
from hexmark.tools.atlas.own_maps import Atlas, Id, covers_something, key_text, opened, with_play
from hexmark.tools.maps.playing.land import OpenMap
from hexmark.tools.maps.playing.saved import Key
from hexmark.tools.maps.tool import map_actions, notes_on
from hexmark.tools.maps.views.exports import as_png
from hexmark.tools.maps.views.map_view import PASSING, MapView, map_context, shown


@dataclass(frozen=True)
class AtlasView(MapView):
    # The map that is open. With none, they are listed.
    map: Id = ""
    # Whether a tap on the picture marks a place, and the one that is being changed, if any.
    keying: bool = False
    changing: Key = ""


AtlasScene = Scene[Atlas, AtlasView]


def _open(scene: AtlasScene) -> OpenMap | None:
    which = scene.view.map
    return opened(scene.state, scene.book, which) if which in scene.state.plans else None


def _context(scene: AtlasScene, *, short: bool = False) -> Mapping[str, object]:
    if not (on := _open(scene)):
        return {"m": None}
    view, key = scene.view, on.plan.by_key.get(scene.view.changing)
    keying = (view.keying or not on.plan.places) and not (short or view.printing)
    m = map_context(on, view, scene.later, short=short, picking=keying, map=on.plan.id)
    return {
        "m": m,
        "play": on.play,
        "keying": keying,
        "changing": key,
        "key_text": key_text(key) if key else "",
        "covering": bool(key) and covers_something(on, view.changing),
    }


def _png(scene: AtlasScene, *, map: Id, players: bool = True) -> Download:
    on = opened(scene.state, scene.book, map)
    return as_png(on, scene.render, players=players or scene.view.players)


def _way_to(which: str, title: str, text: str = "", **view: str) -> Note:
    return Note(title, text, "place", "atlas", title, {"map": which, **view})


def _notes(state: Atlas, _book: Rulebook) -> Iterator[ToolNote]:
    for which, plan in state.plans.items():
        if play := state.plays.get(which):
            notes = notes_on(play, plan, _way_to(which, plan.title), map=which)
            yield from (replace(each, changed_by=("change_place",)) for each in notes)


def _texts(state: Atlas, _book: Rulebook) -> Iterator[Note]:
    for which, plan in state.plans.items():
        yield _way_to(which, plan.title)
        for key, place in plan.by_key.items():
            yield replace(_way_to(which, plan.title, key_text(place), at=key), title=place.name)


_KEYING = (own_maps.add_place, own_maps.change_place, own_maps.remove_place)
_SHELVING = (own_maps.add_map, own_maps.rename_map, own_maps.remove_map)

TOOL = Tool(
    name="atlas",
    title=tr_later("Atlas"),
    slice=Slice("atlas", Atlas, lambda _turn, _seed: Atlas(), apart=("plans", "plays")),
    view_type=AtlasView,
    actions=map_actions(opened, with_play) | {each.__name__: each for each in _KEYING + _SHELVING},
    context=_context,
    # A link cannot hold a picture, and nobody else has this one.
    links=(),
    shares=lambda _scene: (),
    exports={"png": _png},
    for_players=lambda state, view: view.players and view.map in state.plans,
    focus=lambda state: {"map": str(state.made) if str(state.made) in state.plans else ""},
    notes=_notes,
    texts=_texts,
    pinned=lambda scene: _context(scene, short=True),
    shown=lambda scene: shown(on) if (on := _open(scene)) else None,
    follows=True,
    map_name=lambda scene: on.plan.title if (on := _open(scene)) else "",
    rolls_dice=False,
    passing=(*PASSING, "keying", "changing"),
)
