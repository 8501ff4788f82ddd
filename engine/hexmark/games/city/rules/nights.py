"""Getting Home, sleeping, and the next morning."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.city.rules.downtime import keeps_watch, require_night
from hexmark.games.city.rules.moves import arrive, require_daytime, spend_trip
from hexmark.games.city.rules.numbers import in_shifts, number
from hexmark.games.city.rules.places import BASES
from hexmark.games.city.rules.routes import Route, paid_way_home, price
from hexmark.games.city.rules.state import City, Member, Sleep
from hexmark.games.city.rules.streets import Streets, streets_of
from hexmark.tables.model import same_name

REST_ENCOUNTERS = "city-rest-encounters"


def gets_home_free(city: City) -> bool:
    """C6, C-c: from Work it costs nothing, so either free trip will do."""
    return city.at in BASES or any(city.trips.values())


def offered_route(city: City, streets: Streets) -> Route | None:
    """C-e: with no free way Home, the paid one, if the party can afford it."""
    route = None if gets_home_free(city) else paid_way_home(streets, city.at)
    return route if route and price(route) <= city.shifts else None


def end_day(city: City, turn: Turn, *, decline_route: bool = False) -> City:
    """C6, C7, C-e: go Home, by a free trip if need be, or else late."""
    require_daytime(city)
    late = not gets_home_free(city)
    if not decline_route and (route := offered_route(city, streets_of(city, turn.book))):
        cost = in_shifts(price(route))
        raise Refusal(f"The party can still get Home in time, for {cost}. Take or decline that.")
    if late:
        tomorrow = in_shifts(morning_shifts(turn.book, late=True))
        turn.tell(f"The party gets Home late and is Exhausted. Tomorrow has {tomorrow}.", "C7")
    elif city.at == "home":
        turn.tell("The day ends at Home.", "C6")
    elif city.at == "work":
        turn.tell("The day ends, and the party goes Home from Work at no cost.", "C5")
    elif city.home_trips:
        turn.tell("The day ends, and the party takes the free trip Home.", "C6")
        city = spend_trip(city, "home")
    else:
        turn.tell("The day ends. The party takes the free trip to Work, and goes on Home.", "C-c")
        city = spend_trip(city, "work")
    if city.late and not late:
        turn.tell("Home in time: the party is no longer Exhausted from lateness.", "C-f")
    return replace(arrive(city, "home"), night=True, late=late)


def morning_shifts(book: Rulebook, *, late: bool) -> int:
    """C1, C7: the penalty comes off a whole day's Shifts, so it never stacks."""
    return max(0, number(book, "Shifts a day") - late * number(book, "Shifts lost when late"))


def sleep(city: City, turn: Turn) -> City:
    """C9 to C11: a Rest Encounter and a meal each. Then a new day, with its free trips (C4)."""
    require_night(city)
    turn.tell(f"The party rests after day {city.day}.", "C9")
    members, report = [], []
    for who in city.members:
        if not who.sits_out:
            who, slept = _pass_night(city, turn, who)
            report.append(slept)
        members.append(replace(who, downtime=()))
    shifts = morning_shifts(turn.book, late=city.late)
    turn.tell(f"Day {city.day + 1} begins with {in_shifts(shifts)}.", "C7" if city.late else "C1")
    return replace(
        city,
        members=tuple(members),
        last_night=tuple(report),
        day=city.day + 1,
        night=False,
        shifts=shifts,
        home_trips=number(turn.book, "Free trips Home"),
        work_trips=number(turn.book, "Free trips to Work"),
        scene=None,
        encountered=(),
    )


def _pass_night(city: City, turn: Turn, who: Member) -> tuple[Member, Sleep]:
    """C10, C-f: an interruption marks the one who rolled it, and a full night clears the mark."""
    if keeps_watch(city, turn.book):
        turn.tell(f"{who.name} keeps a watch.", "C9")
    rolled = turn.table(REST_ENCOUNTERS, label=f"{who.name}'s Rest Encounter")
    encounter = rolled.in_full(turn.book) or rolled.text
    interrupted = same_name(rolled["Interrupts"], "yes")
    if interrupted:
        outcome = " The rest is interrupted: Exhausted."
    else:
        outcome = " No longer Exhausted from broken sleep." if who.interrupted else ""
    turn.tell(f"{who.name}: {encounter}{outcome}", "C10")
    who, warning = _eat(turn, who) if city.options.resources else (who, "")
    return replace(who, interrupted=interrupted), Sleep(who.name, encounter, interrupted, warning)


def _eat(turn: Turn, who: Member) -> tuple[Member, str]:
    """C11, C-g: rations and water drop, and stop at 0 with a warning."""
    rations = max(0, who.rations - number(turn.book, "Rations a night"))
    water = max(0, who.water - number(turn.book, "Water a night"))
    gone = " or ".join(name for name, left in (("rations", rations), ("water", water)) if not left)
    warning = f"No {gone} left." if gone else ""
    turn.log(
        f"{who.name}: rations {rations}, water {water}. {warning}".strip(),
        "C11",
        working=not warning,
    )
    return replace(who, rations=rations, water=water), warning
