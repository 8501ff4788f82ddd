"""Everything that the templates of one map are given."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from hexmark.base.errors import Refusal
from hexmark.base.language import tr_later
from hexmark.base.shapes import Between, Length
from hexmark.host.drawing.later import Later
from hexmark.tools.maps.plan import MAX_PLACES, At, Name
from hexmark.tools.maps.playing.land import OpenMap
from hexmark.tools.maps.playing.saved import Key
from hexmark.tools.maps.seen import SeenMap
from hexmark.tools.maps.views.drawing import Drawing, Tile, gm_drawing, players_drawing, stamp
from hexmark.tools.maps.views.key import KeyedPlace, entry
from hexmark.tools.maps.views.marking import Marking, marking, outline

PAGE = 40
PASSING = ("editing", "players", "printing", "marking", "picked", "name")
# Each direction's name, and the arrow for it.
WAYS = {
    "north-west": (tr_later("north-west"), "↖"),
    "north": (tr_later("north"), "↑"),
    "north-east": (tr_later("north-east"), "↗"),
    "south-west": (tr_later("south-west"), "↙"),
    "south": (tr_later("south"), "↓"),
    "south-east": (tr_later("south-east"), "↘"),
    "east": (tr_later("east"), ""),
    "west": (tr_later("west"), ""),
    "middle": (tr_later("middle"), ""),
}


@dataclass(frozen=True)
class MapView:
    # The hex or the place whose key is open.
    at: Key = ""
    players: bool = False
    printing: bool = False
    editing: bool = False
    # What is open beneath the key, and which page of the map in words.
    more: Literal["", "words", "files", "whole"] = ""
    page: Annotated[int, Between(0, 1000)] = 0
    # While places are being added: where the finger last marked, its name, and the earlier ones.
    marking: bool = False
    picked: At = ""
    name: Name = ""
    drafted: Annotated[tuple[tuple[At, Name], ...], Length(0, MAX_PLACES)] = ()


@dataclass(frozen=True)
class MapContext:
    # It starts every id in the drawing.
    id: str
    drawing: Drawing
    # What each action is given, besides its own arguments.
    args: Mapping[str, object] = field(default_factory=dict)
    # For players there is this, and nothing below it.
    seen: SeenMap | None = None
    on: OpenMap | None = None
    chosen: KeyedPlace | None = None
    beside: Sequence[tuple[str, KeyedPlace | None]] = ()
    listed: Sequence[KeyedPlace] = ()
    page: int = 0
    last_page: int = 0
    # While a finger marks places: the outlines of those that are not yet on the map.
    picks: Sequence[Tile] | None = None
    marking: Marking | None = None
    # Whether what was asked for is not on the map.
    lost: bool = False

    @property
    def ways(self) -> Mapping[str, tuple[str, str]]:
        return WAYS


def players_context(seen: SeenMap, *, whole: bool = False) -> MapContext:
    return MapContext(f"seen-{stamp(seen.title)}", players_drawing(seen, whole=whole), seen=seen)


def _listed(on: OpenMap, view: MapView, *, short: bool) -> dict[str, Any]:
    """With no key open, the places stand in for one."""
    if view.printing:
        return {"listed": [entry(on, key, whole=True) for key in on.plan.keys]}
    places = () if view.at or short else [*on.plan.by_key]
    keys = on.plan.keys if view.more == "words" else places
    last = max(len(keys) - 1, 0) // PAGE
    page = min(view.page, last)
    listed = [entry(on, key) for key in keys[page * PAGE : (page + 1) * PAGE]]
    return {"listed": listed, "page": page, "last_page": last}


def map_context(
    on: OpenMap,
    view: MapView,
    later: Later,
    *,
    short: bool = False,
    picking: bool = False,
    **args: object,
) -> MapContext:
    """With `picking`, a tap or a drag on a picture sets the view's `picked`, and no more."""
    if view.players or on.play.sent:
        return replace(players_context(on.seen()), args=args)
    plan, more = on.plan, dict[str, Any]()
    if picking:
        more["picks"] = []
        with suppress(Refusal):
            more["picks"] = [outline(plan.sheet, plan.sheet.checked(view.picked))]
    elif view.marking and not view.printing:
        marked = marking(plan, view.drafted, view.at if plan.hexes else view.picked, view.name)
        more = {"marking": marked, "picks": marked.tiles}
    else:
        more = _listed(on, view, short=short)
        try:
            if view.at and not view.printing:
                more["chosen"] = entry(on, key := on.key(view.at), whole=True)
                beside = plan.sheet.neighbours(key).items() if plan.hexes else ()
                more["beside"] = [(way, entry(on, at) if at else None) for way, at in beside]
        except Refusal:
            more["lost"] = True
    drawing = gm_drawing(on, None if view.printing else later)
    return MapContext(f"map-{stamp(plan.id, plan.title)}", drawing, args, on=on, **more)


def shown(on: OpenMap) -> Mapping[str, object]:
    """All the variables for the players' window."""
    return {"m": players_context(on.seen())}
