"""Moving about the board."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.book.turn import Turn
from hexmark.games.city.rules.numbers import in_shifts
from hexmark.games.city.rules.places import ACCESS, BASES, GRID, NEIGHBOURS, Base, Place
from hexmark.games.city.rules.scenes import open_scene
from hexmark.games.city.rules.state import City
from hexmark.games.city.rules.streets import Leg, Streets, Way, open_steps, streets_of, way_in

# How the journal tells of each kind of step, and its rule.
_TOLD: dict[Way, tuple[str, str]] = {
    "street": ("The party walks to {place} for {cost}", "C2"),
    "diagonal": ("The party cuts diagonally to {place} for {cost}", "C2"),
    "subway": ("The party takes the subway to {place} for {cost}", "C3"),
    "commute": ("The party goes over to {place} at no cost", "C5"),
    "doorstep": ("The party walks to {place} for {cost}", "C-a"),
    "free": ("The party takes the free trip to {place}", "C4"),
}


def require_daytime(city: City) -> None:
    if city.night:
        raise Refusal("The day is over. Sleep, and set out in the morning.")
    if city.inside is not None:
        raise Refusal("The party is in a dungeon. Leave it first.")


def why_not(city: City, streets: Streets, to: Place, *, free: bool = False) -> str:
    """Why the party cannot get there in one step, or nothing if it can."""
    name = city.name_of(to)
    if to == city.at:
        return f"The party is already at {name}."
    if step := _step_to(city, streets, to, free):
        if step.cost <= city.shifts:
            return ""
        return f"{name} costs {in_shifts(step.cost)} from here, and the party has {city.shifts}."
    if free and to not in BASES:
        return "Free trips go only to Home and to Work."
    if free and city.at in BASES:
        return "Between Home and Work, no free trip is needed."
    if to in BASES:
        used = "" if city.trips["home" if to == "home" else "work"] else " Its free trip is used."
        return f"{name} is a stop on the subway.{used}"
    return _why_no_way(city, to)


def _why_no_way(city: City, to: Place) -> str:
    name = city.name_of(to)
    if to == "station":
        return "Only the corners and the centre have subway access."
    if to == city.came_in_by:
        return f"The party came in by {name}, and cannot leave the subway by it."
    if city.at == "station":
        return f"{name} has no subway access."
    if city.at in BASES:
        return "The way into the city is through the Subway Station."
    if to in ACCESS and city.at in ACCESS:
        return f"The ride to {name} goes through the Subway Station."
    return f"{name} is not next to the party's card."


def _step_to(city: City, streets: Streets, to: Place, free: bool) -> Leg | None:
    steps = open_steps(city, streets)
    return next((step for step in steps if step.to == to and (step.way == "free") == free), None)


def is_spent(city: City, streets: Streets) -> bool:
    """C6: the Shifts that are left pay for no step."""
    steps = streets.steps(city.at, city.came_in_by)
    return not any(step.cost <= city.shifts for step in steps if step.way != "commute")


def move(city: City, turn: Turn, *, to: Place, free: bool = False) -> City:
    """C1 to C5: take one step. C-e: one that the party cannot afford is refused."""
    require_daytime(city)
    streets = streets_of(city, turn.book)
    step = _step_to(city, streets, to, free)
    if step is None or step.cost > city.shifts:
        raise Refusal(why_not(city, streets, to, free=free))
    moved = arrive(city, to)
    moved = replace(moved, shifts=city.shifts - step.cost, came_in_by=way_in(city.at, to))
    if free:
        moved = spend_trip(moved, "home" if to == "home" else "work")
    told, rule = _TOLD[step.way]
    told = told.format(place=moved.name_of(to), cost=in_shifts(step.cost))
    if (city.at in ACCESS or city.at in BASES) and to == "station":
        told = f"The party goes down to the Subway Station for {in_shifts(step.cost)}"
    left = in_shifts(moved.shifts) if step.way in ("free", "commute") else moved.shifts
    turn.tell(f"{told}: {left} left.", rule)
    if fresh := [moved.name_of(place) for place in moved.turned if not city.is_face_up(place)]:
        turn.log(f"Turned up: {', '.join(fresh)}.", "C8", working=True)
    return moved if to in BASES else open_scene(moved, turn)


def arrive(city: City, to: Place) -> City:
    """C8, C-d: stand on a place, turning up its card and the eight around it."""
    seen = {*city.turned, to, *NEIGHBOURS.get(to, ())}
    turned = tuple(place for place in GRID if place in seen)
    return replace(city, at=to, turned=turned, came_in_by=None, scene=None, last_night=())


def spend_trip(city: City, base: Base) -> City:
    if base == "home":
        return replace(city, home_trips=city.home_trips - 1)
    return replace(city, work_trips=city.work_trips - 1)
