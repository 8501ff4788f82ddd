"""Turns a printed map into a tool, called `run/ID`."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.base.own_pictures import own_picture
from hexmark.book.notes import Note, ToolNote
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.campaign.slices import Slice
from hexmark.host.contract import Secrets, Tool
from hexmark.host.drawing.scene import Download, Scene
from hexmark.tables.block_source import BLOCK_TOOL
from hexmark.tools.maps.links import LINKS, shares_of
from hexmark.tools.maps.plan import MapPlan
from hexmark.tools.maps.playing.actions import ACTIONS
from hexmark.tools.maps.playing.land import OpenMap
from hexmark.tools.maps.playing.saved import MapPlay
from hexmark.tools.maps.reading import plan_of
from hexmark.tools.maps.sheet import MapPicture
from hexmark.tools.maps.views.exports import as_png
from hexmark.tools.maps.views.map_view import PASSING, MapView, map_context, shown

S = TypeVar("S")
MapScene = Scene[MapPlay, MapView]


def map_actions(
    opened: Callable[[S, Rulebook, str], OpenMap], kept: Callable[[S, str, MapPlay], S]
) -> dict[str, Callable[..., S]]:
    """Every action, fitted to where a map is kept. Each gains the argument `map`, to say which."""

    def fitted(action: Callable[..., MapPlay]) -> Callable[..., S]:
        @wraps(action)
        def act(state: S, turn: Turn, **arguments: Any) -> S:
            which = arguments.pop("map", "")
            return kept(state, which, action(opened(state, turn.book, which), turn, **arguments))

        parameters = inspect.signature(action).parameters.values()
        which = inspect.Parameter("map", inspect.Parameter.KEYWORD_ONLY, default="")
        keywords = [each for each in parameters if each.kind is each.KEYWORD_ONLY]
        act.__dict__["__signature__"] = inspect.Signature([*keywords, which])
        act.__annotations__ = {**action.__annotations__, "map": str}
        return act

    return {each.__name__: fitted(each) for each in ACTIONS}


def notes_on(play: MapPlay, plan: MapPlan | None, home: Note, **args: str) -> Iterator[ToolNote]:
    """For the notebook. `home` has the way to the map."""
    for key, text in (each for patch in play.patches.values() for each in patch.notes):
        place = plan and plan.by_key.get(key)
        title = place.name if place else tr("Hex {hex}", hex=key) if key.isdigit() else key
        note = replace(home, title=title[:200], text=text, view={**home.view, "at": key})
        yield ToolNote("/".join((*args.values(), key)), note, "note", {**args, "at": key})


@lru_cache(maxsize=32)
def _in_force(block_id: str, book: Rulebook) -> Rulebook:
    """A map that the pages no longer have is played from its last frozen edition."""
    retired = not book.find_block(block_id) and block_id in book.retired
    return book.with_edition(book.retired[block_id]) if retired else book


def open_map(block_id: str, play: MapPlay, book: Rulebook) -> OpenMap:
    if play.sent:
        return OpenMap(MapPlan(play.sent.title), play, book)
    plan = plan_of(block_id, book := _in_force(block_id, book))
    if play.picture and plan.picture and not plan.picture.address:
        own = own_picture(play.picture)
        plan = replace(plan, picture=MapPicture(own.name, own.width, own.height))
    return OpenMap(plan, play, book)


def choose_picture(play: MapPlay, turn: Turn, *, picture: str = "") -> MapPlay:
    """For a map in the workshop, whose picture the book does not have."""
    turn.log(tr("The map has its picture."), working=True)
    return replace(play, picture=own_picture(picture).name)


def map_slice(block_id: str) -> Slice[MapPlay]:
    def sample(turn: Turn, seed: str) -> MapPlay:
        # With nothing to roll, it has no secrets that a well-known seed could give away.
        with suppress(Refusal):
            if not plan_of(block_id, turn.book).fill:
                seed = f"{seed[:50]}-map"
        return MapPlay(seed)

    return Slice(
        f"maps.{block_id}",
        MapPlay,
        sample,
        apart=("patches",),
        nested=("card",),
        block=block_id,
    )


def _home(block_id: str, title: str, book: Rulebook) -> Note:
    if block_id in book.own_blocks:
        return Note("", "", "place", "workshop", title, {"tab": "use", "block": block_id})
    return Note("", "", "place", BLOCK_TOOL + block_id, title)


def _notes(block_id: str, title: str, play: MapPlay, book: Rulebook) -> Iterator[ToolNote]:
    plan = None
    with suppress(Refusal):
        plan = plan_of(block_id, book)
    return notes_on(play, plan, _home(block_id, title, book))


def _written_hexes(block_id: str, title: str, play: MapPlay, book: Rulebook) -> Iterator[Note]:
    home = _home(block_id, title, book)
    for key, spot in play.spots():
        if spot.name or spot.text:
            view = {**home.view, "at": key}
            yield replace(home, title=spot.name or key, text=spot.text or "", view=view)


@lru_cache(maxsize=64)
def map_tool(block_id: str, title: str) -> Tool[MapPlay, MapView]:
    def opened(scene: MapScene) -> OpenMap:
        return open_map(block_id, scene.state, scene.book)

    def context(scene: MapScene, *, short: bool = False) -> Mapping[str, object]:
        try:
            m = map_context(opened(scene), scene.view, scene.later, short=short)
        except Refusal as refusal:
            return {"m": None, "problem": refusal.reason}
        return {"m": m, "in_workshop": block_id in scene.book.own_blocks}

    def export(scene: MapScene, *, players: bool = True) -> Download:
        return as_png(opened(scene), scene.render, players=players or scene.view.players)

    actions = map_actions(
        lambda play, book, _which: open_map(block_id, play, book), lambda _old, _which, new: new
    )
    return Tool(
        name=BLOCK_TOOL + block_id,
        title=title,
        slice=map_slice(block_id),
        view_type=MapView,
        actions={**actions, "choose_picture": choose_picture},
        context=context,
        links=LINKS,
        shares=lambda scene: shares_of(opened(scene), for_players=scene.view.players),
        exports={"png": export},
        for_players=lambda play, view: bool(play.sent or view.players),
        secrets=Secrets(tr_later("land"), lambda play: play.seed, "new_land"),
        notes=partial(_notes, block_id, title),
        texts=partial(_written_hexes, block_id, title),
        pinned=lambda scene: context(scene, short=True),
        shown=lambda scene: shown(opened(scene)),
        follows=True,
        rerolls=("reroll",),
        passing=PASSING,
        template="maps",
    )
