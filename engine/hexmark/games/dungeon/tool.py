"""The dungeon tool: a whole dungeon at a tap, or a crawl door by door."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexmark.base.errors import Refusal
from hexmark.campaign.slices import Slice
from hexmark.games.dungeon.links import LINKS, keeps, shares
from hexmark.games.dungeon.rules.delve import ACTIONS, Delve
from hexmark.games.dungeon.rules.generator import Recipe, generate
from hexmark.games.dungeon.rules.numbers import NEEDS, numbers_in
from hexmark.games.dungeon.rules.sketch import seen_by_players
from hexmark.games.dungeon.rules.state import ThemeRoll
from hexmark.games.dungeon.views.dungeon_lists import Shelved, room_notes, room_texts
from hexmark.games.dungeon.views.exports import Format, export_dungeon, export_player_map
from hexmark.games.dungeon.views.panel import (
    GmPanel,
    PanelView,
    PlayersPanel,
    panel_for,
    players_panel,
)
from hexmark.host.contract import Secrets, Tool
from hexmark.host.drawing.scene import Download, Scene


@dataclass(frozen=True)
class View(PanelView):
    # The set-up as it was typed, kept from one new dungeon to the next.
    seed: str = ""
    rooms: str = ""
    level: str = ""
    theme: ThemeRoll = "mixed"
    # Whether the list of all the dungeons is open.
    shelf: bool = False

    @property
    def typed(self) -> dict[str, str]:
        return {"seed": self.seed, "rooms": self.rooms, "level": self.level}

    @property
    def settings(self) -> str:
        """What is set, in words, so that a forgotten seed does not look like a stuck button."""
        told = [f"{name} {value}" for name, value in self.typed.items() if value.strip()]
        return ", ".join([*told, "one row of themes"] if self.theme == "row" else told)


DelveScene = Scene[Delve, View]


def _beneath_the_city(scene: DelveScene) -> list[Shelved]:
    campaign = scene.campaign
    if not (campaign and campaign.has_played("city")):
        return []
    try:
        city = campaign.state_of("city")
    except Refusal:
        return []  # The city's own page says what is wrong with its save.
    return [
        Shelved(key, dungeon, f"beneath {city.name_of(key.partition('-')[0])}")
        for key, dungeon in city.dungeons.items()
    ]


def _panel(scene: DelveScene, view: PanelView) -> GmPanel | PlayersPanel:
    state, key = scene.state, scene.state.key_for(scene.view.dungeon)
    return players_panel(state.handout) if state.handout else panel_for(state.at(key), view, key)


def _context(scene: DelveScene) -> Mapping[str, object]:
    state, in_the_city = scene.state, _beneath_the_city(scene)
    listed = reversed(state.dungeons.items()) if scene.view.shelf else ()
    return {
        "panel": _panel(scene, scene.view),
        "numbers": numbers_in(scene.book),
        "count": len(state.shelf) + 1 + len(in_the_city),
        "shelf": [Shelved(key, dungeon) for key, dungeon in listed],
        "in_the_city": in_the_city,
    }


def _shown(scene: DelveScene) -> Mapping[str, object]:
    state = scene.state
    seen = state.handout or seen_by_players(state.at(state.key_for(scene.view.dungeon)))
    return {"panel": players_panel(seen)}


def _map_name(scene: DelveScene) -> str:
    state = scene.state
    return "A players’ map" if state.handout else state.at(state.key_for(scene.view.dungeon)).name


def _export(scene: DelveScene, *, form: Format, players: bool = False) -> Download:
    state, view = scene.state, scene.view
    if state.handout:
        return export_player_map(state.handout, scene.render, form)
    dungeon = state.at(state.key_for(view.dungeon))
    return export_dungeon(dungeon, scene.render, form, players=players or view.players)


TOOL = Tool(
    name="dungeon",
    title="Dungeon",
    slice=Slice(
        name="dungeon",
        state_type=Delve,
        identity="seed",
        sample=lambda turn, seed: Delve(generate(Recipe(seed), turn)),
        needs=NEEDS,
        table_prefixes=("dungeon-",),
        apart=("shelf", "dungeon.key"),
        run=8,
    ),
    view_type=View,
    actions=ACTIONS,
    context=_context,
    links=LINKS,
    shares=shares,
    exports={"dungeon": _export},
    for_players=lambda state, view: view.players or state.handout is not None,
    keeps=keeps,
    focus=lambda state: {"dungeon": state.newest},
    notes=lambda state, _book: room_notes(state.dungeons, "dungeon"),
    texts=lambda state, _book: room_texts(state.dungeons, "dungeon"),
    pinned=lambda scene: {"panel": _panel(scene, PanelView())},
    shown=_shown,
    follows=True,
    map_name=_map_name,
    rerolls=("reroll_part", "reroll_door"),
    secrets=Secrets(
        "dungeon", lambda state: state.dungeon.seed if state.dungeon else "", "new_dungeon"
    ),
)
