"""What the GM's map has that the players' has not: moves, notes and what lies in the fog."""

from collections.abc import Iterator
from typing import NamedTuple

from hexmark.base.hexes import DIRECTIONS, Direction, Hex, centre, neighbour
from hexmark.book.notes import Note, ToolNote
from hexmark.book.rulebook import Rulebook
from hexmark.games.travel.rules.journey import Journey
from hexmark.games.travel.rules.known import SeenHex
from hexmark.games.travel.rules.mapping import Route, route_to
from hexmark.games.travel.views.sheet import DETAIL_LIMIT, MapSheet, Tile, tile


class Neighbour(NamedTuple):
    direction: Direction
    x: int
    y: int
    seen: SeenHex | None
    # Degrees clockwise from east.
    angle: int


def steps(state: Journey) -> list[Neighbour]:
    found = []
    for turn, direction in enumerate(DIRECTIONS):
        at = neighbour(state.known.party, direction)
        found.append(Neighbour(direction, *centre(at), state.known.find(at), 60 * turn))
    return found


def fogged(state: Journey, sheet: MapSheet, book: Rulebook) -> list[Tile]:
    """The unknown hexes in sight, unless there are too many to work out at a tap."""
    window = next((each for each in reversed(sheet.windows) if each.size <= DETAIL_LIMIT), None)
    hexes = window.hexes() if window else ()
    return [tile(state.world.hex(at, book)) for at in hexes if state.known.find(at) is None]


def pins(state: Journey, tiles: list[Tile]) -> list[tuple[Tile, str]]:
    if not state.world.markings:
        return []
    return [(each, note) for each in tiles if (note := state.world.note(each.seen.at))]


class Selection(NamedTuple):
    tile: Tile
    known: bool
    note: str
    route: Route


def selection(state: Journey, at: Hex, book: Rulebook) -> Selection:
    seen = state.known.find(at)
    drawn = tile(seen or state.world.hex(at, book))
    return Selection(drawn, seen is not None, state.world.note(at), route_to(at, state, book))


def notes(state: Journey, _book: Rulebook) -> Iterator[ToolNote]:
    """For the campaign's notebook: each hex that has a note."""
    for key, marking in state.world.markings.items():
        if marking.note:
            q, _, r = key.partition(",")
            title = SeenHex((0, 0), marking.terrain, marking.name).title
            view = {"tab": "map", "q": q, "r": r}
            source = f"Hex {q}, {r} of the world “{state.world.seed}”"
            note = Note(title, marking.note, "place", "travel", source, view)
            key, here = f"{state.world.seed}/{key}", {"q": q, "r": r}
            yield ToolNote(key, note, "note_hex", here, "note", changed_by=("mark_hex",))


def texts(state: Journey, _book: Rulebook) -> Iterator[Note]:
    """For Search: the hexes that the GM has named, and the encounters that are under way."""
    for key, marking in state.world.markings.items():
        if marking.name and not marking.note:
            q, _, r = key.partition(",")
            view = {"tab": "map", "q": q, "r": r}
            yield Note(marking.name, marking.terrain.label, "place", "travel", f"Hex {key}", view)
    for each in state.encounters:
        yield Note(each.kind.title(), each.text, "note", "travel", "Travel", {"tab": "journey"})
