"""Revealing the map, measuring it and writing on it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from hexmark.base.errors import Refusal
from hexmark.base.hexes import Coordinate, Hex, distance, hex_key, within
from hexmark.base.wording import counted, listed
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel.rules.abilities import Ability
from hexmark.games.travel.rules.journey import Journey, listed_terrain
from hexmark.games.travel.rules.known import PlaceName, SeenHex
from hexmark.games.travel.rules.numbers import ApUse, number
from hexmark.games.travel.rules.terrain import LANDMARKS, Terrain
from hexmark.games.travel.rules.terrain_table import countries
from hexmark.games.travel.rules.world import Marking, Note


def reveal(state: Journey, book: Rulebook, hexes: Iterable[Hex]) -> tuple[Journey, list[SeenHex]]:
    """The journey with these hexes known, and those of them that are new."""
    new = [state.world.hex(at, book) for at in hexes if state.known.find(at) is None]
    return (replace(state, known=state.known.showing(new, countries(book))) if new else state), new


def survey(state: Journey, book: Rulebook) -> tuple[Journey, str]:
    """T3, T-k: reveal every hex within range. Also gives what was seen, in words."""
    reach = number(book, "Scout range")
    if state.options.own_map:
        return state, f"reveal every hex within {reach} on your map"
    state, new = reveal(state, book, within(state.known.party, reach))
    names = [seen.title for seen in new if seen.name]
    hexes = counted(len(new), "new hex", "new hexes") if new else "nothing new in sight"
    return state, f"{hexes}, with {listed(names)}" if names else hexes


def sight_landmarks(state: Journey, turn: Turn) -> Journey:
    """T3: from mountains, the GM may let scouts make out places much further off."""
    if not state.vista:
        raise Refusal("Scout from a mountain hex first.")
    reach = within(state.known.party, number(turn.book, "Mountain range"))
    terrains = ((at, state.world.hex(at, turn.book).terrain) for at in reach)
    far = [at for at, each in terrains if state.country(turn.book, each).plays_as in LANDMARKS]
    state, new = reveal(state, turn.book, far)
    turn.tell(f"From the heights the party makes out {listed(each.title for each in new)}.", "T3")
    return replace(state, vista=False)


class Route(NamedTuple):
    hexes: int
    miles: int
    ap: int
    # Counting today, with no forced march.
    days: int
    supply: int


def route_to(goal: Hex, state: Journey, book: Rulebook) -> Route:
    """T-k: all terrain costs the same, so the straight way is the best."""
    hexes = distance(state.known.party, goal)
    cost = ApUse.MOVE.cost(book)
    a_day = number(book, "AP limit") // cost
    # In camp the rest is already paid for, and the journey starts in the morning.
    paid = max(0, hexes - (0 if state.camp else state.amount(Ability.FREE_MOVE)))
    today = a_day if state.camp else state.ap_left(book) // cost
    rests = -(-max(0, paid - today) // a_day)
    miles = hexes * number(book, "Miles per hex")
    return Route(hexes, miles, paid * cost, rests + 1, rests * number(book, "Long rest Supply"))


def mark_hex(
    state: Journey,
    turn: Turn,
    *,
    q: Coordinate,
    r: Coordinate,
    terrain: Terrain,
    name: PlaceName = "",
    note: Note = "",
) -> Journey:
    """Repaint, name or annotate a hex. One that is in the fog stays there."""
    was = state.known.find((q, r)) or state.world.hex((q, r), turn.book)
    marking = Marking(listed_terrain(terrain, turn.book, was.terrain), name.strip(), note.strip())
    world = replace(state.world, markings={**state.world.markings, hex_key((q, r)): marking})
    seen = world.hex((q, r), turn.book)
    turn.log(f"The GM marks hex {q}, {r} as {seen.title}.", "T-k")
    known = (
        state.known.showing([seen], countries(turn.book))
        if state.known.find((q, r))
        else state.known
    )
    return replace(state, world=world, known=known)


def note_hex(
    state: Journey, turn: Turn, *, q: Coordinate, r: Coordinate, note: Note = ""
) -> Journey:
    seen = state.known.find((q, r)) or state.world.hex((q, r), turn.book)
    return mark_hex(state, turn, q=q, r=r, terrain=seen.terrain, name=seen.name, note=note)


def reveal_hex(state: Journey, turn: Turn, *, q: Coordinate, r: Coordinate) -> Journey:
    state, new = reveal(state, turn.book, [(q, r)])
    if not new:
        raise Refusal("The party knows that hex already.")
    turn.tell(f"The party learns of hex {q}, {r}: {new[0].title}.", "T-k")
    return state


def place_party(state: Journey, turn: Turn, *, q: Coordinate, r: Coordinate) -> Journey:
    """A correction, which takes no time and leaves no trail."""
    state, _ = reveal(state, turn.book, [(q, r)])
    known = replace(state.known, party=(q, r))
    turn.tell(f"The GM puts the party in hex {q}, {r}: {known.here.title}.", "T2")
    return replace(state, known=known, vista=False)


def put_away_handout(state: Journey, turn: Turn) -> Journey:
    if state.only_a_map:
        raise Refusal("This is the players' map alone, with no journey behind it.")
    turn.log("The player's map is put away.", "T-k")
    return replace(state, handout=None)
