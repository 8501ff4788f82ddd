"""What tools/dungeon/panel.html draws. That file says how another tool can use it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from hexmark.base.last_answer import last_answer
from hexmark.games.dungeon.rules.grid import Side
from hexmark.games.dungeon.rules.plan import RoomNumber
from hexmark.games.dungeon.rules.rewriting import doors_of
from hexmark.games.dungeon.rules.sketch import (
    Doorway,
    Outline,
    PlayerMap,
    Sketch,
    seen_by_players,
    whole_sketch,
)
from hexmark.games.dungeon.rules.state import Door, Dungeon
from hexmark.games.dungeon.views.drawing import Drawing, draw, shape_path
from hexmark.games.dungeon.views.key import KeyEntry, described, key_entries
from hexmark.tables.model import slug

_KEY_PAGE = 25
# The map, and choosing another room, reach the rest.
_MOST_BUTTONS = 12

Target = Mapping[str, object]


@dataclass(frozen=True)
class PanelView:
    # The selected room. None follows the party.
    room: RoomNumber | None = None
    players: bool = False
    whole_key: bool = False
    # The key of the dungeon on show, among those of its tool.
    dungeon: str | None = None
    # The small form that is open.
    form: Literal["", "name", "room"] = ""


@dataclass(frozen=True)
class PlayersPanel:
    drawing: Drawing
    legend: Sequence[tuple[str, str]]
    rooms: Sequence[tuple[Outline, str]]
    exits: Sequence[Doorway]
    # A map that came by link is not: there is no dungeon behind its doors.
    live: bool
    # What names each room, by its number, in an action. It cannot hold the seed.
    targets: Mapping[int, Target] = field(default_factory=dict)

    @property
    def ways_on(self) -> str:
        return next(ways for room, ways in self.rooms if room.number == self.drawing.here)


@dataclass(frozen=True)
class GmPanel:
    dungeon: Dungeon
    drawing: Drawing
    legend: Sequence[tuple[str, str]]
    selected: KeyEntry
    # Whether the GM picked that room, and it is not merely where the party stands.
    picked: bool
    key: Sequence[KeyEntry]
    # The first and last room of each page, if the key needs more than one.
    pages: Sequence[tuple[int, int]]
    whole_key: bool
    # D-f: between finding the boss and beating it, no exit opens.
    boss_waits: bool
    exits: Sequence[Doorway]
    targets: Mapping[int, Target] = field(default_factory=dict)
    # What names the dungeon itself in an action.
    target: Target = field(default_factory=dict)
    form: str = ""

    @property
    def doors(self) -> list[tuple[Side, Door]]:
        """Those of the selected room."""
        dungeon = self.dungeon
        places = doors_of(dungeon, self.selected.number)
        return [(dungeon.plan.exits[at].side, dungeon.doors[at]) for at in places]

    @property
    def stamp(self) -> str:
        """Part of an id, so that the page replaces one dungeon with the next and morphs neither."""
        return slug(self.dungeon.seed)

    @property
    def moved(self) -> bool:
        """A new dungeon scrolls nothing into sight. A room that was picked or entered does."""
        return self.picked or self.selected.number > 0


@last_answer
def _laid_out(dungeon: Dungeon) -> tuple[Sketch, Drawing, list[KeyEntry]]:
    sketch = whole_sketch(dungeon)
    entries = key_entries(dungeon, sketch, range(len(dungeon.key)))
    return sketch, gm_drawing(dungeon, sketch), entries


def panel_for(dungeon: Dungeon, view: PanelView, which: str = "") -> GmPanel | PlayersPanel:
    if view.players:
        return players_panel(seen_by_players(dungeon), live=True, which=which)
    (sketch, drawing, entries), total = _laid_out(dungeon), len(dungeon.key)
    room = view.room if view.room is not None and view.room < total else sketch.here
    pages = [range(at, min(at + _KEY_PAGE, total)) for at in range(0, total, _KEY_PAGE)]
    page = range(total) if view.whole_key else pages[room // _KEY_PAGE]
    key = entries[page.start : page.stop]
    shut = dungeon.next_kind == "bonus" and not dungeon.boss_beaten
    return GmPanel(
        dungeon=dungeon,
        drawing=drawing,
        legend=legend_of(drawing),
        selected=key[room - page[0]],
        picked=view.room is not None,
        key=key,
        pages=[(each[0], each[-1]) for each in pages] if len(pages) > 1 else [],
        whole_key=view.whole_key,
        boss_waits=dungeon.plan.boss_room in dungeon.seen and not dungeon.boss_beaten,
        exits=[] if shut else _nearest_exits(sketch, room),
        targets=_targets(sketch, which=which, seed=dungeon.seed),
        target={"which": which, "seed": dungeon.seed},
        form=view.form,
    )


def players_panel(seen: PlayerMap, *, live: bool = False, which: str = "") -> PlayersPanel:
    drawing = draw(seen)
    exits = _nearest_exits(seen, seen.here) if live else []
    return PlayersPanel(
        drawing, legend_of(drawing), described(seen), exits, live, _targets(seen, which=which)
    )


def gm_drawing(dungeon: Dungeon, sketch: Sketch) -> Drawing:
    return draw(sketch, [stock.kind for stock in dungeon.key])


def legend_of(drawing: Drawing) -> list[tuple[str, str]]:
    """Each door mark on the map, with its path."""
    return [(mark, shape_path(mark, "south")) for mark in drawing.doors]


def _targets(sketch: Sketch, **more: str) -> dict[int, Target]:
    return {
        room.number: {"room": room.number, "floor": room.floor, **more} for room in sketch.rooms
    }


def _nearest_exits(sketch: Sketch, room: int) -> list[Doorway]:
    """This room's unexplored exits, then those of the newest rooms."""
    exits = [way for way in sketch.doorways if way.unexplored]
    return sorted(exits, key=lambda way: (way.room != room, -way.room))[:_MOST_BUTTONS]
