"""The board in play: what a tap on each card does, and at what price."""

from functools import lru_cache
from typing import NamedTuple

from hexmark.games.city.rules.numbers import in_shifts
from hexmark.games.city.rules.places import Place
from hexmark.games.city.rules.routes import Route, strands
from hexmark.games.city.rules.state import City, Site
from hexmark.games.city.rules.streets import Leg, Streets, open_steps
from hexmark.games.city.views.faces import Face


class Move(NamedTuple):
    """One step, ready for a button."""

    step: Leg
    affordable: bool
    # What to ask first, if the step would strand the party.
    warning: str

    @property
    def arguments(self) -> dict[str, object]:
        return {"to": self.step.to, "free": self.step.way == "free"}

    @property
    def badge(self) -> str:
        return "Free" if self.step.way == "free" else str(self.step.cost)

    @property
    def price(self) -> str:
        if self.step.way == "free":
            return "free trip"
        return in_shifts(self.step.cost) if self.step.cost else "no cost"


class Tile(NamedTuple):
    face: Face
    classes: str
    # For a screen reader.
    label: str
    badge: str
    # The step that a tap takes. With none, a tap shows the routes to the card.
    move: Move | None
    # Its place along the route on show, from 1.
    stop: int | None
    marks: tuple[str, ...]
    has_party: bool
    # The card that routes are shown to after a tap.
    target: Place | None


def move_for(city: City, streets: Streets, step: Leg) -> Move:
    affordable = step.cost <= city.shifts
    warning = ""
    if affordable and strands(city, streets, (step,)):
        warning = (
            f"Going to {city.name_of(step.to)} leaves {in_shifts(city.shifts - step.cost)} and no "
            "free trip, which is too little for any known way Home. Go anyway?"
        )
    return Move(step, affordable, warning)


def _marks(site: Site | None) -> tuple[str, ...]:
    kept = (("notes", site.notes), ("NPCs", site.npcs), ("dungeons", site.dungeons)) if site else ()
    return tuple(name for name, any_kept in kept if any_kept)


@lru_cache(maxsize=128)
def _tile(
    face: Face,
    moves: tuple[Move, ...],
    marks: tuple[str, ...],
    stop: int | None,
    here: bool,
    chosen: bool,
    onward: Place | None,
) -> Tile:
    usable = [move for move in moves if move.affordable]
    # With both a fare and a free trip on offer, a tap asks which.
    move = usable[0] if len(usable) == 1 else None
    shown = usable or moves
    states = {
        "up": bool(face.name),
        "here": here,
        "open": bool(usable),
        "dear": bool(moves) and not usable,
        "strands": bool(move and move.warning),
        "chosen": chosen,
    }
    said = [
        face.words,
        "The party is here" if states["here"] else "",
        f"Go: {' or '.join(each.price for each in usable)}" if usable else "",
        f"Too dear: {moves[0].price}" if states["dear"] else "",
        "Would strand the party" if states["strands"] else "",
        f"Stop {stop} of the route" if stop else "",
        f"Has {', '.join(marks)}" if marks else "",
    ]
    return Tile(
        face,
        " ".join(name for name, holds in states.items() if holds),
        ". ".join(filter(None, said)),
        "/".join(each.badge for each in shown),
        move,
        stop,
        marks,
        here,
        onward if move else None if here or chosen else face.place,
    )


def tiles(
    city: City, streets: Streets, faces: list[Face], target: Place | None, route: Route
) -> list[Tile]:
    moves: dict[Place, list[Move]] = {}
    for step in () if city.night else open_steps(city, streets):
        moves.setdefault(step.to, []).append(move_for(city, streets, step))
    stops = {step.to: count for count, step in enumerate(route, 1) if len(route) > 1}
    # A step along the route keeps the route on show.
    onward = {route[0].to: target} if route and route[0].to != target else {}
    return [
        _tile(
            face,
            tuple(moves.get(place := face.place, ())),
            _marks(city.sites.get(place)),
            stops.get(place),
            place == city.at,
            place == target,
            onward.get(place),
        )
        for face in faces
    ]
